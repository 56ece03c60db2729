"""One decision as the expert sees it: its own move, and what another would cost."""

from functools import cached_property

from msgspec.structs import replace

from rummy import Move, Turn
from rummy_plugins.melding.bots.player import chosen_by, judge_of
from rummy_plugins.melding.bots.skill import EXPERT
from rummy_plugins.melding.moves import Discard, Draw, Pass, Replace
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.parts.claims import NoBuys


class Assessment:
    """For the seat of a `turn`."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.judge = turn, judge_of(turn, EXPERT)

    def is_of(self, turn: Turn) -> bool:
        """Whether that is the same turn of the same game."""
        ours = self.turn
        return ours.game is turn.game and ours.events is turn.events and ours.view == turn.view

    @cached_property
    def best(self) -> Move:
        """The expert's own."""
        return chosen_by(self.judge)

    def as_chosen(self, move: Move) -> Move:
        """Without the cards that a recorded move drew. To buy no more is, for now, to pass."""
        if isinstance(move, NoBuys):
            return Pass()
        if isinstance(move, OwnMove):
            return replace(move, drew=())
        return type(move)() if isinstance(move, Draw) else move

    def can_weigh(self, move: Move) -> bool:
        """Not a move that a game has added, nor one that is made without being chosen."""
        return isinstance(move, self.judge.known_moves) and not isinstance(move, Replace)

    def cost(self, move: Move) -> float:
        """In points. It is nothing where either move cannot be weighed."""
        move, judge = self.as_chosen(move), self.judge
        if not (self.can_weigh(move) and self.can_weigh(self.best)):
            return 0
        return judge.points_per_worth * max(0, judge.worth(self.best) - judge.worth(move))

    def rival(self) -> Move | None:
        """The move that a player would most likely make in its place."""
        judge, best = self.judge, self.best
        others = [move for move in judge.offered if self.can_weigh(move) and move != best]
        if not isinstance(best, Discard):
            # The same melds in another order are no other plan.
            others = [move for move in others if type(move) is not type(best)] or others
        elif lays := [move for move in others if not isinstance(move, Discard)]:
            others = [move for move in lays if self._keeps_its_wild_cards(move)] or others
        return max(others, key=judge.worth, default=None)

    def _keeps_its_wild_cards(self, move: Move) -> bool:
        return self.judge.know.rules.wild.isdisjoint(getattr(move, "cards", ()))
