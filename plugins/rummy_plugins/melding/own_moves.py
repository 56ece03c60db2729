"""A move of a game's own, declared once."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations, islice
from typing import Any, ClassVar, Self

from rummy import (
    Action,
    Event,
    IllegalMoveError,
    Move,
    NotationError,
    Voice,
    format_cards,
    parse_cards,
)
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.meld import Play
from rummy_plugins.melding.moves import parse_play
from rummy_plugins.melding.state import State, View

_MOST_OFFERED = 100
_WHEN = {
    "draw": "at the start of a turn, in place of the draw",
    "play": "after the turn's draw",
    "claim": "while a discard is on offer",
}


class OwnMove(Move, frozen=True):
    """A move beyond the usual ones. Subclass this, and list the class in the game's `own_moves`.

    It is written `VERB`, `VERB CARDS` or `VERB CARDS on MELD`, and everyone is told those cards.

    A subclass sets `verb`, and any of these. `usage` and `help` make its line of help. `says` tells
    it, with `{player}` and `{cards}` filled in. `phase` is `draw`, `play` or `claim`. `picks` is
    how many cards of the hand it names, or None for any number. `key` is the letter that plays it,
    and `final` marks a move that ends the player's hand.
    """

    verb: ClassVar[str]
    usage: ClassVar[str] = ""
    help: ClassVar[str] = ""
    says: ClassVar[str] = ""
    phase: ClassVar[str] = "play"
    picks: ClassVar[int | None] = 0
    key: ClassVar[str] = ""
    final: ClassVar[bool] = False

    cards: Cards = ()
    on: str = ""
    declared: tuple[int, ...] = ()
    drew: Cards = ()

    def check(self, game: Any, view: View) -> Sequence[Event] | None:
        """Refuse with an `IllegalMoveError`, or give any events that the seat's view settles."""
        return None

    def then(self, game: Any, state: State) -> Sequence[Event] | None:
        """Any events that need the hidden cards, such as `game.draw` or `game.end_hand` give."""
        return None

    def is_wise(self, game: Any, view: View) -> bool | None:
        """Whether the kit's bots should make this legal move. With None they try it out."""
        return None

    def shown_as(self, game: Any, view: View, voice: Voice, action: Action) -> Action:
        """The kit's `action` for this legal move, with any better `label`, or a `cost`."""
        return action

    @classmethod
    def offers(cls, game: Any, view: View) -> Iterable[Self]:
        """The moves of this kind to list. The illegal ones are left out afterwards."""
        return map(cls, islice(combinations(view.hand, cls.picks or 0), _MOST_OFFERED))

    @property
    def drawn(self) -> Cards:
        """The cards that a record says this move drew from the stock."""
        return self.drew

    def __str__(self) -> str:
        drawing = f"drawing {format_cards(self.drew)}" if self.drew else ""
        named = str(Play(self.cards, self.on, self.declared))
        return " ".join(filter(None, [self.verb, named, drawing]))


def read(kind: type[OwnMove], text: str) -> OwnMove:
    """The move of this kind that a text means. `text` is what follows the verb."""
    named, *drew = re.split(r"\bdrawing\b", text, maxsplit=1)
    play = parse_play(named.replace(",", " ")) if named.strip() else Play(())
    if kind.picks and len(play.cards) != kind.picks:
        cards = "cards" if kind.picks > 1 else "card"
        raise NotationError(f"{kind.verb} names {kind.picks} {cards}")
    return kind(play.cards, play.on, play.declared, parse_cards("".join(drew)))


def usage(kind: type[OwnMove]) -> str:
    """How a kind of move is typed, for its line of help."""
    if kind.usage:
        return kind.usage
    if kind.picks == 0:
        return kind.verb
    return f"{kind.verb} CARD" if kind.picks == 1 else f"{kind.verb} CARDS"


def completes(offered: OwnMove, typed: OwnMove) -> bool:
    """Whether a move on offer agrees with as much of one as was typed."""
    parts = ("cards", "on", "declared")
    return all(getattr(typed, part) in (getattr(offered, part), (), "") for part in parts)


def require_in_place(move: OwnMove, game: Any, view: View) -> None:
    """Refuse a move that is made in the wrong phase, or that names cards which it may not."""
    if move.phase != view.board.phase:
        raise IllegalMoveError(f"{move.verb} is played {_WHEN[move.phase]}")
    if move.picks != 0:
        without(view.hand, move.cards)
    elif move.cards and not any(each.cards for each in move.offers(game, view)):
        raise IllegalMoveError(f"{move.verb} names no card now")


def declaration_fault(kind: object) -> str | None:
    """What is wrong with a class that is listed as a move of a game's own, if anything is."""
    if not (isinstance(kind, type) and issubclass(kind, OwnMove)):
        return f"{kind!r} is not a subclass of OwnMove"
    if not re.fullmatch("[a-z][a-z-]+", str(getattr(kind, "verb", ""))):
        return f"{kind.__name__} needs a verb of two or more small letters, as in verb = 'drop'"
    if kind.phase not in _WHEN:
        return f"the phase of {kind.__name__} must be draw, play or claim"
    return None
