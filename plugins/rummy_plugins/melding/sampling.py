"""Whole positions that fit what one seat knows."""

from collections import Counter
from itertools import chain

from msgspec.structs import replace

from rummy import Game, Random
from rummy_plugins.melding.state import State, View


def possible_state(game: Game[State, View], view: View, random: Random) -> State:
    """The cards that the seat cannot place are dealt by chance to the other hands and the stock."""
    board = view.board
    known = [view.hand if seat == view.seat else cards for seat, cards in enumerate(board.known, 1)]
    cut = () if board.cut is None else (board.cut,)
    placed = chain(board.pile, cut, *known, *board.aside, *(meld.cards for meld in board.melds))
    unseen = sorted((Counter(game.pack) - Counter(placed)).elements())
    shuffled = [unseen.pop(random.below(len(unseen))) for _ in range(len(unseen))]
    hands = [
        tuple(sorted([*cards, *(shuffled.pop() for _ in range(size - len(cards)))]))
        for cards, size in zip(known, board.sizes, strict=True)
    ]
    feet = [tuple(sorted(shuffled.pop() for _ in range(size))) for size in board.feet]
    return replace(
        game.start(),
        feet=tuple(feet),
        board=board,
        hands=tuple(hands),
        stock=tuple(shuffled[: board.stock_size]),
        drawn=view.drawn,
        fresh=view.fresh,
    )
