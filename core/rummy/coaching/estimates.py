"""What a move costs, when the coach's estimate and the rollouts are taken together."""

from statistics import NormalDist
from typing import NamedTuple

_CHANCE_OF_A_FALSE_CLAIM = 0.05
_USUAL_BAR = 1.96
# The coach's standard error is this share of its noise and the cost. So on its word alone, a move
# is worse just where a review calls it a mistake.
_COACHS_ERROR = 1 / (2 * _USUAL_BAR)


class Estimate(NamedTuple):
    """A `cost` in points, and its standard `error`."""

    cost: float
    error: float

    @property
    def interval(self) -> tuple[float, float]:
        """The least and the most that the cost may be, with 95% confidence."""
        margin = _USUAL_BAR * self.error
        return round(self.cost - margin, 2), round(self.cost + margin, 2)

    def is_a_loss(self, bar: float = _USUAL_BAR) -> bool:
        """Whether it lies more than so many standard errors above nothing."""
        return self.cost > bar * self.error


def bar_for(comparisons: int) -> float:
    """The standard errors that chance seldom gives in any of so many comparisons (Bonferroni)."""
    return NormalDist().inv_cdf(1 - _CHANCE_OF_A_FALSE_CLAIM / (2 * max(1, comparisons)))


def coach_estimate(cost: float, noise: float) -> Estimate:
    """A cost as the coach gives it, with the error that its noise implies."""
    return Estimate(cost, _COACHS_ERROR * (noise + cost))


def refined(before: Estimate, found: Estimate, bar: float) -> Estimate:
    """Two estimates as one, each by its precision. If they differ by over `bar`, `found` stands."""
    variance = before.error**2 + found.error**2
    if not before.error or abs(before.cost - found.cost) > bar * variance**0.5:
        return found
    share = before.error**2 / variance
    cost = before.cost + share * (found.cost - before.cost)
    return Estimate(cost, before.error * found.error / variance**0.5)
