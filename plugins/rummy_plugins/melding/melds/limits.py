"""The fields of `MeldRules`, and all that follows from them without making a meld."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from rummy import JOKER, Card
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import Meld, rank_at

_SUITS = 4
_UNLIMITED = 1000


class MeldLimits(Struct, frozen=True, cache_hash=True):
    """The limits on a meld, and how one that is made is read. `MeldRules` describes the fields."""

    aces: str | None = "low"
    wild: frozenset[Card] = frozenset({JOKER})
    different_suits: bool = True
    least_naturals: int = 1
    most_wilds: int = 4
    wilds_outnumber: bool = True
    skips: tuple[int, ...] = ()
    naturals_outnumber: bool = False
    sets: bool = True
    mixed_runs: bool = False
    shortest_run: int = 3
    wild_as_itself: bool = False
    wild_melds: bool = False
    wild_runs: bool = True

    def __post_init__(self) -> None:
        if self.aces not in (None, "low", "high", "high-low", "wrap"):
            raise ValueError(f"aces is low, high, high-low, wrap or None, not {self.aces!r}")
        if not 0 <= self.least_naturals <= 3:
            raise ValueError(f"least_naturals is 0 to 3, not {self.least_naturals!r}")
        if self.shortest_run < 3:
            raise ValueError(f"shortest_run is 3 or more, not {self.shortest_run!r}")
        force_setattr(self, "skips", tuple(self.skips))
        force_setattr(self, "wild", frozenset(self.wild))
        if not all(type(card) is Card for card in self.wild):
            raise ValueError("wild holds cards, as in {card for card in PACK if card.rank == 2}")

    # The limits.

    @property
    def longest(self) -> int:
        """The cards in a run of a whole suit."""
        return 13 - len(self.skips)

    @property
    def largest_set(self) -> int:
        """The most cards that a set may have."""
        return _SUITS if self.different_suits else _UNLIMITED

    def rank_at(self, place: int) -> int:
        """The rank at a place along a suit, from 1."""
        return rank_at(place, self.skips)

    def starts(self, length: int) -> range:
        """Where a run of this length may start."""
        if self.aces is None or length > self.longest:
            return range(0)
        if self.aces == "wrap":
            return range(1, self.longest + 1)
        lowest = 2 if self.aces == "high" else 1
        highest = self.longest if self.aces == "low" else self.longest + 1
        return range(lowest, highest - length + 2)

    def wilds_allowed(self, naturals: int) -> int:
        """How many wild cards may go with so many natural ones."""
        if self.naturals_outnumber:
            return min(self.most_wilds, naturals - 1)
        return self.most_wilds if self.wilds_outnumber else min(self.most_wilds, naturals)

    def room(self, cards: Sequence[Card]) -> int:
        """How many more wild cards a meld of these may take; below 0 if it has too many."""
        wilds = sum(card in self.wild for card in cards)
        if self.wild_melds and wilds == len(cards):
            return _UNLIMITED
        return self.wilds_allowed(len(cards) - wilds) - wilds

    # Reading melds.

    def ends(self, run: Meld) -> tuple[int, int]:
        """The ranks just below and just above a run."""
        return rank_at(run.start - 1, self.skips), rank_at(run.start + len(run.cards), self.skips)

    def naturals_in(self, meld: Meld) -> int:
        """How many of a meld's cards count as natural."""
        plain = [card for card in meld.cards if card not in self.wild]
        if not self.wild_as_itself or meld.kind == "wild":
            return len(plain)
        placed = zip(meld.cards, meld.ranks, strict=True)
        own = [card for card, rank in placed if card.rank == rank and card != JOKER]
        if meld.rank:
            return len(set(own)) if self.different_suits else len(own)
        if meld.start and self.mixed_runs:
            return len(own)
        suit = self.suit_of(meld)
        return sum(card.suit == suit for card in own)

    def suit_of(self, meld: Meld) -> str:
        """The suit of a run, or of cards of one suit. It is empty if no card says."""
        if meld.start and self.mixed_runs:
            return ""
        suits = [card.suit for card in meld.cards if card not in self.wild]
        if not suits and self.wild_as_itself:
            placed = zip(meld.cards, meld.ranks, strict=True)
            suits = [card.suit for card, rank in placed if card.rank == rank]
        return max(suits, key=suits.count, default="")

    def swaps(self, meld: Meld, card: Card) -> Iterator[tuple[Card, Meld]]:
        """Each wild card that stands for `card` in a meld, and the meld after the swap."""
        if card == JOKER or meld.kind:
            return
        if meld.start and self.suit_of(meld) not in ("", card.suit):
            return
        if meld.rank and self.different_suits and card in meld.cards:
            return
        for at, (wild, rank) in enumerate(zip(meld.cards, meld.ranks, strict=True)):
            if wild in self.wild and wild != card and rank == card.rank:
                cards: Cards = (*meld.cards[:at], card, *meld.cards[at + 1 :])
                yield wild, replace(meld, cards=cards)

    def could_be_mended(self, cards: Sequence[Card]) -> bool:
        """Whether these natural cards could all be in one meld, given more cards."""
        naturals = [card for card in cards if card not in self.wild]
        ranks = {card.rank for card in naturals}
        suits = {card.suit for card in naturals}
        has_copies = len(set(naturals)) < len(naturals)
        if self.sets and len(ranks) <= 1 and not (has_copies and self.different_suits):
            return True
        is_suited = self.mixed_runs or len(suits) <= 1
        return self.aces is not None and is_suited and len(ranks) == len(naturals)
