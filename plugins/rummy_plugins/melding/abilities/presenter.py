"""Labels moves and breaks scores down, in any game on the kit."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import TypeVar

from msgspec.structs import replace

from rummy import Action, Event, Move, Presenter, ScoreRow, Voice
from rummy_plugins.melding.events import Counted
from rummy_plugins.melding.notation import NotatedGame
from rummy_plugins.melding.showing import keys
from rummy_plugins.melding.showing.actions import Wording
from rummy_plugins.melding.state import Board, View

AnyGame = TypeVar("AnyGame", bound=NotatedGame)


class KitPresenter(Presenter[AnyGame]):
    """Has words for every move, the game's own too."""

    def action_for(self, view: View, move: Move, voice: Voice) -> Action:
        """A legal move with its label, its cost and its usual key."""
        action = Wording(self.game, view, voice, self.game.pile_kind).action(move)
        if not action.final and (why := self._why_it_ends_the_hand(view.board, move)):
            action = replace(action, final=True, cost=f"{action.cost} {why}".strip())
        return replace(action, key=(keys.USUAL_KEYS | self.game._own_keys).get(type(move), ""))

    def _why_it_ends_the_hand(self, board: Board, move: Move) -> str:
        """A sentence, for a move that ends the hand although nobody goes out."""
        return ""

    def score_breakdown(self, events: Sequence[Event]) -> Sequence[ScoreRow]:
        """A row for each kind of item that was counted."""
        rows: dict[str, list[int]] = defaultdict(lambda: [0] * self.game.rules.seats)
        for counted in (event for event in events if isinstance(event, Counted)):
            for seat, (label, points) in product(counted.seats, counted.items):
                rows[label[:1].upper() + label[1:]][seat - 1] += points
        return [ScoreRow(label, tuple(points)) for label, points in rows.items()]
