"""The events of a game with melds on the table, in words."""

from collections.abc import Callable, Mapping
from typing import Any

from rummy import HIDDEN, Event, GameEnded, Shuffled, Voice, by_rank
from rummy_plugins.melding import events
from rummy_plugins.melding.stated import SCORED

ENDINGS = {
    "out": "{player} went out.",
    "rummy": "{player} went out in one turn.",
    "concealed": "{player} went out concealed.",
    "stock": "The stock has run out.",
    "stalled": "Nobody has drawn or laid a card for too long, so the hand ends.",
    "dead": "The hand is dead. Nobody scores.",
}


def narrate(event: Event, voice: Voice, endings: Mapping[str, str]) -> list[str]:
    """The line that tells an event, if it has one. A subclass is told as its event is.

    `endings` has a game's own sentences for the outcomes of a hand.
    """
    if isinstance(event, events.Stopped):
        return _stopped(event, voice, endings)
    for kind in type(event).__mro__:
        if kind in _TELLERS:
            return [_TELLERS[kind](event, voice)]
    return []


def _stopped(event: events.Stopped, voice: Voice, endings: Mapping[str, str]) -> list[str]:
    """Nothing is said of a stated score that does not tell who went out."""
    winner = voice.name(event.seat) if event.seat else ""
    opening = "{player} won the hand" if winner else "The hand ended"
    plain = f"{opening}: {event.outcome.replace('-', ' ')}."
    said = {**ENDINGS, **endings}.get(event.outcome, plain)
    if event.outcome == SCORED or ("{player}" in said and not winner):
        return []
    return [said.replace("{player}", winner)]


def _drew(event: events.Drew, voice: Voice) -> str:
    player = voice.name(event.seat)
    if event.card == HIDDEN:
        return f"{player} drew {'a replacement' if event.replacing else 'from the stock'}."
    source = "in its place" if event.replacing else "from the stock"
    return f"{player} drew {voice.card(event.card)} {source}."


def _took(event: events.Took, voice: Voice) -> str:
    return f"{voice.name(event.seat)} took {voice.cards(event.cards)} from the pile."


def _laid(event: events.Laid, voice: Voice) -> str:
    player = voice.name(event.seat)
    meld = voice.cards(event.meld.cards)
    if len(event.cards) == len(event.meld.cards):
        return f"{player} melded {meld}."
    return f"{player} laid off {voice.cards(event.cards)}, making {meld}."


def _retrieved(event: events.Retrieved, voice: Voice) -> str:
    left = voice.cards(event.meld.cards)
    return f"{voice.name(event.seat)} took {voice.card(event.card)} from a meld, leaving {left}."


def _rearranged(event: events.Rearranged, voice: Voice) -> str:
    player = voice.name(event.seat)
    melds = voice.melds(meld.cards for meld in event.melds)
    if not event.using:
        return f"{player} melded {melds}."
    remade = "a meld" if len(event.using) == 1 else f"{len(event.using)} melds"
    return f"{player} played {voice.cards(event.cards)}, remaking {remade} as {melds}."


def _cut(event: events.Cut, voice: Voice) -> str:
    return f"{voice.card(event.card)} was cut, and is out of play."


def _showed_wrongly(event: events.ShowedWrongly, voice: Voice) -> str:
    shown = voice.cards(by_rank(event.cards))
    return f"That was a wrong show, with {shown}. {voice.name(event.seat)} left the hand."


def _took_foot(event: events.TookFoot, voice: Voice) -> str:
    named = "" if HIDDEN in event.cards else f": {voice.cards(by_rank(event.cards))}"
    return f"{voice.name(event.seat)} picked up the foot{named}."


def _showed_foot(event: events.ShowedFoot, voice: Voice) -> str:
    return f"{voice.name(event.seat)} never reached the foot, so its cards count too."


def _went_out(event: events.WentOut, voice: Voice) -> str:
    return f"{voice.name(event.seat)} is out. Each of the others has one more turn."


def _advanced(event: events.Advanced, voice: Voice) -> str:
    return f"On to the next contract: {', '.join(map(voice.name, event.seats))}."


def _discarded(event: events.Discarded, voice: Voice) -> str:
    return f"{voice.name(event.seat)} discarded {voice.card(event.card)}."


def _passed(event: events.Passed, voice: Voice) -> str:
    return f"{voice.name(event.seat)} left the pile."


def _set_aside(event: events.SetAside, voice: Voice) -> str:
    return f"{voice.name(event.seat)} put {voice.card(event.card)} on the table."


def _shuffled(event: Shuffled, voice: Voice) -> str:
    return "The pile was shuffled, under its top card, to make a new stock."


def _turned_over(event: events.TurnedOver, voice: Voice) -> str:
    return "The pile was turned over to make a new stock."


def _showed(event: events.Showed, voice: Voice) -> str:
    return f"  {voice.name(event.seat)} had {voice.cards(by_rank(event.cards))} left."


def _counted(event: events.Counted, voice: Voice) -> str:
    working = ", ".join(f"{label} {points}" for label, points in event.items) or "nothing"
    return f"{' and '.join(map(voice.name, event.seats))} scored {event.points} ({working})."


def _entered(event: events.Entered, voice: Voice) -> str:
    return f"Scored: {voice.scores(event.points)}."


def _tallied(event: events.Tallied, voice: Voice) -> str:
    return f"Score: {voice.scores(event.scores)}."


def _game_ended(event: GameEnded, voice: Voice) -> str:
    names = " and ".join(map(voice.name, event.winners))
    return f"{names} won the game. Totals: {voice.scores(event.totals)}."


_TELLERS: dict[type, Callable[[Any, Voice], str]] = {
    events.Drew: _drew,
    events.Took: _took,
    events.Laid: _laid,
    events.Retrieved: _retrieved,
    events.Rearranged: _rearranged,
    events.Cut: _cut,
    events.ShowedWrongly: _showed_wrongly,
    events.TookFoot: _took_foot,
    events.ShowedFoot: _showed_foot,
    events.WentOut: _went_out,
    events.Advanced: _advanced,
    events.Discarded: _discarded,
    events.Passed: _passed,
    events.SetAside: _set_aside,
    Shuffled: _shuffled,
    events.TurnedOver: _turned_over,
    events.Showed: _showed,
    events.Counted: _counted,
    events.Entered: _entered,
    events.Tallied: _tallied,
    GameEnded: _game_ended,
}
