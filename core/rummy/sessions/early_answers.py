"""Answers to an offer that were given before their turn came."""

from rummy.errors import IllegalMoveError
from rummy.library.store import Store
from rummy.model.move import Move
from rummy.play.match import Match


class EarlyAnswers:
    """Keeps each seat's answer to an offer until its turn comes.

    An answer is for one offer, unless it is `standing`: then it waits for any in the hand.
    """

    def __init__(self, match: Match, store: Store | None, game_id: str) -> None:
        self._match = match
        self._store = store
        self._game_id = game_id
        # By seat: the step at which the offer was made, and the answer.
        self._answers: dict[int, tuple[int, Move]] = {}
        if store and match.turn:
            for offer, seat, text in store.early_answers(game_id, self._hand_began()):
                self._answers[seat] = offer, match.game.parse_move(text)

    def keep(self, seat: int, move: Move) -> None:
        """Save a legal answer to the open offer."""
        offer = self._match.offered_at
        if self._store:
            self._store.set_early_answer(self._game_id, offer, seat, str(move))
        self._answers[seat] = offer, move

    def of(self, seat: int) -> Move | None:
        """What a seat has said that answers the open offer."""
        if seat not in self._match.claimants or seat not in self._answers:
            return None
        offer, move = self._answers[seat]
        if offer == self._match.offered_at:
            return move
        still_stands = move.standing and offer >= self._hand_began() and self._is_legal(seat, move)
        return move if still_stands else None

    def _hand_began(self) -> int:
        """How many steps there had been once this hand was dealt."""
        return self._match.step_starts.index(self._match.hand_start) + 1

    def _is_legal(self, seat: int, move: Move) -> bool:
        try:
            self._match.as_if_asked(seat).next_live_move(move)
        except IllegalMoveError:
            return False
        return True
