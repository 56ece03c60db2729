"""A partnership's place on the table, and its score."""

from collections.abc import Sequence
from itertools import chain

from rummy_plugins.canasta.cards import CANASTA, RED_THREES, WILD, value
from rummy_plugins.melding import Board, Cards, Counted


class Side:
    """The side of one seat. `melds` maps each rank to its meld, and `numbers` to its place."""

    def __init__(self, board: Board, seat: int) -> None:
        self._board = board
        self.seats = tuple(range(2 - seat % 2, len(board.scores) + 1, 2))
        own = [(n, meld) for n, meld in enumerate(board.melds, 1) if meld.owner in self.seats]
        self.melds = {meld.rank: meld for _, meld in own}
        self.numbers = {meld.rank: number for number, meld in own}

    @property
    def canastas(self) -> int:
        return sum(len(meld.cards) >= CANASTA for meld in self.melds.values())

    @property
    def canastas_needed(self) -> int:
        """How many more the side needs to go out."""
        return max(0, (2 if len(self.seats) == 1 else 1) - self.canastas)

    @property
    def minimum(self) -> int:
        """What the side's next melds must total."""
        score = self._board.scores[self.seats[0] - 1]
        if self.melds:
            return 0
        return 15 if score < 0 else 50 if score < 1500 else 90 if score < 3000 else 120

    @property
    def frozen(self) -> bool:
        """Whether the side needs a natural pair to take the pile."""
        return not self.melds or not (WILD | RED_THREES).isdisjoint(self._board.pile)

    @property
    def red_threes(self) -> Cards:
        return tuple(chain(*(self._board.aside[seat - 1] for seat in self.seats)))

    def count(self, hands: Sequence[Cards], going_out: int = 0) -> Counted:
        """The side's score, if the hand ended with these cards unplayed."""
        melds = [meld.cards for meld in self.melds.values()]
        canastas = [cards for cards in melds if len(cards) >= CANASTA]
        natural = sum(map(WILD.isdisjoint, canastas))
        threes = 800 if len(self.red_threes) == 4 else 100 * len(self.red_threes)
        items = {
            "natural canastas": 500 * natural,
            "mixed canastas": 300 * (len(canastas) - natural),
            "red threes": threes if melds else -threes,
            "going out": going_out,
            "melded": sum(map(value, chain(*melds))),
            "in hand": -sum(value(card) for seat in self.seats for card in hands[seat - 1]),
        }
        return Counted(self.seats, tuple(item for item in items.items() if item[1]))
