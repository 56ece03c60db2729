"""What is a meld, what may join it, and what each wild card in it stands for."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import UNSET, Struct
from msgspec.structs import force_setattr, replace

from rummy import JOKER, Card, IllegalMoveError, format_cards
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import RANKS, Kind, Meld, Wanted, kind_of, rank_at

SMALLEST_SET = 3
_SUITS = 4
_UNLIMITED = 1000
_ABOUT_ACES = {
    "low": "; aces are low",
    "high": "; aces are high",
    "high-low": "; K-A-2 is no run",
    "wrap": "",
}


class MeldRules(Struct, frozen=True, cache_hash=True):
    """What a game allows.

    `aces` is `low` (the default), `high`, `high-low` or `wrap`; None allows no runs. A run has
    `shortest_run` (3) cards or more, of one suit unless `mixed_runs`, and passes over the ranks in
    `skips`, such as `(8, 9, 10)` for a Spanish pack. There are `sets` (true) of three or more, and
    with `different_suits` (true) they have no suit twice.

    `wild` has the cards that stand for any other: jokers. A meld needs `least_naturals` (1; up to
    3) cards that are not wild, and holds `most_wilds` (4); without `wilds_outnumber`, no more than
    its natural cards, and with `naturals_outnumber`, fewer. With `wild_as_itself`, a wild card
    that stands for itself is natural. With `wild_melds`, wild cards alone are a meld whatever
    those limits are. Without `wild_runs` (true), no card in a run stands for another.
    """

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

    # Making melds.

    def lay(
        self, meld: Meld, seat: int, cards: Sequence[Card], declared: Sequence[int] = ()
    ) -> Meld:
        """Add `cards` to a meld, which is empty if they begin one, or say why they cannot go.

        `declared` gives the rank that each card is to stand for, or 0. An undeclared wild card
        takes the only place it can, or else the one that the order of `cards` gives it. A new meld
        that could still be several is a set, or else the highest run.
        """
        return _remembered_lay(self, meld, seat, tuple(cards), tuple(declared))

    def _lay(self, meld: Meld, seat: int, cards: Cards, declared: tuple[int, ...]) -> Meld:
        wanted = list(zip(cards, declared or [0] * len(cards), strict=True))
        for card, rank in wanted:
            if rank and card not in self.wild:
                raise IllegalMoveError(f"{card} is not wild, so it stands only for itself")
        ways = self.ways(meld, seat, wanted)
        if not ways:
            raise IllegalMoveError(self._why_not(meld, cards))
        if len(ways) == 1:
            return ways[0]
        if not meld.cards:
            ways = [way for way in ways if way.cards == tuple(cards)] or ways
            return ways[0] if ways[0].rank else ways[-1]
        # Ways with the same ranks differ only in which end an ace is at, and then it goes high.
        if len({tuple(sorted(way.ranks)) for way in ways}) > 1:
            example = RANKS[ways[-1].ranks[0 if ways[-1].cards[0] in self.wild else -1] - 1]
            wild = next(card for card in cards if card in self.wild)
            named = "the joker" if wild == JOKER else wild
            raise IllegalMoveError(f"say what {named} stands for, as in {wild}={example}")
        return ways[-1]

    def fits(self, meld: Meld, card: Card) -> bool:
        """Whether one card can be laid off."""
        if card not in self.wild:
            if meld.rank and card.rank != meld.rank:
                return False
            if meld.start and card.rank not in self.ends(meld):
                return False
        return bool(self.ways(meld, 0, [(card, 0)]))

    def ends(self, run: Meld) -> tuple[int, int]:
        """The ranks just below and just above a run."""
        return rank_at(run.start - 1, self.skips), rank_at(run.start + len(run.cards), self.skips)

    def ways(self, meld: Meld, seat: int, wanted: Sequence[tuple[Card, int]]) -> list[Meld]:
        """Every meld that adding these cards, each with its declared rank or 0, could make."""
        cards = (*meld.cards, *[card for card, _ in wanted])
        naturals = [card for card in cards if card not in self.wild]
        has_enough = self._are_enough(len(naturals), len(cards))
        if naturals and not (has_enough or self.wild_as_itself):
            return []
        kind, found = kind_of(meld), list[Meld]()
        heap = Meld(meld.owner, cards, meld.by + (seat,) * len(wanted))
        if kind in (None, "set"):
            found += self._sets(heap, meld, naturals, wanted)
        if kind in (None, "run"):
            found += self._runs(meld, seat, naturals, wanted)
        if kind == "suit" and len({card.suit for card in naturals}) == 1:
            found += [] if any(rank for _, rank in wanted) else [replace(heap, kind="suit")]
        if not has_enough:
            found = [way for way in found if self._are_enough(self.naturals_in(way), len(cards))]
        if naturals or found or not self._may_be_all_wild(meld, wanted):
            return found
        return [replace(heap, kind="wild")]

    def _are_enough(self, naturals: int, cards: int) -> bool:
        return naturals >= self.least_naturals and cards - naturals <= self.wilds_allowed(naturals)

    def _sets(
        self, heap: Meld, meld: Meld, naturals: Sequence[Card], wanted: Sequence[Wanted]
    ) -> list[Meld]:
        smallest = 2 if meld.kind else SMALLEST_SET
        if not self.sets or not smallest <= len(heap.cards) <= self.largest_set:
            return []
        if self.different_suits and len(set(naturals)) < len(naturals):
            return []
        ranks = {meld.rank, *[card.rank for card in naturals], *[rank for _, rank in wanted]} - {0}
        if len(ranks) > 1:
            return []
        if not ranks and self.wild_as_itself:
            ranks = {card.rank for card in heap.cards} - {0}
        return [Meld(heap.owner, heap.cards, heap.by, rank) for rank in sorted(ranks)]

    def _runs(
        self, meld: Meld, seat: int, naturals: Sequence[Card], wanted: Sequence[Wanted]
    ) -> Iterator[Meld]:
        length = len(meld.cards) + len(wanted)
        if self.aces is None or length < self.shortest_run:
            return
        if not self.mixed_runs and len({card // 13 for card in naturals}) > 1:
            return
        placed = {rank or card.rank: card for card, rank in wanted if rank or card not in self.wild}
        free = [card for card, rank in wanted if not rank and card in self.wild]
        if len(placed) + len(free) < len(wanted):
            return
        for start, below in self._windows(meld, length):
            first_new = start if below or not meld.cards else start + len(meld.cards)
            if not free and placed and rank_at(first_new, self.skips) not in placed:
                continue
            places = [*range(below), *range(below + len(meld.cards), length)]
            needed = [rank_at(start + place, self.skips) for place in places]
            if not placed.keys() <= set(needed):
                continue
            by = (seat,) * below + meld.by + (seat,) * (len(wanted) - below)
            for new in self._fillings(needed, placed, free):
                cards = (*new[:below], *meld.cards, *new[below:])
                run = Meld(meld.owner, cards, by, 0, start, self.skips or UNSET)
                # Wild cards alone make no run, unless something says where it lies.
                if self._suits_its_naturals(run, bool(placed or meld.cards)):
                    yield run
                    break

    def _windows(self, meld: Meld, length: int) -> Iterator[tuple[int, int]]:
        """Each start for a longer run, with the number of new cards that would lie below."""
        for start in self.starts(length):
            below = meld.start - start if meld.cards else 0
            if self.aces == "wrap":
                below %= self.longest
            if 0 <= below <= length - len(meld.cards):
                yield start, below

    def _fillings(
        self, needed: Sequence[int], placed: dict[int, Card], free: Sequence[Card]
    ) -> Iterator[list[Card]]:
        """The free wild cards in the order given, and then with each that can be as itself."""
        spare = iter(free)
        yield [placed[rank] if rank in placed else next(spare) for rank in needed]
        if not self.wild_as_itself:
            return
        for suit in "cdhs":
            left, own = list(free), dict(placed)
            for card in free:
                is_suited = card.suit == suit or self.mixed_runs
                if is_suited and card.rank in needed and card.rank not in own:
                    own[card.rank] = card
                    left.remove(card)
            if len(own) > len(placed):
                yield [own[rank] if rank in own else left.pop(0) for rank in needed]

    def _suits_its_naturals(self, run: Meld, is_anchored: bool) -> bool:
        if not self.wild_runs:
            return self.naturals_in(run) == len(run.cards)
        if not self.wild_as_itself:
            return is_anchored
        naturals = self.naturals_in(run)
        return (is_anchored or naturals > 0) and self._are_enough(naturals, len(run.cards))

    def _may_be_all_wild(self, meld: Meld, wanted: Sequence[Wanted]) -> bool:
        kind, size = kind_of(meld), len(meld.cards) + len(wanted)
        if (meld.cards and kind != "wild") or any(rank for _, rank in wanted):
            return False
        if self.wild_melds and size >= SMALLEST_SET:
            return True
        smallest = 2 if kind == "set" else SMALLEST_SET
        shapes: dict[Kind, bool] = {
            "set": self.sets and smallest <= size <= self.largest_set,
            "run": self.wild_runs and size >= self.shortest_run and bool(self.starts(size)),
        }
        has_a_shape = any(shapes.values()) if kind in (None, "wild") else shapes.get(kind, True)
        return has_a_shape and self._are_enough(0, size)

    # Reading melds.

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
        ranks, suits = {card.rank for card in naturals}, {card.suit for card in naturals}
        has_copies = len(set(naturals)) < len(naturals)
        if self.sets and len(ranks) <= 1 and not (has_copies and self.different_suits):
            return True
        is_suited = self.mixed_runs or len(suits) <= 1
        return self.aces is not None and is_suited and len(ranks) == len(naturals)

    # Saying why not.

    def _why_not(self, meld: Meld, cards: Sequence[Card]) -> str:
        fault = f"cannot go on {format_cards(meld.cards)}" if meld.cards else "is not a meld"
        return f"{format_cards(cards)} {fault}: {self.fault_of(meld, cards)}"

    def fault_of(self, meld: Meld, cards: Sequence[Card]) -> str:
        """Why some cards cannot join a meld, or begin an empty one."""
        if len(cards) == 1 and meld.start:
            wild = next((wild for wild, _ in self.swaps(meld, cards[0])), None)
            if wild is not None:
                return f"{'the joker' if wild == JOKER else wild} stands for it already"
        everything = [*meld.cards, *cards]
        return self._fault_of_count(meld, everything) or self._fault_of_shape(meld, everything)

    def _fault_of_count(self, meld: Meld, cards: Sequence[Card]) -> str:
        naturals = sum(card not in self.wild for card in cards)
        if meld.kind == "wild" and naturals:
            return "only wild cards join a meld of wild cards"
        if len(cards) < SMALLEST_SET and not meld.kind:
            return "a meld has three cards or more"
        if naturals < self.least_naturals:
            plural = "card" if self.least_naturals == 1 else "cards"
            return f"a meld needs at least {self.least_naturals} natural {plural}"
        if len(cards) - naturals > self.most_wilds:
            plural = "card" if self.most_wilds == 1 else "cards"
            return f"a meld may hold at most {self.most_wilds} wild {plural}"
        if self.room(cards) < 0:
            many = "as many wild cards as" if self.naturals_outnumber else "more wild cards than"
            return f"a meld may not have {many} natural ones"
        return ""

    def _fault_of_shape(self, meld: Meld, cards: Sequence[Card]) -> str:
        ranks = {card.rank for card in cards if card not in self.wild}
        if meld.kind == "suit":
            return "its natural cards are all of one suit"
        if self.sets and len(ranks) <= 1 and not meld.start and self.different_suits:
            return "a set has three or four cards, all of different suits"
        if self.aces is None:
            return "a meld's natural cards are all of one rank"
        is_for_a_run = meld.start or (len(ranks) > 1 and not meld.rank)
        if is_for_a_run and not self.wild_runs and not self.wild.isdisjoint(cards):
            return "a run has no wild cards"
        if len(cards) < self.shortest_run and len(ranks) > 1 and not meld.rank:
            return f"a run has {self.shortest_run} cards or more"
        run = "a sequence" if self.mixed_runs else "a sequence in one suit"
        corner = _ABOUT_ACES[self.aces]
        shapes = f"one rank, or {run}" if self.sets else run
        return f"a meld is {shapes}{corner if 1 in ranks else ''}"


# Offering, judging and playing a meld all lay the same cards.
_remembered_lay = lru_cache(maxsize=1 << 14)(MeldRules._lay)
