"""Which moves are legal, and what follows from each."""

from collections.abc import Callable, Sequence
from typing import Any

from rummy import JOKER, Card, Event, IllegalMoveError, Move, Rules
from rummy_plugins.gin.rules.dealing import describe_deal, knock_limit
from rummy_plugins.gin.rules.events import Discarded, Drew, Knocked, LimitSet, Passed, Showed, Took
from rummy_plugins.gin.rules.hooks import Seating
from rummy_plugins.gin.rules.layouts import declared_layout
from rummy_plugins.gin.rules.moves import (
    BigGin,
    Discard,
    Draw,
    GoGin,
    Knock,
    Pass,
    Show,
    ShowBest,
    Take,
)
from rummy_plugins.gin.rules.showdown import dead_hand, score_hand
from rummy_plugins.gin.rules.state import STOCK_FLOOR, Board, State, View
from rummy_plugins.gin.solving.masks import BIT, JOKERS, by_rank, cards_of, mask_of
from rummy_plugins.gin.solving.solver import Layout, Solver

_WHAT_IS_DUE = {
    "offer": "the upcard is on offer: take it or pass",
    "stock": "the first card must be drawn from the stock",
    "draw": "a turn starts with a card: draw from the stock or take the top discard",
    "discard": "the hand already has its card for this turn: discard or knock",
    "last-card": "the stock is closed: take the last discard to knock, or pass",
    "knock": "the last discard may be taken only to knock",
    "show": "after a knock the defender can only show their cards",
    "over": "the hand is over",
}


