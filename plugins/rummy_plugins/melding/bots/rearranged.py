"""The levels for a table that is rearranged. They differ in how much of it they see at once."""

from abc import abstractmethod
from itertools import chain

from rummy import Move, Turn
from rummy_plugins.melding.bots.own_moves import worthwhile_own_move
from rummy_plugins.melding.bots.strategy import Strategy
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.rearranging import Rearranger
from rummy_plugins.melding.moves import Draw, Pass
from rummy_plugins.melding.parts.tables.rearranged.changes import change
from rummy_plugins.melding.parts.tables.rearranged.table import RearrangedTable
from rummy_plugins.melding.state import View


def _left(hand: Cards, before: list[Cards], after: list[Cards]) -> Cards:
    return without(chain(hand, *before), chain(*after))


def _laid_off(finder: Rearranger, hand: Cards, table: list[Cards]) -> list[Cards]:
    """The table after the hand's own melds, and then every card that fits one as it lies."""
    after = table + finder.best_table(hand, ())
    left = _left(hand, table, after)
    while fit := next(finder.fits(left, after), None):
        card, at = fit
        after[at] += (card,)
        left = without(left, [card])
    return after


class Level(Strategy):
    """What the three levels share."""

    @abstractmethod
    def table_after(self, finder: Rearranger, view: View, table: list[Cards]) -> list[Cards]:
        """The table as this level would leave it."""

    def choose(self, turn: Turn) -> Move:
        if own := worthwhile_own_move(turn, self.level):
            return own
        view: View = turn.view
        part, table = RearrangedTable.of(turn.game), [meld.cards for meld in view.board.melds]
        plays = []
        if part.may_draft_on_the_table(view):
            finder = part.rearranger(view)
            plays.append(change(finder.rules, table, self.table_after(finder, view, table)))
        if not part.going_down.may_use_the_table(view.board, turn.seat):
            plays += part.plays_from_the_hand(view)
        legal = (play for play in plays if play.melds and turn.game.is_legal(view, play))
        return next(legal, Draw() if view.board.stock_size else Pass())


class Easy(Level):
    """Melds from its hand and lays off, but never rearranges."""

    def table_after(self, finder: Rearranger, view: View, table: list[Cards]) -> list[Cards]:
        return _laid_off(finder, view.hand, table)


class Normal(Level):
    """Splits a meld or borrows from it, one meld at a time."""

    def table_after(self, finder: Rearranger, view: View, table: list[Cards]) -> list[Cards]:
        after = _laid_off(finder, view.hand, table)
        return finder.meld_by_meld(_left(view.hand, table, after), after)


class Hard(Level):
    """Finds the best play on the whole table, and keeps its wild cards for going out."""

    def table_after(self, finder: Rearranger, view: View, table: list[Cards]) -> list[Cards]:
        best, board = finder.best_table(view.hand, table), view.board
        naturals = tuple(card for card in view.hand if card not in finder.rules.wild)
        fewest = min(board.sizes[seat - 1] for seat in board.seats_after(board.turn))
        if naturals == view.hand or not _left(view.hand, table, best) or fewest <= 3:
            return best
        thrifty = finder.best_table(naturals, table)
        return thrifty if change(finder.rules, table, thrifty).melds else best
