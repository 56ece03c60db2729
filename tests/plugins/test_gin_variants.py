from itertools import combinations

import pytest

from rummy import SetupError, Variant, hookimpl, installed
from rummy.testing import check_conformance, position
from rummy_plugins.gin import Win
from rummy_plugins.gin.variants import register_variants
from rummy_plugins.gin.variants.hollywood import Hollywood
from tests.support import DEFENDER, KNOCKER

NAMES = [variant.name for variant in register_variants()]
CONTRADICTIONS = [
    ("oklahoma", "straight"),
    *combinations(("winner-stays", "dealer-sits-out", "partners"), 2),
]


@pytest.mark.slow
@pytest.mark.parametrize(
    "pair", [p for p in combinations(NAMES, 2) if p not in CONTRADICTIONS], ids="+".join
)
def test_every_pair_that_combines_conforms(pair):
    check_conformance("gin", variants=pair, bots=["normal", "hard", "easy"], games=1)


@pytest.mark.parametrize(
    ("variants", "rules", "names"),
    [
        *((pair, {}, pair) for pair in CONTRADICTIONS),
        (["straight", "oklahoma"], {}, ["straight", "oklahoma"]),
        (["oklahoma"], {"knock-limit": 10}, ["oklahoma", "knock-limit"]),
        (["winner-stays"], {"next-dealer": "loser"}, ["winner-stays", "next-dealer"]),
        ([], {"spades-double": True}, ["spades-double", "oklahoma"]),
    ],
)
def test_a_contradiction_is_refused_with_both_names(variants, rules, names):
    with pytest.raises(SetupError) as refusal:
        installed().new_game("gin", variants, rules)
    assert all(name in str(refusal.value) for name in names)


def test_variants_apply_in_order_and_house_rules_last():
    new_game = installed().new_game
    assert new_game("gin", ["classic", "shutout"]).rules["shutout"] == "total"
    assert new_game("gin", ["shutout", "classic"]).rules["shutout"] == "game-bonus"
    assert new_game("gin", ["classic"], {"gin-bonus": 5}).rules["gin-bonus"] == 5


@pytest.mark.parametrize(
    ("upcard", "rules", "limit"),
    [
        ("7d", {}, 7),
        ("Qd", {}, 10),
        ("Ad", {}, 0),
        ("Ad", {"ace-upcard": "one", "ace-value": 15}, 1),
    ],
)
def test_oklahoma_keeps_the_upcards_limit_after_it_is_taken(upcard, rules, limit):
    table = position("gin", [KNOCKER, DEFENDER], upcard, variants=["oklahoma"], rules=rules)
    table.play("take", "discard Kd")
    assert table.view(2).board.knock_limit == limit


def test_a_spade_doubles_the_hand_but_not_the_box():
    rules = {"spades-double": True, "target": 50}
    table = position("gin", [KNOCKER, DEFENDER], "Ts", variants=["oklahoma"], rules=rules)
    table.play("take", "knock Kd")
    assert table.ending.totals == (74 + 25 + 100, 0)


def hollywood(*wins, **rules):
    table = installed().new_game("gin", ["hollywood"], rules)
    return Hollywood(table.rules).settlement([Win(seat, points, "knock") for seat, points in wins])


def test_hollywood_wins_reach_one_more_column_each_time():
    sheet = hollywood((1, 10), (1, 20), (2, 5), (1, 30))
    assert [column.points for column in sheet.columns] == [(60, 5), (50, 0), (30, 0)]


def test_a_hollywood_win_that_reaches_no_open_column_goes_in_the_first_open_one():
    sheet = hollywood((1, 100), (2, 7), (2, 8))
    assert [column.points for column in sheet.columns] == [(100, 0), (0, 15), (0, 8)]
    assert sheet.winner is None


def test_a_hollywood_tie_goes_to_whoever_closed_the_last_column():
    sheet = hollywood((1, 200), (2, 100), (2, 100), box_bonus=0, game_bonus=0)
    assert (sheet.totals, sheet.winner) == ((200, 200), 2)


def test_hollywood_shows_three_columns():
    table = position("gin", [KNOCKER, DEFENDER], "Ts", variants=["hollywood"])
    assert [row.label for row in table.table(1).scores] == ["Column 1", "Column 2", "Column 3"]


@pytest.mark.parametrize(
    ("variant", "first_hands", "next_hands", "dealer", "starts"),
    [
        ("winner-stays", [KNOCKER, "", DEFENDER], [KNOCKER, DEFENDER, ""], 2, 1),
        ("dealer-sits-out", [KNOCKER, DEFENDER, ""], ["", KNOCKER, DEFENDER], 1, 2),
    ],
)
def test_three_players_rotate(variant, first_hands, next_hands, dealer, starts):
    table = position("gin", first_hands, "Ts", variants=[variant])
    assert table.view(first_hands.index("") + 1).cards == []
    table.play("take", "knock Kd")
    table.deal(next_hands, "Ts", dealer=dealer)
    assert table.turn == starts


class FreeSevens(Variant):
    name = "free-sevens"
    game = "gin"

    @hookimpl
    def card_value(self, card):
        return 0 if card.rank == 7 else None


@pytest.mark.slow
def test_the_bots_play_under_a_variant_that_nobody_planned_for():
    bots = ["easy", "normal", "hard", "simple", "patient"]
    check_conformance("gin", variants=[FreeSevens, "oklahoma"], bots=bots, games=5)


class Stricter(Variant):
    name = "stricter"
    game = "gin"

    @hookimpl
    def knock_limit(self, limit):
        return max(0, limit - 2)


@pytest.mark.parametrize("variants", [[Stricter, "oklahoma"], ["oklahoma", Stricter]])
def test_oklahoma_does_not_undo_another_variants_limit(variants):
    assert (
        position("gin", [KNOCKER, DEFENDER], "7d", variants=variants).view(1).board.knock_limit == 5
    )
