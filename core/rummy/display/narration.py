"""Events in words."""

from collections.abc import Sequence
from typing import Any

from rummy.cards import HIDDEN
from rummy.errors import blame
from rummy.model.abilities.presenter import Presenter
from rummy.model.events import (
    Absence,
    Dealt,
    Event,
    GameEnded,
    Hinted,
    PhraseAdded,
    Rejoined,
    Resigned,
    Revealed,
    Started,
    Stated,
)
from rummy.model.game import Game
from rummy.model.table import Voice


def narrate(
    game: Game[Any, Any], event: Event, voice: Voice, hand: int, view: Any = None
) -> Sequence[str]:
    """The lines that tell one event of the hand of this number.

    `view` is an onlooker's, of the hand that the event belongs to, if one is known.
    """
    with blame(f"the game {game.name!r}"):
        if isinstance(event, Dealt):
            return [_deal_in_words(event, voice, hand)]
        lines = _engines_own_lines(event, voice)
        if lines is not None:
            return lines
        if view is None:
            return game.narrate(event, voice)
        return Presenter.of(game).narrate_with_view(view, event, voice)


def _deal_in_words(dealt: Dealt, voice: Voice, hand: int) -> str:
    if HIDDEN in dealt.upcards:
        return f"Hand {hand}. Only its score is known."
    turned = f" and turned up {voice.cards(dealt.upcards)}" if dealt.upcards else ""
    return f"Hand {hand}. {voice.name(dealt.dealer)} dealt{turned}."


def _engines_own_lines(event: Event, voice: Voice) -> list[str] | None:
    """The lines for an event that is told alike in every game, or None for any other."""
    match event:
        case Started() | GameEnded(winners=()):
            return []
        case PhraseAdded():
            return [f"The phrase {event.text!r} is mixed into every deal."]
        case Hinted():
            return [f"{voice.name(event.seat)} took a hint."]
        case Resigned():
            return [f"{voice.name(event.seat)} resigned."]
        case Absence():
            return [absence_in_words(event, voice)]
        case Rejoined():
            return [f"{' and '.join(map(voice.name, event.seats))} rejoined the game."]
        case Revealed():
            return [f"The secret was {event.secret}."]
        case Stated():
            written = (*event.moves, *(event.later or ()))
            return [f"As written: {voice.move(move)}." for move in written]
    return None


def absence_in_words(absence: Absence, voice: Voice) -> str:
    """A sentence on who left the table or came back, and what was done about it."""
    by = voice.name(absence.by)
    away = " and ".join(map(voice.name, absence.seats))
    bot = absence.bot.name if absence.bot else ""
    return {
        "claim": f"{away} ran out of time, and {by} claimed the game.",
        "call-off": f"{away} ran out of time, and {by} called the game off.",
        "stand-in": f"{away} ran out of time, and {by} seated the bot {bot} until they return.",
        "return": f"{by} came back to the table.",
        "retire": f"{by} resigned, and the bot {bot} took the seat.",
    }[absence.what]


def story(
    game: Game[Any, Any], events: Sequence[Event | None], voice: Voice, hand: int, state: Any
) -> list[str]:
    """The lines that tell a run of events.

    `hand` counts the deals before these events, and they led to `state`. None is an event that was
    not seen.
    """
    lines: list[str] = []
    last_hand = hand + sum(isinstance(event, Dealt) for event in events)
    with blame(f"the game {game.name!r}"):
        view = game.view(state, None) if last_hand else None
    for event in events:
        if isinstance(event, Dealt):
            hand += 1
        if event is not None and not isinstance(event, Revealed):
            lines += narrate(game, event, voice, hand, view if hand == last_hand else None)
    return lines
