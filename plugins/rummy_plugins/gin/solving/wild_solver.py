"""Exact answers about a hand that may hold wild cards.

Wild cards differ only in what they count when loose, so the search keeps the natural cards as a
mask and the wild ones as a count.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations

from msgspec import Struct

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


class _Meld(Struct, frozen=True, gc=False):
    """The mask of a meld's natural cards, and the number of its wild ones."""

    naturals: int
    wilds: int


class _Melding(Struct, frozen=True, gc=False):
    """The best melds for some cards, and the `cost` of the cards that they leave loose."""

    cost: int
    melds: tuple[_Meld, ...]


class _Candidate(Struct, frozen=True, gc=False):
    """Natural cards that make a meld with any number of wild ones in this range."""

    naturals: int
    least_wilds: int
    most_wilds: int


class WildSolver(Solver):
    """A solver for a table with wild cards.

    `values` has a 53rd entry, for a joker. A meld needs a natural card.

    A wild card stands for a card, so nothing is laid off in its place. At the end of a run, the
    defender chooses which end that is.
    """

    def __init__(self, aces: str, values: Sequence[int], wild: int) -> None:
        super().__init__(aces, values[:JOKER])
        self.values = tuple(values)
        self.wild = wild | JOKERS
        self._natural_deadwood = self.deadwood
        self.deadwood = self._deadwood
        self._best_melding = lru_cache(maxsize=1 << 16)(self._search)
        self._values_of_wilds = cache(lambda wilds: tuple(map(self.points, self._wilds_in(wilds))))

    def with_values(self, values: Sequence[int]) -> Solver:
        """A solver with the same wild cards, in which the cards count differently."""
        return WildSolver(self.melds.aces, values, self.wild)

    def points(self, cards: int) -> int:
        """What `cards` count when none is melded, jokers included."""
        jokers = (cards >> JOKER).bit_count()
        return super().points(cards & WHOLE_PACK) + jokers * self.values[JOKER]

    def is_meld(self, cards: int) -> bool:
        """Whether the wild cards can stand for others so as to make one set or one run."""
        return bool(self._natural_forms(cards))

    def outs(self, hand: int) -> int:
        """The cards, jokers aside, that would make a meld with two of the hand's."""
        naturals, wilds = hand & ~self.wild, (hand & self.wild).bit_count()
        outs = WHOLE_PACK if wilds > 1 else super().outs(naturals) | self.wild
        if wilds == 1:
            for card in cards_of(naturals):
                for pair in self.melds.triples[card]:
                    outs |= pair
        return outs & WHOLE_PACK & ~hand

    def melds_with(self, hand: int, card: Card) -> bool:
        """Whether `card` is wild, or is one of the `outs` of `hand`."""
        return bool((self.outs(hand) | self.wild) >> card & 1)

    def partners(self, card: int) -> Sequence[int]:
        """Every two natural cards that make a meld with `card`. A wild card has none."""
        if self.wild >> card & 1:
            return ()
        return [pair for pair in super().partners(card) if not pair & self.wild]

    def best_discards(self, hand: int, allowed: int = WHOLE_PACK | JOKERS) -> tuple[int, int]:
        """The least deadwood after one `allowed` discard, and the cards that leave it."""
        whole = self.deadwood(hand)
        least, best = 1 << 30, 0
        for card in sorted(cards_of(hand & allowed), key=self.values.__getitem__, reverse=True):
            if whole - self.values[card] > least:
                break
            # Jokers fill their bits in order, so it is the highest one that goes.
            place = (hand & allowed).bit_length() - 1 if card == JOKER else card
            bit = 1 << place
            left = self.deadwood(hand ^ bit)
            if left < least:
                least, best = left, bit
            elif left == least:
                best |= bit
        return least, best

    def best_discard(self, hand: int, allowed: int = WHOLE_PACK | JOKERS) -> tuple[int, Card]:
        """Like `best_discards`, but with one card: a natural one, of the highest rank."""
        least, cards = self.best_discards(hand, allowed)
        return least, max(cards_of(cards & ~self.wild or cards), key=lambda c: (c.rank, c))

    def layouts(self, hand: int) -> Iterator[Layout]:
        """Only the best layout, since wild cards allow too many to list."""
        yield self.layout(hand)

    def layout(self, hand: int) -> Layout:
        """A best layout: of equals, one with the fewest loose cards."""
        wilds = self._wilds_in(hand)
        best = self._best_melding(hand & ~self.wild, tuple(map(self.points, wilds)))
        melds = tuple(
            meld.naturals + sum(wilds.pop() for _ in range(meld.wilds)) for meld in best.melds
        )
        loose = hand - sum(melds)
        return Layout(self.points(loose), melds, loose)

    def layoffs(self, against: tuple[int, ...], hand: int) -> set[int]:
        """Every set of cards from `hand`, wild ones too, that can be laid off together."""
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
        """The cards that could each be laid off. If any could, so could a wild one."""
        fitting = super().open_to([form for meld in melds for form in self._natural_forms(meld)])
        return fitting | self.wild if fitting else 0

    def cards_in(self, melds: Sequence[int]) -> tuple[tuple[Card, ...], ...]:
        """Melds as cards, with each wild card of a run in the place that it fills."""

        def in_order(meld: int) -> tuple[Card, ...]:
            naturals, wilds = meld & ~self.wild, cards_of(meld & self.wild)
            form = self.melds.cards[self._natural_forms(meld)[0]]
            if form[0].rank == form[1].rank:
                return (*cards_of(naturals), *wilds)
            return tuple(card if naturals >> card & 1 else wilds.pop(0) for card in form)

        def lowest(meld: int) -> tuple[int, int]:
            return min((card.rank, card) for card in cards_of(meld & ~self.wild))

        return tuple(map(in_order, sorted(melds, key=lowest)))

    def _deadwood(self, hand: int) -> int:
        if not hand & self.wild:
            return self._natural_deadwood(hand)
        best = self._best_melding(hand & ~self.wild, self._values_of_wilds(hand & self.wild))
        return best.cost // _SCALE

    def _wilds_in(self, hand: int) -> list[int]:
        """The bit of each wild card in a hand, the cheapest first."""
        return sorted(bits_of(hand & self.wild), key=self.points)

    def _search(self, naturals: int, wilds: tuple[int, ...]) -> _Melding:
        """Try the first natural card loose, and in each meld that could hold it.

        `wilds` are the values of the wild cards, of which the dearest are used first.
        """
        if not naturals:
            return _Melding(_SCALE * sum(wilds) + len(wilds), ())
        first = (naturals & -naturals).bit_length() - 1
        rest = self._best_melding(naturals ^ 1 << first, wilds)
        cost = rest.cost + _SCALE * self.values[first] + 1
        melds = rest.melds
        near = naturals & (WHOLE_SUIT << first // 13 * 13 | EVERY_SUIT << first % 13)
        for meld in _melds_with_the_first(self.melds, near, len(wilds)):
            for count in range(meld.least_wilds, min(meld.most_wilds, len(wilds)) + 1):
                rest = self._best_melding(naturals ^ meld.naturals, wilds[: len(wilds) - count])
                if rest.cost < cost:
                    cost = rest.cost
                    melds = (_Meld(meld.naturals, count), *rest.melds)
        return _Melding(cost, melds)

    def _natural_forms(self, meld: int) -> list[int]:
        """The melds of natural cards that this one could stand for."""
        return _stood_for(self.melds, meld & ~self.wild, meld.bit_count())

    def _additions(self, meld: int, naturals: int, wilds: int) -> Iterator[tuple[int, int]]:
        """Each way to lengthen a meld: the natural cards used, and the number of wild ones."""
        for form in self._natural_forms(meld):
            for longer in _melds_holding(self.melds, form):
                added = longer ^ form
                held = list(bits_of(added & naturals))
                size = added.bit_count()
                for count in range(size - len(held), min(wilds, size) + 1):
                    for used in combinations(held, size - count):
                        yield sum(used), count


@lru_cache(maxsize=1 << 16)
def _melds_holding(melds: Melds, cards: int) -> list[int]:
    return [meld for meld in melds.cards if meld & cards == cards] if cards else []


def _stood_for(melds: Melds, naturals: int, size: int) -> list[int]:
    """The melds of natural cards that these, with wild cards up to `size`, could stand for."""
    return [meld for meld in _melds_holding(melds, naturals) if meld.bit_count() == size]


@lru_cache(maxsize=1 << 16)
def _melds_with_the_first(melds: Melds, near: int, wilds: int) -> list[_Candidate]:
    """The melds that the first of the `near` cards can make, with so many wild cards at most."""
    first, *others = bits_of(near)
    place = first.bit_length() - 1
    found = []
    for line in (WHOLE_SUIT << place // 13 * 13, EVERY_SUIT << place % 13):
        in_line = [bit for bit in others if bit & line]
        for count in range(len(in_line) + 1):
            for some in combinations(in_line, count):
                naturals = first + sum(some)
                lacking = [meld.bit_count() - count - 1 for meld in _melds_holding(melds, naturals)]
                found.append(_Candidate(naturals, min(lacking), max(lacking)))
    return [each for each in dict.fromkeys(found) if each.least_wilds <= wilds]
