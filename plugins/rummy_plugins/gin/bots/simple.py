"""The weaker of the two baselines that other bots are measured against."""

from itertools import pairwise

from rummy import PACK, Card, Dealt, Move, Turn
from rummy_plugins.gin import Discard, Discarded, Knock, Solver, View, cards_of
from rummy_plugins.gin.bots.base import Yardstick


class Simple(Yardstick):
    """A yardstick, so never tune it. docs/playing/bots.md defines it."""

    name = "simple"
    summary = "Baseline of the EAAI-2021 contest: least deadwood, and the first knock allowed."

    def takes(self, turn: Turn, solver: Solver, top: Card) -> bool:
        """Any card that makes a meld with two of the hand's, even if it breaks another."""
        return solver.melds_with(turn.view.hand, top)

    def finish(self, turn: Turn, solver: Solver) -> Move:
        """Throw any card that leaves the least deadwood, and knock if that is allowed."""
        view: View = turn.view
        allowed = view.hand
        # A card from the stock is new to the hand, so only a taken one can repeat a pair.
        if (taken := view.board.taken) is not None:
            allowed = view.discardable & ~_paired_with(turn, taken) or view.discardable
        least, cards = solver.best_discards(view.hand, allowed)
        has_a_tie = cards & (cards - 1)
        card = turn.random.choice(cards_of(cards)) if has_a_tie else PACK[cards.bit_length() - 1]
        return Knock(card) if least <= view.board.knock_limit else Discard(card)


def _paired_with(turn: Turn, card: Card) -> int:
    """The cards that this seat has already drawn and discarded in one turn with `card`."""
    seat, paired = turn.seat, 0
    for thrown, before in pairwise(reversed(turn.events)):
        if type(thrown) is Dealt:
            break
        if type(thrown) is Discarded and thrown.seat == seat:
            gained = getattr(before, "card", None)
            if gained is not None and card in (gained, thrown.card):
                paired |= 1 << gained | 1 << thrown.card
    return paired
