"""Gin's solver. In compiled code a `FastSolver` has the same methods as the engine's."""

from typing import Any, NamedTuple

import numpy as np
from numba import extending, types

from rummy import PACK
from rummy_plugins import gin
from rummy_plugins.gin.fast.compiling import jit
from rummy_plugins.gin.fast.settings import ACE_RULES, ACE_VALUES

EVERY_SUIT = 1 | 1 << 13 | 1 << 26 | 1 << 39
WHOLE_PACK = (1 << 52) - 1
_SHIFTS = (0, 13, 26, 39)

# The first scale counts cards, and the others points.
_SCALES = [[1] * 52] + [
    [ace if card.rank == 1 else min(card.rank, 10) for card in PACK] for ace in ACE_VALUES
]
_VALUES = np.array(_SCALES)
_SOLVERS = [[gin.Solver(aces, values) for values in _SCALES] for aces in ACE_RULES]
_SUIT_DEADWOOD = np.array(
    [[list(map(solver.deadwood, range(8192))) for solver in row] for row in _SOLVERS], np.int8
)
_IN_RUNS = np.array([row[0].melds.in_runs for row in _SOLVERS], np.int16)
_RUN_OUTS = np.array([row[0].melds.run_outs for row in _SOLVERS], np.int16)
_PARTNERS = np.array([[[*row[0].partners(card), 0, 0][:6] for card in PACK] for row in _SOLVERS])


class FastSolver(NamedTuple):
    """Which tables to look hands up in.

    `scale` is 0 to count cards, or else 1 more than the ace's place in `ACE_VALUES`.
    """

    aces: int
    scale: int


@jit
def lowest(cards: int) -> int:
    """The number of the first card in a mask."""
    return (cards & -cards).bit_length() - 1


@jit
def value(solver: FastSolver, card: int) -> int:
    """What a card counts on the solver's scale."""
    return int(_VALUES[solver.scale, card])


@jit
def _in_sets(hand: int) -> int:
    """Every card of the ranks that `hand` has three of."""
    d, h, s = hand >> 13, hand >> 26, hand >> 39
    return ((hand & d & (h | s) | h & s & (hand | d)) & 8191) * EVERY_SUIT


@jit
def _in_runs(solver: FastSolver, hand: int) -> int:
    found = 0
    for shift in _SHIFTS:
        found |= int(_IN_RUNS[solver.aces, hand >> shift & 8191]) << shift
    return found


@jit
def _without_sets(solver: FastSolver, hand: int) -> int:
    total = 0
    for shift in _SHIFTS:
        total += _SUIT_DEADWOOD[solver.aces, solver.scale, hand >> shift & 8191]
    return total


@jit
def _best_sets(solver: FastSolver, hand: int, able: int) -> tuple[int, int]:
    """The least deadwood, and the cards in its sets. Only cards that runs want need a search."""
    contested = able & _in_runs(solver, hand)
    least, best, spared = _without_sets(solver, hand ^ able), able, contested
    while spared:
        sets = able ^ spared
        sets &= _in_sets(sets)
        left = _without_sets(solver, hand ^ sets)
        if left < least:
            least, best = left, sets
        spared = spared - 1 & contested
    return least, best


@jit
def deadwood(solver: FastSolver, hand: int) -> int:
    """The least that any layout of the hand leaves unmelded."""
    able = hand & _in_sets(hand)
    return _best_sets(solver, hand, able)[0] if able else _without_sets(solver, hand)


@jit
def best_discards(solver: FastSolver, hand: int, allowed: int) -> tuple[int, int]:
    """The least deadwood after one `allowed` discard, and the mask of cards that leave it."""
    whole, stray = deadwood(solver, hand), hand & ~(_in_sets(hand) | _in_runs(solver, hand))
    least, best = 1 << 30, 0
    # A stray card takes off its own value and no card can take off more, so strays go first.
    for cards in (stray & allowed, (hand ^ stray) & allowed):
        while cards:
            bit = cards & -cards
            cards ^= bit
            left = whole - value(solver, lowest(bit))
            if left <= least and not bit & stray:
                left = deadwood(solver, hand ^ bit)
            best = bit if left < least else best | bit * (left == least)
            least = min(least, left)
    return least, best


@jit
def _run_outs(solver: FastSolver, hand: int) -> int:
    found = 0
    for shift in _SHIFTS:
        found |= int(_RUN_OUTS[solver.aces, hand >> shift & 8191]) << shift
    return found & ~hand


@jit
def outs(solver: FastSolver, hand: int) -> int:
    """The cards outside `hand` that would make a meld with two of its cards."""
    c, d, h, s = hand & 8191, hand >> 13 & 8191, hand >> 26 & 8191, hand >> 39
    return (c & d | h & s | (c | d) & (h | s)) * EVERY_SUIT & ~hand | _run_outs(solver, hand)


@jit
def melded(solver: FastSolver, hand: int) -> tuple[int, int]:
    """The cards in the runs and in the sets of a best layout."""
    least, sets = _best_sets(solver, hand, hand & _in_sets(hand))
    runs = cards = hand ^ sets
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if _without_sets(solver, runs ^ 1 << card) + value(solver, card) == least:
            runs, least = runs ^ 1 << card, least - value(solver, card)
    return runs, sets


@jit
def defence(solver: FastSolver, hand: int, runs: int, sets: int) -> int:
    """The least deadwood with layoffs."""
    fourths = _in_sets(sets)
    able = _joining(solver, runs, hand) | hand & fourths
    least, laid = deadwood(solver, hand), able
    while laid:
        if not laid & ~(_joining(solver, runs, laid) | fourths):
            least = min(least, deadwood(solver, hand ^ laid))
        laid = laid - 1 & able
    return least


@jit
def _joining(solver: FastSolver, runs: int, cards: int) -> int:
    grown = runs
    while _run_outs(solver, grown) & cards:
        grown |= _run_outs(solver, grown) & cards
    return grown ^ runs


def _ours(kind: Any, implementation: Any) -> Any:
    return implementation if kind.instance_class is FastSolver else None


_TUPLE = types.NamedUniTuple
extending.overload_attribute(_TUPLE, "values")(lambda s: _ours(s, lambda s: _VALUES[s.scale]))
extending.overload_method(_TUPLE, "partners")(
    lambda s, card: _ours(s, lambda s, card: _PARTNERS[s.aces, card])
)
extending.overload_method(_TUPLE, "deadwood")(
    lambda s, hand: _ours(s, lambda s, hand: deadwood(s, hand))
)
extending.overload_method(_TUPLE, "outs")(lambda s, hand: _ours(s, lambda s, hand: outs(s, hand)))
extending.overload_method(_TUPLE, "best_discards")(
    lambda s, hand, allowed: _ours(s, lambda s, hand, allowed: best_discards(s, hand, allowed))
)
