"""A fast path for whole tables of plain sets and runs: dynamic programming over the ranks.

This follows van Rijn, Takes and Vis, "The Complexity of Rummikub Problems". From one rank to the
next, all that matters of a suit is how many of its runs so far have one card, two, or enough.
Given how many cards of the rank go on runs, the best way is fixed: first the runs that are still
short, then those that are long enough, and only then new ones.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, product

from rummy import JOKER, PACK, Card
from rummy_plugins.melding.hands import Cards

_NEVER = 10**9
_NO_RUNS = (0, 0, 0)

Runs = tuple[int, int, int]
Counts = tuple[int, ...]
# One rank's part of a layout: each suit's cards on runs and in sets, the sets, and their jokers.
Choice = tuple[Counts, Counts, int, int]


class RankByRank:
    """The melds that hold all the `required` cards, and the most points of the `optional` ones."""

    def __init__(
        self,
        required: Sequence[Card],
        optional: Sequence[Card],
        wild: frozenset[Card],
        values: Sequence[int],
    ) -> None:
        def by_rank(cards: Sequence[Card]) -> list[Counts]:
            held = [0] * len(PACK)
            for card in cards:
                if card not in wild:
                    held[card] += 1
            return [tuple(held[rank::13]) for rank in range(13)]

        self._values, self._optional = values, optional
        self._required = by_rank(required)
        self._held = (*by_rank([*required, *optional]), (0,) * 4, (0,) * 4)
        spare = sorted((card for card in optional if card in wild), key=values.__getitem__)
        # Every wild card is a joker to the search. They are spent in this order.
        self._wilds = [*(card for card in required if card in wild), *spare[::-1]]
        self._left_over = [0, *accumulate(values[card] for card in spare)]
        # For each state, the least points or a bound under them, and the choice if they are exact.
        self._known: dict[object, tuple[int, Choice | None]] = {}

    def layout(self) -> list[Cards] | None:
        """The best melds, or None if none will do. They must have some optional card, if any."""
        runs: tuple[Runs, ...] = (_NO_RUNS,) * 4
        jokers, limit = len(self._wilds), sum([self._values[card] for card in self._optional]) or 1
        if self._least(0, runs, jokers, limit) >= limit:
            return None
        melds: list[list[Card]] = []
        growing: list[list[list[Card]]] = [[], [], [], []]
        for rank in range(13):
            choice = self._known[rank, runs, jokers][1]
            assert choice is not None
            on_runs, in_sets, sets, in_sets_jokers = choice
            jokers -= in_sets_jokers
            melds += _sets(rank, in_sets, sets, in_sets_jokers)
            for suit, count in enumerate(on_runs):
                real = min(count, self._held[rank][suit])
                jokers -= count - real
                shortest = [*sorted(growing[suit], key=len), *([] for _ in range(count))][:count]
                melds += [run for run in shortest if not run]
                for run, card in zip(
                    shortest, [PACK[13 * suit + rank]] * real + [JOKER] * count, strict=False
                ):
                    run.append(card)
                growing[suit] = shortest
            runs = tuple(map(_after, runs, on_runs))
        wilds = iter(self._wilds)
        return [tuple(next(wilds) if card == JOKER else card for card in meld) for meld in melds]

    def _least(self, rank: int, runs: tuple[Runs, ...], jokers: int, limit: int) -> int:
        """The least points left from this rank on. At `limit` or more, it is only a bound."""
        if rank == 13:
            return self._left_over[jokers] if jokers < len(self._left_over) else _NEVER
        best, choice = self._known.get((rank, runs, jokers), (0, None))
        if choice or best >= limit:
            return best
        floor, best = best, limit
        held = self._held[rank : rank + 3]
        ranks_left = min(2, 12 - rank)
        for left, used, later, option in _options(
            held, self._required[rank], runs, jokers, ranks_left
        ):
            cost = left * self._values[rank]
            if cost >= best or best <= floor:
                break
            total = cost + self._least(rank + 1, later, jokers - used, best - cost)
            if total < best:
                best, choice = total, option
        self._known[rank, runs, jokers] = best, choice
        return best


@lru_cache(maxsize=1 << 15)
def _options(
    held: tuple[Counts, ...], required: Counts, runs: tuple[Runs, ...], jokers: int, ranks_left: int
) -> list[tuple[int, int, tuple[Runs, ...], Choice]]:
    """Each with the cards that it leaves, the jokers that it uses, and the runs after it.

    `held` has the cards of this rank and of the next two.
    """
    now, then, later = held
    ways = [
        _ways_on(each, now[suit], then[suit], later[suit], jokers, ranks_left)
        for suit, each in enumerate(runs)
    ]
    found = []
    for c, d, h, s in product(*ways):
        if (free := jokers - c[2] - d[2] - h[2] - s[2]) >= 0:
            on_runs, used = (c[0], d[0], h[0], s[0]), c[1] + d[1] + h[1] + s[1]
            for left, in_sets, sets, wild in _set_choices(now, required, on_runs, free):
                choice = on_runs, in_sets, sets, wild
                found.append((left, used + wild, (c[3], d[3], h[3], s[3]), choice))
    return sorted(found, key=lambda option: option[:2])


def _after(runs: Runs, cards: int) -> Runs:
    ones, twos, long = runs
    continued = min(long, cards - ones - twos)
    return cards - ones - twos - continued, ones, twos + continued


@cache
def _ways_on(
    runs: Runs, held: int, held_next: int, held_later: int, jokers: int, ranks_left: int
) -> list[tuple[int, int, int, Runs]]:
    """Each number of a suit's cards that can go on runs, the most first.

    With it come the jokers among them, those and the ones that they commit to, and the new runs.
    """
    found = []
    for cards in range(held + jokers, runs[0] + runs[1] - 1, -1):
        ones, twos, _ = later = _after(runs, cards)
        used = max(0, cards - held)
        due = used + max(0, ones + twos - held_next) + max(0, ones - held_later)
        if due <= jokers and ranks_left >= (2 if ones else bool(twos)):
            found.append((cards, used, due, later))
    return found


@cache
def _set_choices(
    held: Counts, required: Counts, on_runs: Counts, jokers: int
) -> list[tuple[int, Counts, int, int]]:
    """For each number of jokers, the sets that leave fewest cards: those, the cards, the sets."""
    free = tuple(max(0, each - used) for each, used in zip(held, on_runs, strict=True))
    due = tuple(max(0, each - used) for each, used in zip(required, on_runs, strict=True))
    return [
        min(found) for wild in range(jokers + 1) if (found := list(_with_jokers(free, due, wild)))
    ]


def _with_jokers(free: Counts, due: Counts, wild: int) -> Iterator[tuple[int, Counts, int, int]]:
    for used in product(*map(range, due, (each + 1 for each in free))):
        sets = max(*used, -(-(sum(used) + wild) // 4))
        if 3 * sets <= sum(used) + wild:
            yield sum(free) - sum(used), used, sets, wild


def _sets(rank: int, counts: Counts, sets: int, jokers: int) -> list[list[Card]]:
    cards = [PACK[13 * suit + rank] for suit, count in enumerate(counts) for _ in range(count)]
    return [[*cards, *[JOKER] * jokers][first::sets] for first in range(sets)]
