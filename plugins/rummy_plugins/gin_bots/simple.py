from itertools import pairwise

from rummy import PACK, Card, Move, Turn
from rummy_plugins.gin import Discard, Discarded, Drew, Knock, Solver, Took, View, cards_of
from rummy_plugins.gin_bots.base import GinBot


class Simple(GinBot):
    """A yardstick, so never tune it. docs/bots.md defines it."""

    name = "simple"
    summary = "Baseline of the EAAI-2021 contest: least deadwood, and the first knock allowed."

    def takes(self, turn: Turn, solver: Solver, top: Card) -> bool:
        return solver.outs(turn.view.hand) >> top & 1 == 1

    def finish(self, turn: Turn, solver: Solver) -> Move:
        view: View = turn.view
        allowed = view.hand
        # A card from the stock is new to the hand, so only a taken one can repeat a pair.
        if (taken := view.board.taken) is not None:
            allowed = view.discardable & ~_paired_with(turn, taken) or view.discardable
        least, cards = solver.best_discards(view.hand, allowed)
        card = (
            turn.random.choice(cards_of(cards))
            if cards & cards - 1
            else PACK[cards.bit_length() - 1]
        )
        return Knock(card) if least <= view.board.knock_limit else Discard(card)


def _paired_with(turn: Turn, card: Card) -> int:
    """The cards that this seat has already drawn and discarded in one turn with `card`."""
    paired = 0
    for gained, thrown in pairwise(turn.this_hand()):
        if type(thrown) is Discarded and thrown.seat == turn.seat and isinstance(gained, _GAINS):
            pair = 1 << gained.card | 1 << thrown.card
            if pair >> card & 1:
                paired |= pair
    return paired


_GAINS = (Drew, Took)
