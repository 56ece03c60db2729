"""How a game on the kit writes its moves, and reads them back."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import ClassVar, Literal

from msgspec.structs import replace

from rummy import Event, Move
from rummy_plugins.melding import own_moves
from rummy_plugins.melding.events import Drew, Took
from rummy_plugins.melding.moves import Draw, Take, parse_move, split_verb
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.referee import Referee
from rummy_plugins.melding.showing import keys
from rummy_plugins.melding.state import View


class NotatedGame(Referee):
    """A game whose moves can be typed and recorded.

    `pile_kind` is `spread` where a card under the top one may be named and taken.
    """

    pile_kind: ClassVar[Literal["pile", "spread"]] = "pile"

    @cached_property
    def _own_keys(self) -> dict[type[Move], str]:
        return keys.keys_for(list(self._own_moves.values()), list(self._own_moves))

    def parse_move(self, text: str) -> Move:
        """Read a usual move or one of the game's own, or raise `NotationError`."""
        verb, rest = split_verb(text)
        if kind := self._own_moves.get(verb):
            return own_moves.read(kind, rest)
        return parse_move(text, self._own_moves)

    def notate(self, move: Move, events: Sequence[Event]) -> str:
        """A move as logs and histories record it, with the cards that it drew or took."""
        drew = tuple(each.card for each in events if isinstance(each, Drew))
        if isinstance(move, Draw):
            return str(type(move)(drew))
        if isinstance(move, OwnMove):
            return str(replace(move, drew=drew))
        if isinstance(move, Take) and isinstance(took := events[0], Took):
            return str(self.recorded_take(move, took))
        return str(move)

    def recorded_take(self, move: Take, took: Took) -> Take:
        """A take as it is recorded: by its deepest card, or by its depth if that has a copy."""
        deepest, *above = took.cards
        return Take(None, len(took.cards)) if deepest in above else Take(deepest)

    def expand_short_form(self, view: View, verb: str, rest: str) -> Move:
        """Read a typed move, filling in what the position makes plain."""
        return self.parse_move(f"{verb} {rest}")

    def full_moves_for(self, view: View, move: Move) -> Iterable[Move]:
        """At least one move that says all that this one leaves open, such as a joker's rank."""
        return [move]
