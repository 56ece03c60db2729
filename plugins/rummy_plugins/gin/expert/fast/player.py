"""The expert's moves at the compiled table, by its nets alone."""

from functools import cache
from inspect import isfunction
from typing import Any

import numpy as np
from numba import extending

from rummy_plugins.gin.expert import features, hand_features, loose_cards, next_draw
from rummy_plugins.gin.expert.belief import CONTEXT, Array
from rummy_plugins.gin.expert.fast.nets import Brain, brain_of, forward
from rummy_plugins.gin.expert.fast.observations import observation_of, read
from rummy_plugins.gin.expert.features import FEATURES_FROM, Option
from rummy_plugins.gin.expert.hand_features import GUESSES, LOOSE
from rummy_plugins.gin.expert.nets import POINTS, weights
from rummy_plugins.gin.expert.observation import NUMBERS, Observation
from rummy_plugins.gin.fast import bots
from rummy_plugins.gin.fast import table as rules
from rummy_plugins.gin.fast.compiling import jit
from rummy_plugins.gin.fast.settings import NO_CARD
from rummy_plugins.gin.fast.solver import FastSolver, best_discards, deadwood, lowest, value
from rummy_plugins.gin.fast.table import Table, solver_of
from rummy_plugins.gin.fast.tables import Tables

FEATURES = len(Option._fields) - FEATURES_FROM
JUDGED = CONTEXT + FEATURES
# Who plays seat 1. An opponent is a row of that number, a script's `Style`, and a rival's
# eagerness: the points that it adds to the value of a knock.
SCRIPT, ITSELF, RIVAL = range(3)
EAGERNESS = 1 + len(bots.Style._fields)
_OBSERVATION_SIZE = len(Observation._fields)
_ABOVE_ALL = 1000
# In compiled code, `deadwood` on a named tuple of numbers means the solver's method.
_DEADWOOD = Option._fields.index("deadwood")

for _module in (features, loose_cards, next_draw, hand_features):
    for _each in vars(_module).values():
        if isfunction(_each) and _each.__module__ == _module.__name__:
            extending.register_jitable(_each)


@cache
def shipped() -> Brain:
    """The expert's nets, in single precision."""
    return brain_of(weights())


@jit
def weigh(
    table: Table, brain: Brain, thorough: bool | np.bool_
) -> tuple[list[Option], Array, Array]:
    """The options, the judge's inputs for each, and its values of playing on and of knocking."""
    observation, solver = observation_of(table), solver_of(table)
    counter: Any = FastSolver(table.aces, 0)
    belief: Any = read(brain.reader, observation, solver)
    found = features.options(observation, solver, counter, belief, bool(thorough))
    context = np.zeros(CONTEXT, np.int64)
    for at in range(NUMBERS, _OBSERVATION_SIZE):
        context[at - NUMBERS] = observation[at]
    for card in range(52):
        for guess in range(1, GUESSES):
            context[_OBSERVATION_SIZE - NUMBERS + guess - 1] += belief[guess, card]
        context[-1] += belief[LOOSE, card] * value(solver, card)
    inputs = np.empty((len(found), JUDGED), np.float32)
    for row, option in enumerate(found):
        for at in range(CONTEXT):
            inputs[row, at] = context[at]
        for at in range(FEATURES):
            inputs[row, CONTEXT + at] = option[FEATURES_FROM + at]
    values = forward(brain.judge, inputs)[-1]
    for row, option in enumerate(found):
        values[row, 0] *= POINTS
        may_knock = option.can_knock and not option.leaves
        values[row, 1] = POINTS * values[row, 1] if may_knock else -np.inf
    return found, inputs, values


@jit
def has_a_choice(table: Table) -> bool:
    """Whether the nets are needed: there is a card to throw, or one that may be worth taking."""
    return table.gained != NO_CARD or features.worth_a_look(observation_of(table), solver_of(table))


@jit
def make(table: Table, option: Option, knocks: bool) -> None:
    """Play an option: leave the top card, or else take any on offer and discard or knock."""
    if option.leaves:
        rules.leave(table)
        return
    if table.gained == NO_CARD:
        rules.take(table)
    solver, hand = solver_of(table), table.hands[table.turn]
    if not knocks:
        rules.discard(table, option.card)
    elif table.big_gin and table.big_gin_bonus >= table.gin_bonus and not deadwood(solver, hand):
        rules.knock_with_best(table, hand)
    else:
        card = lowest(best_discards(solver, hand, rules.discardable(table))[1])
        rules.knock_with_best(table, hand ^ 1 << card)


@jit
def play_best(table: Table, brain: Brain, eagerness: int | np.int64) -> None:
    """Make the move that the nets value most."""
    if has_a_choice(table):
        option, knocks = best_option(table, brain, eagerness)
        make(table, option, knocks)
    else:
        rules.leave(table)


@jit
def best_option(table: Table, brain: Brain, eagerness: int | np.int64) -> tuple[Option, bool]:
    """The option, and whether to knock. Gin is never turned down; less deadwood breaks a tie."""
    found, _, values = weigh(table, brain, np.bool_(False))
    best, knocks, most = 0, False, -np.inf
    for at, option in enumerate(found):
        if option.leaves and table.gained != NO_CARD:
            continue
        for is_knock in (False, True):
            worth = values[at, int(is_knock)]
            if is_knock:
                worth += _ABOVE_ALL if option.is_gin else eagerness
            if worth > most or (worth == most and option[_DEADWOOD] < found[best][_DEADWOOD]):
                best, knocks, most = at, is_knock, worth
    return found[best], knocks


@jit
def style_of(opponent: Array) -> bots.Style:
    """The script's `Style` that an opponent's row holds."""
    return bots.Style(opponent[1], opponent[2], opponent[3], opponent[4], opponent[5], opponent[6])


@jit
def play_opponent(table: Table, opponent: Array, rival: Brain) -> None:
    """Move for a script or a rival."""
    if opponent[0] == SCRIPT:
        bots.play_turn(table, style_of(opponent))
    else:
        play_best(table, rival, opponent[EAGERNESS])


@jit
def play_out(tables: Tables, opponents: Array, brain: Brain, rival: Brain) -> None:
    """Finish each table's hand, with `brain` in seat 0."""
    for number, table in enumerate(tables):
        while not table.over:
            if table.turn and opponents[number, 0] != ITSELF:
                play_opponent(table, opponents[number], rival)
            else:
                play_best(table, brain, np.int64(0))
