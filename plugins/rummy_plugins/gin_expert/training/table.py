"""Gin for two, compiled. A test holds it equal to the engine. Seats are 0 and 1."""

from typing import Any

import numpy as np

from rummy_plugins.gin_expert.sight import EARLY_TURNS, MOST_HABIT, MOST_NEEDED, NO_CARD, Sight
from rummy_plugins.gin_expert.training.compiled import FastSolver, jit

# A record of this type.
Table = Any

_RULES = "target limit gin_bonus undercut_bonus big_gin_bonus ties_push aces ace_value hand_size"
_IN_HAND = "oklahoma dealer turn offer turns stock takes_in_a_row pile known drawn depth over"
_BY_SEAT = (
    "hands thrown thrown_early declined swapped last earlier own_turns takes turns_since_take "
    "thrown_points points scores early_knocks late_knocks high_knocks gins waits"
)
_STYLE = "learns lookahead caution noise taking early late_limit"
TABLE = np.dtype(
    [(name, np.int64) for name in f"{_RULES} {_IN_HAND} {_STYLE}".split()]
    + [(name, np.int64, 2) for name in _BY_SEAT.split()]
    + [("deck", np.int64, 52), ("stack", np.int64, 52)]
)


@jit
def solver_of(table: Table) -> Any:
    return FastSolver(table.aces, table.ace_value)


@jit
def new_game(table: Table) -> None:
    for seat in range(2):
        table.scores[seat] = table.gins[seat] = table.waits[seat] = 0
        table.early_knocks[seat] = table.late_knocks[seat] = table.high_knocks[seat] = 0


@jit
def deal(table: Table) -> None:
    """Deal `table.deck`, whose last `table.stock` cards are then the stock."""
    size = table.hand_size
    for seat in range(2):
        table.hands[seat] = 0
        for card in table.deck[seat * size : (seat + 1) * size]:
            table.hands[seat] |= 1 << card
        table.thrown[seat] = table.thrown_early[seat] = table.declined[seat] = 0
        table.swapped[seat] = table.own_turns[seat] = table.takes[seat] = 0
        table.turns_since_take[seat] = table.thrown_points[seat] = table.points[seat] = 0
        table.last[seat] = table.earlier[seat] = NO_CARD
    upcard = table.stack[0] = table.deck[2 * size]
    table.pile, table.depth, table.stock, table.drawn = 1 << upcard, 1, 51 - 2 * size, NO_CARD
    table.turn, table.offer = 1 - table.dealer, 1
    table.turns = table.takes_in_a_row = table.known = table.over = 0
    if table.oklahoma:
        table.limit = solver_of(table).values[upcard] if upcard % 13 else 0


@jit
def top_card(table: Table) -> int:
    return NO_CARD if table.drawn != NO_CARD else int(table.stack[table.depth - 1])


@jit
def leave(table: Table) -> None:
    """Pass, or draw from the stock."""
    table.declined[table.turn] |= 1 << top_card(table)
    if table.offer:
        table.turn, table.offer = 1 - table.turn, (table.offer + 1) % 3
        if table.offer:
            return
    table.drawn = table.deck[52 - table.stock]
    table.hands[table.turn] |= 1 << table.drawn
    table.stock -= 1
    table.takes_in_a_row = 0


@jit
def throw(table: Table, card: int) -> None:
    """Discard, after taking the top card if none was drawn."""
    seat, top = table.turn, top_card(table)
    table.turns_since_take[seat] += 1
    if top != NO_CARD:
        table.hands[seat] |= 1 << top
        table.pile, table.known = table.pile ^ 1 << top, table.known | 1 << top
        table.depth -= 1
        table.takes_in_a_row += 1
        table.takes[seat] += 1
        table.swapped[seat] |= 1 << card
        table.turns_since_take[seat] = 0
    table.hands[seat] ^= 1 << card
    table.pile, table.known = table.pile | 1 << card, table.known & ~(1 << card)
    table.stack[table.depth] = card
    table.depth += 1
    table.thrown[seat] |= 1 << card
    table.thrown_early[seat] |= (table.own_turns[seat] < EARLY_TURNS) << card
    table.earlier[seat], table.last[seat] = table.last[seat], card
    table.thrown_points[seat] += solver_of(table).values[card]
    table.own_turns[seat] += 1
    table.turns += 1
    table.turn, table.offer, table.drawn = 1 - seat, 0, NO_CARD
    table.over = table.stock <= 2 or table.takes_in_a_row >= 50


@jit
def knock_points(table: Table, kept: int, card: int, runs: int, sets: int) -> int:
    """What the seat on turn gains by knocking, or loses by an undercut."""
    solver, theirs = solver_of(table), table.hands[1 - table.turn]
    own: int = solver.deadwood(kept)
    if not own:
        is_big = table.big_gin_bonus and not solver.deadwood(kept | 1 << card)
        return int(solver.deadwood(theirs) + (table.big_gin_bonus if is_big else table.gin_bonus))
    lead: int = solver.defence(theirs, runs, sets) - own
    return lead if lead > 0 or (lead == 0 and table.ties_push) else lead - table.undercut_bonus


@jit
def knock(table: Table, kept: int, card: int, runs: int, sets: int) -> None:
    seat, other, solver = table.turn, 1 - table.turn, solver_of(table)
    points, own = knock_points(table, kept, card, runs, sets), solver.deadwood(kept)
    table.points[seat if points > 0 else other] = abs(points)
    table.scores[seat if points > 0 else other] += abs(points)
    late = table.own_turns[seat] >= EARLY_TURNS
    table.gins[seat] += own == 0
    table.early_knocks[seat] += own > 0 and not late
    table.late_knocks[seat] += own > 0 and late
    table.high_knocks[seat] += own > 5 and late
    if table.own_turns[other]:
        table.waits[other] += solver.deadwood(table.hands[other]) <= table.limit
    table.over = 1


@jit
def sight_of(table: Table) -> Sight:
    seat, other, values = table.turn, 1 - table.turn, solver_of(table).values
    last, earlier = table.last[other], table.earlier[other]
    thrown_last = (0 if last == NO_CARD else 1 << last) | (
        0 if earlier == NO_CARD else 1 << earlier
    )
    last_value = 0 if last == NO_CARD else values[last]
    earlier_value = 0 if earlier == NO_CARD else values[earlier]
    return Sight(
        table.hands[seat],
        table.pile,
        table.known & table.hands[other],
        table.thrown[other],
        table.thrown_early[other],
        thrown_last,
        table.declined[other],
        table.swapped[other],
        table.known & table.hands[seat],
        top_card(table),
        table.drawn,
        table.offer,
        table.turns,
        table.stock,
        table.takes[other],
        table.turns_since_take[other],
        last_value,
        earlier_value,
        table.thrown_points[other],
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
        min(table.target - table.scores[seat], MOST_NEEDED),
        min(table.target - table.scores[other], MOST_NEEDED),
    )
