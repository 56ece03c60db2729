"""Exact answers about a hand, which is a mask of cards.

Runs lie within one suit, so a table of 8,192 entries gives each suit's deadwood. Only the few
ranks that can form a set need a search, and only when they compete with a run.

In the busiest functions the masks are written as numbers, which saves looking them up: 8191 is one
suit and 67108863 is two. `c`, `d`, `h` and `s` stand for the suits.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from msgspec import Struct

from rummy import PACK, Card
from rummy_plugins.gin.solving.masks import EVERY_SUIT, WHOLE_PACK, WHOLE_SUIT, cards_of
from rummy_plugins.gin.solving.melds import Melds, melds_for, set_ranks, sets_of

_PLACES = [(13 * suit, 1 << rank, EVERY_SUIT << rank) for suit in range(4) for rank in range(13)]


class Layout(Struct, frozen=True):
    """A hand cut into melds, layoffs and loose cards, each a mask."""

    deadwood: int
    melds: tuple[int, ...]
    loose: int
    layoffs: int = 0


class Solver:
    """Solves hands for one ace rule and one value for each of the 52 cards.

    `deadwood(hand)` is the least deadwood of any layout. `wild` is the mask of the wild cards, of
    which this class has none.
    """

    wild = 0

    def __init__(self, aces: str, values: Sequence[int]) -> None:
        self.melds = melds_for(aces)
        self.values = tuple(values)
        suits = [self.values[start : start + 13] for start in range(0, 52, 13)]
        # The rank, if any, that two runs of one suit may compete for.
        self._two_ended = 1 if aces == "high-low" else 0
        self._sums = [_sum_table(suit) for suit in suits]
        self._by_value = [
            (value, sum(1 << card for card in PACK if values[card] == value))
            for value in sorted(set(values), reverse=True)
        ]
        self._run_tables = [_run_table(self.melds, suit) for suit in suits]
        self.deadwood = _deadwood_function(self._run_tables, self.melds.in_runs)

    def with_values(self, values: Sequence[int]) -> "Solver":
        """A solver with the same melds and wild cards, in which the cards count differently."""
        return Solver(self.melds.aces, values)

    def is_meld(self, cards: int) -> bool:
        """Whether the cards of a mask, all together, make one set or one run."""
        return cards in self.melds.cards

    def layoffs(self, against: tuple[int, ...], hand: int) -> set[int]:
        """Every set of cards from `hand` that can be laid off together."""
        return self.melds.layoffs(against, hand)

    def points(self, cards: int) -> int:
        """What `cards` count when none is melded."""
        c, d, h, s = self._sums
        return c[cards & 8191] + d[cards >> 13 & 8191] + h[cards >> 26 & 8191] + s[cards >> 39]

    def outs(self, hand: int) -> int:
        """The cards outside `hand` that would make a meld with two of its cards."""
        runs = self.melds.run_outs
        low, high = hand & 67108863, hand >> 26
        c, d = low & 8191, low >> 13
        h, s = high & 8191, high >> 13
        pairs = (c & d | h & s | (c | d) & (h | s)) * 8193
        low = (pairs | runs[c] | runs[d] << 13) & ~low
        return low | ((pairs | runs[h] | runs[s] << 13) & ~high) << 26

    def melds_with(self, hand: int, card: Card) -> bool:
        """Whether `card` is one of the `outs` of `hand`."""
        shift, rank, same_rank = _PLACES[card]
        in_run = self.melds.run_outs[hand >> shift & 8191] & rank
        return in_run > 0 or (hand & same_rank).bit_count() > 1

    def partners(self, card: int) -> Sequence[int]:
        """Every two cards that make a meld with `card`, as masks."""
        return self.melds.triples[card]

    def best_discards(self, hand: int, allowed: int = WHOLE_PACK) -> tuple[int, int]:
        """The least deadwood after one `allowed` discard, and the cards that leave it."""
        deadwood, runs = self.deadwood, self.melds.in_runs
        low, high = hand & 67108863, hand >> 26
        c, d = low & 8191, low >> 13
        h, s = high & 8191, high >> 13
        ranks = c & d & (h | s) | h & s & (c | d)
        in_c, in_d = runs[c], runs[d]
        in_h, in_s = runs[h], runs[s]
        covered = in_c | in_d | in_h | in_s
        keep = 8191 - ranks
        c, d = (c - in_c) & keep, (d - in_d) & keep
        h, s = (h - in_h) & keep, (s - in_s) & keep
        stray = c | d << 13 | (h | s << 13) << 26
        clubs, diamonds, hearts, spades = self._sums
        floor = clubs[c] + diamonds[d] + hearts[h] + spades[s]
        whole = deadwood(hand) if covered & (ranks | self._two_ended) else floor
        if whole == floor:
            # All that can meld is melded, so any stray card that counts beats breaking a meld.
            spare = stray if allowed is hand else stray & allowed
            for value, cards in self._by_value:
                if (found := cards & spare) and value:
                    return whole - value, found
        allowed &= hand
        least, best = 1 << 30, 0
        for value, cards in self._by_value:
            if whole - value > least:
                break
            cards &= allowed
            while cards:
                bit = cards & -cards
                cards ^= bit
                left = whole - value if bit & stray else deadwood(hand ^ bit)
                if left < least:
                    least, best = left, bit
                elif left == least:
                    best |= bit
        return least, best

    def best_discard(self, hand: int, allowed: int = WHOLE_PACK) -> tuple[int, Card]:
        """Like `best_discards`, but with one card: of equals, the highest in rank."""
        least, cards = self.best_discards(hand, allowed)
        return least, max(cards_of(cards), key=lambda card: (card % 13, card))

    def layouts(self, hand: int) -> Iterator[Layout]:
        """Every layout in which no run could be longer. The best ones are among them."""
        for sets in _ways_to_make_sets(hand):
            yield from self._layouts_with(hand, sets)

    def _layouts_with(self, hand: int, sets: tuple[int, ...]) -> Iterator[Layout]:
        rest, in_runs = hand - sum(sets), self.melds.in_runs
        suits = [
            [[run << shift for run in way] for way in self.melds.runs_in(held)]
            for shift in (0, 13, 26, 39)
            if in_runs[held := rest >> shift & WHOLE_SUIT]
        ]
        for ways in product(*suits):
            melds = [run for way in ways for run in way] + [each for each in sets if each]
            loose = hand - sum(melds)
            yield Layout(self.points(loose), tuple(melds), loose)

    def _left_by_runs(self, cards: int) -> int:
        """The least deadwood that runs alone leave."""
        c, d, h, s = self._run_tables
        return c[cards & 8191] + d[cards >> 13 & 8191] + h[cards >> 26 & 8191] + s[cards >> 39]

    def layout(self, hand: int) -> Layout:
        """A best layout: of equals, the one that offers an opponent the fewest layoffs."""
        if (only := self._uncontested(hand)) is not None:
            return only
        least = self.deadwood(hand)
        best = [
            layout
            for sets in _ways_to_make_sets(hand)
            if self._left_by_runs(hand - sum(sets)) == least
            for layout in self._layouts_with(hand, sets)
            if layout.deadwood == least
        ]
        if len(best) == 1:
            return best[0]
        return min(best, key=lambda each: (each.loose.bit_count(), self._exposure(each, hand)))

    def _uncontested(self, hand: int) -> Layout | None:
        """The layout of a hand in which no card could serve two melds, as in most hands."""
        ranks = set_ranks(hand)
        in_runs = self.melds.in_runs
        melds = []
        for shift in (0, 13, 26, 39):
            if covered := in_runs[hand >> shift & WHOLE_SUIT]:
                if covered & (ranks | self._two_ended):
                    return None
                for run in self.melds.runs_in(covered)[0]:
                    melds.append(run << shift)
        while ranks:
            melds.append(hand & (ranks & -ranks) * EVERY_SUIT)
            ranks &= ranks - 1
        loose = hand - sum(melds)
        return Layout(self.points(loose), tuple(melds), loose)

    def defence(self, hand: int, against: tuple[int, ...]) -> Layout:
        """The best melds and layoffs together: of equals, the one with the fewest layoffs."""
        choices = self.layoffs(against, hand)
        laid = 0
        if len(choices) > 1:
            laid = min(
                choices, key=lambda cards: (self.deadwood(hand ^ cards), cards.bit_count(), cards)
            )
        own = self.layout(hand ^ laid)
        return Layout(own.deadwood, own.melds, own.loose, laid)

    def cards_in(self, melds: Sequence[int]) -> tuple[tuple[Card, ...], ...]:
        """Melds as cards: each in sequence, and the lowest first."""
        return tuple([cards for _, cards in sorted(map(self.melds.ranked.__getitem__, melds))])

    def open_to(self, melds: Sequence[int]) -> int:
        """The cards that could each be laid off on one of `melds`."""
        fitting = 0
        for meld in melds:
            fitting |= self.melds.fits(meld)
        return fitting

    def _exposure(self, layout: Layout, hand: int) -> int:
        return (self.open_to(layout.melds) & ~hand).bit_count()


def _ways_to_make_sets(hand: int) -> Iterator[tuple[int, ...]]:
    """Each has a set, or 0 for none, for each rank that could make one."""
    return product(*[[0, *sets_of(hand, 1 << card)] for card in cards_of(set_ranks(hand))])


@lru_cache(maxsize=64)
def _sum_table(values: tuple[int, ...]) -> list[int]:
    """For each 13-bit holding in one suit, what its cards count."""
    table = [0]
    for value in values:
        table += [total + value for total in table]
    return table


@lru_cache(maxsize=64)
def _run_table(melds: Melds, values: tuple[int, ...]) -> list[int]:
    """For each 13-bit holding in one suit, the least deadwood that runs leave."""
    sums = _sum_table(values)
    table = [sums[ranks ^ covered] for ranks, covered in enumerate(melds.in_runs)]
    if melds.aces == "high-low":
        both_ends = 0b1_1000_0000_0111
        for ranks in range(both_ends, WHOLE_SUIT + 1):
            if ranks & both_ends == both_ends:
                table[ranks] = min(sums[ranks - sum(way)] for way in melds.runs_in(ranks))
    return table


def _deadwood_function(tables: list[list[int]], runs: list[int]) -> Callable[[int], int]:
    # Bots call this dozens of times a move, and a closure spares it every attribute lookup.
    clubs, diamonds, hearts, spades = tables

    def deadwood(hand: int) -> int:
        # Halves of 26 bits are single machine words, on which Python's operators are faster.
        low, high = hand & 67108863, hand >> 26
        c, d = low & 8191, low >> 13
        h, s = high & 8191, high >> 13
        ranks = c & d & (h | s) | h & s & (c | d)
        if not ranks:
            return clubs[c] + diamonds[d] + hearts[h] + spades[s]
        contested = ranks & (runs[c] | runs[d] | runs[h] | runs[s])
        keep = 8191 - ranks + contested
        if not contested:
            return clubs[c & keep] + diamonds[d & keep] + hearts[h & keep] + spades[s & keep]
        return search(c & keep, d & keep, h & keep, s & keep, contested)

    def search(c: int, d: int, h: int, s: int, ranks: int) -> int:
        rank = ranks & -ranks
        keep = 8191 - rank
        cc, dd, hh, ss = c & keep, d & keep, h & keep, s & keep
        four = c & d & h & s & rank
        if ranks := ranks ^ rank:
            ways = [(c, d, h, s), (cc, dd, hh, ss)]
            if four:
                ways += [(c, dd, hh, ss), (cc, d, hh, ss), (cc, dd, h, ss), (cc, dd, hh, s)]
            return min([search(*way, ranks) for way in ways])
        # What each suit's deadwood changes by if it keeps its card of this rank.
        with_set = clubs[cc] + diamonds[dd] + hearts[hh] + spades[ss]
        in_c, in_d = clubs[c] - clubs[cc], diamonds[d] - diamonds[dd]
        in_h, in_s = hearts[h] - hearts[hh], spades[s] - spades[ss]
        no_set = in_c + in_d + in_h + in_s
        if four:
            return with_set + min(0, no_set, in_c, in_d, in_h, in_s)
        return with_set + no_set if no_set < 0 else with_set

    return deadwood
