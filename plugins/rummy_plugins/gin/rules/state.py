"""Gin's state, and the fold that builds it from events."""

from collections.abc import Callable
from itertools import chain
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rummy import JOKER, Card, Dealt, Event, GameEnded, HandEnded, Places
from rummy_plugins.gin.rules.events import (
    Died,
    Discarded,
    Drew,
    Entered,
    Knocked,
    LimitSet,
    Opened,
    Passed,
    RoundScored,
    Scored,
    Showed,
    Tallied,
    Took,
)
from rummy_plugins.gin.rules.sheet import Sheet, Win
from rummy_plugins.gin.solving.masks import BIT, JOKERS, WHOLE_PACK, cards_of, mask_of, next_joker

STOCK_FLOOR = 2
TAKES_LIMIT = 50

# offer: take the upcard or pass.      stock: both passed, so draw from the stock.
# draw: draw or take.                  discard: discard or knock.
# last-card: take to knock, or pass.   knock: the last card was taken.
# show: the defender answers a knock.  over: no hand is in play.
Phase = Literal["offer", "stock", "draw", "discard", "last-card", "knock", "show", "over"]


class Board(Struct, frozen=True, gc=False):
    """What everyone can see.

    `turn` is the seat to move and `waiting` its opponent. `turns` counts both seats' finished
    turns in this hand. `known` is the mask of cards taken from the pile and still held, and
    `taken` is the one taken on this turn. While `dying`, a plain discard ends the hand.
    Jokers, being alike, are never `known`. `pack` is the mask of the other cards in play, and
    `sizes` has each seat's cards between turns. While `awaits_limit`, the next card thrown sets the
    knock limit. Between partners, `rounds` has each side's points in each round.
    """

    sheet: Sheet
    wins: tuple[Win, ...] = ()
    hand_number: int = 0
    phase: Phase = "over"
    dealer: int = 0
    first: int = 0
    second: int = 0
    turn: int = 0
    waiting: int = 0
    knock_limit: int = 0
    upcard: Card | None = None
    pile: tuple[Card, ...] = ()
    stock_size: int = 0
    known: int = 0
    taken: Card | None = None
    takes_in_a_row: int = 0
    dying: bool = False
    turns: int = 0
    knock: Knocked | None = None
    defence: Showed | None = None
    dead: bool = False
    pack: int = WHOLE_PACK
    sizes: tuple[int, ...] = ()
    awaits_limit: bool = False
    rounds: tuple[tuple[int, int], ...] = ()


class State(Struct, frozen=True, gc=False):
    """The board and all the hidden cards.

    `stock` is as dealt; the last `board.stock_size` cards of it are left.
    """

    board: Board
    hands: tuple[int, ...]
    stock: tuple[Card, ...] = ()
    drawn: Card | None = None


class View(Struct, frozen=True, gc=False):
    """What one seat knows. `hand` is a mask, and `drawn` the card it gained on this turn."""

    seat: int | None
    board: Board
    hand: int = 0
    drawn: Card | None = None

    @property
    def cards(self) -> list[Card]:
        """The seat's hand as a list, by suit and then by rank."""
        return cards_of(self.hand)

    @property
    def discardable(self) -> int:
        """The hand, less a card just taken from the pile."""
        taken = self.board.taken
        if taken is None:
            return self.hand
        return self.hand & ~(JOKERS if taken == JOKER else 1 << taken)

    @property
    def unseen(self) -> int:
        """The cards, jokers aside, that may be in the stock or the other hand, for all it knows."""
        return self.board.pack & ~(self.hand | self.board.known | mask_of(self.board.pile))


def places(state: State) -> Places:
    """Every card's place. Those taken from the pile, or laid down, count as seen by all."""
    board = state.board
    stock = state.stock[len(state.stock) - board.stock_size :] if board.hand_number else state.stock
    shown = [each.seat for each in (board.knock, board.defence) if each]
    hidden = [
        0 if seat in shown else hand & ~board.known for seat, hand in enumerate(state.hands, 1)
    ]
    seen = [cards_of(hand ^ kept) for hand, kept in zip(state.hands, hidden, strict=True)]
    return Places(stock, list(map(cards_of, hidden)), [*board.pile, *chain(*seen)])


def _flip(hands: tuple[int, ...], seat: int, card: Card, gains: bool) -> tuple[int, ...]:
    """The hands once a seat has gained a card, or lost it."""
    if card < 52:
        bit = BIT[card]
    elif gains:
        bit = next_joker(hands[seat - 1])
    else:
        bit = next_joker(hands[seat - 1]) >> 1
    if len(hands) == 2:  # The usual case, in half the time.
        one, other = hands
        return (one ^ bit, other) if seat == 1 else (one, other ^ bit)
    return (*hands[: seat - 1], hands[seat - 1] ^ bit, *hands[seat:])


