"""Plays hands with the learner exploring, and notes each of its choices."""

import numpy as np

from rummy_plugins.gin.expert.belief import Array
from rummy_plugins.gin.expert.fast import player
from rummy_plugins.gin.expert.fast.nets import Brain
from rummy_plugins.gin.expert.fast.observations import observation_of
from rummy_plugins.gin.expert.fast.player import ITSELF, JUDGED
from rummy_plugins.gin.expert.features import MOST_OPTIONS, Option
from rummy_plugins.gin.expert.hand_features import GUESSES
from rummy_plugins.gin.expert.observation import Observation
from rummy_plugins.gin.expert.training.secrets import SECRETS, answers, secrets
from rummy_plugins.gin.fast import bots
from rummy_plugins.gin.fast import table as rules
from rummy_plugins.gin.fast.compiling import jit
from rummy_plugins.gin.fast.solver import defence, melded
from rummy_plugins.gin.fast.table import Table, solver_of
from rummy_plugins.gin.fast.tables import Tables

# The share of choices in which every move is weighed, and of those, in which any may be played.
CURIOSITY, WHIMS = 0.1, 0.05
# The share of hands that a careless player begins for the learner, and for how many turns at most.
WEAK_STARTS, _LONGEST_WEAK_START = 0.12, 14
MOVES = 2 * MOST_OPTIONS
_OBSERVATION_SIZE = len(Observation._fields)
_ROOM = 100
_FINE = 1 << 20
# A move is an option's place, doubled, plus 1 to knock. `knocks` has the points of each knock.
CHOICE = np.dtype(
    [(name, np.int64) for name in ("number", "seat", "count", "move")]
    + [("observation", np.int64, _OBSERVATION_SIZE), ("answers", np.int64, GUESSES)]
    + [("judged", np.float32, MOVES), ("odds", np.float32, MOVES)]
    + [("knocks", np.int64, MOST_OPTIONS)]
)


def play(
    tables: Tables, opponents: Array, brain: Brain, rival: Brain, temperature: float
) -> tuple[Array, Array]:
    """The choices, and a row of the critic's inputs for each of their options."""
    choices = np.empty(_ROOM * len(tables), CHOICE)
    rows = np.empty((MOST_OPTIONS * len(choices), JUDGED + SECRETS), np.float32)
    made, filled = _play(tables, opponents, brain, rival, temperature, choices, rows)
    return choices[:made], rows[:filled]


@jit
def _play(
    tables: Tables,
    opponents: Array,
    brain: Brain,
    rival: Brain,
    temperature: float,
    choices: Array,
    rows: Array,
) -> tuple[int, int]:
    made = filled = 0
    for number, table in enumerate(tables):
        opponent = opponents[number]
        is_weak_start = rules.below(table, _FINE) < WEAK_STARTS * _FINE
        first_own_turn = 2 + rules.below(table, _LONGEST_WEAK_START) if is_weak_start else 0
        while not table.over:
            kind = opponent[0] if table.turn else ITSELF
            curious = rules.below(table, _FINE) < CURIOSITY * _FINE
            if kind != ITSELF:
                player.play_opponent(table, opponent, rival)
            elif table.turn == 0 and table.turns < first_own_turn:
                bots.play_carelessly(table)
            elif made == len(choices):
                player.play_best(table, brain, np.int64(0))
            elif curious or player.has_a_choice(table):
                choice = choices[made]
                found, inputs, values = player.weigh(table, brain, curious)
                choice.number, choice.seat, choice.count = number, table.turn, len(found)
                _note(table, opponent, found, inputs, choice, rows[filled:])
                _choose(table, values, temperature, WHIMS * curious, choice)
                player.make(table, found[choice.move // 2], choice.move % 2 == 1)
                made, filled = made + 1, filled + len(found)
            else:
                rules.leave(table)
    return made, filled


@jit
def _note(
    table: Table, opponent: Array, found: list[Option], inputs: Array, choice: Table, rows: Array
) -> None:
    observation, solver, truth = observation_of(table), solver_of(table), answers(table)
    for at in range(_OBSERVATION_SIZE):
        choice.observation[at] = observation[at]
    for guess in range(GUESSES):
        choice.answers[guess] = truth[guess]
    their_runs, their_sets = melded(solver, table.hands[1 - table.turn])
    for place in range(MOST_OPTIONS):
        choice.knocks[place] = 0
    for place, option in enumerate(found):
        runs, sets = melded(solver, option.kept)
        points = choice.knocks[place] = rules.knock_points(table, option.kept, runs, sets)
        left = defence(solver, option.kept, their_runs, their_sets)
        for at in range(JUDGED):
            rows[place, at] = inputs[place, at]
        for at, secret in enumerate(secrets(table, opponent, option, truth, points, left)):
            rows[place, JUDGED + at] = secret


@jit
def _choose(table: Table, values: Array, temperature: float, whim: float, choice: Table) -> None:
    best, total, legal = -np.inf, 0.0, 0
    for move in range(MOVES):
        choice.judged[move] = values[move // 2, move % 2] if move < values.size else -np.inf
        best, legal = max(best, choice.judged[move]), legal + (choice.judged[move] > -np.inf)
    for move in range(MOVES):
        choice.odds[move] = np.exp(max((choice.judged[move] - best) / temperature, -40))
        total += choice.odds[move]
    lot = rules.below(table, _FINE) / _FINE
    for move in range(MOVES):
        is_legal = choice.judged[move] > -np.inf
        choice.odds[move] = is_legal * ((1 - whim) * choice.odds[move] / total + whim / legal)
        if is_legal and lot >= 0:
            choice.move, lot = move, lot - choice.odds[move]
