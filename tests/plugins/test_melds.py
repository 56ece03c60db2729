"""The solver and the offers, held against the authority on what a meld is."""

import random
from functools import cache
from itertools import combinations

import pytest

from rummy import JOKER, PACK, parse_cards
from rummy_plugins.melding import Meld, MeldRules, without
from rummy_plugins.melding.melds import offers
from rummy_plugins.melding.melds.contracts import Contract, ways_down
from rummy_plugins.melding.melds.meld import wanted
from rummy_plugins.melding.melds.solver import Goal, Solver


def any_meld_rules(chance):
    rank = chance.choice([0, 2, 4])
    return MeldRules(
        aces=chance.choice([None, "low", "high-low", "wrap"]),
        wild={JOKER, *(card for card in PACK if card.rank == rank)},
        different_suits=chance.random() < 0.5,
        least_naturals=chance.randint(0, 3),
        most_wilds=chance.choice([0, 1, 2, 13]),
        wilds_outnumber=chance.random() < 0.7,
        naturals_outnumber=chance.random() < 0.2,
        mixed_runs=chance.random() < 0.25,
        shortest_run=chance.choice([3, 3, 4]),
        wild_as_itself=chance.random() < 0.4,
    )


def crowded_hand(chance, size):
    near = [card for card in PACK if card.rank in (13, 1, 2, 3, 4, 5) and card.suit != "s"]
    return tuple(sorted(chance.sample([*near, JOKER] * 2, size)))


def value(card):
    return card.rank or 25


def least_by_brute_force(rules, hand):
    @cache
    def least(cards):
        if not cards:
            return 0
        first, rest = cards[0], cards[1:]
        melds = (some for size in range(2, len(cards)) for some in combinations(rest, size))
        legal = (some for some in melds if rules.ways(Meld(0), 0, [(c, 0) for c in (first, *some)]))
        return min([value(first) + least(rest), *(least(without(rest, some)) for some in legal)])

    return least(hand)


@pytest.mark.parametrize("seed", range(6))
def test_the_solver_equals_brute_force_under_any_rules(seed):
    chance = random.Random(seed)
    for _ in range(20):
        rules, hand = any_meld_rules(chance), crowded_hand(chance, 8)
        layout = Solver(rules, hand, value).best()
        assert layout.points == least_by_brute_force(rules, hand), (rules, hand)
        assert sorted([*layout.loose, *(c for meld in layout.melds for c in meld.cards)]) == [*hand]


@pytest.mark.parametrize("seed", range(3))
def test_every_meld_on_offer_is_one_and_some_is_offered_if_the_hand_has_any(seed):
    chance = random.Random(seed)
    for _ in range(60):
        rules, hand = any_meld_rules(chance), crowded_hand(chance, 8)
        plays = offers.new_melds(rules, hand)
        assert all(rules.ways(Meld(0), 0, wanted(play)) for play in plays), (rules, hand)
        assert bool(plays) == bool(Solver(rules, hand, value).best().melds), (rules, hand)


def test_a_goal_may_need_runs_pure_ones_or_certain_cards():
    hand = parse_cards("4h 5h 6h 6c 6d 9s Ts Jk Kc Kd")

    def loose(**goal):
        layout = Solver(MeldRules(), hand, value, Goal(**goal)).best()
        return layout and " ".join(map(str, sorted(layout.loose)))

    assert loose() == "4h 5h 9s Ts"
    assert loose(runs=1, pure=1) == "6c 6d 9s Ts"
    assert loose(runs=2, pure=1) == "6c Kc 6d Kd"
    assert loose(required=parse_cards("9s")) == "Kc Kd 4h 5h"
    assert loose(runs=2, pure=2) is None


def test_a_contract_may_ask_for_pairs_and_cards_of_one_suit():
    contract = Contract((2,), (), 10, suits=(4,))
    ways = ways_down(MeldRules(), contract, parse_cards("7c 7d 2h 5h 9h Kh As"))
    assert [", ".join(map(str, way)) for way in ways] == ["7c 7d, 2h 5h 9h Kh"]
    assert str(contract) == "1 pair and 4 cards of one suit"
