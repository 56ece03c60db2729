"""Solves a hand and deals unseen cards, in any game on the kit."""

from collections.abc import Sequence
from typing import TypeVar

from rummy import Analyst, Card, Random, Solution
from rummy_plugins.melding import solving
from rummy_plugins.melding.referee import Referee
from rummy_plugins.melding.state import State, View

AnyGame = TypeVar("AnyGame", bound=Referee)


class KitAnalyst(Analyst[AnyGame]):
    """Solves hands by a game's rules for melds, and its cards' values."""

    def solve(self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()) -> Solution:
        """The best layout and layoffs, under the rules of the first hand."""
        solving.require_in_pack(self.game.pack, cards, against)
        rules = self.game.meld_rules_at(self.game.start().board)
        return solving.best_solution(rules, self.game.value, tuple(cards), against)

    def deal_unseen_cards(self, view: View, random: Random) -> State | None:
        """A state that fits a view, with the unseen cards dealt by chance.

        It is None once the pile has become the stock, and where a subclass moves cards its own way.
        """
        return None if view.board.turnovers else self.game._dealt_by_chance(view, random)

    def size_and_deadwood(self, state: State, seat: int) -> tuple[int, int | None]:
        """How many cards a seat holds, and None, since these games count no deadwood."""
        return len(state.hands[seat - 1]), None
