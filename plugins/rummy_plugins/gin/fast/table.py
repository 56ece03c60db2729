"""One table's state and moves. Seats are 0 and 1, and a move is trusted to be legal."""

from typing import Any

import numpy as np

from rummy_plugins.gin.fast.compiling import jit
from rummy_plugins.gin.fast.settings import EARLY_TURNS, HIGH_KNOCK, NO_CARD, STOCK_FLOOR, Settings
from rummy_plugins.gin.fast.solver import FastSolver, deadwood, defence, melded, value

TAKES_LIMIT = 50
# What `log` has for each turn of the hand.
GAINED, TOOK, THROWN = range(3)
_MOST_TURNS = 37 * TAKES_LIMIT
_SPADES = 39

# `offer` is 1 or 2 while the upcard is offered for the first or second time. `gained` is the card
# that this turn began with. `known` has the cards taken from the pile and still held.
_IN_HAND = (
    "dealer turn turns offer stock depth takes_in_a_row pile known gained upcard over outcome"
)
# Once the hand is `over`, its `outcome` counts along these, and `turn` is still the knocker.
OUTCOMES = ("dead", "knock", "undercut", "gin", "big-gin")
# `passed` is a mask, of the upcard or of nothing. `points` are this hand's.
_BY_SEAT = "hands passed points scores"
# How each seat has ended the game's hands. `waits` counts those in which it could have knocked.
HABITS = ("early_knocks", "late_knocks", "high_knocks", "gins", "waits")
TABLE = np.dtype(
    [(name, np.int64) for name in (*Settings._fields, *_IN_HAND.split())]
    + [("luck", np.uint64)]
    + [(name, np.int64, 2) for name in (*_BY_SEAT.split(), *HABITS)]
    + [("deck", np.int8, 52), ("stack", np.int8, 52), ("log", np.int8, (_MOST_TURNS, 3))],
    align=True,
)
# A record of that type.
Table = Any


@jit
def below(table: Table, limit: int) -> int:
    """A random number from the table's own stream, which is SplitMix64."""
    table.luck += np.uint64(0x9E3779B97F4A7C15)
    mixed = (table.luck ^ table.luck >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(mixed >> np.uint64(33)) * limit >> 31)


@jit
def solver_of(table: Table) -> Any:
    """A `FastSolver`, which compiled code may use as it would the engine's."""
    return FastSolver(table.aces, 1 + (table.ace_value > 1))


@jit
def is_won(table: Table) -> bool:
    """Whether either seat has reached the target."""
    return bool(max(table.scores[0], table.scores[1]) >= table.target)


@jit
def new_game(table: Table) -> None:
    """Clear the scores, and the counts of how each seat has ended its hands."""
    for seat in range(2):
        table.scores[seat] = table.gins[seat] = table.waits[seat] = 0
        table.early_knocks[seat] = table.late_knocks[seat] = table.high_knocks[seat] = 0


@jit
def shuffle(table: Table) -> None:
    """Fill `table.deck` with the pack, in an order from the table's own stream."""
    for card in range(52):
        place = below(table, card + 1)
        table.deck[card] = table.deck[place]
        table.deck[place] = card


@jit
def deal(table: Table) -> None:
    """Deal `table.deck`, whose last `table.stock` cards are then the stock."""
    size = table.hand_size
    for seat in range(2):
        table.hands[seat] = table.passed[seat] = table.points[seat] = 0
        for place in range(seat * size, (seat + 1) * size):
            table.hands[seat] |= 1 << table.deck[place]
    upcard = table.upcard = table.stack[0] = table.deck[2 * size]
    table.pile, table.depth, table.stock, table.gained = 1 << upcard, 1, 51 - 2 * size, NO_CARD
    table.turn, table.offer = 1 - table.dealer, 1
    table.turns = table.takes_in_a_row = table.known = table.over = table.outcome = 0
    if table.oklahoma:
        table.limit = value(solver_of(table), upcard) if upcard % 13 else table.ace_limit


@jit
def top_card(table: Table) -> int:
    """The discard on offer, if the seat on turn has yet to draw or take."""
    return int(table.stack[table.depth - 1]) if table.gained == NO_CARD else NO_CARD


