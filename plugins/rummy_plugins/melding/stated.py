"""Ends a hand with a result that is stated, because some of its cards were not seen."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec import UNSET

from rummy import Event, IllegalMoveError, Stated
from rummy_plugins.melding.events import Showed, Stopped
from rummy_plugins.melding.state import Board

# The outcome of a hand of which nothing is known but its score.
SCORED = "scored"
UNFINISHED = ("stock", "stalled", "dead")

# As `PossibleScores.winner`.
Judgement = Callable[[Mapping[int, int], int, bool], int]


class Result(NamedTuple):
    """How a hand ended. `out` is the seat that won it, if that is known."""

    outcome: str
    out: int | None


class StatedHand:
    """Settles the outcome and the winner of a hand whose score is only stated.

    `outcomes` are the game's ways to win a hand, the usual one first.
    """

    def __init__(self, board: Board, outcomes: Sequence[str], lowest_wins: bool) -> None:
        self._board, self._lowest_wins = board, lowest_wins
        self._listed = outcomes
        self._outcomes = ways_to_win(outcomes)

    def result(self, stated: Stated, last_move: Sequence[Event], judge: Judgement) -> Result:
        """How the hand ended. `last_move` has the events of one that was written but not played."""
        gone = _gone_out(last_move)
        outcome = gone.outcome if gone else stated.outcome
        known = [*self._outcomes, *UNFINISHED, SCORED]
        if outcome and outcome not in known:
            raise IllegalMoveError.unknown("outcome", outcome, known)
        for side in self._board.sides:
            if len({stated.points[seat - 1] for seat in side}) > 1:
                seats = " and ".join(f"p{seat}" for seat in side)
                raise IllegalMoveError(f"{seats} are partners, and so score the same")
        if stated.out is UNSET:
            return gone or self._as_release_0_2_guessed(stated, outcome)
        went_out = self._board.went_out.seat if self._board.went_out else 0
        out = (gone.out if gone else went_out) or stated.out
        if out and outcome in UNFINISHED:
            raise IllegalMoveError(f"nobody wins a hand whose outcome is {outcome}")
        out = self._judged(stated, out, outcome in UNFINISHED, judge)
        if not out or outcome in (*UNFINISHED, SCORED):
            return Result(outcome or SCORED, None)
        return Result(outcome or self._outcomes[0], out)

    def _judged(self, stated: Stated, out: int, is_unfinished: bool, judge: Judgement) -> int:
        board = self._board
        sitting_out = [seat for seat in board.absent if not board.sizes[seat - 1]]
        for seat in sitting_out:
            if stated.points[seat - 1] or seat == out:
                raise IllegalMoveError(f"p{seat} is out of the game, and so has no score")
        leaders = [out if out in side else side[0] for side in board.sides]
        points = {seat: stated.points[seat - 1] for seat in leaders if seat not in sitting_out}
        return judge(points, out, is_unfinished)

    def _best_score(self, stated: Stated) -> int:
        """The seat that has it, of those still in the hand."""
        seats = [
            seat for seat in range(1, len(stated.points) + 1) if seat not in self._board.absent
        ]
        best_of = min if self._lowest_wins else max
        return best_of(seats, key=lambda seat: stated.points[seat - 1])

    def _as_release_0_2_guessed(self, stated: Stated, outcome: str) -> Result:
        """Its logs name whoever had the best score as the winner."""
        if not outcome:
            outcome = self._listed[0] if self._listed else UNFINISHED[0]
        best = self._board.went_out.seat if self._board.went_out else self._best_score(stated)
        return Result(outcome, best if outcome in self._listed else None)


def ways_to_win(outcomes: Sequence[str]) -> Sequence[str]:
    """A game's outcomes, or `out` alone for a game that lists none."""
    return outcomes or ("out",)


def _gone_out(events: Sequence[Event]) -> Result | None:
    holding = {event.seat for event in events if isinstance(event, Showed)}
    for event in events:
        if isinstance(event, Stopped) and event.seat and event.seat not in holding:
            return Result(event.outcome, event.seat)
    return None
