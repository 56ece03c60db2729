"""What a hand's result is worth: its change in the chance of winning the game, in points."""

from functools import cache

import numpy as np

from rummy_plugins.gin.expert.belief import Array
from rummy_plugins.gin.expert.observation import MOST_NEEDED

Numbers = Array | int

_TYPICAL_WIN = 25


def _chances_of_winning(hand_win_rate: float) -> Array:
    """By the points that each side needs, if wins are spread as they are in gin."""
    sizes = np.arange(1, 101)
    spread = sizes**1.2 * np.exp(-sizes / 12.5)
    spread /= spread.sum()
    chances = np.zeros((MOST_NEEDED + 1, MOST_NEEDED + 1))
    chances[0] = 1
    for own in range(1, MOST_NEEDED + 1):
        after_a_win = hand_win_rate * spread @ chances[np.maximum(own - sizes, 0)]
        for theirs in range(1, MOST_NEEDED + 1):
            after_a_loss = spread @ chances[own, np.maximum(theirs - sizes, 0)]
            chances[own, theirs] = after_a_win[theirs] + (1 - hand_win_rate) * after_a_loss
    return chances


@cache
def _chances() -> Array:
    """Against an equal, and against a script."""
    return np.array([_chances_of_winning(0.5), _chances_of_winning(0.57)])


def chance(is_weak: Numbers, own_need: Numbers, their_need: Numbers, points: Numbers) -> Array:
    """The chance of winning the game after a hand that gains `points`, or loses them.

    `is_weak` is 1 against a script, and 0 against an equal.
    """
    own, theirs = own_need - np.maximum(points, 0), their_need + np.minimum(points, 0)
    found: Array = _chances()[is_weak, np.maximum(own, 0), np.maximum(theirs, 0)]
    return found


def worth(is_weak: Numbers, own_need: Numbers, their_need: Numbers, points: Array) -> Array:
    """What a hand's `points` do to the chance of winning the game.

    It is scaled so that a typical win and a typical loss lie as far apart as their points do.
    """
    now, after = (chance(is_weak, own_need, their_need, each) for each in (0, points))
    scaled: Array = (after - now) / chance_in_a_point(is_weak, own_need, their_need)
    return scaled.clip(-120, 120)


def chance_in_a_point(is_weak: Numbers, own_need: Numbers, their_need: Numbers) -> Array:
    """How much one point of `worth` adds to the chance of winning the game."""
    won = chance(is_weak, own_need, their_need, _TYPICAL_WIN)
    lost = chance(is_weak, own_need, their_need, -_TYPICAL_WIN)
    slope: Array = (won - lost) / (2 * _TYPICAL_WIN)
    return slope
