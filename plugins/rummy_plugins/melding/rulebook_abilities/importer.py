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
        """Whether a move that fails may yet be right: a declaration, or one near red threes."""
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
        return self._would_end_the_hand(state, seat, move)

    def _would_end_the_hand(self, state: State, seat: int, move: Move) -> bool:
        game = self.game
        if seat != game.turn(state) or not game.is_legal(game.view(state, seat), move):
            return False
        return any(isinstance(event, HandEnded) for event in game.decide(state, move))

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
        value = self.game._parts.cards.value_at(replace(board, cut=None))
        values = list(map(value, self.game.pack))
        book = self.game._rulebook
        if board.cut is not None and book.card_values.wild is not None:
            values += [book.card_values.wild] * len(PACK[::13]) * book.packs
        return PossibleScores(book, values).winner
