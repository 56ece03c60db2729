"""The ability to take in a hand that was played with real cards, and only partly seen."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from rummy.cards import Card
from rummy.errors import IllegalMoveError
from rummy.model.abilities.ability import Ability, AnyGame
from rummy.model.events import Event, Stated
from rummy.model.move import Move


class Importer(Ability[AnyGame]):
    """Serves the score pad, and histories with unseen cards. The plain one needs every card."""

    def apply_stated_result(
        self,
        state: Any,
        moves: Sequence[tuple[int, Move]],
        unseen: Mapping[int, Sequence[Card]],
        result: Stated | None,
    ) -> Sequence[Event]:
        """End a hand with the `result` that a history states, unless that is impossible.

        `unseen` maps each seat that holds stand-ins to any cards that it showed. `moves` are the
        hand's last, with their seats, which could not be played. With no `result`, only check them.
        """
        if moves:
            _, first_move = moves[0]
            self.game.decide(state, first_move)
        if len(moves) > 1:
            raise IllegalMoveError("that move follows one that showed unseen cards")
        if result:
            raise IllegalMoveError(f"{self.game.name} takes no result as stated: name every card")
        return ()

    def depends_on_unseen_cards(
        self, state: Any, seat: int, move: Move, unseen: Collection[int]
    ) -> bool:
        """Whether a move that fails with the stand-ins of the `unseen` seats may yet be right.

        If so, the history's moves from there on are taken as written, and its result as stated.
        """
        return False
