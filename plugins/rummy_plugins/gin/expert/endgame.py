"""What can be proved once few cards are unseen."""

from collections.abc import Sequence
from itertools import combinations
from math import comb, prod
from typing import NamedTuple

from rummy_plugins.gin import Solver, View, cards_of, mask_of
from rummy_plugins.gin.expert.hand_features import IN_STOCK, Belief
from rummy_plugins.gin.expert.observation import Observation

_MOST_HANDS = 300


class Outcome(NamedTuple):
    """The points of a knock, over every hand that the opponent could hold."""

    least: int
    most: int
    expected: float


def possible_hands(view: View, observation: Observation, belief: Belief) -> dict[int, int]:
    """Each hand that the opponent could hold, with a weight; or none, if there are too many."""
    unseen = cards_of(view.unseen)
    if comb(len(unseen), observation.stock) > _MOST_HANDS:
        return {}
    weights = {}
    for stock in combinations(unseen, observation.stock):
        hand = observation.theirs | view.unseen ^ mask_of(stock)
        weights[hand] = prod(1 + belief[IN_STOCK][card] for card in stock)
    return weights


def points_of_knock(
    observation: Observation, solver: Solver, melds: Sequence[int], deadwood: int, their_hand: int
) -> int:
    """What a knock gains against one hand of the opponent's. An undercut is negative."""
    if not deadwood:
        return solver.deadwood(their_hand) + observation.gin_bonus
    lead = solver.defence(their_hand, tuple(melds)).deadwood - deadwood
    is_undercut = lead < 0 or (lead == 0 and not observation.ties_push)
    return lead - observation.undercut_bonus if is_undercut else lead


def outcome_of_knock(
    observation: Observation,
    solver: Solver,
    melds: Sequence[int],
    deadwood: int,
    hands: dict[int, int],
) -> Outcome:
    """What a knock gains over the weighted `hands` that `possible_hands` gives."""
    found = [points_of_knock(observation, solver, melds, deadwood, hand) for hand in hands]
    total = sum(each * weight for each, weight in zip(found, hands.values(), strict=True))
    return Outcome(min(found), max(found), total / sum(hands.values()))


def pairs_for(card: int, view: View, observation: Observation, solver: Solver) -> list[int]:
    """The pairs that would meld with `card`, and that the opponent may hold."""
    return [
        pair for pair in solver.partners(card) if not pair & ~(view.unseen | observation.theirs)
    ]
