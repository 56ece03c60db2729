"""Gin's hooks for the pack, wild cards and the opening."""

import random
from functools import cache
from itertools import combinations

import pytest
from msgspec.structs import replace

import rummy
from rummy import JOKER, PACK, IllegalMoveError, PluginError, SetupError, Variant, hookimpl
from rummy.testing import check_conformance, position
from rummy_plugins.gin import Gin, cards_of, mask_of
from tests.support import rummy_json

LINES = {"low": [*range(1, 14)], "high-low": [*range(1, 14), 1], "wrap": [*range(1, 14)] * 2}


def is_wild(card):
    return card.rank in (0, 2)


def value(card):
    return 20 if is_wild(card) else min(card.rank, 10)


def stood_for(cards, aces):
    """Every set of (rank, suit) that is a meld, and that these cards could be."""
    plain = {(card.rank, card.suit) for card in cards if not is_wild(card)}
    if len(cards) < 3 or not plain:
        return []
    (rank, suit), line = min(plain), LINES[aces]
    sets = [{(rank, each) for each in suits} for suits in combinations("cdhs", len(cards))]
    runs = [{(each, suit) for each in line[at : at + len(cards)]} for at in range(13)]
    return [faces for faces in sets + runs if plain <= faces and len(faces) == len(cards)]


def subsets(cards):
    for size in range(len(cards) + 1):
        for places in combinations(range(len(cards)), size):
            rest = tuple(card for at, card in enumerate(cards) if at not in places)
            yield tuple(cards[at] for at in places), rest


@cache
def least(cards, aces):
    if not cards:
        return 0
    first, others = cards[0], cards[1:]
    melded = [
        least(rest, aces) for some, rest in subsets(others) if stood_for((first, *some), aces)
    ]
    return min([value(first) + least(others, aces), *melded])


def least_against(cards, melds, aces):
    if not melds:
        return least(cards, aces)

    def fits(added):
        plain = {(card.rank, card.suit) for card in added if not is_wild(card)}
        return any(
            before <= after and not plain & before
            for after in stood_for((*melds[0], *added), aces)
            for before in stood_for(melds[0], aces)
        )

    return min(least_against(rest, melds[1:], aces) for some, rest in subsets(cards) if fits(some))


class TwoJokers(Variant):
    name, game = "two-jokers", "gin"

    @hookimpl
    def pack(self, pack):
        return [*pack, JOKER, JOKER]


@pytest.mark.one_quick_case
@pytest.mark.parametrize("aces", LINES)
def test_the_solver_and_the_defence_equal_brute_force(aces):
    variants = [rummy.installed().find("variant", "deuces-wild", "gin"), TwoJokers]
    solver = Gin(rummy.Rules(Gin, variants, {"aces": aces})).solver
    chance = random.Random(aces)
    crowded = [card for card in PACK if card.rank in (1, 2, 3, 4, 5, 12, 13)] + [JOKER] * 2
    for _ in range(25):
        cards = chance.sample(crowded, 17)
        hand, defender = tuple(sorted(cards[:9])), tuple(sorted(cards[9:]))
        layout = solver.layout(mask_of(hand))
        melds = solver.cards_in(layout.melds)
        assert layout.deadwood == solver.deadwood(mask_of(hand)) == least(hand, aces)
        assert all(stood_for(meld, aces) for meld in melds)
        assert sorted(sum(melds, tuple(cards_of(layout.loose)))) == list(hand)
        best = min(least(hand[:at] + hand[at + 1 :], aces) for at in range(9))
        assert solver.best_discards(mask_of(hand))[0] == best
        defence = solver.defence(mask_of(defender), layout.melds)
        assert defence.deadwood == least_against(defender, melds, aces), (defender, melds)


def test_a_wild_card_keeps_its_place_and_a_loose_one_counts_twenty():
    def solved(hand, against):
        return rummy_json("solve", hand, "--against", against, "--variant", "deuces-wild")[0]

    assert solved("7h 9h Kc", "6h 2c 8h")["layoffs"] == ["9h"]
    assert solved("2d Kc", "6h 6c 6d 6s")["deadwood"] == 30
    table = position(
        "gin",
        ["2c 2d 2h 5s 6s 7s 9c 9d 9h Kc", "Ac 3d 4h 5c 6d 8s Tc Jd Qh Ks"],
        "Kd",
        variants=["deuces-wild"],
    )
    table.play("take")
    with pytest.raises(IllegalMoveError, match="needs a natural card"):
        table.play("knock Kc melds 2c 2d 2h, 5s 6s 7s, 9c 9d 9h")


HANDS = ["3s 4s 5s 6c 6d 6h 8s 9s Ts 4h", "Qh Jc 9d 7c 5d 5c 3d 3c 3h Js"]


@pytest.mark.parametrize(("variant", "upcard"), [("joker", "Jk"), ("deuces-wild", "2s")])
def test_a_wild_upcard_makes_oklahomas_limit_ten(variant, upcard):
    assert (
        position("gin", HANDS, upcard, variants=["oklahoma", variant]).view(1).board.knock_limit
        == 10
    )


def test_with_an_extra_card_the_first_throw_does_the_upcards_work():
    def dealt(extra):
        rules = {"opening": "extra-card", "spades-double": True}
        hands = [f"{HANDS[0]} {extra}", HANDS[1]]
        return position("gin", hands, variants=["oklahoma"], rules=rules)

    table = dealt("2d")
    assert [move for move in table.moves() if "knock" in move] == ["knock 4h"]
    table.play("discard 2d")
    assert table.view(2).board.knock_limit == 2
    plain, doubled = dealt("Kd"), dealt("Ks")
    plain.play("knock Kd")
    doubled.play("knock Ks")
    assert doubled.results[0].points[0] == 2 * plain.results[0].points[0]


def test_a_bot_that_cannot_play_says_so_and_hints_come_from_the_best_that_can():
    for bot in ("expert", "simple", "patient"):
        with pytest.raises(SetupError, match=f"'{bot}' cannot play these rules.*wild cards.*hard"):
            rummy.start("gin", ["human", bot], variants=["joker"])
    session = rummy.start("gin", ["human", "easy"], variants=["deuces-wild"])
    assert session.hint(1).bot == "hard"
    session = rummy.start(
        "gin", ["human", "easy"], variants=["oklahoma"], rules={"opening": "extra-card"}
    )
    assert session.hint(1).bot == "expert"


def opening(**changes):
    class Changed(Variant):
        name, game = "changed", "gin"

        @hookimpl
        def opening(self, opening, seating):
            return replace(opening, first=seating.second, **changes)

    return Changed


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        {"sizes": (7, 12)},
        {"upcards": 3, "start": "draw"},
        {"upcards": 0, "start": "stock"},
        {"start": "discard"},
    ],
)
def test_any_opening_conforms(changes):
    variants = [opening(**changes), TwoJokers]
    check_conformance(
        "gin", variants=variants, rules={"target": 30}, bots=["hard", "normal"], games=1
    )


def test_an_opening_that_cannot_be_played_is_explained():
    with pytest.raises(PluginError, match="the start 'offer' needs an upcard"):
        position("gin", HANDS, variants=[opening(upcards=0)])


class WithAJoker(Gin):
    name = "with-a-joker"
    pack = (*(card for card in PACK if card.rank != 13), JOKER)


def test_a_subclass_keeps_gins_variants_and_bots_and_may_have_a_joker():
    check_conformance(
        WithAJoker, variants=["oklahoma"], rules={"target": 30}, bots=["hard", "easy"]
    )
