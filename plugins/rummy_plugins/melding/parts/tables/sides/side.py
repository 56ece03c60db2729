"""A partnership's place on the table, and its score."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from rummy import Card
from rummy_plugins.melding.events import Counted
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import RANKS, Meld
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.parts.cards import RED_THREES
from rummy_plugins.melding.parts.dealing import bonus_cards
from rummy_plugins.melding.parts.tables.sides import bonuses
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.canastas import KINDS
from rummy_plugins.melding.state import Board, put

# A meld of wild cards has this in place of a rank.
ALL_WILD = 0
MELD_NAMES = "W" + RANKS


class House(Struct, frozen=True):
    """All that a `Side` needs of the rules of one hand. `values` goes by card."""

    book: Rulebook
    meld_rules: MeldRules
    values: tuple[int, ...]


class Side:
    """The side of one seat. `meld_rules` and `wild` are the table's.

    `all_melds` has its melds by their numbers on the table. `melds` maps each rank to the set that
    may take more cards, and `numbers` to its number. `runs` has the number of each run, by name.
    """

    def __init__(self, house: House, board: Board, seat: int) -> None:
        self._values, self.book, self._seat = house.values, house.book, seat
        self.meld_rules, self.wild = house.meld_rules, house.meld_rules.wild
        self.seats = next((side for side in board.sides if seat in side), board.sides[-1])
        self._survey(board)

    def _survey(self, board: Board) -> None:
        self._board = board
        self._lacking: dict[str, int] | None = None
        self.all_melds = {n: m for n, m in enumerate(board.melds, 1) if m.owner in self.seats}
        self.melds: dict[int, Meld] = {}
        self.numbers: dict[int, int] = {}
        self.runs: dict[str, int] = {}
        sets_close = self.book.full_canasta == "closes"
        for number, meld in self.all_melds.items():
            if meld.start:
                self.runs[f"R{len(self.runs) + 1}"] = number
            elif not (sets_close and self.is_full(meld)):
                self.melds[meld.rank], self.numbers[meld.rank] = meld, number

    def with_meld(self, number: int, meld: Meld) -> "Side":
        """The side once the table's meld of this number has been made or added to."""
        then = copy(self)
        then._survey(replace(self._board, melds=put(self._board.melds, number, meld)))
        return then

    @property
    def next_number(self) -> int:
        """The number that a new meld would have."""
        return len(self._board.melds) + 1

    def points(self, cards: Iterable[Card]) -> int:
        """What some cards count."""
        return sum([self._values[card] for card in cards])

    def is_stop(self, rank: int) -> bool:
        """Whether cards of a rank stop the pile, and meld only when going out, if at all."""
        return rank == 3 and self.book.black_threes != "plain"

    # Canastas.

    def is_full(self, meld: Meld) -> bool:
        """Whether a meld is a canasta."""
        return len(meld.cards) >= self.book.canasta_size

    def takes_wild_cards(self, meld: Meld) -> bool:
        """Whether a meld's length leaves it open to them."""
        return self.book.wild_on_canasta or not self.is_full(meld)

    @property
    def open_runs(self) -> dict[str, Meld]:
        """Those that may take more cards, by name."""
        runs = {name: self.all_melds[number] for name, number in self.runs.items()}
        return {name: run for name, run in runs.items() if not self.is_full(run)}

    def kind_of_canasta(self, cards: Cards) -> str:
        """`natural`, `mixed`, `wild`, `run` or `special`; empty for a meld that is too small."""
        if len(cards) < self.book.canasta_size:
            return ""
        ranks = {card.rank for card in cards if card not in self.wild}
        if len(ranks) != 1:
            return "run" if ranks else "wild"
        if not self.wild.isdisjoint(cards):
            return "mixed"
        return "special" if cards[0].rank in dict(self.book.special_canastas) else "natural"

    def kind_of(self, meld: Meld) -> str:
        """The same for a meld, which may be a run although it has only one natural card."""
        return "run" if meld.start and self.is_full(meld) else self.kind_of_canasta(meld.cards)

    @property
    def canastas(self) -> int:
        """How many the side has."""
        return sum(map(self.is_full, self.all_melds.values()))

    @property
    def canastas_lacking(self) -> dict[str, int]:
        """How many more of each kind it needs to go out, and under `""` how many of any kind."""
        if self._lacking is None:
            self._lacking = self._count_what_lacks()
        return self._lacking

    def _count_what_lacks(self) -> dict[str, int]:
        if not self.canastas:
            return self.book.canastas_due
        return bonuses.lacking(self.book, self._kinds_of_canasta)

    @property
    def _kinds_of_canasta(self) -> Counter[str]:
        return Counter(map(self.kind_of, filter(self.is_full, self.all_melds.values())))

    @property
    def canastas_needed(self) -> int:
        """How many more the side needs to go out."""
        return sum(self.canastas_lacking.values())

    @property
    def waits_for_a_foot(self) -> bool:
        """Whether the seat may not go out because a partner has yet to pick up a foot."""
        partners = [seat for seat in self.seats if seat != self._seat]
        return self.book.partners_in_feet and any(map(self._board.has_foot, partners))

    @property
    def bar_to_going_out(self) -> str:
        """Why the seat may not go out. It is empty if it may."""
        if lacking := self.canastas_lacking:
            due = self.book.canastas_due
            reason = f"going out needs {self.book.canastas_in_words(due)}"
            is_obvious = lacking == due or set(due) == {""}
            return reason if is_obvious else f"{reason}; your side lacks {self.lack_in_words}"
        if self.waits_for_a_foot:
            return "going out must wait until your partner has picked up the foot"
        return ""

    @property
    def lack_in_words(self) -> str:
        """As in `a clean book and a wild book`."""
        return self.book.canastas_in_words(self.canastas_lacking)

    # The first melds, and the pile.

    @property
    def minimum(self) -> int:
        """What the side's next melds must total."""
        if self.all_melds:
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
        return not self.all_melds or self.is_pile_frozen_for_all

    def takes_alone(self, rank: int) -> bool:
        """Whether a top discard of a rank takes the pile just by joining the side's set."""
        if self.frozen or rank not in self.melds:
            return False
        return self.book.take_to_canasta or not self.is_full(self.melds[rank])

    def runs_for(self, card: Card) -> list[str]:
        """The names of the runs that a card may join."""
        if self.is_stop(card.rank):
            return []
        return [name for name, run in self.open_runs.items() if self.meld_rules.fits(run, card)]

    # The score.

    @property
    def red_threes(self) -> Cards:
        """Those that the side has set aside."""
        return tuple(chain(*(self._board.aside[seat - 1] for seat in self.seats)))

    def count(self, hands: Sequence[Cards], going_out: int = 0) -> Counted:
        """The side's score, if the hand ended with these cards unplayed."""
        held = [card for seat in self.seats for card in hands[seat - 1]]
        # A foot that was never picked up may have some.
        unlaid = [card for card in held if card in RED_THREES and self.book.red_threes]
        items = {
            **self._points_for_canastas(),
            "red threes": self._points_for_red_threes(),
            "red threes not laid": -abs(self.book.red_three) * len(unlaid),
            "going out": going_out,
            "melded": sum(self.points(meld.cards) for meld in self.all_melds.values()),
            "in hand": self.points(unlaid) - self.points(held),
        }
        return Counted(
            self.seats, tuple((label, points) for label, points in items.items() if points)
        )

    def _points_for_canastas(self) -> dict[str, int]:
        points = dict.fromkeys(KINDS, 0)
        for meld in self.all_melds.values():
            if kind := self.kind_of(meld):
                points[kind] += bonuses.for_a_canasta(self.book, kind, meld.rank)
        return {f"{self.book.canasta_called(kind)}s": total for kind, total in points.items()}

    def _points_for_red_threes(self) -> int:
        count = len(self.red_threes)
        has_melded = bool(self.all_melds)
        return bonuses.for_red_threes(self.book, count, has_melded, self._kinds_of_canasta)
