"""The ability to solve a hand, and to set up a position for study."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from rummy.cards import Card
from rummy.errors import SetupError
from rummy.model.abilities.ability import Ability, AnyGame
from rummy.model.chance import Random
from rummy.model.move import Move
from rummy.model.positions import Position


class Solution(Struct, frozen=True):
    """The best layout of a hand. `discard` is the card to throw, if the hand had one too many."""

    deadwood: int
    melds: tuple[tuple[Card, ...], ...]
    loose: tuple[Card, ...]
    discard: Card | None = None
    layoffs: tuple[Card, ...] = ()


class Analyst(Ability[AnyGame]):
    """Serves `rummy solve`, `rummy analyse` and the table of moves."""

    class Route(NamedTuple):
        """From `state`, deal `deck` with `lot` as the seat drawn to deal, and play the `moves`."""

        state: Any
        deck: Sequence[Card]
        lot: int
        moves: Sequence[Move]

    def solve(self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()) -> Solution:
        """The best layout of `cards`, with layoffs on the melds `against`."""
        raise SetupError(f"{self.game.name} has no solver")

    def solve_opening(
        self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()
    ) -> Solution:
        """As `solve`, for a player who has yet to make an opening or a contract."""
        raise SetupError(f"{self.game.name} has no opening to make")

    def deal_unseen_cards(self, view: Any, random: Random) -> Any | None:
        """A state that fits all that a seat knows, with the other cards dealt by chance.

        With None, the engine deals the hand again until the same moves lead to that view.
        """
        return None

    def set_up_position(self, position: Position) -> Any | None:
        """The state of a typed position. With None, `route_to_position` is asked."""
        return None

    def route_to_position(
        self,
        cards: Sequence[Card],
        pile: Sequence[Card],
        taken: Sequence[Card],
        score: Sequence[int],
    ) -> Route:
        """A deal and some moves that lead to a typed position, with seat 1 to move."""
        raise SetupError(f"a position of {self.game.name} cannot be typed in; analyse a saved game")

    def size_and_deadwood(self, state: Any, seat: int) -> tuple[int, int | None]:
        """How many cards a seat holds, and their deadwood if the game counts that."""
        return len(self.game.places(state).hands[seat - 1]), None