def _dealt(state: State, event: Dealt) -> State:
    board = Board(
        state.board.sheet,
        state.board.wins,
        state.board.hand_number + 1,
        dealer=event.dealer,
        upcard=event.upcards[-1] if event.upcards else None,
        pile=event.upcards,
        stock_size=len(event.stock),
        pack=state.board.pack,
        rounds=state.board.rounds,
    )
    return State(board, tuple(map(mask_of, event.hands)), event.stock)


def _opened(state: State, event: Opened) -> State:
    phase = event.start or ("offer" if state.board.pile else "discard")
    sizes = [hand.bit_count() for hand in state.hands]
    if phase == "discard":
        sizes[event.first - 1] -= 1
    board = replace(
        state.board,
        phase=phase,
        sizes=tuple(sizes),
        awaits_limit=event.throw_is_upcard,
        first=event.first,
        second=event.second,
        turn=event.first,
        waiting=event.second,
        knock_limit=event.knock_limit,
    )
    return replace(state, board=board)


def _passed(state: State, event: Passed) -> State:
    board = state.board
    phase = "offer" if event.seat == board.first else "stock"
    return replace(state, board=replace(board, phase=phase, turn=board.waiting, waiting=board.turn))


def _took(state: State, event: Took) -> State:
    board, card = state.board, event.card
    board = replace(
        board,
        phase="knock" if board.phase == "last-card" else "discard",
        pile=board.pile[:-1],
        known=board.known | 1 << card & WHOLE_PACK,
        taken=card,
        takes_in_a_row=board.takes_in_a_row + 1,
        dying=board.dying or board.takes_in_a_row + 1 >= TAKES_LIMIT,
    )
    return State(board, _flip(state.hands, event.seat, card, True), state.stock, card)


def _drew(state: State, event: Drew) -> State:
    board = state.board
    left = board.stock_size - 1
    board = replace(
        board, phase="discard", stock_size=left, takes_in_a_row=0, dying=left <= STOCK_FLOOR
    )
    return State(board, _flip(state.hands, event.seat, event.card, True), state.stock, event.card)


def _discarded(state: State, event: Discarded) -> State:
    board, card = state.board, event.card
    board = replace(
        board,
        phase="last-card" if board.dying else "draw",
        turn=board.waiting,
        waiting=board.turn,
        pile=board.pile + (card,),  # noqa: RUF005 (faster than unpacking)
        known=board.known & ~BIT[card] if board.known else 0,
        taken=None,
        turns=board.turns + 1,
    )
    return State(board, _flip(state.hands, event.seat, card, False), state.stock)


def _knocked(state: State, event: Knocked) -> State:
    board, hands = state.board, state.hands
    if (card := event.card) is not None:
        board = replace(board, pile=(*board.pile, card), known=board.known & ~(1 << card))
        hands = _flip(hands, event.seat, card, False)
    board = replace(
        board, phase="show", turn=board.waiting, waiting=board.turn, taken=None, knock=event
    )
    return State(board, hands, state.stock)


def _on_board(change: Callable[[Board, Any], Board]) -> Callable[[State, Any], State]:
    return lambda state, event: replace(state, board=change(state.board, event))


def _limit_set(board: Board, event: LimitSet) -> Board:
    return replace(board, upcard=event.card, knock_limit=event.knock_limit, awaits_limit=False)


def _scored(board: Board, event: Scored | Entered) -> Board:
    return replace(board, wins=(*board.wins, Win(event.seat, event.points, event.outcome)))


def _round_scored(board: Board, event: RoundScored) -> Board:
    return replace(board, rounds=(*board.rounds[: event.number - 1], event.points))


FOLDS: dict[type[Event], Callable[[State, Any], State]] = {
    Dealt: _dealt,
    Opened: _opened,
    LimitSet: _on_board(_limit_set),
    Passed: _passed,
    Took: _took,
    Drew: _drew,
    Discarded: _discarded,
    Knocked: _knocked,
    Showed: _on_board(lambda board, event: replace(board, defence=event)),
    Scored: _on_board(_scored),
    Entered: _on_board(_scored),
    Died: _on_board(lambda board, event: replace(board, dead=True)),
    RoundScored: _on_board(_round_scored),
    Tallied: _on_board(lambda board, event: replace(board, sheet=event.sheet)),
    HandEnded: _on_board(lambda board, event: replace(board, phase="over")),
    GameEnded: lambda state, event: state,
}
