"""Ends a hand whose result is only stated, in any game on the kit."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from rummy import Card, Event, IllegalMoveError, Importer, Move, Stated
from rummy_plugins.melding.events import Entered, Stopped
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.referee import Referee
from rummy_plugins.melding.state import Board, State
from rummy_plugins.melding.stated import Judgement, Result, StatedHand

AnyGame = TypeVar("AnyGame", bound=Referee)


class KitImporter(Importer[AnyGame]):
    """Takes any stated score, if the way that the hand ended fits its moves."""

    def apply_stated_result(
        self,
        state: State,
        moves: Sequence[tuple[int, Move]],
        unseen: Mapping[int, Sequence[Card]],
        result: Stated | None,
    ) -> Sequence[Event]:
        """The events that end a hand with its stated `result`. With no result, there are none.

        `moves` were written down but could not be played. The hand has a winner only if they, the
        result or its scores say who that is.
        """
        if len(moves) == 1:
            seat, move = moves[0]
            if self._rests_on_unseen_cards(state, seat, move, unseen):
                # Such a move cannot be checked, so only the scores can say whether it won.
                moves = ()
                if result and result.out == 0 and self._is_won_by(state.board, seat, result):
                    result = replace(result, out=seat)
        # Given no result, the base class only refuses moves that cannot be left unplayed.
        super().apply_stated_result(state, moves, unseen, None)
        return () if result is None else self._ending(state, moves, result)

    def _ending(
        self, state: State, moves: Sequence[tuple[int, Move]], result: Stated
    ) -> list[Event]:
        outcome, out = self._stated_result(state, moves, result)
        advances = self._stated_advances(state.board, replace(result, outcome=outcome))
        board = self.game._folded(state, advances).board
        return [
            *advances,
            Stopped(outcome, out),
            Entered(result.points),
            *self.game._tally(board, outcome, out, result.points),
        ]

    def _is_won_by(self, board: Board, seat: int, result: Stated) -> bool:
        """Whether a declaration whose cards were not seen has the score of a true one."""
        best = min(result.points) if self.game.lowest_wins else max(result.points)
        return not board.went_out and result.points[seat - 1] == best

    def _stated_result(
        self, state: State, moves: Sequence[tuple[int, Move]], stated: Stated
    ) -> Result:
        hand = StatedHand(state.board, self.game.outcomes, self.game.lowest_wins)
        last_move: Sequence[Event] = ()
        if moves:
            _, move = moves[0]
            last_move = self.game.decide(state, move)
        return hand.result(stated, last_move, self._judge_of_scores(state.board))

    def _judge_of_scores(self, board: Board) -> Judgement:
        """With no rulebook to go by, any score is taken as it is."""
        return lambda points, out, is_unfinished: out

    def _rests_on_unseen_cards(
        self, state: State, seat: int, move: Move, unseen: Collection[int]
    ) -> bool:
        """Whether a move such as a declaration is in its place, and needs the hand to judge."""
        if not (isinstance(move, OwnMove) and move.final and move.cards and seat in unseen):
            return False
        return seat == self.game.turn(state) and move.phase == state.board.phase

    def _stated_advances(self, board: Board, result: Stated) -> list[Event]:
        """The events for the seats that a history says went down."""
        if result.down is not UNSET:
            raise IllegalMoveError("who went down is stated only where each has their own contract")
        return []
