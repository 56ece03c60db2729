"""What is a meld, what may join it, and what each wild card in it stands for."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import UNSET
from msgspec.structs import replace

from rummy import JOKER, Card, IllegalMoveError, format_cards
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds import faults
from rummy_plugins.melding.melds.limits import MeldLimits
from rummy_plugins.melding.melds.meld import (
    RANKS,
    SMALLEST_SET,
    Kind,
    Meld,
    Wanted,
    kind_of,
    rank_at,
)

__all__ = ["SMALLEST_SET", "MeldRules"]


class MeldRules(MeldLimits, frozen=True, cache_hash=True):
    """The rules for melds: what is one, what may join it, and what its wild cards stand for.

    - `aces` is `low` (the default), `high`, `high-low` or `wrap`. With None, there are no runs.
    - `shortest_run` is the fewest cards in a run. The default is 3.
    - `mixed_runs`, if true, lets a run mix suits.
    - `skips` has the ranks that a run passes over, such as `(8, 9, 10)` for a Spanish pack.
    - `sets` allows sets of three cards or more. It is true by default.
    - `different_suits` forbids a set to have a suit twice. It is true by default.
    - `wild` has the cards that can stand for any other. By default, only jokers do.
    - `least_naturals` is the fewest natural (not wild) cards in a meld, 0 to 3. The default is 1.
    - `most_wilds` is the most wild cards in a meld. The default is 4.
    - `wilds_outnumber` lets a meld have more wild cards than natural ones. It is true by default.
    - `naturals_outnumber`, if true, requires more natural cards than wild ones.
    - `wild_as_itself`, if true, counts a wild card as natural when it stands for itself.
    - `wild_melds`, if true, allows a meld of wild cards alone, whatever the limits above.
    - `wild_runs` lets a wild card stand for another card in a run. It is true by default.
    """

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
            fault = f"cannot go on {format_cards(meld.cards)}" if meld.cards else "is not a meld"
            raise IllegalMoveError(f"{format_cards(cards)} {fault}: {self.fault_of(meld, cards)}")
        if len(ways) == 1:
            return ways[0]
        if not meld.cards:
            ways = [way for way in ways if way.cards == tuple(cards)] or ways
            return ways[0] if ways[0].rank else ways[-1]
        # Ways with the same ranks differ only in which end an ace is at, and then it goes high.
        if len({tuple(sorted(way.ranks)) for way in ways}) > 1:
            highest = ways[-1]
            wild_end = 0 if highest.cards[0] in self.wild else -1
            example = RANKS[highest.ranks[wild_end] - 1]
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

    def ways(self, meld: Meld, seat: int, wanted: Sequence[tuple[Card, int]]) -> list[Meld]:
        """Every meld that adding these cards, each with its declared rank or 0, could make."""
        cards = (*meld.cards, *[card for card, _ in wanted])
        naturals = [card for card in cards if card not in self.wild]
        has_enough = self._are_enough(len(naturals), len(cards))
        if naturals and not (has_enough or self.wild_as_itself):
            return []
        kind = kind_of(meld)
        found: list[Meld] = []
        heap = Meld(meld.owner, cards, meld.by + (seat,) * len(wanted))
        if kind in (None, "set"):
            found += self._sets(heap, meld, naturals, wanted)
        if kind in (None, "run"):
            found += self._runs(meld, seat, naturals, wanted)
        if kind == "suit" and _are_of_one_suit(naturals, wanted):
            found.append(replace(heap, kind="suit"))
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
        """The `heap` of all the cards as a set, for each rank that it could have."""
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
        """Each run that the `wanted` cards could make with a meld, the lowest first."""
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
            left = list(free)
            own = dict(placed)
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
        kind = kind_of(meld)
        size = len(meld.cards) + len(wanted)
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

    def fault_of(self, meld: Meld, cards: Sequence[Card]) -> str:
        """Why some cards cannot join a meld, or begin an empty one."""
        return faults.fault_of(self, meld, cards)


def _are_of_one_suit(naturals: Sequence[Card], wanted: Sequence[Wanted]) -> bool:
    """In such a meld, a wild card stands for no rank, so none may be declared."""
    return len({card.suit for card in naturals}) == 1 and not any(rank for _, rank in wanted)


# Offering, judging and playing a meld all lay the same cards.
_remembered_lay = lru_cache(maxsize=1 << 14)(MeldRules._lay)
