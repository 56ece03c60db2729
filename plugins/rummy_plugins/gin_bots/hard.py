from functools import lru_cache

from rummy import Card, Turn
from rummy_plugins.gin import Solver, View
from rummy_plugins.gin_bots.base import GinBot, improves_a_meld, loose_discards, own_turn
from rummy_plugins.gin_bots.prospects import meld_gains
from rummy_plugins.gin_bots.reading import Reading


class Hard(GinBot):
    name = "hard"
    summary = (
        "Watches what its opponent takes and passes, avoids feeding them, and times its knock."
    )

    # Added to every loose card's value, so that it plays for gin as well as for low deadwood.
    loose_card_cost = 8
    # The chance, in hundredths, that a card it waits for comes in time.
    hope = 10
    # The deadwood it will carry rather than complete one of the opponent's melds.
    caution = 14
    quick_knock_turns = 3

    def takes(self, turn: Turn, solver: Solver, top: Card) -> bool:
        view: View = turn.view
        least, card = solver.best_discard(view.hand | 1 << top, view.hand)
        if least <= view.board.knock_limit and (
            not least or self.knocks(turn, solver, least, card)
        ):
            return True
        return improves_a_meld(self._for_gin(turn, solver), view.hand, top)

    def knocks(self, turn: Turn, solver: Solver, deadwood: int, card: Card) -> bool:
        view: View = turn.view
        return own_turn(view) <= self.quick_knock_turns or _may_settle_the_game(turn, deadwood)

    def discard(self, turn: Turn, solver: Solver) -> Card:
        view: View = turn.view
        reading, live, for_gin = Reading(turn, solver), view.unseen, self._for_gin(turn, solver)

        def cost(card: Card) -> tuple[int, int]:
            kept = view.hand ^ 1 << card
            outlook = 100 * for_gin.deadwood(kept) - self.hope * meld_gains(for_gin, kept, live)
            return outlook + self.caution * reading.danger(card), -card.rank

        return min(loose_discards(for_gin, view), key=cost)

    def _for_gin(self, turn: Turn, solver: Solver) -> Solver:
        return _surcharged(solver, turn.game.rules["aces"], self.loose_card_cost)


def _may_settle_the_game(turn: Turn, deadwood: int) -> bool:
    """Whether a safe knock is likely to give the few points that the target still needs."""
    view: View = turn.view
    column = min(view.board.sheet.columns, key=lambda column: column.winner is not None)
    needed: int = turn.game.rules["target"] - column.points[turn.seat - 1]
    return needed + deadwood + own_turn(view) <= 16


@lru_cache(maxsize=8)
def _surcharged(solver: Solver, aces: str, surcharge: int) -> Solver:
    return Solver(aces, [value + surcharge for value in solver.values])
