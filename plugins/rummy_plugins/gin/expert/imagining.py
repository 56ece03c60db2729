"""Hands that the opponent may hold, by the reader's chances.

Cards drawn one by one would make far too few melds. So a chain of swaps between the hand and the
stock is steered until each card is held as often, and the deadwood is as low, as the reader says.
"""

from math import exp, log
from random import Random

from rummy_plugins.gin.expert.hand_features import IN_STOCK, LOOSE, SURE, numbers_in
from rummy_plugins.gin.expert.judgement import Judgement

_SETTLING_ROUNDS, _SWAPS = 60, 80
_CARD_STEERING, _DEADWOOD_STEERING = 0.1, 0.001


def chances_of_holding(judgement: Judgement) -> dict[int, float]:
    """The chance that the opponent holds each unseen card.

    The chances add up to the number of unseen cards that they hold.
    """
    unseen, in_stock = numbers_in(judgement.view.unseen), judgement.belief[IN_STOCK]
    held = len(unseen) - judgement.view.board.stock_size
    odds = [(SURE + 1) / (in_stock[card] + 0.5) - 1 for card in unseen]
    while abs((total := sum(each / (1 + each) for each in odds)) - held) > 0.001:
        odds = [each * held / total for each in odds]
    return {card: each / (1 + each) for card, each in zip(unseen, odds, strict=True)}


def their_usual_deadwood(judgement: Judgement) -> float:
    """The deadwood that the reader expects the opponent to hold."""
    loose, values = judgement.belief[LOOSE], judgement.solver.values
    return sum(chance * value for chance, value in zip(loose, values, strict=False)) / SURE


def their_hands(judgement: Judgement, count: int, seed: int) -> list[int]:
    """So many hands for the opponent, as masks. The same seed gives the same hands."""
    wanted = chances_of_holding(judgement)
    random = Random(seed).random
    solver = judgement.solver
    cards = sorted(wanted, key=lambda card: -wanted[card])
    held = len(cards) - judgement.view.board.stock_size
    hand = judgement.observation.theirs | sum(1 << card for card in cards[:held])
    if not held:
        return [hand] * count
    usual = their_usual_deadwood(judgement)
    pull = {card: log(chance / (1 - chance)) for card, chance in wanted.items()}
    # `pull` draws each card into the hand, and `thrift` favours hands with less deadwood.
    thrift = 0.1
    deadwood = solver.deadwood(hand)
    hands = []
    for _ in range(_SETTLING_ROUNDS + count):
        for _ in range(_SWAPS):
            here = int(random() * held)
            there = held + int(random() * (len(cards) - held))
            leaving, coming = cards[here], cards[there]
            other = hand ^ 1 << leaving ^ 1 << coming
            its_deadwood = solver.deadwood(other)
            gain = pull[coming] - pull[leaving] + thrift * (deadwood - its_deadwood)
            if gain >= 0 or random() < exp(gain):
                hand, deadwood = other, its_deadwood
                cards[here], cards[there] = coming, leaving
        for card, chance in wanted.items():
            pull[card] += _CARD_STEERING * (chance - (hand >> card & 1))
        thrift += _DEADWOOD_STEERING * (deadwood - usual)
        hands.append(hand)
    return hands[_SETTLING_ROUNDS:]
