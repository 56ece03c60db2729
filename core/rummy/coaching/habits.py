"""The kinds of mistake that cost a player most in one game."""

from collections import defaultdict
from collections.abc import Sequence

from rummy.coaching.decisions import Decision
from rummy.model.bots import Coach
from rummy.text import counted

# A second habit is named only if it cost this share of the first.
_WORTH_NAMING = 1 / 3


def costliest_habits(decisions: Sequence[Decision], coach: Coach) -> tuple[str, ...]:
    """The one or two costliest kinds of mistake, if any, each with its cost and some advice."""
    costs: dict[str, list[float]] = defaultdict(list)
    for decision in decisions:
        if decision.mistake:
            costs[decision.kind].append(decision.cost or 0)
    kinds = sorted(costs, key=lambda kind: -sum(costs[kind]))[:2]
    return tuple(
        _in_words(kind, costs[kind], coach)
        for kind in kinds
        if sum(costs[kind]) >= _WORTH_NAMING * sum(costs[kinds[0]])
    )


def _in_words(kind: str, costs: list[float], coach: Coach) -> str:
    habit, advice = coach.habits.get(kind, (kind.capitalize(), ""))
    times = "once" if len(costs) == 1 else f"{len(costs)} times"
    return f"{habit}: {times}, for about {counted(round(sum(costs)), 'point')}. {advice}".strip()
