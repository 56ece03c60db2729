"""All that the expert knows when it must choose, as whole numbers."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from rummy import Card, Event, Rules, Turn
from rummy_plugins.gin import (
    Board,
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
    """A position as one seat knows it.

    `top` is the discard on offer, or `NO_CARD` after a draw from the stock.
    """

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


class KnockHabits(NamedTuple):
    """How often a seat has ended a hand in each way. `Observation` has the same names."""

    early_knocks: int
    late_knocks: int
    high_knocks: int
    gins: int
    waits: int


class _Cards(NamedTuple):
    """The seat's hand and the pile as masks, with the discard on offer or the card drawn."""

    hand: int
    pile: int
    top: int = NO_CARD
    drawn: int = NO_CARD


class _TheirTurns(NamedTuple):
    """The opponent's play in this hand. `swapped` is the mask of cards thrown after a take."""

    thrown: list[Card]
    declined: int
    swapped: int
    takes: int
    turns_since_take: int


def observation_of(turn: Turn) -> Observation:
    """What the seat on turn knows, as the nets are told it.

    After a take, this is the position before it, since the take and its discard are one plan.
    The fiftieth card is seen as if it had been drawn.
    """
    view: View = turn.view
    board, rules = view.board, turn.game.rules
    solver: Solver = turn.game.solver
    cards = _cards_to_choose_from(view)
    theirs = _their_turns(turn.this_hand(), board.waiting)
    thrown = theirs.thrown
    values = [0, 0, *(solver.values[card] for card in thrown)]
    offer = 0
    if not board.turns and cards.top != NO_CARD:
        offer = 1 if turn.seat == board.first else 2
    return Observation(
        cards.hand,
        cards.pile,
        board.known & ~view.hand,
        mask_of(thrown),
        mask_of(thrown[:EARLY_TURNS]),
        mask_of(thrown[-2:]),
        theirs.declined,
        theirs.swapped,
        mask_of(thrown[EARLY_TURNS : 2 * EARLY_TURNS]),
        mask_of(thrown[-LATELY:]),
        board.known & cards.hand,
        cards.top,
        cards.drawn,
        offer,
        board.turns,
        board.stock_size,
        theirs.takes,
        theirs.turns_since_take,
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
        _points_needed(board, rules, turn.seat),
        _points_needed(board, rules, board.waiting),
    )


def _cards_to_choose_from(view: View) -> _Cards:
    board = view.board
    hand, pile = view.hand, mask_of(board.pile)
    if board.phase == "last-card":
        last = board.pile[-1]
        return _Cards(hand | 1 << last, pile ^ 1 << last, drawn=last)
    if board.phase in ("offer", "draw"):
        return _Cards(hand, pile, top=board.pile[-1])
    if board.taken is not None and board.phase == "discard":
        return _Cards(hand ^ 1 << board.taken, pile | 1 << board.taken, top=board.taken)
    if view.drawn is not None:
        return _Cards(hand, pile, drawn=view.drawn)
    return _Cards(hand, pile)


def _their_turns(events: Sequence[Event], seat: int) -> _TheirTurns:
    thrown = []
    declined = swapped = takes = since_take = 0
    before: Event | None = None
    for event in events:
        if type(event) is Discarded and event.seat == seat:
            thrown.append(event.card)
            since_take += 1
            if type(before) is Took:
                swapped |= 1 << event.card
                takes += 1
                since_take = 0
        elif type(event) is Drew and event.seat == seat and type(before) is Discarded:
            declined |= 1 << before.card
        elif type(event) is Passed and event.seat == seat:
            declined |= 1 << event.card
        before = event
    return _TheirTurns(thrown, declined, swapped, takes, since_take)


def _points_needed(board: Board, rules: Rules, seat: int) -> int:
    """What a seat must score in this hand to reach the target, before any doubling."""
    needed = target_of(rules) - board.sheet.open_column.points[seat - 1]
    if rules.get("spades-double") and board.upcard and board.upcard.suit == "s":
        needed = (needed + 1) // 2
    return min(MOST_NEEDED, needed)


def habits(events: Sequence[Event], seat: int, solver: Solver) -> KnockHabits:
    """How a seat has ended the latest hands. No count goes past `MOST_HABIT`."""
    # The deadwood of each knock that came early, and of each that came late.
    early: list[int] = []
    late: list[int] = []
    waits = turns = limit = 0
    for event in events[-_MEMORY:]:
        if type(event) is Discarded:
            if event.seat == seat:
                turns += 1
        elif type(event) is Drew:
            continue
        elif type(event) is Opened:
            turns = 0
            limit = event.knock_limit
        elif type(event) is Knocked and event.seat == seat:
            knocks = early if turns < EARLY_TURNS else late
            knocks.append(event.deadwood)
        elif type(event) is Showed and event.seat == seat and turns:
            held = mask_of(chain(*event.melds, event.layoffs, event.loose))
            if solver.deadwood(held) <= limit:
                waits += 1
    early_gins, late_gins = early.count(0), late.count(0)
    high = [deadwood for deadwood in late if deadwood > HIGH_KNOCK]
    return KnockHabits(
        early_knocks=min(len(early) - early_gins, MOST_HABIT),
        late_knocks=min(len(late) - late_gins, MOST_HABIT),
        high_knocks=min(len(high), MOST_HABIT),
        gins=min(early_gins + late_gins, MOST_HABIT),
        waits=min(waits, MOST_HABIT),
    )
