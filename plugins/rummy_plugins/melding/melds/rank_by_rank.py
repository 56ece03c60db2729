"""A fast path for whole tables of plain sets and runs: dynamic programming over the ranks.

This follows van Rijn, Takes and Vis, "The Complexity of Rummikub Problems". From one rank to the
next, all that matters of a suit is how many of its runs so far have one card, two, or enough.
Given how many cards of the rank go on runs, the best way is fixed: first the runs that are still
short, then those that are long enough, and only then new ones.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, product
from math import ceil
from typing import NamedTuple

from rummy import JOKER, PACK, Card
from rummy_plugins.melding.hands import Cards

_NEVER = 10**9
_RANKS = 13
_SUITS = 4

# A number for each suit. Ranks count from 0 here, for the ace.
Counts = tuple[int, ...]


class Runs(NamedTuple):
    """How many of a suit's runs so far have one card, two cards, and enough to stop."""

    ones: int = 0
    twos: int = 0
    long: int = 0


class SuitStep(NamedTuple):
    """A suit puts so many `cards` of a rank on its runs, which are then `runs`.

    `jokers` of those cards are jokers. `jokers_due` adds those that the next two ranks will need.
    """

    cards: int
    jokers: int
    jokers_due: int
    runs: Runs


class Sets(NamedTuple):
    """The sets of one rank: each suit's `cards` in them, their `jokers`, and the cards `left`."""

    left: int
    cards: Counts
    count_of_sets: int
    jokers: int


# The search makes too many of these to afford named tuples.
# One rank's part of a layout: each suit's cards on runs, and the sets.
Choice = tuple[Counts, Sets]
# The cards that a choice leaves, the jokers that it uses, each suit's runs after it, and itself.
Option = tuple[int, int, tuple[Runs, ...], Choice]

_NO_RUNS = (Runs(),) * _SUITS


class RankByRank:
    """The melds that hold all the `required` cards, and the most points of the `optional` ones."""

    def __init__(
        self,
        required: Sequence[Card],
        optional: Sequence[Card],
        wild: frozenset[Card],
        values: Sequence[int],
    ) -> None:
        self._values = values
        self._optional = optional
        self._required = _naturals_by_rank(required, wild)
        # Each rank looks two ahead, so two empty ones follow the king.
        nothing = (0,) * _SUITS
        self._held = (*_naturals_by_rank([*required, *optional], wild), nothing, nothing)
        spare = sorted((card for card in optional if card in wild), key=values.__getitem__)
        # Every wild card is a joker to the search. They are spent in this order.
        self._wilds = [*(card for card in required if card in wild), *spare[::-1]]
        self._cost_of_unspent = [0, *accumulate(values[card] for card in spare)]
        # By rank, runs and jokers: the least points and their choice, or a bound and None.
        self._known: dict[object, tuple[int, Choice | None]] = {}

    def layout(self) -> list[Cards] | None:
        """The best melds, or None if none will do. They must have some optional card, if any."""
        limit = sum([self._values[card] for card in self._optional]) or 1
        if self._least(0, _NO_RUNS, len(self._wilds), limit) >= limit:
            return None
        wilds = iter(self._wilds)
        return [
            tuple(next(wilds) if card == JOKER else card for card in meld)
            for meld in self._chosen_melds()
        ]

    def _least(self, rank: int, runs: tuple[Runs, ...], jokers: int, limit: int) -> int:
        """The least points left from this rank on. At `limit` or more, it is only a bound."""
        if rank == _RANKS:
            may_be_unspent = jokers < len(self._cost_of_unspent)
            return self._cost_of_unspent[jokers] if may_be_unspent else _NEVER
        floor, choice = self._known.get((rank, runs, jokers), (0, None))
        if choice or floor >= limit:
            return floor
        best = limit
        ranks_left = min(2, _RANKS - 1 - rank)
        held = self._held[rank : rank + 3]
        options = _options(held, self._required[rank], runs, jokers, ranks_left)
        for left, jokers_used, runs_after, candidate in options:
            cost = left * self._values[rank]
            if cost >= best or best <= floor:
                break
            total = cost + self._least(rank + 1, runs_after, jokers - jokers_used, best - cost)
            if total < best:
                best, choice = total, candidate
        self._known[rank, runs, jokers] = best, choice
        return best

    def _chosen_melds(self) -> list[list[Card]]:
        """The melds of the choices that `_least` found best, with a joker for each wild card."""
        melds: list[list[Card]] = []
        growing: list[list[list[Card]]] = [[] for _ in range(_SUITS)]
        runs = _NO_RUNS
        jokers = len(self._wilds)
        for rank in range(_RANKS):
            _, choice = self._known[rank, runs, jokers]
            assert choice is not None
            on_runs, sets = choice
            melds += _dealt_into_sets(rank, sets)
            jokers -= sets.jokers
            for suit, count in enumerate(on_runs):
                naturals = min(count, self._held[rank][suit])
                jokers -= count - naturals
                cards = [PACK[_RANKS * suit + rank]] * naturals + [JOKER] * (count - naturals)
                growing[suit] = _extend(growing[suit], cards)
                melds += [run for run in growing[suit] if len(run) == 1]
            runs = tuple(map(_runs_after, runs, on_runs))
        return melds


