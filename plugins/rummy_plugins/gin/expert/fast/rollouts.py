"""The compiled half of `expert.rollouts`: the turns in which the nets alone decide.

It stops where an exact rule might overrule them, and leaves the rest of the hand to the engine.
So a rollout has the same moves with the `fast` extra as without.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from rummy import Event, Turn
from rummy_plugins.gin.expert.belief import Array
from rummy_plugins.gin.expert.fast import player
from rummy_plugins.gin.expert.fast.nets import Brain, exact_brain_of
from rummy_plugins.gin.expert.nets import weights
from rummy_plugins.gin.expert.observation import habits
from rummy_plugins.gin.expert.plans import LAST_RISK
from rummy_plugins.gin.expert.scripts import END, GIN, LEAVE, TAKE, Script
from rummy_plugins.gin.fast import table as rules
from rummy_plugins.gin.fast.compiling import jit
from rummy_plugins.gin.fast.settings import NO_CARD
from rummy_plugins.gin.fast.solver import deadwood
from rummy_plugins.gin.fast.table import HABITS, TAKES_LIMIT, Table
from rummy_plugins.gin.fast.tables import Tables, follow, tables_at

_LONGEST_SCRIPT = 100


@cache
def exact_brain() -> Brain:
    """The shipped nets, which give the same values as the plain expert's."""
    return exact_brain_of(weights())


def ordinary_moves(
    turn: Turn, first_moves: Sequence[Sequence[Event]], hands: Sequence[int], stocks: Array
) -> list[list[Script]]:
    """How play goes on after each first move, which is given as its events, in each deal."""
    position, found = tables_at(turn, hands, stocks), []
    by_seat = [habits(turn.events, seat, turn.game.solver) for seat in (1, 2)]
    for name, *counts in zip(HABITS, *by_seat, strict=True):
        position[name] = counts
    for events in first_moves:
        tables = position.copy()
        for table in tables:
            follow(table, events)
        scripts = np.full((len(tables), _LONGEST_SCRIPT + 1), END)
        _write_scripts(tables, exact_brain(), scripts)
        found.append([script[: script.index(END)] for script in scripts.tolist()])
    return found


@jit
def _write_scripts(tables: Tables, brain: Brain, scripts: Array) -> None:
    for number, table in enumerate(tables):
        written = 0
        while written + 2 <= _LONGEST_SCRIPT and _is_ordinary(table):
            if not player.has_a_choice(table):
                scripts[number, written] = LEAVE
                written += 1
                rules.leave(table)
                continue
            option, knocks = player.best_option(table, brain, np.int64(0))
            # Every way to go gin scores the same, so only other knocks need the exact rules.
            if knocks and not option.is_gin:
                break
            if table.gained == NO_CARD:
                scripts[number, written] = LEAVE if option.leaves else TAKE
                written += 1
            if not option.leaves:
                scripts[number, written] = option.card + GIN if knocks else option.card
                written += 1
            player.make(table, option, knocks)


@jit
def _is_ordinary(table: Table) -> bool:
    is_dying = table.takes_in_a_row >= TAKES_LIMIT - 1
    if table.over or table.stock <= LAST_RISK or is_dying:
        return False
    top, hand = rules.top_card(table), table.hands[table.turn]
    if top != NO_CARD:
        hand |= 1 << top
    could_go_big = deadwood(rules.solver_of(table), hand) == 0
    return not could_go_big
