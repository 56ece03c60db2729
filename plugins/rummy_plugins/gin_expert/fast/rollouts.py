"""The compiled half of `gin_expert.rollouts`."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from rummy import Event, HandEnded, Turn
from rummy_plugins.gin_expert.belief import Array
from rummy_plugins.gin_expert.fast.nets import Brain, brain_of
from rummy_plugins.gin_expert.fast.player import EAGERNESS, ITSELF, play_out
from rummy_plugins.gin_expert.nets import weights
from rummy_plugins.gin_expert.sight import habits
from rummy_plugins.gin_fast.table import HABITS, OUTCOMES
from rummy_plugins.gin_fast.tables import Tables, follow, tables_at

_ENDING = ("outcome", "turn", "points")


@cache
def shipped() -> Brain:
    return brain_of(weights())


def on_the_compiled_table(
    turn: Turn, moves: Sequence[Sequence[Event]], hands: Sequence[int], stocks: Array
) -> list[list[HandEnded]]:
    """Each move is given as its events."""
    position, results = tables_at(turn, hands, stocks), []
    by_seat = [habits(turn.events, seat, turn.game.solver) for seat in (1, 2)]
    for name, *counts in zip(HABITS, *by_seat, strict=True):
        position[name] = counts
    opponents = np.full((len(position), EAGERNESS + 1), ITSELF)
    for events in moves:
        tables = position.copy()
        for table in tables:
            follow(table, events)
        play_out(tables, opponents, shipped(), shipped())
        results.append(_results(tables))
    return results


def _results(tables: Tables) -> list[HandEnded]:
    results = []
    for number, turn, points in zip(*(tables[key].tolist() for key in _ENDING), strict=True):
        outcome = OUTCOMES[number]
        winners = {"dead": (), "undercut": (2 - turn,)}.get(outcome, (1 + turn,))
        results.append(HandEnded(outcome, tuple(points), winners))
    return results