def _naturals_by_rank(cards: Sequence[Card], wild: frozenset[Card]) -> list[Counts]:
    held = [0] * len(PACK)
    for card in cards:
        if card not in wild:
            held[card] += 1
    return [tuple(held[rank::_RANKS]) for rank in range(_RANKS)]


@lru_cache(maxsize=1 << 15)
def _options(
    held: tuple[Counts, ...], required: Counts, runs: tuple[Runs, ...], jokers: int, ranks_left: int
) -> list[Option]:
    """Every choice for one rank, those that leave fewest cards first.

    `held` has the cards of this rank and of the next two.
    """
    now, then, later = held
    steps = [
        _suit_steps(each, now[suit], then[suit], later[suit], jokers, ranks_left)
        for suit, each in enumerate(runs)
    ]
    found = []
    for c, d, h, s in product(*steps):  # Clubs, diamonds, hearts and spades.
        free = jokers - c.jokers_due - d.jokers_due - h.jokers_due - s.jokers_due
        if free < 0:
            continue
        on_runs = c.cards, d.cards, h.cards, s.cards
        jokers_on_runs = c.jokers + d.jokers + h.jokers + s.jokers
        runs_after = c.runs, d.runs, h.runs, s.runs
        for sets in _best_sets(now, required, on_runs, free):
            found.append((sets.left, jokers_on_runs + sets.jokers, runs_after, (on_runs, sets)))
    return sorted(found, key=lambda option: option[:2])


@cache
def _runs_after(runs: Runs, cards: int) -> Runs:
    """A suit's runs once so many cards of the next rank have gone on them."""
    spare = cards - runs.ones - runs.twos
    continued = min(runs.long, spare)
    return Runs(ones=spare - continued, twos=runs.ones, long=runs.twos + continued)


@cache
def _suit_steps(
    runs: Runs, held: int, held_next: int, held_later: int, jokers: int, ranks_left: int
) -> list[SuitStep]:
    """Each number of a suit's cards that can go on runs, the most first."""
    found = []
    fewest = runs.ones + runs.twos
    for cards in range(held + jokers, fewest - 1, -1):
        after = _runs_after(runs, cards)
        used = max(0, cards - held)
        due = used + max(0, after.ones + after.twos - held_next) + max(0, after.ones - held_later)
        if due <= jokers and _ranks_to_finish(after) <= ranks_left:
            found.append(SuitStep(cards, used, due, after))
    return found


def _ranks_to_finish(runs: Runs) -> int:
    if runs.ones:
        return 2
    return 1 if runs.twos else 0


@cache
def _best_sets(held: Counts, required: Counts, on_runs: Counts, jokers: int) -> list[Sets]:
    """For each number of jokers, the sets that leave fewest of the cards that are not on runs."""
    free = tuple(max(0, each - used) for each, used in zip(held, on_runs, strict=True))
    due = tuple(max(0, each - used) for each, used in zip(required, on_runs, strict=True))
    found = []
    for count in range(jokers + 1):
        if ways := list(_possible_sets(free, due, count)):
            found.append(min(ways))
    return found


def _possible_sets(free: Counts, due: Counts, jokers: int) -> Iterator[Sets]:
    """Each way to make sets with just so many jokers, and from `due` to `free` of each suit."""
    choices = [range(least, most + 1) for least, most in zip(due, free, strict=True)]
    for used in product(*choices):
        size = sum(used) + jokers
        # A set has no suit twice, and so four cards at most.
        count = max(*used, ceil(size / _SUITS))
        if size >= 3 * count:
            yield Sets(sum(free) - sum(used), used, count, jokers)


def _dealt_into_sets(rank: int, sets: Sets) -> list[list[Card]]:
    """Dealing the cards round in order of suit keeps copies apart."""
    cards = [
        PACK[_RANKS * suit + rank] for suit, copies in enumerate(sets.cards) for _ in range(copies)
    ]
    cards += [JOKER] * sets.jokers
    return [cards[first :: sets.count_of_sets] for first in range(sets.count_of_sets)]


def _extend(runs: list[list[Card]], cards: Sequence[Card]) -> list[list[Card]]:
    """Add a card to each run, the shortest first, and then to new ones. Gives those that grew."""
    grown = sorted(runs, key=len)[: len(cards)]
    while len(grown) < len(cards):
        grown.append([])
    for run, card in zip(grown, cards, strict=True):
        run.append(card)
    return grown
