"""The weakest level, for a beginner to beat."""

from rummy import Card, Turn
from rummy_plugins.gin import Solver
from rummy_plugins.gin.bots.base import Level, improves_a_meld, loose_discards


class Easy(Level):
    """Sees its own melds and nothing else, and knocks as soon as it can."""

    name = "easy"
    summary = "Keeps its melds and throws loose cards almost at random."

    def takes(self, turn: Turn, solver: Solver, top: Card) -> bool:
        """Only a card that makes or lengthens a meld."""
        return improves_a_meld(solver, turn.view.hand, top)

    def takes_last(self, turn: Turn, solver: Solver, top: Card) -> bool:
        """Always, since that card gives a knock."""
        return True

    def discard(self, turn: Turn, solver: Solver) -> Card:
        """The higher of two loose cards that it picks at random."""
        loose = loose_discards(solver, turn.view)
        glanced_at = turn.random.choice(loose), turn.random.choice(loose)
        return max(glanced_at, key=solver.values.__getitem__)
