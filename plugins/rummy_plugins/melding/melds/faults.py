"""Why some cards are no meld, in a player's words."""

from collections.abc import Sequence

from rummy import JOKER, Card
from rummy_plugins.melding.melds.limits import MeldLimits
from rummy_plugins.melding.melds.meld import SMALLEST_SET, Meld

_ABOUT_ACES = {
    "low": "; aces are low",
    "high": "; aces are high",
    "high-low": "; K-A-2 is no run",
    "wrap": "",
}


def fault_of(rules: MeldLimits, meld: Meld, cards: Sequence[Card]) -> str:
    """Why some cards cannot join a meld, or begin an empty one."""
    if len(cards) == 1 and meld.start:
        wild = next((wild for wild, _ in rules.swaps(meld, cards[0])), None)
        if wild is not None:
            return f"{'the joker' if wild == JOKER else wild} stands for it already"
    everything = [*meld.cards, *cards]
    return _fault_of_count(rules, meld, everything) or _fault_of_shape(rules, meld, everything)


def _fault_of_count(rules: MeldLimits, meld: Meld, cards: Sequence[Card]) -> str:
    naturals = sum(card not in rules.wild for card in cards)
    if meld.kind == "wild" and naturals:
        return "only wild cards join a meld of wild cards"
    if len(cards) < SMALLEST_SET and not meld.kind:
        return "a meld has three cards or more"
    if naturals < rules.least_naturals:
        plural = "card" if rules.least_naturals == 1 else "cards"
        return f"a meld needs at least {rules.least_naturals} natural {plural}"
    if len(cards) - naturals > rules.most_wilds:
        plural = "card" if rules.most_wilds == 1 else "cards"
        return f"a meld may hold at most {rules.most_wilds} wild {plural}"
    if rules.room(cards) < 0:
        many = "as many wild cards as" if rules.naturals_outnumber else "more wild cards than"
        return f"a meld may not have {many} natural ones"
    return ""


def _fault_of_shape(rules: MeldLimits, meld: Meld, cards: Sequence[Card]) -> str:
    ranks = {card.rank for card in cards if card not in rules.wild}
    if meld.kind == "suit":
        return "its natural cards are all of one suit"
    if rules.sets and len(ranks) <= 1 and not meld.start and rules.different_suits:
        return "a set has three or four cards, all of different suits"
    if rules.aces is None:
        return "a meld's natural cards are all of one rank"
    is_for_a_run = meld.start or (len(ranks) > 1 and not meld.rank)
    if is_for_a_run and not rules.wild_runs and not rules.wild.isdisjoint(cards):
        return "a run has no wild cards"
    if len(cards) < rules.shortest_run and len(ranks) > 1 and not meld.rank:
        return f"a run has {rules.shortest_run} cards or more"
    run = "a sequence" if rules.mixed_runs else "a sequence in one suit"
    corner = _ABOUT_ACES[rules.aces]
    shapes = f"one rank, or {run}" if rules.sets else run
    return f"a meld is {shapes}{corner if 1 in ranks else ''}"
