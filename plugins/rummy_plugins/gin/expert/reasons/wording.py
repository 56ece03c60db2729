"""Chooses the facts that matter most, and joins them."""

from rummy import Move, Voice, sentence
from rummy_plugins.gin import BigGin, Knock
from rummy_plugins.gin.expert.judgement import Judgement
from rummy_plugins.gin.expert.plans import BEFORE_A_CARD, TurnPlan
from rummy_plugins.gin.expert.reasons import remarks
from rummy_plugins.gin.expert.reasons.balance import balance
from rummy_plugins.gin.expert.reasons.facts import Fact, Price, Teller
from rummy_plugins.gin.expert.reasons.knocking import Knocking
from rummy_plugins.gin.expert.reasons.opponent import DANGEROUS
from rummy_plugins.gin.expert.reasons.playing_on import playing_on

NOTHING_CLEAR = "no one thing clearly separates the two"
# In points, and as a share of the weightiest.
_LEAST_WEIGHT, _LEAST_SHARE = 0.2, 0.3
_MOST_FACTS = 3
# In points.
_ABOUT_AS_GOOD = 1.5
_OPENINGS_OF_PRICES = ("the price is", "it also means")


def reason(judgement: Judgement, voice: Voice, instead_of: Move | None) -> str:
    """As `Coach.reason`."""
    if plain := _plain_reason(judgement, instead_of):
        return plain
    teller, ours = Teller(judgement, voice), judgement.plan_of(judgement.best())
    other = judgement.plan_of(instead_of) if instead_of else _tempting(judgement, ours)
    if ours.is_gin and not (other and other.is_gin and instead_of):
        lead = f"{_top_card(teller)} gives" if judgement.phase in BEFORE_A_CARD else "it is"
        return f"{lead} gin, which wins the hand for certain, with a bonus and no layoffs"
    if other is None:
        return "nothing else is possible"
    is_dead = judgement.view.board.dying and not (ours.knocks or other.knocks)
    if is_dead and ours.value == other.value:
        return "the hand is dead whichever card is thrown"
    if judgement.phase in BEFORE_A_CARD:
        ours = _plainest_take(judgement, ours, other)
    told = [
        _opening(teller, ours, other, is_a_hint=not instead_of),
        remarks.spare_card(teller, ours, other),
        *_weighed(teller, ours, other),
        remarks.high_card_kept(teller, ours, other),
        remarks.odd_discard(teller, ours, other),
        remarks.knock_passed_up(teller, ours, other),
        remarks.take_without_a_knock(teller, ours, other),
        remarks.lower_knock(teller, ours, other),
    ]
    first, *rest = filter(None, told)
    return " ".join([f"{first}.", *map(sentence, rest)]).removesuffix(".")


def kind_of_mistake(judgement: Judgement, move: Move) -> str:
    """As `Coach.kind_of_mistake`."""
    if judgement.phase in BEFORE_A_CARD:
        return "take"
    played, due = (isinstance(each, Knock | BigGin) for each in (move, judgement.best()))
    if judgement.phase != "discard" or (played and due):
        return "layout"
    if played or due:
        return "knock too soon" if played else "knock too late"
    plans = judgement.plan_of(judgement.best()), judgement.plan_of(move)
    facts = [each for each in _facts(judgement, Voice([]), *plans) if isinstance(each, Fact)]
    weightiest = max(facts, key=lambda fact: fact.weight, default=None)
    return "feeding" if weightiest and weightiest.is_about_feeding else "discard"


def _plain_reason(judgement: Judgement, instead_of: Move | None) -> str:
    """The reason, where it needs no comparing."""
    if judgement.phase == "stock":
        return "both players passed, so the stock is the only choice"
    if judgement.phase == "show":
        return "the best melds and layoffs leave the least deadwood"
    if isinstance(judgement.best(), BigGin):
        return "every card melds, which wins the hand with the big gin bonus"
    if isinstance(instead_of, BigGin):
        return "at this table gin earns more than big gin"
    return ""


def _top_card(teller: Teller) -> str:
    return teller.voice.card(teller.view.board.pile[-1])


