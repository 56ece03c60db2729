"""Gin's events in words."""

from collections.abc import Callable, Sequence
from typing import Any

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
    """The knock limit as a short sentence, with no full stop."""
    if is_awaited:
        return "The first card thrown sets the knock limit"
    return f"Knock limit {limit}" if limit else "Gin only"


def death_in_words(reason: str) -> str:
    """Why a hand is dead, as a sentence."""
    return f"The hand is dead: {_DEATHS.get(reason, reason)}."


def narrate(event: Event, voice: Voice, rules: Rules) -> list[str]:
    """The lines that tell an event. The deal and the end of a hand have none of gin's own."""
    for kind, teller in _TELLERS.items():
        if isinstance(event, kind):
            return teller(event, voice, rules)
    return []


def _opened(event: Opened, voice: Voice, rules: Rules) -> list[str]:
    limit = limit_in_words(event.knock_limit, event.throw_is_upcard)
    if rules.seats > 2:
        return [f"{voice.name(event.first)} against {voice.name(event.second)}. {limit}."]
    return [f"{limit}."]


def _limit_set(event: LimitSet, voice: Voice, rules: Rules) -> list[str]:
    return [f"{limit_in_words(event.knock_limit)}."]


def _passed(event: Passed, voice: Voice, rules: Rules) -> list[str]:
    return [f"{voice.name(event.seat)} passed on {voice.card(event.card)}."]


def _took(event: Took, voice: Voice, rules: Rules) -> list[str]:
    return [f"{voice.name(event.seat)} took {voice.card(event.card)} from the pile."]


def _drew(event: Drew, voice: Voice, rules: Rules) -> list[str]:
    named = "" if event.card == HIDDEN else f" {voice.card(event.card)}"
    return [f"{voice.name(event.seat)} drew{named} from the stock."]


def _discarded(event: Discarded, voice: Voice, rules: Rules) -> list[str]:
    return [f"{voice.name(event.seat)} discarded {voice.card(event.card)}."]


def _knocked(event: Knocked, voice: Voice, rules: Rules) -> list[str]:
    if event.card is None:
        deed = "went big gin"
    else:
        deed = f"{'knocked' if event.deadwood else 'went gin'}, throwing {voice.card(event.card)}"
    return [f"{voice.name(event.seat)} {deed}:", *_layout(event, voice)]


def _showed(event: Showed, voice: Voice, rules: Rules) -> list[str]:
    laid = [f"  Laid off: {voice.cards(event.layoffs)}"] if event.layoffs else []
    melds, deadwood = _layout(event, voice)
    return [f"{voice.name(event.seat)} showed:", melds, *laid, deadwood]


def _layout(event: Knocked | Showed, voice: Voice) -> tuple[str, str]:
    count = f" = {event.deadwood}" if event.loose else ""
    return f"  Melds: {voice.melds(event.melds)}", f"  Deadwood: {voice.cards(event.loose)}{count}"


def _scored(event: Scored, voice: Voice, rules: Rules) -> list[str]:
    working = str(event.loser_deadwood)
    if event.outcome in ("knock", "undercut"):
        working += f" - {event.winner_deadwood}"
    if event.outcome != "knock":
        working += f" + {event.bonus} bonus"
    working += f" = {event.loser_deadwood - event.winner_deadwood + event.bonus}"
    for adjustment in event.adjustments:
        working += f", which {adjustment.variant} makes {adjustment.points}"
    return [f"{_win_in_words(event, voice)} ({working})."]


def _entered(event: Entered, voice: Voice, rules: Rules) -> list[str]:
    return [f"{_win_in_words(event, voice)}."]


def _win_in_words(event: Scored | Entered, voice: Voice) -> str:
    outcome = event.outcome.replace("-", " ").capitalize()
    return f"{outcome}: {voice.name(event.seat)} scored {event.points}"


def _died(event: Died, voice: Voice, rules: Rules) -> list[str]:
    if event.reason == "stated":
        return ["The hand is dead. Nobody scores."]
    return [f"{death_in_words(event.reason)} Nobody scores."]


def _round_scored(event: RoundScored, voice: Voice, rules: Rules) -> list[str]:
    return [round_in_words(event, voice)]


def _tallied(event: Tallied, voice: Voice, rules: Rules) -> list[str]:
    return _SheetTeller(voice, has_partners(rules)).lines(event.sheet)


def _game_ended(event: GameEnded, voice: Voice, rules: Rules) -> list[str]:
    names = " and ".join(map(voice.name, event.winners))
    scores = _SheetTeller(voice, has_partners(rules)).scores(event.totals)
    return [f"{names} won the game. Totals: {scores}."]


_TELLERS: dict[type[Event], Callable[[Any, Voice, Rules], list[str]]] = {
    Opened: _opened,
    LimitSet: _limit_set,
    Passed: _passed,
    Took: _took,
    Drew: _drew,
    Discarded: _discarded,
    Knocked: _knocked,
    Showed: _showed,
    Scored: _scored,
    Entered: _entered,
    Died: _died,
    RoundScored: _round_scored,
    Tallied: _tallied,
    GameEnded: _game_ended,
}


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