@jit
def discardable(table: Table) -> int:
    """The hand of the seat on turn, less a card just taken from the pile."""
    return int(table.hands[table.turn] & ~((table.takes_in_a_row > 0) << table.gained))


@jit
def leave(table: Table) -> None:
    """Pass, or draw from the stock. The second pass brings the first player's draw with it."""
    if table.offer:
        table.passed[table.turn] = 1 << table.upcard
        table.turn, table.offer = 1 - table.turn, (table.offer + 1) % 3
        if table.offer:
            return
    table.gained = table.deck[52 - table.stock]
    table.hands[table.turn] |= 1 << table.gained
    table.stock -= 1
    table.takes_in_a_row = 0


@jit
def take(table: Table) -> None:
    """Move the top discard into the hand of the seat on turn."""
    table.gained = top_card(table)
    table.hands[table.turn] |= 1 << table.gained
    table.pile ^= 1 << table.gained
    table.known |= 1 << table.gained
    table.depth -= 1
    table.takes_in_a_row += 1


@jit
def discard(table: Table, card: int) -> None:
    """Throw a card and pass the turn on. That may leave the hand dead."""
    table.hands[table.turn] ^= 1 << card
    table.pile, table.known = table.pile | 1 << card, table.known & ~(1 << card)
    table.stack[table.depth] = card
    table.depth += 1
    table.log[table.turns, GAINED], table.log[table.turns, THROWN] = table.gained, card
    table.log[table.turns, TOOK] = table.takes_in_a_row > 0
    table.turns += 1
    table.turn, table.offer, table.gained = 1 - table.turn, 0, NO_CARD
    table.over = table.stock <= STOCK_FLOOR or table.takes_in_a_row >= TAKES_LIMIT


@jit
def knock_points(table: Table, kept: int, runs: int, sets: int) -> int:
    """What the seat on turn would gain by a knock with these melds, or lose to an undercut."""
    solver, theirs = solver_of(table), table.hands[1 - table.turn]
    own = _points(solver, kept ^ runs ^ sets)
    if not own:
        is_big = kept.bit_count() > table.hand_size
        lead = deadwood(solver, theirs) + (table.big_gin_bonus if is_big else table.gin_bonus)
    else:
        lead = defence(solver, theirs, runs, sets) - own
        lead -= table.undercut_bonus * (lead < 0 or (lead == 0 and not table.ties_push))
    return int(lead * (2 if table.spades_double and table.upcard >= _SPADES else 1))


@jit
def _points(solver: FastSolver, cards: int) -> int:
    total = 0
    while cards:
        total += value(solver, cards.bit_length() - 1)
        cards ^= 1 << cards.bit_length() - 1
    return total


@jit
def knock(table: Table, kept: int, runs: int, sets: int) -> None:
    """End the hand with the cards `kept`, which for big gin are all of them."""
    seat, other, solver = table.turn, 1 - table.turn, solver_of(table)
    points, own = knock_points(table, kept, runs, sets), _points(solver, kept ^ runs ^ sets)
    winner = seat if points > 0 or not own else other
    table.points[winner] = abs(points)
    table.scores[winner] += abs(points)
    if points or not own or not table.ties_push:
        table.dealer = (1 - table.dealer, winner, 1 - winner)[table.next_dealer]
        table.outcome = 1 + (winner != seat) if own else 3 + (kept.bit_count() > table.hand_size)
    is_late = table.turns // 2 >= EARLY_TURNS
    table.gins[seat] += own == 0
    table.early_knocks[seat] += own > 0 and not is_late
    table.late_knocks[seat] += own > 0 and is_late
    table.high_knocks[seat] += own > HIGH_KNOCK and is_late
    table.waits[other] += table.turns > 0 and deadwood(solver, table.hands[other]) <= table.limit
    table.over = 1


@jit
def knock_with_best(table: Table, kept: int) -> None:
    """End the hand with a best layout of the cards `kept`."""
    runs, sets = melded(solver_of(table), kept)
    knock(table, kept, runs, sets)
