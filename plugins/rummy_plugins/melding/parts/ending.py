"""How a hand ends: by going out, declaring, dropping, or running out of play."""

from collections.abc import Callable, Iterable
from typing import Self

from msgspec.structs import replace

from rummy import Action, Event, IllegalMoveError, Move, Voice
from rummy_plugins.melding.events import (
    Counted,
    Left,
    ShowedFoot,
    ShowedWrongly,
    TurnBegan,
    WentOut,
)
from rummy_plugins.melding.hands import without
from rummy_plugins.melding.moves import Discard, Draw, Pass
from rummy_plugins.melding.objections import objection_of
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.parts.drawing import Drawing
from rummy_plugins.melding.parts.part import Host, Part
from rummy_plugins.melding.parts.scoring import Scoring
from rummy_plugins.melding.parts.tables.concealed import ConcealedTable
from rummy_plugins.melding.parts.tables.table import MeldTable
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.phrases import counted
from rummy_plugins.melding.state import Board, State, View

IDLE_LIMIT = 50


class Declare(OwnMove, frozen=True):
    """Show a concealed hand."""

    verb = "declare"
    help = "Throw that card and win, with all the rest melded."
    says = "{player} declared."
    key = "k"
    picks = 1
    final = True

    @classmethod
    def offers(cls, game: Host, view: View) -> Iterable[Self]:
        """One for each discard that leaves a winning hand."""
        hand = ConcealedTable.of(game).hand(view)
        return [cls((card,)) for card in hand.winning_throws()]

    def check(self, game: Host, view: View) -> list[Event]:
        """The card is thrown. A hand that does not win is refused, or else is a wrong show."""
        seat = view.board.turn
        table = ConcealedTable.of(game)
        thrown = game.check(view, Discard(*self.cards))
        if not (fault := self._fault(table, view)):
            then = replace(game.foresee(view, thrown), hand=())
            if objection := objection_of(game.rules, "going_out_objection", then):
                raise IllegalMoveError(objection)
            return thrown
        if not table.book.wrong_show:
            raise IllegalMoveError(fault)
        return [*thrown, ShowedWrongly(seat, without(view.hand, self.cards)), Left(seat)]

    def shown_as(self, game: Host, view: View, voice: Voice, action: Action) -> Action:
        """The label names the discard, and the cost warns of a wrong show."""
        table = ConcealedTable.of(game)
        label = f"{self.verb.capitalize()}, throwing {voice.cards(self.cards)}"
        if not (fault := self._fault(table, view)):
            return replace(action, label=label)
        cost = f"It is a wrong show, which costs {table.book.wrong_show}: {fault}."
        return replace(action, label=label, cost=cost)

    def is_wise(self, game: Host, view: View) -> bool:
        """Only with a winning hand."""
        return not self._fault(ConcealedTable.of(game), view)

    def _fault(self, table: ConcealedTable, view: View) -> str:
        shown = table.hand(view).best(*self.cards)
        if not shown.is_whole:
            needed = counted(max(table.book.sequences, table.book.pure_sequences), "sequence")
            return f"a declaration needs {needed}, and that leaves no {table.lack_of(shown)}"
        if shown.points:
            return f"a declaration melds every card, and {shown.points} points are left"
        return ""

    def then(self, game: Host, state: State) -> list[Event]:
        """The seat goes out, unless it was a wrong show or someone is out already."""
        ending = HandEnd.of(game)
        seat = state.board.made[-1].seat
        if seat in state.board.wrong_shows:
            return ending.after_a_forfeit(state)
        return [] if state.board.went_out else ending.go_out(state, seat)


