"""Gin's events in words."""

from collections.abc import Sequence

from rummy import HIDDEN, Event, GameEnded, Rules, Voice
from rummy_plugins.gin.rules.events import (
    Died,
    Discarded,
    Drew,
    Entered,
    Knocked,
    LimitSet,
    Opened,
    Passed,
    RoundScored,
    Scored,
    Showed,
    Tallied,
    Took,
)
from rummy_plugins.gin.rules.partnership import has_partners, round_in_words, side_name
from rummy_plugins.gin.rules.sheet import Column, Sheet
from rummy_plugins.gin.rules.state import TAKES_LIMIT

_DEATHS = {
    "stock": "the stock is down to two cards",
    "takes": f"the pile was taken {TAKES_LIMIT} times in a row",
    "tie": "the deadwood is equal",
}


def limit_in_words(limit: int, is_awaited: bool = False) -> str:
    if is_awaited:
        return "The first card thrown sets the knock limit"
    return f"Knock limit {limit}" if limit else "Gin only"


def death_in_words(reason: str) -> str:
    """Why a hand is dead, as a sentence."""
    return f"The hand is dead: {_DEATHS.get(reason, reason)}."


def narrate(event: Event, voice: Voice, rules: Rules) -> list[str]:
    match event:
        case Opened(first, second, limit):
            pairing = (
                f"{voice.name(first)} against {voice.name(second)}. " if rules.seats > 2 else ""
            )
            return [f"{pairing}{limit_in_words(limit, event.throw_is_upcard)}."]
        case LimitSet(_, limit):
            return [f"{limit_in_words(limit)}."]
        case Passed(seat, card):
            return [f"{voice.name(seat)} passed on {voice.card(card)}."]
        case Took(seat, card):
            return [f"{voice.name(seat)} took {voice.card(card)} from the pile."]
        case Drew(seat, card):
            named = "" if card == HIDDEN else f" {voice.card(card)}"
            return [f"{voice.name(seat)} drew{named} from the stock."]
        case Discarded(seat, card):
            return [f"{voice.name(seat)} discarded {voice.card(card)}."]
        case Knocked():
            return _knock(event, voice)
        case Showed():
            laid = [f"  Laid off: {voice.cards(event.layoffs)}"] if event.layoffs else []
            melds, deadwood = _layout(event, voice)
            return [f"{voice.name(event.seat)} showed:", melds, *laid, deadwood]
        case Scored():
            return [_score(event, voice)]
        case Entered(seat, outcome, points):
            return [
                f"{outcome.replace('-', ' ').capitalize()}: {voice.name(seat)} scored {points}."
            ]
        case Died("stated"):
            return ["The hand is dead. Nobody scores."]
        case Died(reason):
            return [f"{death_in_words(reason)} Nobody scores."]
        case RoundScored():
            return [round_in_words(event, voice)]
        case Tallied(sheet):
            return _SheetTeller(voice, has_partners(rules)).lines(sheet)
        case GameEnded(totals, winners):
            names = " and ".join(map(voice.name, winners))
            scores = _SheetTeller(voice, has_partners(rules)).scores(totals)
            return [f"{names} won the game. Totals: {scores}."]
    return []


def _knock(event: Knocked, voice: Voice) -> list[str]:
    if event.card is None:
        deed = "went big gin"
    else:
        deed = f"{'knocked' if event.deadwood else 'went gin'}, throwing {voice.card(event.card)}"
    return [f"{voice.name(event.seat)} {deed}:", *_layout(event, voice)]


def _layout(event: Knocked | Showed, voice: Voice) -> tuple[str, str]:
    count = f" = {event.deadwood}" if event.loose else ""
    return f"  Melds: {voice.melds(event.melds)}", f"  Deadwood: {voice.cards(event.loose)}{count}"


def _score(event: Scored, voice: Voice) -> str:
    working = str(event.loser_deadwood)
    if event.outcome in ("knock", "undercut"):
        working += f" - {event.winner_deadwood}"
    if event.outcome != "knock":
        working += f" + {event.bonus} bonus"
    working += f" = {event.loser_deadwood - event.winner_deadwood + event.bonus}"
    for adjustment in event.adjustments:
        working += f", which {adjustment.variant} makes {adjustment.points}"
    outcome = event.outcome.replace("-", " ").capitalize()
    return f"{outcome}: {voice.name(event.seat)} scored {event.points} ({working})."


class _SheetTeller:
    """Reads scores out by player or, between partners, by side."""

    def __init__(self, voice: Voice, by_side: bool) -> None:
        self._voice, self._by_side = voice, by_side

    def _name(self, seat: int) -> str:
        return side_name(seat, self._voice) if self._by_side else self._voice.name(seat)

    def scores(self, points: Sequence[int]) -> str:
        shown = points[:2] if self._by_side else points
        return ", ".join(f"{self._name(seat)} {each}" for seat, each in enumerate(shown, 1))

    def lines(self, sheet: Sheet) -> list[str]:
        is_final = sheet.winner is not None
        if len(sheet.columns) == 1:
            return self._column("Score", sheet.columns[0], is_final)
        lines = []
        for number, column in enumerate(sheet.columns, 1):
            closed = f", won by {self._name(column.winner)}" if column.winner else ""
            lines += self._column(f"Column {number}{closed}", column, is_final)
        return lines

    def _column(self, label: str, column: Column, is_final: bool) -> list[str]:
        lines = [f"{label}: {self.scores(column.points)}."]
        if is_final:
            won = "Rounds won" if self._by_side else "Hands won"
            lines.append(f"  {won}: {self.scores(column.hands_won)}")
            lines += [
                f"  {bonus.label[:1].upper()}{bonus.label[1:]}: {self.scores(bonus.points)}"
                for bonus in column.bonuses
            ]
        return lines
