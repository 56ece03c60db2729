"""Moves in order, with no claim that the evidence does not bear."""

from msgspec import Struct
from msgspec.structs import replace

from rummy.coaching.estimates import Estimate, bar_for, coach_estimate, refined
from rummy.coaching.rollouts import NOT_SEPARATED, Rollouts

# Fewer deals than this say too little about their own spread to overrule anyone.
_LEAST_TO_OVERRULE = 20


class RankedMove(Struct, frozen=True):
    """One move of an `Analysis`, with its `cost` in points against the best.

    `reason` says why the first move is best, or why it beats this one. A move is `about_equal` if
    it cannot be told apart from the first. After rollouts, `interval` is that of the `cost`,
    `points` the hand's mean lead, and `rates` how often it ended each way.
    """

    move: str
    cost: float
    interval: tuple[float, float] | None
    reason: str
    played: bool = False
    points: float | None = None
    rates: dict[str, float] = {}
    about_equal: bool = False


class Ranking:
    """Orders moves by the coach's costs and the rollouts together.

    `ranked` has the coach's own move first. With no coach, there is no `noise`.
    """

    def __init__(self, ranked: list[RankedMove], trial: Rollouts, noise: float | None) -> None:
        self._ranked = ranked
        self._trial = trial
        self._noise = noise
        self._bar = bar_for(len(ranked) - 1)
        self._best = self._find_the_best()

    def _find_the_best(self) -> int:
        if self._trial.count < _LEAST_TO_OVERRULE:
            return 0
        places = range(1, len(self._ranked))
        better = [at for at in places if self._trial.cost(0, at).is_a_loss(self._bar)]
        return max(better, key=self._trial.worth, default=0)

    @property
    def _goes_by_the_coach(self) -> bool:
        return self._noise is not None and self._best == 0

    def _estimate(self, at: int) -> Estimate:
        if at == self._best:
            return Estimate(0, 0)
        found = self._trial.cost(at, self._best)
        if not self._goes_by_the_coach:
            return found
        before = coach_estimate(self._ranked[at].cost, self._noise or 0)
        is_enough = self._trial.count >= _LEAST_TO_OVERRULE
        return refined(before, found, self._bar if is_enough else float("inf"))

    def _is_beaten(self, at: int) -> bool:
        if self._goes_by_the_coach:
            return self._estimate(at).is_a_loss()
        return self._trial.count >= _LEAST_TO_OVERRULE and self._estimate(at).is_a_loss(self._bar)

    def moves(self) -> list[RankedMove]:
        """Every move with its cost and reason, the best first."""
        places = range(len(self._ranked))
        order = sorted(places, key=lambda at: (at != self._best, self._estimate(at).cost))
        return [self._with_rollouts(at) for at in order]

    def _with_rollouts(self, at: int) -> RankedMove:
        estimate = self._estimate(at)
        return replace(
            self._ranked[at],
            cost=round(max(0, estimate.cost), 2),
            interval=estimate.interval,
            reason=self._reason(at),
            points=round(self._trial.points(at), 2),
            rates=self._trial.rates(at),
            about_equal=at != self._best and not self._is_beaten(at),
        )

    def _reason(self, at: int) -> str:
        if self._goes_by_the_coach:
            return self._ranked[at].reason
        if at != self._best:
            return self._trial.reason(self._best, at) if self._is_beaten(at) else NOT_SEPARATED
        if at:
            return f"against the coach's own choice, {self._trial.reason(at, 0)}"
        return "the bot chose it, and no other move did clearly better in the rollouts"


def verdict_on_the_review(before: RankedMove, after: RankedMove, noise: float) -> str:
    """Whether rollouts bear out what a review says of the move that was played."""
    was_a_mistake = before.cost > noise
    is_a_mistake = after.cost > noise and not after.about_equal
    if was_a_mistake and is_a_mistake:
        return "The review's verdict stands: the move played was a mistake."
    if was_a_mistake:
        return "The review's verdict is in doubt: the move played may have been no mistake."
    if is_a_mistake:
        return "The review passed the move played, but these deals show that it was a mistake."
    return "The review's verdict stands: the move played was no mistake."
