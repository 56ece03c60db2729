"""The ability to explain a game at the table."""

from collections.abc import Sequence
from operator import sub
from typing import Any

from rummy.model.abilities.ability import Ability, AnyGame
from rummy.model.events import Event, GameEnded, HandEnded, Rejoined
from rummy.model.move import Move
from rummy.model.table import Action, ScoreColumn, ScoreRow, Voice, Zone


class Presenter(Ability[AnyGame]):
    """Adds to what `Game.describe` and `Game.narrate` show: labels, lessons and score sheets."""

    def narrate_with_view(self, view: Any, event: Event, voice: Voice) -> Sequence[str]:
        """`Game.narrate`, given an onlooker's view of the same hand, at the event or later."""
        lines: Sequence[str] = self.game.narrate(event, voice)
        return lines

    def action_for(self, view: Any, move: Move, voice: Voice) -> Action | None:
        """Any legal move in a player's words, with its cost. With None, its notation is shown."""
        return None

    def judge_groups(self, view: Any, hand: Zone, voice: Voice) -> Zone:
        """A hand that its player has grouped, with what each group is and what they all count."""
        return hand

    def lessons(self, view: Any, move: Move) -> Sequence[str]:
        """The rules that a newcomer needs before this move. Each is told only once."""
        return tuple(self.game.primer)

    def score_sheet(self, events: Sequence[Event]) -> Sequence[ScoreColumn]:
        """The sheet after these public events. Its last column adds up to the game's totals."""
        rows = []
        hands = 0
        for event in events:
            if isinstance(event, HandEnded):
                hands += 1
                rows.append(ScoreRow(f"{hands} {event.outcome}", event.points))
            elif isinstance(event, Rejoined):
                rows.append(ScoreRow("Rejoining", event.points))
        played = ScoreColumn.adding_up("", rows, self.game.rules.seats)
        for ending in events:
            if isinstance(ending, GameEnded) and ending.totals != played.totals:
                rows.append(ScoreRow("Game's end", tuple(map(sub, ending.totals, played.totals))))
        return [ScoreColumn.adding_up("", rows, self.game.rules.seats)]

    def score_breakdown(self, events: Sequence[Event]) -> Sequence[ScoreRow]:
        """Rows that add up to a hand's points, from its public events."""
        return ()
