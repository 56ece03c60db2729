"""Gin's solver for Numba, and what else Numba needs to compile the expert's own feature code."""

from collections.abc import Callable
from inspect import isfunction
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import extending, types
from numba.experimental import jitclass

from rummy import PACK
from rummy_plugins import gin
from rummy_plugins.gin_expert import features, survey
from rummy_plugins.gin_expert.sight import ACE_RULES

F = TypeVar("F", bound=Callable[..., Any])

EVERY_SUIT = 1 | 1 << 13 | 1 << 26 | 1 << 39
# An ace's value in each solver of one ace rule. 0 stands for the solver that counts cards.
ACE_VALUES = (0, 1, 15)

_SOLVERS = [
    gin.Solver(
        aces, [(min(card.rank, 10) if card.rank > 1 else ace) if ace else 1 for card in PACK]
    )
    for aces in ACE_RULES
    for ace in ACE_VALUES
]
_VALUES = np.array([solver.values for solver in _SOLVERS])
_SUIT_DEADWOOD = np.array([list(map(s.deadwood, range(8192))) for s in _SOLVERS], np.int16)
_RUN_OUTS = np.array([[s.outs(ranks) & 8191 for ranks in range(8192)] for s in _SOLVERS])
_PARTNERS = np.array([[[*s.partners(card), 0, 0][:6] for card in PACK] for s in _SOLVERS])


def jit(function: F) -> F:
    return cast(F, numba.njit(nogil=True)(function))


def _count_bits(context: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


def _leading_zeros(context: Any, number: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctlz(values[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), build


_ones, _zeros = extending.intrinsic(_count_bits), extending.intrinsic(_leading_zeros)
extending.overload_method(types.Integer, "bit_count")(lambda n: lambda n: _ones(n))
extending.overload_method(types.Integer, "bit_length")(lambda n: lambda n: 64 - _zeros(n))
for _module in (features, survey):
    for _each in vars(_module).values():
        if isfunction(_each) and _each.__module__ == _module.__name__:
            extending.register_jitable(_each)


@jit
def set_ranks(hand: int) -> int:
    d, h, s = hand >> 13, hand >> 26, hand >> 39
    return (hand & d & (h | s) | h & s & (hand | d)) & 8191


@jit
def _without_sets(index: int, hand: int) -> int:
    total = 0
    for shift in (0, 13, 26, 39):
        total += _SUIT_DEADWOOD[index, hand >> shift & 8191]
    return total


@jit
def _deadwood(index: int, hand: int, ranks: int) -> int:
    if not ranks:
        return _without_sets(index, hand)
    rank = ranks & -ranks
    held, rest = hand & rank * EVERY_SUIT, ranks ^ rank
    least = min(_deadwood(index, hand, rest), _deadwood(index, hand ^ held, rest))
    if held == rank * EVERY_SUIT:
        for shift in (0, 13, 26, 39):
            least = min(least, _deadwood(index, hand ^ held | rank << shift, rest))
    return least


class _FastSolver:
    index: int

    def __init__(self, aces: int, ace_value: int) -> None:
        self.index = len(ACE_VALUES) * aces + min(ace_value, 2)

    @property
    def values(self) -> Any:
        return _VALUES[self.index]

    def partners(self, card: int) -> Any:
        return _PARTNERS[self.index, card]

    def deadwood(self, hand: int) -> int:
        return _deadwood(self.index, hand, set_ranks(hand))

    def best_discards(self, hand: int, allowed: int) -> tuple[int, int]:
        least, best, cards = 1 << 30, 0, hand & allowed
        while cards:
            bit = cards & -cards
            cards ^= bit
            left = _deadwood(self.index, hand ^ bit, set_ranks(hand ^ bit))
            if left <= least:
                least, best = left, bit | best * (left == least)
        return least, best

    def run_outs(self, hand: int) -> int:
        outs = 0
        for shift in (0, 13, 26, 39):
            outs |= _RUN_OUTS[self.index, hand >> shift & 8191] << shift
        return outs

    def outs(self, hand: int) -> int:
        c, d, h, s = hand & 8191, hand >> 13 & 8191, hand >> 26 & 8191, hand >> 39
        return (c & d | h & s | (c | d) & (h | s)) * EVERY_SUIT & ~hand | self.run_outs(hand)

    def melded(self, hand: int) -> tuple[int, int]:
        """The cards in the runs and in the sets of a best layout."""
        least, able = self.deadwood(hand), hand & set_ranks(hand) * EVERY_SUIT
        sets = able
        while (
            sets & ~(set_ranks(sets) * EVERY_SUIT) or _without_sets(self.index, hand ^ sets) > least
        ):
            sets = sets - 1 & able
        runs = hand ^ sets
        for card in survey.numbers_in(runs):
            if _without_sets(self.index, runs ^ 1 << card) + self.values[card] == least:
                runs, least = runs ^ 1 << card, least - self.values[card]
        return runs, sets

    def defence(self, hand: int, runs: int, sets: int) -> int:
        """The least deadwood with layoffs."""
        fourths = set_ranks(sets) * EVERY_SUIT
        able = self._joining(runs, hand) | hand & fourths
        least, laid = self.deadwood(hand), able
        while laid:
            if not laid & ~(self._joining(runs, laid) | fourths):
                least = min(least, self.deadwood(hand ^ laid))
            laid = laid - 1 & able
        return least

    def _joining(self, runs: int, cards: int) -> int:
        grown = runs
        while self.run_outs(grown) & cards:
            grown |= self.run_outs(grown) & cards
        return grown ^ runs


FastSolver: Any = jitclass(_FastSolver)
