"""Holds a stated result to what the rulebook allows."""

from collections.abc import Collection

from msgspec.structs import replace

from rummy import PACK, Event, HandEnded, Move, Stated
from rummy_plugins.melding.abilities.importer import KitImporter
from rummy_plugins.melding.declaring.declared_game import DeclaredGame
from rummy_plugins.melding.moves import Replace
from rummy_plugins.melding.pad.possible import PossibleScores
from rummy_plugins.melding.parts.dealing import bonus_cards
from rummy_plugins.melding.state import Board, State
from rummy_plugins.melding.stated import Judgement

# So near its end, a stock may be longer or shorter than the written draws make it.
_STOCK_FOR_EACH_RED_THREE = 3


class RulebookImporter(KitImporter[DeclaredGame]):
    """It refuses a score that no cards could give."""

    def depends_on_unseen_cards(
        self, state: State, seat: int, move: Move, unseen: Collection[int]
    ) -> bool:
        """So it may, for a declaration, or where red threes went unrecorded."""
        if self._rests_on_unseen_cards(state, seat, move, unseen):
            return self.game._rulebook.last_turn or (self.game._rulebook.wrong_show > 0)
        red_threes = len(bonus_cards(self.game._rulebook)) * self.game._rulebook.packs
        if not (red_threes and unseen):
            return False
        # Red threes that were not written down change the score, and the length of the stock.
        if isinstance(move, Replace):
            return seat in unseen or any(state.board.due)
        if state.board.stock_size <= _STOCK_FOR_EACH_RED_THREE * red_threes or any(state.board.due):
            return True
        if sum(map(len, state.board.aside)) == red_threes:
            return False
        is_legal = seat == self.game.turn(state) and self.game.is_legal(
            self.game.view(state, seat), move
        )
        return is_legal and any(
            isinstance(each, HandEnded) for each in self.game.decide(state, move)
        )

    def _stated_advances(self, board: Board, result: Stated) -> list[Event]:
        if not self.game._rulebook.has_own_contracts:
            return super()._stated_advances(board, result)
        later = [text.split()[:2] for text in result.later or ()]
        melding = [int(seat.removeprefix("p")) for seat, verb in later if verb == "meld"]
        if melding and not isinstance(result.down, tuple):
            result = replace(result, down=tuple(melding))
        return self.game._parts.going_down.stated_advances(board, result)

    def _judge_of_scores(self, board: Board) -> Judgement:
        if not self.game._scores_by_the_book:
            return super()._judge_of_scores(board)
        # A card that was cut may be only a stand-in, so any card may count as a wild one.
        values = list(
            map(self.game._parts.cards.value_at(replace(board, cut=None)), self.game.pack)
        )
        if board.cut is not None and (wild := self.game._rulebook.card_values.wild) is not None:
            values += [wild] * len(PACK[::13]) * self.game._rulebook.packs
        return PossibleScores(self.game._rulebook, values).winner
