"""The middle level, which thinks only of its own hand."""

from rummy import Card, Turn
from rummy_plugins.gin import Solver, View, mask_of
from rummy_plugins.gin.bots.base import Level, improves_a_meld, loose_discards
from rummy_plugins.gin.bots.prospects import meld_gains

# The chance, in hundredths, that a card it waits for comes in time.
HOPE = 8


class Normal(Level):
    """Waits for the cards that are not in the pile, and knocks as soon as it can."""

    name = "normal"
    summary = "Remembers the discard pile, but ignores what its opponent collects."

    def takes(self, turn: Turn, solver: Solver, top: Card) -> bool:
        """A card that allows a knock, or that improves a meld."""
        view: View = turn.view
        least, _ = solver.best_discards(view.hand | 1 << top, view.hand)
        return least <= view.board.knock_limit or improves_a_meld(solver, view.hand, top)

    def discard(self, turn: Turn, solver: Solver) -> Card:
        """The loose card that leaves the least deadwood, less what the next card may meld."""
        view: View = turn.view
        live = view.board.pack & ~(view.hand | mask_of(view.board.pile))
        # Wild cards make hands short.
        hope = HOPE - (solver.wild & view.board.pack).bit_count()

        def cost(card: Card) -> tuple[int, int]:
            kept = view.hand ^ 1 << card
            return 100 * solver.deadwood(kept) - hope * meld_gains(solver, kept, live), -card.rank

        return min(loose_discards(solver, view), key=cost)
