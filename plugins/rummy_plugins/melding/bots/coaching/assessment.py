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
    """The expert's verdicts on the moves of one turn."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.judge = judge_of(turn, EXPERT)

    def is_of(self, turn: Turn) -> bool:
        """Whether that is the same turn of the same game."""
        ours = self.turn
        return ours.game is turn.game and ours.events is turn.events and ours.view == turn.view

    @cached_property
    def best(self) -> Move:
        """The move that the expert would make."""
        return chosen_by(self.judge)

    def as_chosen(self, move: Move) -> Move:
        """A recorded move as its player chose it, without the cards that it drew.

        To buy no more is, for now, to pass.
        """
        if isinstance(move, NoBuys):
            return Pass()
        if isinstance(move, OwnMove):
            return replace(move, drew=())
        return type(move)() if isinstance(move, Draw) else move

    def can_weigh(self, move: Move) -> bool:
        """False for a move that a game has added, or that is made without being chosen."""
        return isinstance(move, self.judge.known_moves) and not isinstance(move, Replace)

    def cost(self, move: Move) -> float:
        """The points that a move gives up, or 0 if it or the best cannot be weighed."""
        move, judge = self.as_chosen(move), self.judge
        if not (self.can_weigh(move) and self.can_weigh(self.best)):
            return 0
        return judge.points_per_worth * max(0, judge.worth(self.best) - judge.worth(move))

    def rival(self) -> Move | None:
        """The move that a player would most likely make in place of the best."""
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
