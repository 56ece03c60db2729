"""What a hand's result is worth: its change in the chance of winning the game, in points."""

from typing import Any

import numpy as np

from rummy_plugins.gin_expert.sight import MOST_NEEDED
from rummy_plugins.gin_expert.training.compiled import jit

_HAND_WIN_RATE = 0.56
_TYPICAL_WIN = 25


def _chances_of_winning() -> Any:
    """By the points that each side needs, if wins are spread as they are in gin."""
    sizes = np.arange(1, 101)
    spread = sizes**0.7 * np.exp(-sizes / 15)
    spread /= spread.sum()
    chances = np.zeros((MOST_NEEDED + 1, MOST_NEEDED + 1))
    chances[0] = 1
    for own in range(1, MOST_NEEDED + 1):
        after_a_win = _HAND_WIN_RATE * spread @ chances[np.maximum(own - sizes, 0)]
        for theirs in range(1, MOST_NEEDED + 1):
            after_a_loss = spread @ chances[own, np.maximum(theirs - sizes, 0)]
            chances[own, theirs] = after_a_win[theirs] + (1 - _HAND_WIN_RATE) * after_a_loss
    return chances


_CHANCES = _chances_of_winning()


@jit
def _chance(own_need: int, their_need: int, points: int) -> float:
    own, theirs = own_need - max(points, 0), their_need + min(points, 0)
    return float(_CHANCES[max(own, 0), max(theirs, 0)])


@jit
def worth(own_need: int, their_need: int, points: int) -> float:
    """Scaled so that a typical win and a typical loss lie as far apart as their points do."""
    won, lost = (
        _chance(own_need, their_need, _TYPICAL_WIN),
        _chance(own_need, their_need, -_TYPICAL_WIN),
    )
    change = _chance(own_need, their_need, points) - _chance(own_need, their_need, 0)
    return min(max(change * 2 * _TYPICAL_WIN / (won - lost), -120), 120)
