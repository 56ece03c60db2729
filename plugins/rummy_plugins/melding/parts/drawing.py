"""The start of a turn: the stock, the top discard or a deeper one, and an empty stock."""

from collections.abc import Callable, Iterator

from rummy import Card, Event, IllegalMoveError, Move
from rummy_plugins.melding.events import Drew, Passed, SetAside, Took, TurnedOver
from rummy_plugins.melding.game import MeldingGame
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.moves import Draw, Pass, Take
from rummy_plugins.melding.parts.dealing import bonus_cards
from rummy_plugins.melding.parts.part import Host, Part
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.state import Board, State, View

_USUAL_STARTS = Draw(), Take(), Pass()


class Drawing(Part):
    """The rules for starting a turn. A pile that is taken whole has a subclass."""

    def __init__(self, game: Host, book: Rulebook, is_down: Callable[[Board], bool]) -> None:
        """`is_down` says whether the seat on turn needs no first melds."""
        super().__init__(game, book)
        self._is_down = is_down

    def check_start(self, view: View, move: Draw | Take | Pass) -> list[Event]:
        """The events of a take or a pass, and none for a legal draw."""
        board = view.board
        turns_over = self.book.empty_stock == "turn-over"
        if isinstance(move, Take):
            if not board.pile:
                raise IllegalMoveError("the pile is empty")
            if self.book.take_before_opening == "never" and not self._is_down(board):
                raise IllegalMoveError("the pile may be taken only after going down")
            return self.taken(view, move)
        if isinstance(move, Draw):
            if not (board.stock_size or (turns_over and board.pile)):
                raise IllegalMoveError("the stock is empty: take from the pile, or pass")
            return []
        if turns_over and board.pile:
            raise IllegalMoveError("nobody passes in this game: draw, or take the top discard")
        if board.stock_size:
            raise IllegalMoveError("nobody passes while the stock has cards")
        self.require_leaving_the_pile(view)
        return [Passed(board.turn)]

    def require_leaving_the_pile(self, view: View) -> None:
        """Refuse a pass by a seat that must take the pile."""

    def taken(self, view: View, move: Take) -> list[Event]:
        """The events of a take from a pile that has cards."""
        board = view.board
        if self.book.has_buying and board.passes:
            raise IllegalMoveError("that discard was declined, so draw from the stock")
        cards = _down_to(board.pile, move) if self.book.pile == "any-card" else _top(board, move)
        if barred := [card for card in cards if self.is_barred(board, card)]:
            raise IllegalMoveError(f"{barred[0]} is wild, so it may not be taken")
        is_to_open = self.book.take_before_opening == "to-open" and not self._is_down(board)
        must_lay = len(cards) > 1 or self.book.meld_top_card or is_to_open
        return [Took(board.turn, cards, must_lay)]

    def is_barred(self, board: Board, card: Card) -> bool:
        """Whether a discard is a wild card that has to stay."""
        if self.book.take_wild == "always" or card not in self.game.meld_rules_at(board).wild:
            return False
        has_anyone_left = any(board.sizes[seat - 1] for seat in board.absent)
        return bool(board.started) or has_anyone_left

    def starts(self, view: View) -> Iterator[Move]:
        """The starts worth offering."""
        yield from _USUAL_STARTS
        if self.book.pile != "any-card":
            return
        pile = view.board.pile
        for count in range(2, len(pile) + 1):
            yield self.game.recorded_take(Take(), Took(view.board.turn, pile[-count:]))

    def completed(self, view: View, move: Take) -> Take:
        """A typed take, with anything that the position makes plain filled in."""
        return move

    def draw(self, state: State) -> list[Event]:
        """The events of a legal draw. A bonus card is set aside, and another drawn for it."""
        seat = self.game.turn(state)
        stock = state.stock
        events: list[Event] = []
        if not stock:
            stock = state.board.pile
            events.append(TurnedOver())
        bonuses = bonus_cards(self.book)
        due = state.board.due[seat - 1] if bonuses else 0
        # One entry for each card still to draw: whether it replaces a bonus card.
        wanted = [True] * due if due > 0 else [False] * max(self.book.cards_drawn, 1)
        for count, card in enumerate(stock, 1):
            events.append(Drew(seat, card, wanted.pop()))
            if card in bonuses:
                events.append(SetAside(seat, card, replaced=count < len(stock)))
                wanted.append(True)
            if not wanted:
                break
        return events

    def is_exhausted(self, board: Board) -> bool:
        """Whether the stock is empty, and is not going to be refilled again."""
        book = self.book
        if board.stock_size or book.empty_stock == "ends" or not book.refills:
            return False
        has_nothing_to_shuffle = book.empty_stock == "shuffle" and len(board.pile) < 2
        return board.turnovers >= book.refills or has_nothing_to_shuffle

    def recorded_take(self, move: Take, took: Took) -> Take:
        """How a take is written in a log."""
        return MeldingGame.recorded_take(self.game, move, took)

    def pile_note(self, board: Board) -> str:
        """The words beside the pile."""
        return ""


def _top(board: Board, move: Take) -> Cards:
    top = board.pile[-1]
    if move.card not in (None, top) or move.count > 1 or move.plays or move.on:
        raise IllegalMoveError(f"only the top discard can be taken, on its own, and that is {top}")
    return (top,)


def _down_to(pile: Cards, move: Take) -> Cards:
    if move.plays or move.on:
        raise IllegalMoveError("take the cards first, and meld with the next move")
    if move.card is not None and move.card not in pile:
        raise IllegalMoveError(f"{move.card} is not in the pile")
    count = move.count or (pile[::-1].index(move.card) + 1 if move.card else 1)
    if count > len(pile):
        raise IllegalMoveError(f"the pile has only {len(pile)} card(s)")
    return pile[-count:]
