"""The strongest level that plays by rules of thumb."""

from functools import lru_cache

from rummy import Card, Turn
from rummy_plugins.gin import Solver, View, cards_of, target_of
from rummy_plugins.gin.bots.base import Level, improves_a_meld, loose_discards, own_turn
from rummy_plugins.gin.bots.prospects import meld_gains
from rummy_plugins.gin.bots.reading import OpponentsHand

# Added to every loose card's value, so that it plays for gin as well as for low deadwood.
LOOSE_CARD_COST = 3
# The deadwood that it will carry rather than surely complete one of the opponent's melds.
CAUTION = 6
# In these first turns the opponent's deadwood is high, so any knock pays.
EARLY_TURNS = 3
# The chance, in hundredths, that a card it waits for comes in time. It falls by one a turn.
HOPE = {"low": 14, "high-low": 15, "wrap": 16}


class Hard(Level):
    """Plays for gin as well as for low deadwood, and weighs what each discard may give away."""

    name = "hard"
    summary = "Watches what its opponent takes and passes, avoids feeding them, times its knock."

    def takes(self, turn: Turn, solver: Solver, top: Card) -> bool:
        """A card that gives a knock which it would make, or that improves a meld."""
        view: View = turn.view
        full = view.hand | 1 << top
        least, card = solver.best_discard(full, view.hand)
        may_knock = least <= view.board.knock_limit
        if may_knock and (least == 0 or self.knocks(turn, solver, full ^ 1 << card)):
            return True
        return improves_a_meld(_for_gin(solver), view.hand, top)

    def knocks(self, turn: Turn, solver: Solver, kept: int) -> bool:
        """Early in the hand, near the target, or with low deadwood and no card for gin."""
        view: View = turn.view
        if own_turn(view) <= EARLY_TURNS:
            return True
        # An undercut grows likelier with each point of deadwood and with each turn.
        risk = solver.deadwood(kept) + own_turn(view)
        if risk + _points_needed(turn) <= 24:
            return True
        return risk <= 13 and not _may_go_gin(solver, kept, view.unseen)

    def discard(self, turn: Turn, solver: Solver) -> Card:
        """The loose card that leaves the best hand, allowing for its use to the opponent."""
        view: View = turn.view
        theirs = OpponentsHand(turn, solver)
        live = view.unseen
        for_gin = _for_gin(solver)
        # Wild cards make hands short, so there is less time for any one card to come.
        hurry = 2 * (solver.wild & view.board.pack).bit_count()
        hope = max(2, HOPE[turn.game.rules["aces"]] - hurry - own_turn(view))

        def cost(card: Card) -> tuple[int, int]:
            kept = view.hand ^ 1 << card
            outlook = 100 * for_gin.deadwood(kept) - hope * meld_gains(for_gin, kept, live)
            return outlook + CAUTION * theirs.danger(card), -card.rank

        return min(loose_discards(for_gin, view), key=cost)


def _points_needed(turn: Turn) -> int:
    view: View = turn.view
    column = view.board.sheet.open_column
    target = target_of(turn.game.rules)
    return target - column.points[turn.seat - 1]


def _may_go_gin(solver: Solver, kept: int, live: int) -> bool:
    outs = cards_of(solver.outs(kept) & live)
    return any(solver.best_discards(kept | 1 << out)[0] == 0 for out in outs)


@lru_cache(maxsize=8)
def _for_gin(solver: Solver) -> Solver:
    return solver.with_values([value + LOOSE_CARD_COST for value in solver.values])
