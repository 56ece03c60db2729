"""Solves hands and sets up positions under a rulebook."""

from collections.abc import Sequence

from msgspec.structs import replace

from rummy import Card, Position, SetupError, Solution
from rummy_plugins.melding import solving
from rummy_plugins.melding.abilities.analyst import KitAnalyst
from rummy_plugins.melding.declaring.declared_game import DeclaredGame
from rummy_plugins.melding.positions import TypedPosition
from rummy_plugins.melding.state import Board, State


class RulebookAnalyst(KitAnalyst[DeclaredGame]):
    """Solves a hand in the way of its kind of table, and sets up typed positions."""

    def set_up_position(self, position: Position) -> State:
        """The state of a typed position. Whatever that leaves out is as it was dealt."""
        game = self.game
        return TypedPosition(game, game._rulebook, game._parts, position).state(game.start())

    def solve(self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()) -> Solution:
        """The best play of a player who may already lay any meld."""
        solving.require_in_pack(self.game.pack, cards, against)
        melds = list(map(tuple, against))
        return self.game._parts.table.solve(self._first_turn(len(cards)), tuple(cards), melds)

    def solve_opening(
        self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()
    ) -> Solution:
        """The best first melds. It is refused where the rules ask for no opening or contract."""
        if not self.game._rulebook.must_go_down:
            raise SetupError(
                f"under these rules, {self.game.name} has no opening or contract to make"
            )
        solving.require_in_pack(self.game.pack, cards, against)
        melds = list(map(tuple, against))
        return self.game._parts.table.solve_opening(
            self._first_turn(len(cards)), tuple(cards), melds
        )

    def _first_turn(self, held: int) -> Board:
        """The board of seat 1 in the first hand, after its draw."""
        seats = self.game.rules.seats
        return replace(
            self.game.start().board,
            turn=1,
            phase="play",
            hand_number=1,
            sizes=(held,) * seats,
            known=((),) * seats,
            aside=((),) * seats,
            due=(0,) * seats,
        )
