"""What every judge does: it values the moves on offer, and picks the best."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from msgspec import Struct

from rummy import Card, Move
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.moves import Discard, Take
from rummy_plugins.melding.parts.claims import Buy
from rummy_plugins.melding.state import View

Terms = dict[str, float]

# Values that agree to so many places are equal, so that every machine picks the same move.
_PLACES = 6
_POINTS_PER_WORTH = 0.75


class Verdict(Struct, frozen=True, gc=False):
    """A move's `worth` in points, which is the sum of its `terms`, each times its weight.

    It supposes the best end to the turn: `steps` lead to the view `then`, and a card is `thrown`.
    """

    worth: float
    terms: Terms
    then: View
    thrown: Card | None = None
    steps: tuple[Move, ...] = ()


class Judge(ABC):
    """Values the moves of one decision. Only the differences between its values mean anything.

    It can weigh the `known_moves`, but not those that a game has added.
    """

    known_moves: ClassVar[tuple[type[Move], ...]]

    def __init__(self, know: Knowledge) -> None:
        self.know, self.game, self.view, self.skill = know, know.game, know.view, know.skill
        self._verdicts: dict[Move, Verdict] = {}

    @cached_property
    @abstractmethod
    def weights(self) -> Mapping[str, float]:
        """What one of each term is worth."""

    @property
    def points_per_worth(self) -> float:
        """What turns a difference of worth into points, as docs/playing/coach.md measures them."""
        return _POINTS_PER_WORTH

    @abstractmethod
    def weigh(self, move: Move) -> Verdict:
        """The verdict on a legal move."""

    @cached_property
    def offered(self) -> Sequence[Move]:
        """The moves that the game lists."""
        return self.game.moves(self.view)

    def candidates(self) -> Sequence[Move]:
        """The moves that it chooses from."""
        return [move for move in self.offered if isinstance(move, self.known_moves)]

    def verdict(self, move: Move) -> Verdict:
        """As `weigh`, but remembered."""
        if move not in self._verdicts:
            self._verdicts[move] = self.weigh(move)
        return self._verdicts[move]

    def worth(self, move: Move) -> float:
        """A move's value, by its verdict."""
        return self.verdict(move).worth

    def summed(self, terms: Terms, then: View, thrown: Card | None = None) -> Verdict:
        """The verdict that has these terms."""
        weights = self.weights
        worth = sum([weights[name] * amount for name, amount in terms.items()])
        return Verdict(round(worth, _PLACES), terms, then, thrown)

    @cached_property
    def best(self) -> Move:
        """The move that it makes."""
        moves = self.candidates() or self.offered[:1]
        return moves[0] if len(moves) == 1 else max(moves, key=self._as_it_seems)

    def _as_it_seems(self, move: Move) -> float:
        worth = self.worth(move)
        if self.skill.carelessness and isinstance(move, Discard | Take | Buy):
            slip = self.know.turn.random.below(1000) / 1000
            return worth - slip * self.skill.carelessness * self.slip
        return worth

    @property
    def slip(self) -> float:
        """What a carelessness of 1 may take off a move's worth: about an average card."""
        return self.know.pack.average_value
