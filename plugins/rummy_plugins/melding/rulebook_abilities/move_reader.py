"""Reads picked and grouped cards by the kind of table."""

from collections.abc import Iterable, Sequence

from rummy import Action, Card, Move, Voice
from rummy_plugins.melding.abilities.move_reader import KitMoveReader
from rummy_plugins.melding.abilities.presenter import KitPresenter
from rummy_plugins.melding.declaring.declared_game import DeclaredGame
from rummy_plugins.melding.moves import Lay, Take
from rummy_plugins.melding.state import View


class RulebookMoveReader(KitMoveReader[DeclaredGame]):
    """The table's own part says what some cards can become."""

    def read_picked(self, view: View, text: str) -> Iterable[Move]:
        """Where sides build sets, picked cards may be meant for several of them."""
        if self.game._rulebook.table == "sides":
            move = self.game.parse_move(text)
            if isinstance(move, Lay | Take):
                return self.game._full_moves_as_picked(view, move)
        return super().read_picked(view, text)

    def read_groups(
        self, view: View, groups: Sequence[Sequence[Card]], voice: Voice
    ) -> Iterable[Action]:
        """The legal ways to lay those groups."""
        for lay in self.game._parts.table.lays_of(view, [tuple(cards) for cards in groups]):
            if self.game.is_legal(view, lay):
                yield KitPresenter.of(self.game).action_for(view, lay, voice)
