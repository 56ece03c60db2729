"""The ways to finish a turn. The judge values them, and then exact rules correct it."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from rummy import Turn
from rummy_plugins.gin import Solver, View, cards_of
from rummy_plugins.gin.expert import endgame
from rummy_plugins.gin.expert.features import Option
from rummy_plugins.gin.expert.hand_features import LOOSE, SURE, Belief
from rummy_plugins.gin.expert.observation import Observation

BEFORE_A_CARD = ("offer", "draw", "last-card")
# With this few in the stock, no later discard can be taken unless someone takes this one.
LAST_RISK = 4
_A_LITTLE = 1 / 16

Melds = tuple[int, ...]


class TurnPlan(NamedTuple):
    """One way to finish a turn, and its value.

    Only the differences between values mean anything. A knock shows `melds`.
    """

    value: float
    option: Option
    melds: Melds | None = None
    is_gin: bool = False

    @property
    def knocks(self) -> bool:
        """Whether it ends the hand, with gin or without."""
        return self.melds is not None


class Valued(NamedTuple):
    """An option, with the judge's values in points for playing on and for knocking."""

    option: Option
    played_on: float
    knocked: float


class TurnPlanner:
    """Turns the judge's values into the plans that are legal in this phase."""

    def __init__(
        self, turn: Turn, observation: Observation, belief: Belief, valued: Sequence[Valued]
    ) -> None:
        self._view: View = turn.view
        self._solver: Solver = turn.game.solver
        self._observation = observation
        self._belief = belief
        phase = self._view.board.phase
        may_be_taken = phase == "discard" and turn.game.rules["fiftieth-card"]
        self._is_dead_either_way = self._view.board.dying and not may_be_taken
        may_leave = phase in BEFORE_A_CARD
        may_discard = phase != "knock"
        playable = [each for each in valued if (may_leave if each.option.leaves else may_discard)]
        self.playing_on = self._corrected(
            [TurnPlan(each.played_on, each.option) for each in playable]
        )
        must_keep = phase in ("last-card", "knock")
        self._knockable = [
            each
            for each in valued
            if each.option.can_knock
            and not (each.option.leaves or (must_keep and each.option.was_drawn))
        ]

    def plans(self) -> list[TurnPlan]:
        """Those that play on, and then a knock for each layout within the limit."""
        return self.playing_on + [
            self.knock(option.card, melds) for option, melds in self._ways_to_knock
        ]

    def knock(self, card: int, melds: Melds) -> TurnPlan:
        """The plan that throws `card` and shows `melds`.

        The judge says what the best knock is worth. Which one that is, is arithmetic.
        """
        option, _, value = next(each for each in self._knockable if each.option.card == card)
        worse_by = self._concession(option, melds) - self._least_concession
        value = min(value, self._best_knock - worse_by) if worse_by else self._best_knock
        is_gin = not self._solver.points(option.kept - sum(melds))
        return TurnPlan(value, option, melds, is_gin)

    def _corrected(self, plans: list[TurnPlan]) -> list[TurnPlan]:
        if self._is_dead_either_way:
            return [plan._replace(value=max(each.value for each in plans)) for plan in plans]
        if self._observation.stock > LAST_RISK:
            return plans
        return [plan._replace(value=self._at_least(plan, plans)) for plan in plans]

    def _at_least(self, plan: TurnPlan, plans: list[TurnPlan]) -> float:
        """A safe discard beats a risky one that leaves a hand which is no better."""
        own, unseen = plan.option, self._view.unseen
        if own.leaves or self._is_risky(own.card):
            return plan.value
        beaten = [
            value + _A_LITTLE
            for value, other, *_ in plans
            if not other.leaves
            and self._is_risky(other.card)
            and other.deadwood >= own.deadwood
            and not (other.meld_outs & ~own.meld_outs | other.gin_outs & ~own.gin_outs) & unseen
        ]
        return max([plan.value, *beaten])

    def _is_risky(self, card: int) -> bool:
        return bool(endgame.pairs_for(card, self._view, self._observation, self._solver))

    @cached_property
    def _ways_to_knock(self) -> list[tuple[Option, Melds]]:
        return [
            (option, layout.melds)
            for option, *_ in self._knockable
            for layout in (self._solver.layout(option.kept), *self._solver.layouts(option.kept))
            if layout.deadwood <= self._observation.limit
        ]

    @cached_property
    def _their_hands(self) -> dict[int, int]:
        """The opponent's possible hands, if the choice is between a knock and a dead hand."""
        if not self._view.board.dying:
            return {}
        return endgame.possible_hands(self._view, self._observation, self._belief)

    def _outcome(self, option: Option, melds: Melds) -> endgame.Outcome:
        deadwood = self._solver.points(option.kept - sum(melds))
        return endgame.outcome_of_knock(
            self._observation, self._solver, melds, deadwood, self._their_hands
        )

    def _concession(self, option: Option, melds: Melds) -> float:
        """The deadwood that a layout shows, and the layoffs that it is likely to allow."""
        if self._their_hands:
            return -self._outcome(option, melds).expected
        solver, loose = self._solver, self._belief[LOOSE]
        deadwood = solver.points(option.kept - sum(melds))
        if not deadwood:
            return -self._observation.gin_bonus
        fitting = cards_of(solver.open_to(melds) & ~option.kept)
        return deadwood + sum(loose[card] * solver.values[card] for card in fitting) / SURE

    @cached_property
    def _least_concession(self) -> float:
        return min(self._concession(*way) for way in self._ways_to_knock)

    @cached_property
    def _best_knock(self) -> float:
        value = max(each.knocked for each in self._knockable)
        if not (self._their_hands and self.playing_on):
            return value
        dead = max(plan.value for plan in self.playing_on)
        outcomes = [self._outcome(*way) for way in self._ways_to_knock]
        least, most = max(each.least for each in outcomes), max(each.most for each in outcomes)
        return min(max(value, dead + least), dead + most)
