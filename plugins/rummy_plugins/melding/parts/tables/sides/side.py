"""A partnership's place on the table, and its score."""

from collections.abc import Iterable, Sequence
from itertools import chain

from msgspec import Struct

from rummy import Card
from rummy_plugins.melding.events import Counted
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import RANKS
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.parts.dealing import bonus_cards
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.state import Board

# A meld of wild cards has this in place of a rank.
ALL_WILD = 0
MELD_NAMES = "W" + RANKS


class House(Struct, frozen=True):
    """All that a `Side` needs of the rules of one hand. `values` goes by card."""

    book: Rulebook
    meld_rules: MeldRules
    values: tuple[int, ...]


class Side:
    """The side of one seat. `melds` maps each rank to its meld, and `numbers` to its place.

    `meld_rules` and `wild` are the table's.
    """

    def __init__(self, house: House, board: Board, seat: int) -> None:
        self._board, self._values, self.book = board, house.values, house.book
        self.meld_rules, self.wild = house.meld_rules, house.meld_rules.wild
        self.seats = next((side for side in board.sides if seat in side), board.sides[-1])
        own = [(n, meld) for n, meld in enumerate(board.melds, 1) if meld.owner in self.seats]
        self.melds = {meld.rank: meld for _, meld in own}
        self.numbers = {meld.rank: number for number, meld in own}

    def points(self, cards: Iterable[Card]) -> int:
        """What some cards count."""
        return sum([self._values[card] for card in cards])

    def is_stop(self, rank: int) -> bool:
        """Whether cards of a rank stop the pile, and meld only when going out."""
        return rank == 3 and self.book.black_threes == "stop"

    @property
    def canastas(self) -> int:
        """How many the side has."""
        return sum([len(meld.cards) >= self.book.canasta_size for meld in self.melds.values()])

    @property
    def canastas_needed(self) -> int:
        """How many more the side needs to go out."""
        return max(0, self.book.canastas_to_go_out - self.canastas)

    @property
    def minimum(self) -> int:
        """What the side's next melds must total."""
        if self.melds:
            return 0
        return self.book.opening_due(self._board.hand_number, self._board.scores[self.seats[0] - 1])

    @property
    def is_pile_frozen_for_all(self) -> bool:
        """Whether every side needs a natural pair to take the pile."""
        freezing = self.wild | bonus_cards(self.book)
        return self.book.always_frozen or not freezing.isdisjoint(self._board.pile)

    @property
    def frozen(self) -> bool:
        """Whether the side needs a natural pair to take the pile."""
        return not self.melds or self.is_pile_frozen_for_all

    @property
    def red_threes(self) -> Cards:
        """Those that the side has set aside."""
        return tuple(chain(*(self._board.aside[seat - 1] for seat in self.seats)))

    def kind_of_canasta(self, cards: Cards) -> str:
        """`natural`, `mixed` or `wild`; empty for a meld that is too small."""
        if len(cards) < self.book.canasta_size:
            return ""
        if self.wild.isdisjoint(cards):
            return "natural"
        return "wild" if self.wild.issuperset(cards) else "mixed"

    def count(self, hands: Sequence[Cards], going_out: int = 0) -> Counted:
        """The side's score, if the hand ended with these cards unplayed."""
        book, melds = self.book, [meld.cards for meld in self.melds.values()]
        kinds = list(map(self.kind_of_canasta, melds))
        items = {
            "natural canastas": book.natural_canasta * kinds.count("natural"),
            "mixed canastas": book.mixed_canasta * kinds.count("mixed"),
            "wild canastas": book.wild_canasta * kinds.count("wild"),
            "red threes": self._points_for_red_threes(),
            "going out": going_out,
            "melded": self.points(chain(*melds)),
            "in hand": -sum(self.points(hands[seat - 1]) for seat in self.seats),
        }
        return Counted(self.seats, tuple(item for item in items.items() if item[1]))

    def _points_for_red_threes(self) -> int:
        book, count = self.book, len(self.red_threes)
        points = book.red_three * count
        if 0 < book.red_threes_doubled <= count:
            points *= 2
        has_earned_them = self.canastas if book.red_threes_need == "canasta" else self.melds
        return points if has_earned_them else -points
