"""What the expert makes of one turn: its own move, and the cost of any other."""

from functools import cache, cached_property, lru_cache
from itertools import chain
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
    cards_of,
    mask_of,
)
from rummy_plugins.gin_expert import belief
from rummy_plugins.gin_expert.belief import Array
from rummy_plugins.gin_expert.features import FEATURES_FROM, Option, options, worth_a_look
from rummy_plugins.gin_expert.nets import POINTS, trained
from rummy_plugins.gin_expert.sight import Sight, sight_of
from rummy_plugins.gin_expert.survey import LOOSE, SURE, Belief

_BEFORE_A_CARD = ("offer", "draw", "last-card")


class Plan(NamedTuple):
    """A way to finish the turn. Only the differences between values mean anything."""

    value: float
    knocks: bool
    option: Option

    @property
    def is_gin(self) -> bool:
        return self.knocks and bool(self.option.is_gin)


@cache
def counter_for(aces: str) -> Solver:
    return Solver(aces, [1] * 52)


# These two are cached because a take and its discard have the same sight.
@lru_cache(maxsize=8)
def _read(sight: Sight) -> tuple[Belief, Array]:
    sights = np.array([sight], np.int64)
    # A suit at a time, since BLAS would start threads for the whole pack.
    log_odds = trained()[0](belief.card_inputs(sights).reshape(4, 13, -1))
    beliefs = belief.chances(sights, log_odds)
    return beliefs[0].tolist(), belief.context(sights, beliefs)


@lru_cache(maxsize=8)
def _valued(sight: Sight, solver: Solver, thorough: bool) -> list[tuple[Option, list[float]]]:
    guesses, context = _read(sight)
    found = options(sight, solver, counter_for(solver.melds.aces), guesses, thorough)
    described = np.fromiter(chain(*found), np.int64).reshape(-1, len(Option._fields))
    inputs = np.concatenate([context.repeat(len(found), 0), described[:, FEATURES_FROM:]], 1)
    return list(zip(found, (POINTS * trained()[1](inputs)).tolist(), strict=True))


class Judgement:
    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.view: View = turn.view
        self.solver: Solver = turn.game.solver
        self.phase = self.view.board.phase

    @cached_property
    def sight(self) -> Sight:
        return sight_of(self.turn)

    @property
    def belief(self) -> Belief:
        return _read(self.sight)[0]

    def plans(self, thorough: bool = False) -> list[Plan]:
        plans = []
        for option, (played_on, knocked) in _valued(self.sight, self.solver, thorough):
            if option.leaves:
                plans += [Plan(played_on, False, option)] * (self.phase in _BEFORE_A_CARD)
                continue
            if self.phase != "knock":
                plans.append(Plan(played_on, False, option))
            taken = self.phase in ("last-card", "knock") and option.was_drawn
            if option.can_knock and not taken:
                plans.append(Plan(knocked, True, option))
        return plans

    @cached_property
    def plan(self) -> Plan:
        """Gin is never turned down."""
        plans = self.plans() or self.plans(thorough=True)
        return max(plans, key=lambda plan: (plan.is_gin, plan.value))

    def best(self) -> Move:
        if self.phase in ("stock", "show"):
            return self.turn.moves()[0]
        if self.phase in _BEFORE_A_CARD:
            return Take() if self._takes() else Draw() if self.phase == "draw" else Pass()
        if self._goes_big():
            return BigGin()
        card = Card(self.plan.option.card)
        if not self.plan.knocks:
            return Discard(card)
        return Knock(card, self.solver.cards_in(self._melds_to_show(self.plan.option.kept)))

    def _takes(self) -> bool:
        if self.phase == "last-card":
            can_knock = any(plan.knocks for plan in self.plans(thorough=True))
            return Take() in self.turn.moves() and (self.plan.knocks or not can_knock)
        return worth_a_look(self.sight, self.solver) and not self.plan.option.leaves

    def _goes_big(self) -> bool:
        if self.solver.deadwood(self.view.hand) or BigGin() not in self.turn.moves():
            return False
        least = self.solver.best_discards(self.view.hand, self.view.discardable)[0]
        return self._big_gin_premium >= 0 or least > 0

    @property
    def _big_gin_premium(self) -> int:
        rules = self.turn.game.rules
        return int(rules["big-gin-bonus"] - rules["gin-bonus"])

    def _melds_to_show(self, kept: int) -> tuple[int, ...]:
        layouts = [self.solver.layout(kept), *self.solver.layouts(kept)]
        legal = [each.melds for each in layouts if each.deadwood <= self.sight.limit]
        return min(legal, key=lambda melds: self._concession(kept, melds))

    def _concession(self, kept: int, melds: tuple[int, ...]) -> float:
        """The deadwood that a layout shows, and the layoffs that it is likely to allow."""
        deadwood = self.solver.points(kept - sum(melds))
        if not deadwood:
            return 0
        fitting = cards_of(self.solver.open_to(melds) & ~kept)
        layoffs = sum(self.belief[LOOSE][card] * self.solver.values[card] for card in fitting)
        return deadwood + layoffs / SURE

    def cost(self, move: Move) -> float:
        if self.phase == "show":
            return self._cost_of_showing(move) if isinstance(move, Show) else 0
        plans = self.plans(thorough=True)
        return max(0, self._value(self.best(), plans) - self._value(move, plans))

    def _value(self, move: Move, plans: list[Plan]) -> float:
        match move:
            case Discard(card):
                fitting = [p for p in plans if p.option.card == card and not p.knocks]
            case Knock(card, melds):
                (plan,) = [p for p in plans if p.option.card == card and p.knocks]
                return self._value_of_knock(plan, melds)
            case BigGin():
                gins = [plan for plan in plans if plan.is_gin] or plans
                return max((p.value for p in gins), default=0) + self._big_gin_premium
            case _ if self.phase == "last-card":
                fitting = [p for p in plans if p.knocks == isinstance(move, Take)]
            case _:
                fitting = [p for p in plans if bool(p.option.leaves) != isinstance(move, Take)]
        return max(plan.value for plan in fitting or plans)

    def _value_of_knock(self, plan: Plan, melds: tuple[tuple[Card, ...], ...] | None) -> float:
        kept = plan.option.kept
        usual = self.solver.layout(kept).melds
        shown = usual if melds is None else tuple(map(mask_of, melds))
        spoils_gin = plan.is_gin and self.solver.points(kept - sum(shown)) > 0
        change = self._concession(kept, usual) - self._concession(kept, shown)
        return plan.value + change - spoils_gin * self.sight.gin_bonus

    def _cost_of_showing(self, move: Show) -> int:
        knock, hand = self.view.board.knock, self.view.hand
        assert knock is not None
        against = tuple(map(mask_of, knock.melds)) if knock.deadwood else ()
        least = self.solver.defence(hand, against).deadwood
        shown = self.solver.points(hand - sum(map(mask_of, (*move.melds, move.layoffs))))
        highest_undercut = knock.deadwood - self.sight.ties_push
        misses_undercut = knock.deadwood > 0 and least <= highest_undercut < shown
        return shown - least + misses_undercut * self.sight.undercut_bonus
