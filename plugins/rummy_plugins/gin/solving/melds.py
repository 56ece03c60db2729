"""Which cards make a meld under each ace rule."""

from functools import cache, cached_property
from itertools import groupby

from rummy import PACK, Card
from rummy_plugins.gin.solving.masks import EVERY_SUIT, WHOLE_SUIT

# The ranks in the order that a run may follow them, with the ace as 0.
_LINES = {
    "low": (*range(13),),
    "high-low": (*range(13), 0),
    "wrap": (*range(13), *range(12)),
}

_RUN_STARTS = {"low": WHOLE_SUIT >> 2, "high-low": WHOLE_SUIT >> 1, "wrap": WHOLE_SUIT}


class Melds:
    """Tables of the melds under one ace rule.

    `cards` maps the mask of every meld to its cards, a run's in sequence.
    """

    def __init__(self, aces: str) -> None:
        self.aces = aces
        line = _LINES[aces]
        runs = {line[start : start + size] for size in range(3, 14) for start in range(13)}
        melds = [
            [13 * suit + rank for rank in run]
            for run in sorted(runs, reverse=True)
            if len(run) > 2
            for suit in range(4)
        ]
        melds += [
            [13 * suit + rank for suit in range(4) if suit != missing]
            for rank in range(13)
            for missing in range(5)
        ]
        self.cards: dict[int, tuple[Card, ...]] = {
            sum(1 << card for card in meld): tuple(PACK[card] for card in meld) for meld in melds
        }
        self.ranked = {
            meld: (cards[0] % 13 * 52 + cards[0], cards) for meld, cards in self.cards.items()
        }
        self._fits: dict[int, int] = {}
        self._runs: dict[int, list[tuple[int, ...]]] = {}

    @cached_property
    def in_runs(self) -> list[int]:
        """For each 13-bit holding in one suit, the ranks that lie in some run."""
        starts, table = _RUN_STARTS[self.aces], []
        for ranks in range(WHOLE_SUIT + 1):
            twice = ranks | ranks << 13
            feet = twice & twice >> 1 & twice >> 2 & starts
            covered = feet | feet << 1 | feet << 2
            table.append((covered | covered >> 13) & WHOLE_SUIT)
        return table

    @cached_property
    def run_outs(self) -> list[int]:
        """For each 13-bit holding in one suit, the ranks that would lie in a run if added."""
        starts, table = _RUN_STARTS[self.aces], []
        for ranks in range(WHOLE_SUIT + 1):
            twice = ranks | ranks << 13
            foot, middle, head = twice & starts, twice >> 1 & starts, twice >> 2 & starts
            outs = middle & head | (foot & head) << 1 | (foot & middle) << 2
            table.append((outs | outs >> 13) & WHOLE_SUIT)
        return table

    @cached_property
    def triples(self) -> list[list[int]]:
        """For each card, every two others that make a meld with it."""
        threes = [meld for meld in self.cards if meld.bit_count() == 3]
        return [[meld ^ 1 << card for meld in threes if meld >> card & 1] for card in PACK]

    def runs_in(self, ranks: int) -> list[tuple[int, ...]]:
        """The ways to cut one suit's holding into longest runs; an ace may have two."""
        if ranks not in self._runs:
            cuts = {"low": [0], "high-low": [0, 1], "wrap": [(~ranks & ranks + 1).bit_length() - 1]}
            ways = (_longest_runs(ranks, first) for first in cuts[self.aces])
            self._runs[ranks] = list(dict.fromkeys(ways))
        return self._runs[ranks]

    def fits(self, meld: int) -> int:
        """The cards that can be added to a meld, each on its own."""
        if meld not in self._fits:
            others = (1 << card for card in PACK if not meld >> card & 1)
            self._fits[meld] = sum(bit for bit in others if meld | bit in self.cards)
        return self._fits[meld]

    def layoffs(self, melds: tuple[int, ...], hand: int) -> set[int]:
        """Every set of cards from `hand` that can be laid off together, chains included."""
        choices = {0}
        for meld in melds:
            if self.fits(meld) & hand:
                added = self._extensions(meld, hand)
                choices |= {made | more for made in choices for more in added if not made & more}
        return choices

    def _extensions(self, meld: int, hand: int) -> set[int]:
        found = set()
        fitting = self.fits(meld) & hand
        while fitting:
            bit = fitting & -fitting
            fitting ^= bit
            found.add(bit)
            if self.fits(meld | bit) & hand:
                found.update(bit | more for more in self._extensions(meld | bit, hand))
        return found


def _longest_runs(ranks: int, first: int) -> tuple[int, ...]:
    bits = [1 << (first + step) % 13 for step in range(13)]
    stretches = (sum(group) for held, group in groupby(bits, lambda bit: bit & ranks > 0) if held)
    return tuple(sorted(run for run in stretches if run.bit_count() > 2))


def set_ranks(hand: int) -> int:
    """The ranks, as 13 bits, of which `hand` holds three or four cards."""
    d, h, s = hand >> 13, hand >> 26, hand >> 39
    return (hand & d & (h | s) | h & s & (hand | d)) & WHOLE_SUIT


def sets_of(hand: int, rank_bit: int) -> list[int]:
    """The sets that `hand` can make in one of its `set_ranks`."""
    held = hand & rank_bit * EVERY_SUIT
    if held.bit_count() == 3:
        return [held]
    return [held, *(held ^ rank_bit << shift for shift in (0, 13, 26, 39))]


melds_for = cache(Melds)