def _opening(teller: Teller, ours: TurnPlan, other: TurnPlan, is_a_hint: bool) -> str:
    """Names a card that the facts speak of, and the moves do not."""
    if teller.judgement.phase not in BEFORE_A_CARD:
        is_unnamed = is_a_hint and not (ours.knocks or other.knocks)
        return f"the other choice is {teller.card(other.option.card)}" if is_unnamed else ""
    if ours.knocks:
        return f"{_top_card(teller)} lets you knock, throwing {teller.card(ours.option.card)}"
    if other.knocks:
        return f"taking {_top_card(teller)} would let you knock"
    if ours.option.leaves:
        return ""
    thrown = dict.fromkeys(each.option.card for each in (ours, teller.judgement.plan))
    cards = " or ".join(map(teller.card, thrown))
    return f"the plan is to take {_top_card(teller)} and throw {cards}"


def _plainest_take(judgement: Judgement, ours: TurnPlan, other: TurnPlan) -> TurnPlan:
    """Of the discards that would do about as well after a take, the one that sheds most points."""
    if ours.knocks or ours.option.leaves:
        return ours
    least = ours.value - min(_ABOUT_AS_GOOD, (ours.value - other.value) / 2)
    takes = [
        plan
        for plan in judgement.plans()
        if plan.option.takes and not plan.knocks and plan.value >= least
    ]
    return min([ours, *takes], key=lambda plan: plan.option.deadwood)


def _tempting(judgement: Judgement, ours: TurnPlan) -> TurnPlan | None:
    """The move that a person would most likely make in its place."""
    own = ours.option
    plans = [
        plan
        for plan in judgement.plans(thorough=True)
        if plan.knocks != ours.knocks or plan.option.card != own.card
    ]
    if judgement.phase in ("offer", "draw"):
        return _best([plan for plan in plans if plan.option.leaves != own.leaves])
    if knocks_or_not := [plan for plan in plans if plan.knocks != ours.knocks]:
        return _best(knocks_or_not)
    # People throw whatever leaves the least deadwood, and never break a meld without a cause.
    least = min((plan.option.deadwood for plan in plans), default=0)
    if least < own.deadwood:
        return _best([plan for plan in plans if plan.option.deadwood == least])
    loose = [plan for plan in plans if own.loose >> plan.option.card & 1]
    safe = [plan for plan in loose if plan.option.card_melds < DANGEROUS <= own.card_melds]
    return _best(safe or loose or plans)


def _best(plans: list[TurnPlan]) -> TurnPlan | None:
    return max(plans, key=lambda plan: plan.value, default=None)


def _facts(
    judgement: Judgement, voice: Voice, ours: TurnPlan, other: TurnPlan
) -> list[Fact | Price]:
    if ours.knocks and other.knocks:
        return list(Knocking(judgement, voice, ours).over_knock(Knocking(judgement, voice, other)))
    if ours.knocks:
        return list(Knocking(judgement, voice, ours).over_playing_on(other.option))
    if other.knocks:
        return list(Knocking(judgement, voice, other).under_playing_on(ours.option))
    return list(playing_on(judgement, voice, ours.option, other.option))


def _weighed(teller: Teller, ours: TurnPlan, other: TurnPlan) -> list[str]:
    """The facts that matter, then what is given up, and how the two balance."""
    found = _facts(teller.judgement, teller.voice, ours, other)
    facts = [each for each in found if isinstance(each, Fact)]
    if not facts:
        return [NOTHING_CLEAR]
    told = [fact.words for fact in _that_matter(facts)]
    prices = [each for each in found if isinstance(each, Price) and each.weight >= _LEAST_WEIGHT]
    prices.sort(key=lambda price: -price.weight)
    for opening, price in zip(_OPENINGS_OF_PRICES, prices, strict=False):
        told.append(f"{opening} {price.words}" + (f", but {price.answer}" if price.answer else ""))
    if prices or ours.knocks != other.knocks:
        told.append(balance(teller, ours, other))
    return told


def _that_matter(facts: list[Fact]) -> list[Fact]:
    """The hand's own cards come first, unless feeding weighs twice as much."""
    ranked = sorted(facts, key=lambda fact: -fact.weight)
    heaviest = ranked[0]
    least = max(_LEAST_WEIGHT, _LEAST_SHARE * heaviest.weight)
    chosen = [heaviest, *(fact for fact in ranked[1:] if fact.leads)]
    chosen += [fact for fact in ranked[1:] if fact.weight >= least and not fact.leads]
    in_order = [fact for fact in facts if fact in chosen[:_MOST_FACTS]]
    if heaviest.is_about_feeding and heaviest.weight > 2 * in_order[0].weight:
        return [heaviest, *(fact for fact in in_order if fact is not heaviest)]
    return in_order
