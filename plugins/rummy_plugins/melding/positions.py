"""The state of a position that was typed in. What it leaves out is as it was dealt."""

from collections import Counter
from itertools import chain

from msgspec.structs import replace

from rummy import Card, IllegalMoveError, Position, SetupError, format_cards
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.parts.assembly import Parts
from rummy_plugins.melding.parts.dealing import bonus_cards
from rummy_plugins.melding.parts.part import Host
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.solving import require_in_pack
from rummy_plugins.melding.state import Board, State, put

_OWN, _NEXT = 1, 2


class TypedPosition:
    """Builds a state from a typed position. Unseen cards lie in any order, as nothing uses them."""

    def __init__(self, game: Host, book: Rulebook, parts: Parts, position: Position) -> None:
        self._game, self._book, self._parts, self._typed = game, book, parts, position
        self._size = parts.dealing.hand_size(position.number)
        self._cut: Cards = () if position.cut is None else (position.cut,)

    def state(self, start: State) -> State:
        """The position as a state, given the game's state before its first deal."""
        typed = self._typed
        seen = (*typed.cards, *typed.pile, *typed.taken, *self._cut)
        require_in_pack(self._game.pack, seen, (*typed.melds, *typed.their_melds))
        self._require_what_the_game_has()
        board = self._board(start.board)
        placed = Counter(chain(seen, *typed.melds, *typed.their_melds))
        unseen = list((Counter(self._game.pack) - placed).elements())
        hands = [tuple(sorted(typed.cards))]
        for known, size in zip(board.known[1:], board.sizes[1:], strict=True):
            hands.append(known + _dealt_from(unseen, size - len(known)))
        feet = tuple(_dealt_from(unseen, size) for size in board.feet)
        drawn = typed.cards[-1] if board.phase == "play" and self._book.has_pile else None
        board = replace(board, stock_size=len(unseen))
        fresh = () if drawn is None else (drawn,)
        return State(board, tuple(hands), tuple(unseen), drawn, fresh, feet)

    def _require_what_the_game_has(self) -> None:
        typed, book = self._typed, self._book
        if not typed.cards:
            raise SetupError("a position needs the cards in your hand")
        if held := bonus_cards(book).intersection((*typed.cards, *typed.taken)):
            raise SetupError(f"{format_cards(sorted(held))} would have been set aside, not held")
        if typed.cut is not None and not self._parts.cards.is_cut_for(typed.number):
            raise SetupError("no card is cut for a wild rank in this hand")
        if (typed.melds or typed.their_melds) and book.table == "concealed":
            raise SetupError("no melds lie on the table in this game")
        if not book.has_pile and (typed.pile or typed.taken or typed.has_drawn is not None):
            raise SetupError("this game has no pile, and a draw ends the turn")
        if book.has_pile and not typed.pile and not self._has_drawn:
            raise SetupError("before the draw, a position needs the pile, or at least its top card")
        last = self._parts.winning.hands
        if not last and book.has_own_contracts:
            last = len(book.contracts)
        if typed.number < 1 or 0 < last < typed.number:
            raise SetupError(f"this game has no hand {typed.number}")

    @property
    def _has_drawn(self) -> bool:
        typed = self._typed
        if typed.has_drawn is not None:
            return typed.has_drawn
        return len(typed.cards) + sum(map(len, typed.melds)) != self._size

    def _board(self, start: Board) -> Board:
        typed, seats = self._typed, self._book.seats
        theirs = max(1, len(typed.taken), self._size - sum(map(len, typed.their_melds)))
        board = replace(
            start,
            scores=self._scores(start),
            dealer=seats,
            turn=_OWN,
            phase="play" if self._has_drawn or not self._book.has_pile else "draw",
            pile=typed.pile,
            sizes=(len(typed.cards), theirs, *[self._size] * (seats - 2)),
            known=put(((),) * seats, _NEXT, typed.taken),
            aside=((),) * seats,
            due=(0,) * seats,
            hand_number=typed.number,
            cut=typed.cut,
            thrower=seats if len(typed.pile) > 1 else None,
            started=frozenset(range(1, seats + 1) if len(typed.pile) > seats else ()),
            feet=(self._book.foot,) * seats if self._book.foot else (),
            contracts_made=tuple(typed.number - 1 for _ in start.contracts_made),
        )
        melds = [self._meld(board, _OWN, cards) for cards in typed.melds]
        melds += [self._meld(board, _NEXT, cards) for cards in typed.their_melds]
        return replace(board, melds=tuple(melds), laid_before=frozenset(m.owner for m in melds))

    def _scores(self, start: Board) -> tuple[int, ...]:
        """Two figures are the seat's side's, and everyone else's."""
        score = self._typed.score or (0, 0)
        seats = range(1, self._book.seats + 1)
        if len(score) != 2 or 0 < self._book.target <= max(score):
            raise SetupError("the score is two numbers short of the target, yours first")
        own_side = next((side for side in start.sides if _OWN in side), (_OWN,))
        ours, theirs = score
        return tuple(ours if seat in own_side else theirs for seat in seats)

    def _meld(self, board: Board, seat: int, cards: Cards) -> Meld:
        try:
            return self._game.meld_rules_at(board).lay(Meld(seat), seat, cards)
        except IllegalMoveError as error:
            raise SetupError(str(error)) from error


def _dealt_from(unseen: list[Card], count: int) -> Cards:
    if count > len(unseen):
        raise SetupError("that leaves too few cards for the other players")
    return tuple(unseen.pop() for _ in range(count))
