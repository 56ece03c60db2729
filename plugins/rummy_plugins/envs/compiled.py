"""The steps of the vector environment. The learner is seat 0 of each table."""

from typing import Any

from numpy.typing import NDArray

from rummy_plugins.envs.gin_coding import BIG_GIN, DISCARD, DRAW, KNOCK, PASS, TAKE, Facts
from rummy_plugins.gin.expert.fast.nets import Brain
from rummy_plugins.gin.expert.fast.player import play_best
from rummy_plugins.gin.fast import table as rules
from rummy_plugins.gin.fast.bots import Style, play_turn
from rummy_plugins.gin.fast.compiling import jit
from rummy_plugins.gin.fast.settings import NO_CARD
from rummy_plugins.gin.fast.solver import best_discards, deadwood, lowest, outs
from rummy_plugins.gin.fast.table import THROWN, TOOK, Table, solver_of
from rummy_plugins.gin.fast.tables import Tables

Array = NDArray[Any]


@jit
def start(tables: Tables, wanted: Array, whole: bool, style: Style, brain: Brain | None) -> None:
    """Begin an episode at the `wanted` tables. The opponent is the `brain`, or else the `style`."""
    for number, table in enumerate(tables):
        table.over |= wanted[number]
        while wanted[number] and table.over:
            rules.new_game(table)
            table.dealer = rules.below(table, 2)
            _deal(table)
            _answer(table, whole, style, brain)


@jit
def step(tables: Tables, actions: Array, whole: bool, style: Style, brain: Brain | None) -> None:
    """Make each table's action and the opponent's reply, unless its episode is over."""
    for number, table in enumerate(tables):
        if not table.over:
            _act(table, actions[number])
            _answer(table, whole, style, brain)


@jit
def _deal(table: Table) -> None:
    rules.shuffle(table)
    rules.deal(table)


@jit
def _act(table: Table, action: int) -> None:
    if action in (PASS, DRAW):
        rules.leave(table)
    elif action == TAKE:
        rules.take(table)
    elif action == BIG_GIN:
        rules.knock_with_best(table, table.hands[0])
    elif action < KNOCK:
        rules.discard(table, action - DISCARD)
    else:
        rules.knock_with_best(table, table.hands[0] ^ 1 << action - KNOCK)


@jit
def _answer(table: Table, whole: bool, style: Style, brain: Brain | None) -> None:
    """Play on until the learner has a choice, or the episode is over."""
    while table.turn or table.over:
        if table.over:
            if not whole or rules.is_won(table):
                return
            _deal(table)
        elif brain is None:
            play_turn(table, style)
        else:
            play_best(table, brain, 0)


@jit
def look(tables: Tables, facts: Array, masks: Array) -> None:
    """Fill in each table's `Facts` and action mask, in arrays of zeros."""
    for number, table in enumerate(tables):
        mask = masks[number]
        if table.over:
            mask[PASS] = 1
            continue
        for column, fact in enumerate(_facts(table)):
            facts[number, column] = fact
        if table.gained == NO_CARD:
            mask[TAKE] = mask[PASS if table.offer else DRAW] = 1
        else:
            _mask_throws(table, mask)


@jit
def _mask_throws(table: Table, mask: Array) -> None:
    solver, hand, cards = solver_of(table), table.hands[0], rules.discardable(table)
    mask[BIG_GIN] = table.big_gin and not deadwood(solver, hand)
    can_knock = best_discards(solver, hand, cards)[0] <= table.limit
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        mask[DISCARD + card] = 1
        mask[KNOCK + card] = can_knock and deadwood(solver, hand ^ 1 << card) <= table.limit


@jit
def _facts(table: Table) -> Facts:
    solver, hand = solver_of(table), table.hands[0]
    if table.gained == NO_CARD:
        gained, melding, least, spare = 0, outs(solver, hand), deadwood(solver, hand), 0
    else:
        gained, melding = 1 << table.gained, 0
        least, spare = best_discards(solver, hand, rules.discardable(table))
    thrown, declined = 0, table.passed[1]
    for turn in range(table.turns - 1, -1, -2):
        thrown |= 1 << table.log[turn, THROWN]
        if turn and not table.log[turn, TOOK]:
            declined |= 1 << table.log[turn - 1, THROWN]
    return Facts(
        hand,
        gained,
        1 << table.stack[table.depth - 1] if table.depth else 0,
        table.pile,
        1 << table.upcard,
        table.known & ~hand,
        table.known & hand,
        thrown,
        declined,
        melding,
        spare,
        least,
        table.limit,
        table.stock,
        table.turns,
        0,
        table.scores[0],
        table.scores[1],
    )
