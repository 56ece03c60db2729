"""Whole positions that fit what one seat knows."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain

from msgspec.structs import replace

from rummy import Card, Game, Random
from rummy_plugins.melding.state import State, View


def shuffled(cards: Iterable[Card], random: Random) -> list[Card]:
    """In an order that depends on the set of them alone."""
    left = sorted(cards)
    return [left.pop(random.below(len(left))) for _ in range(len(left))]


def possible_state(
    game: Game[State, View], view: View, random: Random, never_held: Collection[Card] = ()
) -> State:
    """The cards that the seat cannot place are dealt by chance to the other hands and the stock."""
    board = view.board
    known = [view.hand if seat == view.seat else cards for seat, cards in enumerate(board.known, 1)]
    cut = () if board.cut is None else (board.cut,)
    placed = chain(board.pile, cut, *known, *board.aside, *(meld.cards for meld in board.melds))
    unseen = shuffled((Counter(game.pack) - Counter(placed)).elements(), random)
    # Cards are dealt from the end, so those that nobody holds go to the front.
    unseen.sort(key=lambda card: card not in never_held)
    hands = [
        tuple(sorted([*cards, *(unseen.pop() for _ in range(size - len(cards)))]))
        for cards, size in zip(known, board.sizes, strict=True)
    ]
    if never_held:
        unseen = shuffled(unseen, random)
    feet = [tuple(sorted(unseen.pop() for _ in range(size))) for size in board.feet]
    return replace(
        game.start(),
        feet=tuple(feet),
        board=board,
        hands=tuple(hands),
        stock=tuple(unseen[: board.stock_size]),
        drawn=view.drawn,
        fresh=view.fresh,
    )