class Drop(OwnMove, frozen=True):
    """Give up a hand."""

    verb = "drop"
    help = "Leave the hand, in place of a draw, for a fixed number of points."
    says = "{player} dropped."
    phase = "draw"
    final = True

    def check(self, game: Host, view: View) -> list[Event]:
        """The seat leaves the hand, and the next one's turn begins."""
        seat = view.board.turn
        return [Left(seat), TurnBegan(view.board.seats_after(seat)[0])]

    def then(self, game: Host, state: State) -> list[Event]:
        """The hand ends if only one player is left."""
        return HandEnd.of(game).after_a_forfeit(state)

    def shown_as(self, game: Host, view: View, voice: Voice, action: Action) -> Action:
        """The label and the cost give the price."""
        points = HandEnd.of(game).price_of_a_drop(view.board, view.board.turn)
        cost = f"You leave this hand, and it costs you {points} points."
        return replace(action, label=f"{action.label} for {points}", cost=cost)

    def is_wise(self, game: Host, view: View) -> bool:
        """Not for a bot that cannot judge how far a hand is from winning."""
        return False


class HandEnd(Part):
    """Finds whether a move has ended the hand, and gives the events that end it.

    If it `knows_a_rummy`, going out in one turn is an outcome of its own.
    """

    def __init__(
        self,
        game: Host,
        book: Rulebook,
        drawing: Drawing,
        table: MeldTable,
        scoring: Scoring,
        knows_a_rummy: bool,
    ) -> None:
        super().__init__(game, book)
        self._drawing, self._table, self._scoring = drawing, table, scoring
        self._knows_a_rummy = knows_a_rummy
        self.settle: Callable[[State, str, int | None], list[Event]] = self.show_and_score
        self.drew_no_card: Callable[[State], bool] = _gained_nothing

    def after(self, state: State, seat: int, move: Move) -> list[Event]:
        """The end of the hand, if that move brought it."""
        board = state.board
        if board.before_draft:
            return []
        if board.went_out:
            return self._after_a_last_turn(state, seat, move, board.went_out.seat)
        if self._has_run_dry(state, move):
            return self._unfinished(state, "stock")
        if not state.hands[seat - 1] and not board.due[seat - 1]:
            return self.go_out(state, seat)
        if not self.book.has_pile:
            is_blocked = board.passes > len(board.seats_after(seat))
            return self._blocked(state) if is_blocked else []
        if isinstance(move, Discard):
            if self._drawing.is_exhausted(board):
                return self._unfinished(state, "stock")
            return self._unfinished(state, "stalled") if board.idle >= IDLE_LIMIT else []
        return []

    def _has_run_dry(self, state: State, move: Move) -> bool:
        """Whether the pile was declined, or a bonus card can't be replaced, with no stock left."""
        if isinstance(move, Pass):
            return self.book.has_pile
        if state.stock or not self.book.red_threes:
            return False
        return any(state.board.due) or (isinstance(move, Draw) and self.drew_no_card(state))

    def go_out(self, state: State, seat: int) -> list[Event]:
        """For a seat that has declared or has no cards left: the last turns, or else the end."""
        if not self.book.last_turn:
            return self._won(state, seat)
        return [WentOut(seat, state.hands[seat - 1]), *_passing_the_turn(state.board, seat)]

    def _after_a_last_turn(self, state: State, seat: int, move: Move, out: int) -> list[Event]:
        board = state.board
        has_no_cards = not state.hands[seat - 1] and not board.due[seat - 1]
        passing = _passing_the_turn(board, seat) if has_no_cards else []
        following = board.seats_after(seat)[0] if passing else board.turn
        if self._has_run_dry(state, move) or (following == out and not any(board.due)):
            return self._won(state, out)
        return passing

    def _won(self, state: State, seat: int) -> list[Event]:
        if state.hands[seat - 1]:
            return self.settle(state, "declared", seat)
        shown, state = self._with_feet_shown(state)
        return shown + self._gone_out(state, seat)

    def _with_feet_shown(self, state: State) -> tuple[list[Event], State]:
        """A foot that is still face down counts as part of its hand."""
        feet = enumerate(state.feet, 1)
        events: list[Event] = [ShowedFoot(seat, cards) for seat, cards in feet if cards]
        return events, self.game._folded(state, events)

    def _gone_out(self, state: State, seat: int) -> list[Event]:
        is_a_rummy = self._knows_a_rummy and seat not in state.board.laid_before
        outcome = self._table.way_out(state.board, seat)
        if not outcome:
            outcome = "rummy" if is_a_rummy else "out"
        if not (is_a_rummy and self.book.rummy_doubles):
            return self.settle(state, outcome, seat)
        counts = self._forfeits(state.board)
        for count in self.game.counts(state, seat):
            # Where everyone scores their own melds, the others' are none of the winner's doing.
            is_doubled = self.book.scoring != "melds" or seat in count.seats
            doubled = replace(count, items=(*count.items, ("doubled", count.points)))
            counts.append(doubled if is_doubled else count)
        return self.game.end_hand(state, outcome, seat, counts)

    def _blocked(self, state: State) -> list[Event]:
        if self.book.scoring == "transfer" and self.book.unfinished == "counted":
            return self.settle(state, "blocked", self._scoring.lowest_hand(state))
        return self._unfinished(state, "stock")

    def _unfinished(self, state: State, outcome: str) -> list[Event]:
        shown, state = self._with_feet_shown(state)
        is_dead = self.book.unfinished == "dead"
        return shown + self.settle(state, "dead" if is_dead else outcome, None)

    def after_a_forfeit(self, state: State) -> list[Event]:
        """The end of the hand, if only one player is left in it."""
        last = state.board.turn
        return [] if state.board.seats_after(last) else self.settle(state, "last-in", last)

    def show_and_score(self, state: State, outcome: str, winner: int | None) -> list[Event]:
        """The events that end a hand."""
        is_counted = outcome not in ("dead", "last-in")
        counts = self.game.counts(state, winner) if is_counted else []
        return self.game.end_hand(state, outcome, winner, self._forfeits(state.board) + counts)

    def _forfeits(self, board: Board) -> list[Counted]:
        dropped = [Counted((seat,), (("dropped", cost),)) for seat, cost in self.drops(board)]
        wrong_show = ("wrong show", self.book.wrong_show)
        return dropped + [Counted((seat,), (wrong_show,)) for seat in board.wrong_shows]

    def drops(self, board: Board) -> list[tuple[int, int]]:
        """The seats that have dropped, each with what that costs."""
        verbs = self.verbs_of(Drop) if self.book.drops else ()
        seats = [made.seat for made in board.made if made.verb in verbs]
        return [(seat, self.price_of_a_drop(board, seat)) for seat in seats]

    def price_of_a_drop(self, board: Board, seat: int) -> int:
        """It is higher once the seat has had a turn."""
        return self.book.middle_drop if seat in board.started else self.book.first_drop

    # In words.

    def why_it_ends(self, board: Board, move: Move) -> str:
        """A sentence, for a pass or a discard that would end the hand with nobody out."""
        if board.went_out or board.claimants or not self.book.has_pile:
            return ""
        if isinstance(move, Pass):
            return "The stock is empty, so this ends the hand."
        if not isinstance(move, Discard):
            return ""
        if self._drawing.is_exhausted(replace(board, pile=(*board.pile, move.card))):
            return "The stock has run out, so this ends the hand."
        return "Play has stalled, so this ends the hand." if board.idle >= IDLE_LIMIT else ""

    def why_unfinished(self, board: Board) -> str:
        """A sentence, for a hand that nobody won. It is empty if only the score is known."""
        if not board.stock_size:
            return "The stock ran out before anyone went out."
        return "Nobody drew or laid a card for too long." if board.idle >= IDLE_LIMIT else ""


def _passing_the_turn(board: Board, seat: int) -> list[Event]:
    """A seat that has melded its last card has no discard to end its turn."""
    return [TurnBegan(board.seats_after(seat)[0])] if board.turn == seat else []


def _gained_nothing(state: State) -> bool:
    """Whether the stock's last card was a bonus, and nothing came with it."""
    return not state.board.gained
