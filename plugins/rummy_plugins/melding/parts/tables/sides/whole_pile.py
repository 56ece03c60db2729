"""Taking the whole pile, or a fixed depth of it, by melding its top card."""

from collections.abc import Iterator

from rummy import Card, Event, IllegalMoveError, Move
from rummy_plugins.melding.events import SetAside, Took
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.meld import Play
from rummy_plugins.melding.moves import Draw, Pass, Take
from rummy_plugins.melding.parts.dealing import bonus_cards
from rummy_plugins.melding.parts.drawing import Drawing
from rummy_plugins.melding.parts.part import Host
from rummy_plugins.melding.parts.tables.sides import offers
from rummy_plugins.melding.parts.tables.sides.joining import is_for_a_run, rank_of
from rummy_plugins.melding.parts.tables.sides.side import Side
from rummy_plugins.melding.parts.tables.sides.table import SideTables, require_the_minimum
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.state import Board, View


class WholePile(Drawing):
    """A pile that is taken by melding its top card. Any other melds are part of the move."""

    def __init__(self, game: Host, book: Rulebook, table: SideTables) -> None:
        super().__init__(game, book, table.is_down)
        self._table = table

    def require_leaving_the_pile(self, view: View) -> None:
        """Refuse a pass when the top discard would take the pile by itself."""
        if self.game.is_legal(view, Take()):
            top = view.board.pile[-1]
            raise IllegalMoveError(f"{top} fits your side's meld, so you must take the pile")

    def taken(self, view: View, move: Take) -> list[Event]:
        """The events of a take: the cards, their melds, and any bonus cards that are set aside."""
        board, seat = view.board, view.board.turn
        top = board.pile[-1]
        side = self._table.side(board)
        cards = board.pile[-self.book.cards_taken :] if self.book.cards_taken else board.pile
        if move.card not in (None, top) or move.count not in (0, len(cards)):
            how = f"{len(cards)} cards deep" if self.book.cards_taken else "whole"
            raise IllegalMoveError(f"the pile is taken {how}, by melding its top card, {top}")
        bonuses = bonus_cards(self.book)
        if top in side.wild or top in bonuses or side.is_stop(top.rank):
            raise IllegalMoveError(f"{top} on top blocks the pile")
        if len(board.pile) < self.book.smallest_pile:
            raise IllegalMoveError(
                f"the pile cannot be taken until it has {self.book.smallest_pile} cards"
            )
        if len(view.hand) == len(board.pile) == 1 and board.stock_size:
            raise IllegalMoveError("a hand of one card may not take a pile of one card")
        without(view.hand, [card for play in move.plays for card in play.cards])
        melded = self._table.joined(view, side, _with_the_top_card(side, top, move))
        require_the_minimum(side, melded)
        aside = [SetAside(seat, card, replaced=False) for card in cards if card in bonuses]
        events = [Took(seat, cards), *melded, *aside]
        then = self.game.foresee(view, events)
        self._table.require_a_card_to_discard(then)
        self._table.require_a_way_to_finish(then)
        return events

    def starts(self, view: View) -> Iterator[Move]:
        """The draw, a few takes, and the pass. Some may be illegal."""
        yield Draw()
        yield from self.takes(view)
        yield Pass()

    def takes(self, view: View) -> list[Take]:
        """The takes worth offering. Some may be illegal."""
        board = view.board
        if not board.pile:
            return []
        return offers.takes(self._table.side(board), view.hand, board.pile[-1])

    def completed(self, view: View, move: Take) -> Take:
        """A bare `take` is made with the cards that the prompt suggests."""
        if move.plays or move.on or view.board.phase != "draw":
            return move
        offered = self.takes(view) or [move]
        best = next((take for take in offered if self.game.is_legal(view, take)), offered[-1])
        return Take(move.card, move.count, best.plays, best.on)

    def recorded_take(self, move: Take, took: Took) -> Take:
        """A take as it is logged: by the top card, with the melds that went with it."""
        return Take(took.cards[-1], 0, move.plays, move.on)

    def pile_note(self, board: Board) -> str:
        """How many cards the pile has, and whether it is frozen for everyone."""
        note = f"{len(board.pile)} in the pile"
        return f"{note}, frozen" if self._table.side(board, 1).is_pile_frozen_for_all else note


def _with_the_top_card(side: Side, top: Card, move: Take) -> list[Play]:
    """The plays of a take, the top card's first."""
    others = [
        play
        for play in move.plays
        if is_for_a_run(side, play) or rank_of(side, play, top.rank) != top.rank
    ]
    helpers = tuple(card for play in move.plays if play not in others for card in play.cards)
    run = move.on
    if not (run or helpers or side.takes_alone(top.rank)):
        run = next(iter(side.runs_for(top)), "")
    if not run:
        _require_a_way_in(side, top, helpers)
        return [Play((top, *helpers)), *others]
    if not is_for_a_run(side, Play((top,), run)):
        raise IllegalMoveError("a take names only a run, as in 'take on R1'")
    if side.frozen:
        raise _frozen(side, top)
    return [Play((top,), run), *move.plays]


def _require_a_way_in(side: Side, top: Card, helpers: Cards) -> None:
    naturals = sum(card.rank == top.rank for card in helpers)
    if naturals >= 2 or side.takes_alone(top.rank):
        return
    if side.frozen:
        raise _frozen(side, top)
    if not (side.book.take_with_wild and naturals and len(helpers) >= 2):
        wild = ", a natural and a wild card," if side.book.take_with_wild else ""
        meld = "meld of them" if side.book.take_to_canasta else "unfinished meld for it"
        raise IllegalMoveError(f"taking {top} needs a natural pair{wild} or your side's {meld}")


def _frozen(side: Side, top: Card) -> IllegalMoveError:
    need = f"taking {top} needs a natural pair from your hand"
    if side.all_melds and side.book.always_frozen:
        return IllegalMoveError(f"the pile is always frozen, so {need}")
    cause = "the pile is frozen" if side.all_melds else "your side has not melded"
    return IllegalMoveError(f"{cause}, so {need}")