class Referee:
    """Applies one table's rules. `deciders` has, by phase, what decides each kind of move."""

    def __init__(self, rules: Rules, solver: Solver) -> None:
        self.rules = rules
        self.solver = solver
        self._allows_big_gin: bool = rules["big-gin"]
        going_down: dict[type[Move], Any] = {
            Knock: self._knock,
            GoGin: self._knock,
            BigGin: self._big_gin,
        }
        self.deciders: dict[str, dict[type[Move], Callable[[State, Any], Sequence[Event]]]] = {
            "offer": {Take: self._take, Pass: self._pass},
            "stock": {Draw: self._draw},
            "draw": {Take: self._take, Draw: self._draw},
            "discard": {Discard: self._discard, **going_down},
            "last-card": {Take: self._take_last, Pass: self._pass_last},
            "knock": going_down,
            "show": {Show: self._show, ShowBest: self._show_best},
            "over": {},
        }

    def refusal(self, board: Board) -> IllegalMoveError:
        """Why a move that has no decider in this phase is illegal."""
        return IllegalMoveError(_WHAT_IS_DUE[board.phase])

    def moves(self, view: View) -> list[Move]:
        """The legal moves. A knock or a show is listed only with its best layout."""
        board, hand = view.board, view.hand
        match board.phase:
            case "offer":
                return [Take(), Pass()]
            case "stock":
                return [Draw()]
            case "draw":
                return [Draw(), Take()]
            case "last-card":
                return [Take(), Pass()] if self.can_use_last_card(board, hand) else [Pass()]
            case "show":
                return [ShowBest()]
            case "over":
                return []
        cards = list(dict.fromkeys(cards_of(view.discardable)))
        moves: list[Move] = [BigGin()] if self.can_big_gin(hand) else []
        deadwood = self.solver.deadwood
        moves += [
            Knock(card) for card in cards if deadwood(hand ^ 1 << card) <= self.limit(board, card)
        ]
        if board.phase == "discard":
            moves += [Discard(card) for card in cards]
        return moves

    def limit(self, board: Board, thrown: Card) -> int:
        """The knock limit for a turn that ends with this card."""
        if not board.awaits_limit:
            return board.knock_limit
        seating = Seating(board.dealer, board.first, board.second)
        return knock_limit(
            self.rules, describe_deal(self.solver, board.hand_number, seating, thrown)
        )

    def _limit_set(self, board: Board, thrown: Card) -> list[Event]:
        return [LimitSet(thrown, self.limit(board, thrown))] if board.awaits_limit else []

    def can_big_gin(self, hand: int) -> bool:
        """Whether the rules have big gin, and every card of the hand melds."""
        solver = self.solver
        return self._allows_big_gin and not solver.deadwood(hand) and not solver.layout(hand).loose

    def can_use_last_card(self, board: Board, hand: int) -> bool:
        """Whether taking the top discard would let this hand knock at once."""
        top = board.pile[-1]
        full = mask_of([*cards_of(hand), top])
        discardable = hand & ~JOKERS if top == JOKER else hand
        least, _ = self.solver.best_discards(full, discardable)
        return least <= board.knock_limit or self.can_big_gin(full)

    def _pass(self, state: State, move: Pass) -> list[Event]:
        return [Passed(state.board.turn, state.board.pile[-1])]

    def _pass_last(self, state: State, move: Pass) -> list[Event]:
        return self._pass(state, move) + self._die(state.board)

    def _take(self, state: State, move: Take) -> list[Event]:
        top = state.board.pile[-1]
        if move.card is not None and move.card != top:
            raise IllegalMoveError(f"only the top discard can be taken, and that is {top}")
        return [Took(state.board.turn, top)]

    def _take_last(self, state: State, move: Take) -> list[Event]:
        board = state.board
        events = self._take(state, move)
        if not self.can_use_last_card(board, state.hands[board.turn - 1]):
            raise IllegalMoveError(f"{_WHAT_IS_DUE['knock']}, and {board.pile[-1]} gives no knock")
        return events

    def _draw(self, state: State, move: Draw) -> list[Event]:
        return [Drew(state.board.turn, state.stock[-state.board.stock_size])]

    def _discard(self, state: State, move: Discard) -> list[Event]:
        board = state.board
        events: list[Event] = [Discarded(board.turn, throwable(state, move.card))]
        if board.awaits_limit:
            events += self._limit_set(board, move.card)
        if board.dying and not self.rules["fiftieth-card"]:
            events += self._die(board)
        return events

    def _die(self, board: Board) -> list[Event]:
        return dead_hand(self.rules, board, "stock" if board.stock_size <= STOCK_FLOOR else "takes")

    def _knock(self, state: State, move: Knock) -> list[Event]:
        board, card = state.board, throwable(state, move.card)
        kept = state.hands[board.turn - 1] ^ 1 << card
        if move.melds is None:
            layout = self.solver.layout(kept)
        else:
            layout = declared_layout(self.solver, kept, move.melds)
        most = 0 if type(move) is GoGin else self.limit(board, card)
        if layout.deadwood > most:
            how = f"throwing {card}" if move.melds is None else "that layout"
            limit = f"the knock limit is {most}" if most else "only gin may knock"
            rule = "gin leaves no deadwood" if type(move) is GoGin else limit
            raise IllegalMoveError(f"{how} leaves {layout.deadwood} deadwood, and {rule}")
        return [self._knocked(board, card, layout), *self._limit_set(board, card)]

    def _big_gin(self, state: State, move: BigGin) -> list[Event]:
        if not self._allows_big_gin:
            raise IllegalMoveError("these rules have no big gin: knock with a discard instead")
        layout = self.solver.layout(state.hands[state.board.turn - 1])
        if layout.loose:
            loose = " ".join(map(str, by_rank(layout.loose)))
            raise IllegalMoveError(f"big gin needs every card in a meld, and {loose} would be left")
        return [self._knocked(state.board, None, layout)]

    def _knocked(self, board: Board, card: Card | None, layout: Layout) -> Knocked:
        melds = self.solver.cards_in(layout.melds)
        return Knocked(board.turn, card, melds, by_rank(layout.loose), layout.deadwood)

    def _show(self, state: State, move: Show) -> list[Event]:
        board, hand = state.board, state.hands[state.board.turn - 1]
        against = _open_melds(board)
        if move.layoffs and board.knock and not board.knock.deadwood:
            raise IllegalMoveError("nothing may be laid off against gin")
        return self._showed(
            board, declared_layout(self.solver, hand, move.melds, move.layoffs, against)
        )

    def _show_best(self, state: State, move: ShowBest) -> list[Event]:
        board, hand = state.board, state.hands[state.board.turn - 1]
        return self._showed(board, self.solver.defence(hand, _open_melds(board)))

    def _showed(self, board: Board, layout: Layout) -> list[Event]:
        assert board.knock is not None
        melds, layoffs = self.solver.cards_in(layout.melds), by_rank(layout.layoffs)
        defence = Showed(board.turn, melds, layoffs, by_rank(layout.loose), layout.deadwood)
        return [defence, *score_hand(self.rules, self.solver, board, board.knock, defence)]


def throwable(state: State, card: Card) -> Card:
    """The card, if the seat on turn may throw it. Otherwise it raises `IllegalMoveError`."""
    board = state.board
    if type(card) is not Card:
        raise IllegalMoveError(f"{card!r} is not a Card")
    if card > JOKER or not state.hands[board.turn - 1] & BIT[card]:
        raise IllegalMoveError(f"{card} is not in the hand")
    if card == board.taken:
        raise IllegalMoveError(
            f"{card} was just taken from the pile, and may not be thrown on this turn"
        )
    return card


def _open_melds(board: Board) -> tuple[int, ...]:
    """The knocker's melds, if the defender may lay off on them."""
    assert board.knock is not None
    return tuple(map(mask_of, board.knock.melds)) if board.knock.deadwood else ()
