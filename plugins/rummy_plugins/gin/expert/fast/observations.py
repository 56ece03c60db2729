"""`observation` and `belief` for the compiled table. Tests hold the numbers equal."""

import numpy as np

from rummy_plugins.gin.expert.belief import CHANCES, INPUTS, PLANES, REACH, TOLD, Array
from rummy_plugins.gin.expert.fast.nets import Layers, forward
from rummy_plugins.gin.expert.hand_features import GUESSES, IN_STOCK, LOOSE
from rummy_plugins.gin.expert.observation import LATELY, MASKS, MOST_HABIT, MOST_NEEDED, Observation
from rummy_plugins.gin.fast.compiling import jit
from rummy_plugins.gin.fast.settings import EARLY_TURNS, NO_CARD
from rummy_plugins.gin.fast.solver import FastSolver, lowest, value
from rummy_plugins.gin.fast.table import THROWN, TOOK, Table, solver_of, top_card

_ROW = 13 + 2 * REACH
_IN_SUIT, _IN_RANK = (2 * REACH + 1) * PLANES, 3 * PLANES
_TOLD_FROM, _TOLD_COUNT = TOLD.start, TOLD.stop - TOLD.start


@jit
def observation_of(table: Table) -> Observation:
    """What the seat on turn knows, exactly as the plain `observation_of` gives it."""
    seat, other, solver = table.turn, 1 - table.turn, solver_of(table)
    hand, pile, top, drawn = table.hands[seat], table.pile, top_card(table), table.gained
    if drawn != NO_CARD and table.takes_in_a_row:
        hand, pile, top, drawn = hand ^ 1 << drawn, pile | 1 << drawn, drawn, NO_CARD

    thrown = early = following = last = lately = swapped = 0
    takes = since_take = points = last_value = earlier_value = 0
    declined = table.passed[other]
    for turn in range(1 - table.turns % 2, table.turns, 2):
        card, count, ago = table.log[turn, THROWN], turn // 2, (table.turns - turn) // 2
        bit = 1 << card
        thrown |= bit
        early |= bit * (count < EARLY_TURNS)
        following |= bit * (EARLY_TURNS <= count < 2 * EARLY_TURNS)
        last |= bit * (ago < 2)
        lately |= bit * (ago < LATELY)
        earlier_value, last_value = last_value, value(solver, card)
        points += last_value
        since_take += 1
        if table.log[turn, TOOK]:
            swapped, takes, since_take = swapped | bit, takes + 1, 0
        elif turn:
            declined |= 1 << table.log[turn - 1, THROWN]

    stake = 2 if table.spades_double and table.upcard // 13 == 3 else 1
    return Observation(
        hand,
        pile,
        table.known & table.hands[other],
        thrown,
        early,
        last,
        declined,
        swapped,
        following,
        lately,
        table.known & hand,
        top,
        drawn,
        table.offer,
        table.turns,
        table.stock,
        takes,
        since_take,
        last_value,
        earlier_value,
        points,
        min(table.early_knocks[other], MOST_HABIT),
        min(table.late_knocks[other], MOST_HABIT),
        min(table.high_knocks[other], MOST_HABIT),
        min(table.gins[other], MOST_HABIT),
        min(table.waits[other], MOST_HABIT),
        table.limit,
        table.gin_bonus,
        table.undercut_bonus,
        table.ties_push,
        table.aces,
        table.ace_value,
        table.hand_size,
        min(-((table.scores[seat] - table.target) // stake), MOST_NEEDED),
        min(-((table.scores[other] - table.target) // stake), MOST_NEEDED),
    )


@jit
def _planes(observation: Observation) -> Array:
    """For each suit and then all suits: every plane's count at each rank, and past the ends."""
    planes = np.zeros((5, _ROW * PLANES), np.float32)
    for plane in range(PLANES):
        cards = observation[plane] if plane < MASKS else (1 << 52) - 1
        while cards:
            suit, rank = divmod(lowest(cards), 13)
            cards &= cards - 1
            for place in range((REACH + rank) % 13 if observation.aces else REACH + rank, _ROW, 13):
                if observation.aces or place == REACH + rank:
                    planes[suit, place * PLANES + plane] = 1
                    planes[4, place * PLANES + plane] += 1
    return planes


@jit
def card_inputs(observation: Observation, solver: FastSolver) -> Array:
    """The reader's inputs: a row for each card, about its neighbours in suit and in rank."""
    planes, inputs = _planes(observation), np.empty((52, INPUTS), np.float32)
    told = np.empty(_TOLD_COUNT, np.float32)
    for at in range(_TOLD_COUNT):
        told[at] = observation[_TOLD_FROM + at]
    for card in range(52):
        suit, rank = card // 13, card % 13
        for at in range(_IN_SUIT):
            inputs[card, at] = planes[suit, rank * PLANES + at]
        for at in range(_IN_RANK):
            inputs[card, _IN_SUIT + at] = planes[4, (rank + REACH - 1) * PLANES + at]
        inputs[card, _IN_SUIT + _IN_RANK] = value(solver, card)
        for at in range(_TOLD_COUNT):
            inputs[card, _IN_SUIT + _IN_RANK + 1 + at] = told[at]
    return inputs


@jit
def read(reader: Layers, observation: Observation, solver: FastSolver) -> Array:
    """The reader's guesses at the hidden cards, as a `Belief`."""
    log_odds, belief = (
        forward(reader, card_inputs(observation, solver))[-1],
        np.empty((GUESSES, 52), np.int64),
    )
    unseen = ~(observation.hand | observation.pile | observation.theirs)
    playable = (
        unseen | observation.hand | (0 if observation.top == NO_CARD else 1 << observation.top)
    )
    for guess in range(GUESSES):
        hidden = (
            unseen
            if guess == IN_STOCK
            else unseen | observation.theirs
            if guess == LOOSE
            else playable
        )
        for card in range(52):
            step = min(max(int(np.rint(log_odds[card, guess] * 16)) + 128, 0), len(CHANCES) - 1)
            belief[guess, card] = CHANCES[step] * (hidden >> card & 1)
    return belief
