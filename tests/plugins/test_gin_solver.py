from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummy import PACK, Analyst, installed, parse_cards, parse_melds
from rummy_plugins.gin import Solver, cards_of, mask_of

ACES = ("low", "high-low", "wrap")
SEQUENCES = {"low": "A23456789TJQK", "high-low": "A23456789TJQKA", "wrap": "A23456789TJQK" * 2}


@cache
def is_meld(cards, aces):
    ranks, suits = {str(card)[0] for card in cards}, {card.suit for card in cards}
    if len(cards) < 3 or len(ranks) == 1:
        return len(cards) >= 3
    line = SEQUENCES[aces]
    return len(suits) == 1 and any(set(line[at : at + len(cards)]) == ranks for at in range(13))


@cache
def brute_force(cards, aces, values, against=()):
    """Try the first card loose, in every meld, and in every extension of a knocker's meld."""
    if not cards:
        return 0
    card, rest = cards[0], cards[1:]
    least = values[card] + brute_force(rest, aces, values, against)
    for kin in ([c for c in rest if c.suit == card.suit], [c for c in rest if c.rank == card.rank]):
        for size in range(len(kin) + 1):
            for others in combinations(kin, size):
                left, group = tuple(c for c in rest if c not in others), frozenset([card, *others])
                if is_meld(group, aces):
                    least = min(least, brute_force(left, aces, values, against))
                for meld in against:
                    if is_meld(meld | group, aces):
                        unused = tuple(other for other in against if other != meld)
                        least = min(least, brute_force(left, aces, values, unused))
    return least


@st.composite
def crowded_cards(draw, count):
    """Cards from a few neighbouring ranks, where sets and runs compete."""
    start, width = draw(st.integers(0, 12)), draw(st.sampled_from([5, 6, 7, 13]))
    pool = [card for card in PACK if (card.rank - start) % 13 < width]
    return draw(st.permutations(pool))[:count]


card_values = st.one_of(
    st.sampled_from([1, 15]).map(
        lambda ace: tuple(ace if c.rank == 1 else min(c.rank, 10) for c in PACK)
    ),
    st.sampled_from([tuple(card % 7 for card in PACK), tuple(3 * card % 11 for card in PACK)]),
)
solver_for = cache(Solver)


@pytest.mark.slow
@settings(max_examples=400)
@given(st.integers(1, 11).flatmap(crowded_cards), st.sampled_from(ACES), card_values)
def test_the_solver_equals_brute_force(cards, aces, values):
    solver, hand = solver_for(aces, values), mask_of(cards)
    least = brute_force(tuple(sorted(cards)), aces, values)
    layout = solver.layout(hand)
    assert solver.deadwood(hand) == layout.deadwood == solver.points(layout.loose) == least
    assert sum(layout.melds) + layout.loose == hand
    assert all(is_meld(frozenset(cards_of(meld)), aces) for meld in layout.melds)


@pytest.mark.slow
@settings(max_examples=300)
@given(crowded_cards(11), st.sampled_from(ACES), card_values)
def test_best_discards_are_all_the_best(cards, aces, values):
    left = {c: brute_force(tuple(sorted(set(cards) - {c})), aces, values) for c in cards[1:]}
    best = [card for card in left if left[card] == min(left.values())]
    found = solver_for(aces, values).best_discards(mask_of(cards), mask_of(cards[1:]))
    assert found == (min(left.values()), mask_of(best))


@settings(max_examples=300)
@given(crowded_cards(20), st.sampled_from(ACES), card_values)
def test_the_defence_equals_brute_force(cards, aces, values):
    solver = solver_for(aces, values)
    melds = solver.layout(mask_of(cards[10:])).melds
    against = tuple(frozenset(cards_of(meld)) for meld in melds)
    least = brute_force(tuple(sorted(cards[:10])), aces, values, against)
    assert solver.defence(mask_of(cards[:10]), melds).deadwood == least


@given(crowded_cards(10), st.sampled_from(ACES))
def test_outs_are_the_cards_that_meld_with_two_held(cards, aces):
    pairs = list(combinations(cards, 2))
    outs = [
        c for c in PACK if c not in cards and any(is_meld(frozenset([c, *p]), aces) for p in pairs)
    ]
    solver, hand = solver_for(aces, (1,) * 52), mask_of(cards)
    assert cards_of(solver.outs(hand)) == outs
    assert [card for card in PACK if card not in cards and solver.melds_with(hand, card)] == outs


@pytest.mark.parametrize(
    ("hand", "aces", "deadwood"),
    [
        ("Qs Ks As", "low", 21),
        ("Qs Ks As", "high-low", 0),
        ("Ks As 2s", "high-low", 13),
        ("Ks As 2s", "wrap", 0),
        ("Qs Ks As 2s 3s", "high-low", 5),
        ("7c 7d 7h 7s 8s 9s", "low", 0),
    ],
)
def test_ace_rules_and_shared_cards(hand, aces, deadwood):
    assert (
        Analyst.of(installed().new_game("gin", rules={"aces": aces}))
        .solve(parse_cards(hand))
        .deadwood
        == deadwood
    )


@pytest.mark.parametrize(
    ("hand", "against", "layoffs", "deadwood"),
    [
        ("As 5s 6s Kd", "2s 3s 4s", "As 5s 6s", 10),
        ("7s 8s", "4s 5s 6s, 7c 7d 7h", "7s 8s", 0),
        ("2c 2d 2h 2s As", "3s 4s 5s", "As 2s", 0),
        ("9c 9d 9s Ts Tc", "6s 7s 8s, 6c 7c 8c", "9c 9s Tc Ts", 9),
    ],
    ids=["chain at both ends", "run before set", "fourth of a set", "breaks its own meld"],
)
def test_layoffs(hand, against, layoffs, deadwood):
    solution = Analyst.of(installed().new_game("gin")).solve(
        parse_cards(hand), parse_melds(against)
    )
    assert (solution.layoffs, solution.deadwood) == (parse_cards(layoffs), deadwood)
