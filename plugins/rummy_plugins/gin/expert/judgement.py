"""What the expert makes of one turn: its own move, and the cost of any other."""

from functools import cache, cached_property, lru_cache
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from rummy import Card, Move, Turn
from rummy_plugins.gin import (
    BigGin,
    Discard,
    Draw,
    Knock,
    Pass,
    Show,
    Solver,
    Take,
    View,
    mask_of,
)
from rummy_plugins.gin.expert import belief
from rummy_plugins.gin.expert.belief import Array
from rummy_plugins.gin.expert.features import FEATURES_FROM, Option, options, worth_a_look
from rummy_plugins.gin.expert.hand_features import Belief
from rummy_plugins.gin.expert.nets import POINTS, trained
from rummy_plugins.gin.expert.observation import Observation, observation_of
from rummy_plugins.gin.expert.plans import BEFORE_A_CARD, TurnPlan, TurnPlanner, Valued

_VALUE = attrgetter("value")


@cache
def counter_for(aces: str) -> Solver:
    """A solver that values every card at 1, and so counts the unmelded ones."""
    return Solver(aces, [1] * 52)


class _Guesses(NamedTuple):
    """The reader's belief, and the judge's inputs that all the options share."""

    belief: Belief
    context: Array


# These two are cached because a take and its discard have the same observation.
@lru_cache(maxsize=8)
def _read(observation: Observation) -> _Guesses:
    observations = np.array([observation], np.int64)
    # A suit at a time, since BLAS would start threads for the whole pack.
    log_odds = trained().reader(belief.card_inputs(observations).reshape(4, 13, -1))
    beliefs = belief.chances(observations, log_odds)
    return _Guesses(beliefs[0].tolist(), belief.context(observations, beliefs))


@lru_cache(maxsize=8)
def _valued(observation: Observation, solver: Solver, thorough: bool) -> list[Valued]:
    counter = counter_for(solver.melds.aces)
    found = options(observation, solver, counter, _read(observation).belief, thorough)
    values = (POINTS * trained().judge(_inputs(observation, found))).tolist()
    return [Valued(option, *pair) for option, pair in zip(found, values, strict=True)]


def _inputs(observation: Observation, found: list[Option]) -> Array:
    described = np.fromiter(chain(*found), np.int64).reshape(-1, len(Option._fields))
    context = _read(observation).context.repeat(len(found), 0)
    return np.concatenate([context, described[:, FEATURES_FROM:]], 1)


class Judgement:
    """The expert's view of one decision. Nothing is worked out until it is asked for."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.view: View = turn.view
        self.solver: Solver = turn.game.solver
        self.phase = self.view.board.phase

    @cached_property
    def observation(self) -> Observation:
        """The position, as the nets are told it."""
        return observation_of(self.turn)

    @property
    def belief(self) -> Belief:
        """The reader's guesses at the hidden cards."""
        return _read(self.observation).belief

    def _planner(self, thorough: bool) -> TurnPlanner:
        valued = _valued(self.observation, self.solver, thorough)
        return TurnPlanner(self.turn, self.observation, self.belief, valued)

    def plans(self, thorough: bool = False) -> list[TurnPlan]:
        """The ways to finish the turn. Only `thorough` includes the plainly bad discards."""
        return self._planner(thorough).plans()

    @cached_property
    def plan(self) -> TurnPlan:
        """The best way to finish the turn. Gin is never turned down."""
        plans = self.plans() or self.plans(thorough=True)
        return max(plans, key=lambda plan: (plan.is_gin, plan.value, -plan.option.deadwood))

    def chance_of_winning(self) -> float | None:
        """Of the game, after the best move. It is None where the nets cannot tell."""
        is_one_race = self.turn.game.rules.seats == 2 and len(self.view.board.sheet.columns) == 1
        if self.phase in ("stock", "show") or not is_one_race:
            return None
        plan = self.plan
        if self.phase in ("offer", "draw") and not self._takes():
            plan = next(each for each in self.plans() if each.option.leaves)
        ((played_on, knocked),) = trained().forecaster(_inputs(self.observation, [plan.option]))
        log_odds = knocked if plan.knocks else played_on
        return float(1 / (1 + np.exp(-log_odds)))

    def best(self) -> Move:
        """The move that the expert makes."""
        if self.phase in ("stock", "show"):
            return self.turn.moves()[0]
        if self.phase in BEFORE_A_CARD:
            if self._takes():
                return Take()
            return Draw() if self.phase == "draw" else Pass()
        if self._goes_big():
            return BigGin()
        card = Card(self.plan.option.card)
        melds = self.plan.melds
        return Discard(card) if melds is None else Knock(card, self.solver.cards_in(melds))

    def _takes(self) -> bool:
        if self.phase == "last-card":
            can_knock = any(plan.knocks for plan in self.plans(thorough=True))
            return Take() in self.turn.moves() and (self.plan.knocks or not can_knock)
        return worth_a_look(self.observation, self.solver) and not self.plan.option.leaves

    def _goes_big(self) -> bool:
        if self.solver.deadwood(self.view.hand) or BigGin() not in self.turn.moves():
            return False
        least, _ = self.solver.best_discards(self.view.hand, self.view.discardable)
        return self._big_gin_premium >= 0 or least > 0

    @property
    def _big_gin_premium(self) -> int:
        rules = self.turn.game.rules
        return int(rules["big-gin-bonus"] - rules["gin-bonus"])

    def cost(self, move: Move) -> float:
        """The points that a move gives up, against the expert's own."""
        if self.phase in ("stock", "show"):
            return self._cost_of_showing(move) if isinstance(move, Show) else 0
        return max(0, self.plan_of(self.best()).value - self.plan_of(move).value)

    def plan_of(self, move: Move) -> TurnPlan:
        """The best way to finish the turn that starts with this move."""
        plans = self.plans(thorough=True)
        match move:
            case Discard(card):
                fitting = [p for p in plans if p.option.card == card and not p.knocks]
            case Knock(card, melds):
                usual = self.solver.layout(self.view.hand ^ 1 << card).melds
                shown = usual if melds is None else tuple(map(mask_of, melds))
                return self._planner(thorough=True).knock(card, shown)
            case BigGin():
                gin = max([plan for plan in plans if plan.is_gin] or plans, key=_VALUE)
                return gin._replace(value=gin.value + self._big_gin_premium)
            case _ if self.phase == "last-card":
                fitting = [p for p in plans if p.knocks == isinstance(move, Take)]
            case _:
                fitting = [p for p in plans if bool(p.option.leaves) != isinstance(move, Take)]
        return max(fitting or plans, key=_VALUE)

    def played_on(self, found: list[Option]) -> list[float]:
        """The judge's values for any options, even ones that no hand could have."""
        outputs = trained().judge(_inputs(self.observation, found))
        values: list[float] = (POINTS * outputs[:, 0]).tolist()
        return values

    def _cost_of_showing(self, move: Show) -> int:
        knock, hand = self.view.board.knock, self.view.hand
        assert knock is not None
        against = tuple(map(mask_of, knock.melds)) if knock.deadwood else ()
        least = self.solver.defence(hand, against).deadwood
        shown = self.solver.points(hand - sum(map(mask_of, (*move.melds, move.layoffs))))
        highest_undercut = knock.deadwood - 1 if self.observation.ties_push else knock.deadwood
        cost = shown - least
        if knock.deadwood > 0 and least <= highest_undercut < shown:
            cost += self.observation.undercut_bonus
        return cost
