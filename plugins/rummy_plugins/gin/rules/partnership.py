"""Gin for two sides of two. A round is two hands, whose results are netted.

The sheet is worked out as if seats 1 and 2 played alone, and each partner then gets the same.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from rummy import Rules, Voice, counted
from rummy_plugins.gin.rules.events import RoundScored
from rummy_plugins.gin.rules.sheet import Bonus, Column, Sheet, Win
from rummy_plugins.gin.rules.state import Board

SIDES = ((1, 3), (2, 4))


def has_partners(rules: Rules) -> bool:
    """Whether a variant has made this a game of two sides."""
    if "partnerships" not in rules.hooks:
        return False

    def fault(are_partners: bool) -> str | None:
        return "partners need four players" if are_partners and rules.seats != 4 else None

    return bool(rules.hooks.apply("partnerships", {"are_partners": False}, fault))


def side_of(seat: int) -> tuple[int, ...]:
    """The seat and its partner, in order."""
    return SIDES[(seat - 1) % 2]


def round_after(board: Board, win: Win | None) -> RoundScored:
    """The round as it stands after this hand, which is dead if there is no `win`."""
    is_second_hand = board.hand_number % 2 == 0
    points = list(board.rounds[-1]) if is_second_hand else [0, 0]
    if win:
        points[SIDES.index(side_of(win.seat))] += win.points
    return RoundScored(_round_number(board), (points[0], points[1]), is_second_hand)


def _round_number(board: Board) -> int:
    return (board.hand_number + 1) // 2


def netted(rounds: Sequence[tuple[int, int]]) -> list[Win]:
    """What the sheet is given: the difference in each round, for the side that is ahead."""
    return [
        Win(1 if one > other else 2, abs(one - other), "round")
        for one, other in rounds
        if one != other
    ]


def shared(sheet: Sheet) -> Sheet:
    """The sheet with the same entries for seat 3 as for seat 1, and for 4 as for 2."""
    return replace(sheet, columns=tuple(map(_shared_column, sheet.columns)))


def _shared_column(column: Column) -> Column:
    bonuses = tuple(Bonus(bonus.label, _for_both(bonus.points)) for bonus in column.bonuses)
    return Column(_for_both(column.points), _for_both(column.hands_won), bonuses, column.winner)


def _for_both(row: Sequence[int]) -> tuple[int, ...]:
    by_side = [sum(row[seat - 1] for seat in side) for side in SIDES]
    return (*by_side, *by_side)


def side_name(seat: int, voice: Voice) -> str:
    """As in "Ann and Cy"."""
    return " and ".join(map(voice.name, side_of(seat)))


def round_so_far(board: Board, voice: Voice) -> str:
    """Which hand of which round this is, and what the first has left to beat."""
    number = _round_number(board)
    if board.hand_number % 2:
        return f"Round {number}, first hand"
    if board.phase == "over":
        return f"Round {number}, second hand"
    wins = netted(board.rounds[-1:])
    if not wins:
        return f"Round {number}, second hand: level so far"
    (win,) = wins
    return f"Round {number}, second hand: {side_name(win.seat, voice)} lead by {win.points}"


def round_in_words(event: RoundScored, voice: Voice) -> str:
    """The netting, once both hands are played."""
    if not event.is_over:
        return f"That is the first hand of round {event.number}. The partners play the second."
    low, high = sorted(event.points)
    if not (wins := netted([event.points])):
        return f"Round {event.number} is level, so neither side scores."
    working = f" ({high} - {low})" if low else ""
    points = counted(wins[0].points, "point")
    return f"Round {event.number}: {side_name(wins[0].seat, voice)} score {points}{working}."
