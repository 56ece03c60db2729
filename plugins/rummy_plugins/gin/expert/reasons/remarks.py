"""Answers to what a player would ask next about the better move, `ours`. Each may be empty."""

from collections.abc import Iterable

from rummy import Card
from rummy_plugins.gin.expert.plans import TurnPlan
from rummy_plugins.gin.expert.reasons.facts import Fact, Price, Teller
from rummy_plugins.gin.expert.reasons.knocking import Knocking
from rummy_plugins.gin.expert.reasons.playing_on import playing_on

# In points.
_MUCH_HIGHER, _NEARLY_EQUAL = 4, 2


def spare_card(teller: Teller, ours: TurnPlan, other: TurnPlan) -> str:
    """Why a card may be thrown that seems to belong in a meld."""
    own, solver = ours.option, teller.solver
    if own.leaves or ours.knocks or not solver.melds_with(own.kept, Card(own.card)):
        return ""
    melds = list(solver.layout(own.kept).melds)
    if own.loose.bit_count() > other.option.loose.bit_count() + 1 or not melds:
        return ""
    return f"{teller.card(own.card)} can be spared, as you still have {teller.melds(melds)}"


def high_card_kept(teller: Teller, ours: TurnPlan, other: TurnPlan) -> str:
    """Why not to throw a high card that melds with nothing, where neither move does."""
    own, values = ours.option, teller.solver.values
    if own.leaves or ours.knocks:
        return ""
    rivals = [
        plan
        for plan in teller.judgement.plans(thorough=True)
        if not (plan.knocks or plan.option.leaves or plan.option.card == other.option.card)
        and values[plan.option.card] >= values[own.card] + _MUCH_HIGHER
        and plan.option.deadwood < own.deadwood
        and teller.outs(plan.option) == teller.outs(own)
    ]
    if not rivals:
        return ""
    rival = max(rivals, key=lambda plan: plan.value)
    card = teller.card(rival.option.card)
    if ours.value - rival.value < _NEARLY_EQUAL:
        return f"throwing {card} would be nearly as good"
    why = _weightiest(playing_on(teller.judgement, teller.voice, own, rival.option))
    return f"keep {card} for now: {why}" if why else ""


def odd_discard(teller: Teller, ours: TurnPlan, other: TurnPlan) -> str:
    """Why playing on throws another card than the knock would have."""
    own, theirs = ours.option, other.option
    if ours.knocks or not other.knocks or own.leaves or own.deadwood <= theirs.deadwood:
        return ""
    why = _weightiest(playing_on(teller.judgement, teller.voice, own, theirs))
    return f"throw {teller.card(own.card)} and not {teller.card(theirs.card)}: {why}" if why else ""


def knock_passed_up(teller: Teller, ours: TurnPlan, other: TurnPlan) -> str:
    """Why not to knock, where that was possible and neither move does."""
    if ours.knocks or other.knocks:
        return ""
    knocks = [plan for plan in teller.judgement.plans(thorough=True) if plan.knocks]
    if not knocks:
        return ""
    knocking = Knocking(teller.judgement, teller.voice, max(knocks, key=lambda plan: plan.value))
    why = _weightiest(knocking.under_playing_on(ours.option), most=2)
    return f"you could knock, but waiting is better: {why}" if why else ""


def lower_knock(teller: Teller, ours: TurnPlan, other: TurnPlan) -> str:
    """On a knock that was not even the lowest, where playing on is better than any."""
    if ours.knocks or other.melds is None:
        return ""
    shown = teller.solver.points(other.option.kept - sum(other.melds))
    knocks = [plan.option for plan in teller.judgement.plans(thorough=True) if plan.knocks]
    lowest = min(knocks, key=lambda option: option.deadwood)
    if lowest.deadwood >= shown:
        return ""
    return f"if you do knock, throw {teller.card(lowest.card)} and show only {lowest.deadwood}"


def _weightiest(found: Iterable[Fact | Price], most: int = 1) -> str:
    facts = [each for each in found if isinstance(each, Fact)]
    facts.sort(key=lambda fact: -fact.weight)
    return "; and ".join(fact.words for fact in facts[:most])
