"""All that the expert knows when it must choose, as whole numbers."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from rummy import Event, Turn
from rummy_plugins.gin import (
    Discarded,
    Drew,
    Knocked,
    Opened,
    Passed,
    Showed,
    Solver,
    Took,
    View,
    mask_of,
    target_of,
)
from rummy_plugins.gin.fast.settings import ACE_RULES, EARLY_TURNS, HIGH_KNOCK, NO_CARD

LATELY = 5
MOST_HABIT = 4
MOST_NEEDED = 200
# Habits are read from this many events at most, so that a long game does not slow a move.
_MEMORY = 1000


class Observation(NamedTuple):
    """`top` is the discard on offer, or `NO_CARD` after a draw from the stock."""

    # Masks of cards. From `theirs` to `thrown_lately` they tell what the opponent did with them.
    hand: int
    pile: int
    theirs: int
    thrown: int
    thrown_early: int
    thrown_last: int
    declined: int
    swapped: int
    thrown_next: int
    thrown_lately: int
    shown: int
    top: int
    drawn: int
    # The hand so far. `offer` is 1 or 2 while the upcard is offered for the first or second time.
    offer: int
    turns: int
    stock: int
    their_takes: int
    turns_since_take: int
    last_value: int
    earlier_value: int
    thrown_points: int
    # How the opponent ended earlier hands. `waits` counts those in which they could have knocked.
    early_knocks: int
    late_knocks: int
    high_knocks: int
    gins: int
    waits: int
    # The rules and the score.
    limit: int
    gin_bonus: int
    undercut_bonus: int
    ties_push: int
    aces: int
    ace_value: int
    hand_size: int
    own_need: int
    their_need: int


MASKS = Observation._fields.index("shown")
NUMBERS = Observation._fields.index("offer")


def observation_of(turn: Turn) -> Observation:
    """After a take, this is the position before it, since the take and its discard are one plan.

    The fiftieth card is seen as if it had been drawn.
    """
    view: View = turn.view
    board, rules = view.board, turn.game.rules
    solver: Solver = turn.game.solver
    hand, pile, top, drawn = view.hand, mask_of(board.pile), NO_CARD, NO_CARD
    if board.phase == "last-card":
        drawn = board.pile[-1]
        hand, pile = hand | 1 << drawn, pile ^ 1 << drawn
    elif board.phase in ("offer", "draw"):
        top = board.pile[-1]
    elif board.taken is not None and board.phase == "discard":
        top = board.taken
        hand, pile = hand ^ 1 << top, pile | 1 << top
    elif view.drawn is not None:
        drawn = view.drawn

    thrown, declined, swapped, takes, since_take = [], 0, 0, 0, 0
    before: Event | None = None
    for event in turn.this_hand():
        if type(event) is Discarded and event.seat == board.waiting:
            thrown.append(event.card)
            since_take += 1
            if type(before) is Took:
                swapped, takes, since_take = swapped | 1 << event.card, takes + 1, 0
        elif type(event) is Drew and event.seat == board.waiting and type(before) is Discarded:
            declined |= 1 << before.card
        elif type(event) is Passed and event.seat == board.waiting:
            declined |= 1 << event.card
        before = event
    values = [0, 0, *(solver.values[card] for card in thrown)]

    column = board.sheet.open_column
    doubled = rules.get("spades-double") and board.upcard and board.upcard.suit == "s"
    own_need, their_need = (
        min(MOST_NEEDED, -((column.points[seat - 1] - target_of(rules)) // (2 if doubled else 1)))
        for seat in (turn.seat, board.waiting)
    )
    return Observation(
        hand,
        pile,
        board.known & ~view.hand,
        mask_of(thrown),
        mask_of(thrown[:EARLY_TURNS]),
        mask_of(thrown[-2:]),
        declined,
        swapped,
        mask_of(thrown[EARLY_TURNS : 2 * EARLY_TURNS]),
        mask_of(thrown[-LATELY:]),
        board.known & hand,
        top,
        drawn,
        0 if board.turns or top == NO_CARD else 1 + (turn.seat != board.first),
        board.turns,
        board.stock_size,
        takes,
        since_take,
        values[-1],
        values[-2],
        sum(values),
        *habits(turn.events, board.waiting, solver),
        board.knock_limit,
        rules["gin-bonus"],
        rules["undercut-bonus"],
        int(rules["ties"] == "push"),
        ACE_RULES.index(rules["aces"]),
        solver.values[0],
        rules["hand-size"],
        own_need,
        their_need,
    )


def habits(events: Sequence[Event], seat: int, solver: Solver) -> tuple[int, int, int, int, int]:
    early = late = high = gins = waits = turns = limit = 0
    for event in events[-_MEMORY:]:
        if type(event) is Discarded:
            if event.seat == seat:
                turns += 1
        elif type(event) is Drew:
            continue
        elif type(event) is Opened:
            turns, limit = 0, event.knock_limit
        elif type(event) is Knocked and event.seat == seat:
            gins += not event.deadwood
            early += event.deadwood > 0 and turns < EARLY_TURNS
            late += event.deadwood > 0 and turns >= EARLY_TURNS
            high += event.deadwood > HIGH_KNOCK and turns >= EARLY_TURNS
        elif type(event) is Showed and event.seat == seat and turns:
            held = mask_of(chain(*event.melds, event.layoffs, event.loose))
            waits += solver.deadwood(held) <= limit
    early, late, high, gins, waits = (min(n, MOST_HABIT) for n in (early, late, high, gins, waits))
    return early, late, high, gins, waits
