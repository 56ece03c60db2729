"""Exact answers about a hand that may hold wild cards.

Wild cards differ only in what they count when loose, so the search keeps the natural cards as a
mask and the wild ones as a count.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations

from rummy import JOKER, Card
from rummy_plugins.gin.solving.masks import (
    EVERY_SUIT,
    JOKERS,
    WHOLE_PACK,
    WHOLE_SUIT,
    bits_of,
    cards_of,
)
from rummy_plugins.gin.solving.melds import Melds
from rummy_plugins.gin.solving.solver import Layout, Solver

# A cost is this many times the deadwood, plus the number of loose cards, which breaks ties.
_SCALE = 32

# A cost, and the melds that give it: each its natural cards and its number of wild ones.
_Plan = tuple[int, tuple[tuple[int, int], ...]]


class WildSolver(Solver):
    """`values` has a 53rd entry, for a joker. A meld needs a natural card.

    A wild card stands for a card, so nothing is laid off in its place. At the end of a run, the
    defender chooses which end that is.
    """

    def __init__(self, aces: str, values: Sequence[int], wild: int) -> None:
        super().__init__(aces, values[:JOKER])
        self.values, self.wild = tuple(values), wild | JOKERS
        self._natural_deadwood, self.deadwood = self.deadwood, self._deadwood
        self._plan = lru_cache(maxsize=1 << 16)(self._search)
        self._worth = cache(lambda wilds: tuple(map(self.points, self._wilds_in(wilds))))

    def with_values(self, values: Sequence[int]) -> Solver:
        return WildSolver(self.melds.aces, values, self.wild)

    def points(self, cards: int) -> int:
        jokers = (cards >> JOKER).bit_count()
        return super().points(cards & WHOLE_PACK) + jokers * self.values[JOKER]

    def is_meld(self, cards: int) -> bool:
        return bool(self._faces(cards))

    def outs(self, hand: int) -> int:
        naturals, wilds = hand & ~self.wild, (hand & self.wild).bit_count()
        outs = WHOLE_PACK if wilds > 1 else super().outs(naturals) | self.wild
        for card in cards_of(naturals) if wilds == 1 else ():
            for pair in self.melds.triples[card]:
                outs |= pair
        return outs & WHOLE_PACK & ~hand

    def melds_with(self, hand: int, card: Card) -> bool:
        return bool((self.outs(hand) | self.wild) >> card & 1)

    def partners(self, card: int) -> Sequence[int]:
        if self.wild >> card & 1:
            return ()
        return [pair for pair in super().partners(card) if not pair & self.wild]

    def best_discards(self, hand: int, allowed: int = WHOLE_PACK | JOKERS) -> tuple[int, int]:
        whole, least, best = self.deadwood(hand), 1 << 30, 0
        for card in sorted(cards_of(hand & allowed), key=self.values.__getitem__, reverse=True):
            if whole - self.values[card] > least:
                break
            bit = 1 << (hand & allowed).bit_length() - 1 if card == JOKER else 1 << card
            if (left := self.deadwood(hand ^ bit)) <= least:
                least, best = left, bit | best * (left == least)
        return least, best

    def best_discard(self, hand: int, allowed: int = WHOLE_PACK | JOKERS) -> tuple[int, Card]:
        """Of equals, a natural card, and then the highest in rank."""
        least, cards = self.best_discards(hand, allowed)
        return least, max(cards_of(cards & ~self.wild or cards), key=lambda c: (c.rank, c))

    def layouts(self, hand: int) -> Iterator[Layout]:
        yield self.layout(hand)

    def layout(self, hand: int) -> Layout:
        wilds = self._wilds_in(hand)
        _, plan = self._plan(hand & ~self.wild, tuple(map(self.points, wilds)))
        melds = tuple(naturals + sum(wilds.pop() for _ in range(count)) for naturals, count in plan)
        loose = hand - sum(melds)
        return Layout(self.points(loose), melds, loose)

    def layoffs(self, against: tuple[int, ...], hand: int) -> set[int]:
        wilds = list(bits_of(hand & self.wild))
        choices = {(0, 0)}
        for meld in against:
            added = set(self._additions(meld, hand & ~self.wild, len(wilds)))
            choices |= {
                (made | more, used + count)
                for made, used in choices
                for more, count in added
                if not made & more and used + count <= len(wilds)
            }
        return {made + sum(some) for made, used in choices for some in combinations(wilds, used)}

    def open_to(self, melds: Sequence[int]) -> int:
        fitting = super().open_to([faces for meld in melds for faces in self._faces(meld)])
        return fitting and fitting | self.wild

    def cards_in(self, melds: Sequence[int]) -> tuple[tuple[Card, ...], ...]:
        def in_order(meld: int) -> tuple[Card, ...]:
            naturals, wilds = meld & ~self.wild, cards_of(meld & self.wild)
            faces = self.melds.cards[self._faces(meld)[0]]
            if faces[0].rank == faces[1].rank:
                return (*cards_of(naturals), *wilds)
            return tuple(card if naturals >> card & 1 else wilds.pop(0) for card in faces)

        def lowest(meld: int) -> tuple[int, int]:
            return min((card.rank, card) for card in cards_of(meld & ~self.wild))

        return tuple(map(in_order, sorted(melds, key=lowest)))

    def _deadwood(self, hand: int) -> int:
        if not hand & self.wild:
            return self._natural_deadwood(hand)
        return self._plan(hand & ~self.wild, self._worth(hand & self.wild))[0] // _SCALE

    def _wilds_in(self, hand: int) -> list[int]:
        """Each one's bit, the cheapest first."""
        return sorted(bits_of(hand & self.wild), key=self.points)

    def _search(self, naturals: int, wilds: tuple[int, ...]) -> _Plan:
        """`wilds` are the values of the wild cards, of which the dearest are used first."""
        if not naturals:
            return _SCALE * sum(wilds) + len(wilds), ()
        first = (naturals & -naturals).bit_length() - 1
        cost, melds = self._plan(naturals ^ 1 << first, wilds)
        best = cost + _SCALE * self.values[first] + 1, melds
        near = naturals & (WHOLE_SUIT << first // 13 * 13 | EVERY_SUIT << first % 13)
        for cards, least, most in _melds_with_the_first(self.melds, near, len(wilds)):
            for count in range(least, min(most, len(wilds)) + 1):
                cost, melds = self._plan(naturals ^ cards, wilds[: len(wilds) - count])
                if cost < best[0]:
                    best = cost, ((cards, count), *melds)
        return best

    def _faces(self, meld: int) -> list[int]:
        return _stood_for(self.melds, meld & ~self.wild, meld.bit_count())

    def _additions(self, meld: int, naturals: int, wilds: int) -> Iterator[tuple[int, int]]:
        """Each way to lengthen a meld: the natural cards used, and the number of wild ones."""
        for faces in self._faces(meld):
            for longer in _melds_holding(self.melds, faces):
                added = longer ^ faces
                held = list(bits_of(added & naturals))
                for count in range(
                    added.bit_count() - len(held), min(wilds, added.bit_count()) + 1
                ):
                    for used in combinations(held, added.bit_count() - count):
                        yield sum(used), count


@lru_cache(maxsize=1 << 16)
def _melds_holding(melds: Melds, cards: int) -> list[int]:
    return [meld for meld in melds.cards if meld & cards == cards] if cards else []


def _stood_for(melds: Melds, naturals: int, size: int) -> list[int]:
    """The melds of natural cards that these, with wild cards up to `size`, could stand for."""
    return [meld for meld in _melds_holding(melds, naturals) if meld.bit_count() == size]


@lru_cache(maxsize=1 << 16)
def _melds_with_the_first(melds: Melds, near: int, wilds: int) -> list[tuple[int, int, int]]:
    """The natural cards of each, with the least and most wild cards that it can take."""
    first, *others = bits_of(near)
    place, found = first.bit_length() - 1, []
    for line in (WHOLE_SUIT << place // 13 * 13, EVERY_SUIT << place % 13):
        in_line = [bit for bit in others if bit & line]
        for count in range(len(in_line) + 1):
            for some in combinations(in_line, count):
                sizes = [meld.bit_count() for meld in _melds_holding(melds, first + sum(some))]
                found.append((first + sum(some), min(sizes) - count - 1, max(sizes) - count - 1))
    return [each for each in dict.fromkeys(found) if each[1] <= wilds]
