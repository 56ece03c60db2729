"""Gin's events in words."""

from rummy import HIDDEN, Event, GameEnded, Voice
from rummy_plugins.gin.events import (
    Died,
    Discarded,
    Drew,
    Entered,
    Knocked,
    LimitSet,
    Opened,
    Passed,
    Scored,
    Showed,
    Tallied,
    Took,
)
from rummy_plugins.gin.sheet import Column, Sheet
from rummy_plugins.gin.state import TAKES_LIMIT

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


def narrate(event: Event, voice: Voice, seats: int) -> list[str]:
    match event:
        case Opened(first, second, limit):
            pairing = f"{voice.name(first)} against {voice.name(second)}. " if seats > 2 else ""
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
        case Tallied(sheet):
            return _sheet(sheet, voice)
        case GameEnded(totals, winners):
            names = " and ".join(map(voice.name, winners))
            return [f"{names} won the game. Totals: {voice.scores(totals)}."]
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


def _sheet(sheet: Sheet, voice: Voice) -> list[str]:
    if len(sheet.columns) == 1:
        return _column("Score", sheet.columns[0], voice, sheet.winner is not None)
    lines = []
    for number, column in enumerate(sheet.columns, 1):
        closed = f", won by {voice.name(column.winner)}" if column.winner else ""
        lines += _column(f"Column {number}{closed}", column, voice, sheet.winner is not None)
    return lines


def _column(label: str, column: Column, voice: Voice, final: bool) -> list[str]:
    lines = [f"{label}: {voice.scores(column.points)}."]
    if final:
        lines.append(f"  Hands won: {voice.scores(column.hands_won)}")
        lines += [
            f"  {bonus.label[:1].upper()}{bonus.label[1:]}: {voice.scores(bonus.points)}"
            for bonus in column.bonuses
        ]
    return lines
