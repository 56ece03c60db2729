"""Answers to what a player would ask next about the better move, `ours`. Each may be empty."""

from collections.abc import Iterable

from rummy import Card
from rummy_plugins.gin.expert.features import Option
from rummy_plugins.gin.expert.plans import BEFORE_A_CARD, TurnPlan
from rummy_plugins.gin.expert.reasons.facts import Fact, Price, Teller, percent
from rummy_plugins.gin.expert.reasons.knocking import Knocking
from rummy_plugins.gin.expert.reasons.melds import missing_melds
from rummy_plugins.gin.expert.reasons.playing_on import playing_on

# In points.
_MUCH_HIGHER, _NEARLY_EQUAL = 3, 2


def spare_card(teller: Teller, ours: TurnPlan, other: TurnPlan) -> str:
    """Why a card may be thrown that seems to belong in a meld."""
    own, solver = ours.option, teller.solver
    if own.leaves or ours.knocks or own.card == other.option.card:
        return ""
    if not solver.melds_with(own.kept, Card(own.card)):
        return ""
    melds = list(solver.layout(own.kept).melds)
    if own.loose.bit_count() > other.option.loose.bit_count() + 1 or not melds:
        return ""
    theirs = solver.layout(other.option.kept).melds
    if missing_melds(melds, theirs):
        regrouped = f"without {teller.card(own.card)} your melds are {teller.melds(melds)}"
        return regrouped if missing_melds(theirs, melds) else ""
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
    why = _why_not_to_throw(teller, own, rival.option)
    return f"keep {card} for now: {why}" if why else ""


def odd_discard(teller: Teller, ours: TurnPlan, other: TurnPlan) -> str:
    """Why playing on throws another card than the knock would have."""
    own, theirs = ours.option, other.option
    if ours.knocks or not other.knocks or own.leaves or own.deadwood <= theirs.deadwood:
        return ""
    why = _why_not_to_throw(teller, own, theirs)
    return f"throw {teller.card(own.card)} and not {teller.card(theirs.card)}: {why}" if why else ""


def knock_passed_up(teller: Teller, ours: TurnPlan, other: TurnPlan) -> str:
    """Why not to knock, where that was possible and neither move does."""
    if ours.knocks or other.knocks or ours.option.leaves:
        return ""
    knocks = [plan for plan in teller.judgement.plans(thorough=True) if plan.knocks]
    if not knocks:
        return ""
    knocking = Knocking(teller.judgement, teller.voice, max(knocks, key=lambda plan: plan.value))
    fact = _weightiest(knocking.under_playing_on(ours.option))
    when = "then " if ours.option.takes and teller.judgement.phase in BEFORE_A_CARD else ""
    return f"you could {when}knock, but playing on is better: {fact.words}" if fact else ""


def take_without_a_knock(teller: Teller, ours: TurnPlan, other: TurnPlan) -> str:
    """Why not to take the card and play on, where the facts speak only of taking it to knock."""
    if not (ours.option.leaves and other.knocks):
        return ""
    plans = teller.judgement.plans(thorough=True)
    takes = [plan for plan in plans if not (plan.knocks or plan.option.leaves)]
    if not takes:
        return ""
    best = max(takes, key=lambda plan: plan.value)
    fact = _weightiest(playing_on(teller.judgement, teller.voice, ours.option, best.option))
    return f"nor is it worth taking without a knock: {fact.words}" if fact else ""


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


def _why_not_to_throw(teller: Teller, ours: Option, other: Option) -> str:
    """In few words, since the reason's own facts may be much the same."""
    fact = _weightiest(playing_on(teller.judgement, teller.voice, ours, other))
    if fact is None:
        return ""
    if fact.is_about_feeding:
        risk = percent(other.card_melds)
        return f"{teller.card(other.card)} would feed the opponent about {risk}% of the time"
    own, theirs = percent(ours.gin_chance), percent(other.gin_chance)
    if own > theirs:
        return f"that gives a better chance of gin ({own}% against {theirs}% on each draw)"
    return fact.words


def _weightiest(found: Iterable[Fact | Price]) -> Fact | None:
    facts = [each for each in found if isinstance(each, Fact)]
    return max(facts, key=lambda fact: fact.weight, default=None)
