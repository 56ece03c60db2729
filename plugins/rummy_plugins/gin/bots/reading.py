"""What an opponent's takes, passes and discards say about their hand."""

from functools import reduce
from itertools import pairwise
from operator import or_

from rummy import Card, Turn
from rummy_plugins.gin import Discarded, Drew, Passed, Solver, View, cards_of


class OpponentsHand:
    """A guess at the opponent's cards.

    `held` is the chance, in hundredths, that the opponent holds each card.
    """

    def __init__(self, turn: Turn, solver: Solver) -> None:
        view: View = turn.view
        self._solver = solver
        self.held = [0] * 52
        unseen, known = view.unseen, view.board.known & ~view.hand
        for card in cards_of(unseen):
            self.held[card] = 30
        for card in _unwanted(turn):
            for neighbour in cards_of(self._neighbours(card) & unseen):
                self.held[neighbour] = self.held[neighbour] * 2 // 3
        for card in cards_of(known):
            self.held[card] = 100
            for neighbour in cards_of(self._neighbours(card) & unseen):
                self.held[neighbour] = max(self.held[neighbour], 55)

    def _neighbours(self, card: Card) -> int:
        return reduce(or_, self._solver.partners(card), 0)

    def danger(self, card: Card) -> int:
        """The chance, in hundredths, that `card` would make the opponent a meld."""
        safe = 10_000
        for pair in self._solver.partners(card):
            low, high = (pair & -pair).bit_length() - 1, pair.bit_length() - 1
            safe = safe * (10_000 - self.held[low] * self.held[high]) // 10_000
        return (10_000 - safe) // 100


def _unwanted(turn: Turn) -> list[Card]:
    """The cards that the opponent threw, passed on, or left on the pile."""
    cards = []
    for before, event in pairwise(turn.this_hand()):
        if isinstance(event, Discarded | Passed) and event.seat != turn.seat:
            cards.append(event.card)
        elif isinstance(event, Drew) and event.seat != turn.seat and isinstance(before, Discarded):
            cards.append(before.card)
    return cards
