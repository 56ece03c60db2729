"""The one path of checks that every move takes, and the moves that are worth offering."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from rummy import Event, IllegalMoveError, Move, by_rank
from rummy_plugins.melding.events import Discarded, Passed, TurnBegan
from rummy_plugins.melding.hands import without
from rummy_plugins.melding.moves import Discard, Draw, Lay, Pass, Replace, Take
from rummy_plugins.melding.parts.dealing import Dealing
from rummy_plugins.melding.parts.drawing import Drawing
from rummy_plugins.melding.parts.part import Host, Part
from rummy_plugins.melding.parts.tables.rearranged.moves import Lift, Rearrange, Shift
from rummy_plugins.melding.parts.tables.rearranged.table import RearrangedTable
from rummy_plugins.melding.parts.tables.table import MeldTable
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.state import Board, State, View


class Turns(Part, ABC):
    """The shape of a turn."""

    @abstractmethod
    def check(self, view: View, move: Move) -> list[Event]:
        """The events of a usual move, or an `IllegalMoveError`. A legal draw gives none here."""

    @abstractmethod
    def draw(self, state: State) -> list[Event]:
        """The events of a legal draw."""

    @abstractmethod
    def candidates(self, view: View) -> Iterable[Move]:
        """The usual moves worth offering. Some may be illegal."""

    def playable(self, view: View, events: list[Event]) -> list[Event]:
        """Refuse to take a card that must be played, if it cannot be."""
        if not any(getattr(event, "must_lay", False) for event in events):
            return events
        game = self.game
        then = self.game.foresee(view, events)
        if then.board.owed and not any(game.is_legal(then, lay) for lay in game.lays(then)):
            when = "on this turn" if game.may_put_off(then) else "at once"
            keeping = " while keeping a discard" if self.book.final_discard else ""
            is_to_open = self.book.take_before_opening == "to-open"
            if is_to_open and not MeldTable.of(game).is_down(view.board):
                raise IllegalMoveError(
                    f"{then.board.owed} may be taken only to go down with it, and you cannot"
                )
            raise IllegalMoveError(
                f"{then.board.owed} would have to be played {when}, and it cannot be{keeping}"
            )
        return events

    def may_throw_back(self, view: View) -> bool:
        """Whether the card just taken from the pile may be discarded. A copy of it always may."""
        if self.book.throw_back == "always" or view.hand.count(view.board.taken) > 1:
            return True
        return self.book.throw_back == "last-card" and len(view.hand) == 1


class DrawAndDiscard(Turns):
    """A turn draws or takes, lays what it will, and discards."""

    def __init__(
        self, game: Host, book: Rulebook, dealing: Dealing, drawing: Drawing, table: MeldTable
    ) -> None:
        super().__init__(game, book)
        self._dealing, self._drawing, self._table = dealing, drawing, table

    def check(self, view: View, move: Move) -> list[Event]:
        """The events of a usual move, which must suit the phase and any card that is owed."""
        board, game = view.board, self.game
        if self._dealing.replacing(board):
            if isinstance(move, Replace):
                return []
            raise IllegalMoveError(
                "a red three that was dealt is replaced first, as in 'replace 7h'"
            )
        game.require_phase(board, move)
        if isinstance(move, Discard) and not board.owed:
            return self._discarded(view, move)
        if isinstance(move, Draw | Take | Pass):
            return self.playable(view, game.check_start(view, move))
        if isinstance(move, Lay) and (not board.owed or board.owed in move.cards):
            events, _ = self._laid(view, move)
            return events
        return self._putting_off(view, move)

    def _discarded(self, view: View, move: Discard) -> list[Event]:
        if not without(view.hand, [move.card]) and not view.board.has_foot(view.board.turn):
            self._table.check_last_discard(view)
        if move.card == view.board.taken and not self.game.may_throw_back(view):
            raise IllegalMoveError(
                f"{move.card} was just taken from the pile, and may not be thrown back"
            )
        if move.card in self.book.barred_discards and self._has_another_discard(view):
            raise IllegalMoveError(f"{move.card} may be discarded only when no other card can be")
        return [Discarded(view.board.turn, move.card)]

    def _has_another_discard(self, view: View) -> bool:
        others = set(view.hand) - self.book.barred_discards
        return any(self.game.is_legal(view, Discard(card)) for card in others)

    def _laid(self, view: View, move: Lay) -> tuple[list[Event], View]:
        without(view.hand, move.cards)
        events, then = self._table.laid(view, move)
        self._table.require_a_card_to_discard(then)
        is_stuck = then.hand == (then.board.taken,) and not self.game.may_throw_back(then)
        if is_stuck and not self.game.moves(then):
            raise IllegalMoveError(
                f"that would leave only {then.hand[0]}, which may not be thrown back"
            )
        return events, then

    def _putting_off(self, view: View, move: Move) -> list[Event]:
        game = self.game
        owed = f"{view.board.owed} must be played"
        if not game.may_put_off(view):
            raise IllegalMoveError(f"{owed} at once")
        if not isinstance(move, Lay):
            raise IllegalMoveError(f"{owed} before the discard")
        events, then = self._laid(view, move)
        lays = (lay for lay in game.lays(then) if then.board.owed in lay.cards)
        if not any(game.is_legal(then, lay) for lay in lays):
            raise IllegalMoveError(f"{owed} on this turn, which that would not allow")
        return events

    def draw(self, state: State) -> list[Event]:
        """The events of a draw, after which the turn goes on."""
        return self._drawing.draw(state)

    def candidates(self, view: View) -> Iterable[Move]:
        """The ways to start a turn, or after that its melds and discards."""
        if self._dealing.replacing(view.board):
            return [Replace()]
        if view.board.phase == "draw":
            return list(self._drawing.starts(view))
        return [*self.game.lays(view), *map(Discard, by_rank(view.hand))]


class PlayOrDraw(Turns):
    """A turn is one play on the table, or else a draw. There are no discards."""

    def __init__(
        self, game: Host, book: Rulebook, drawing: Drawing, table: RearrangedTable
    ) -> None:
        super().__init__(game, book)
        self._drawing, self._table = drawing, table

    def check(self, view: View, move: Move) -> list[Event]:
        """The events of a whole play, a pass, or one step of a draft."""
        board = view.board
        match move:
            case Rearrange():
                return [self._table.rearranged(view, move), _next_turn(board)]
            case Draw() if board.stock_size:
                return []
            case Pass() if not board.stock_size:
                return [Passed(board.turn), _next_turn(board)]
            case Draw() | Pass():
                raise IllegalMoveError("a turn that plays nothing draws, or with no stock passes")
            case Lay() | Lift() | Shift():
                return [self._table.drafted(view, move)]
        raise IllegalMoveError("this game has no pile: play cards, or draw")

    def draw(self, state: State) -> list[Event]:
        """The events of a draw, which ends the turn."""
        return [*self._drawing.draw(state), _next_turn(state.board)]

    def candidates(self, view: View) -> Iterable[Move]:
        """The draw, the pass, and the best play from the hand alone."""
        return [Draw(), Pass(), *self._table.plays_from_the_hand(view)]


def _next_turn(board: Board) -> TurnBegan:
    return TurnBegan(board.seats_after(board.turn)[0])
