"""Last turns, going down, and what else a family may forbid or reward."""

from pathlib import Path

import pytest

import rummy
from rummy import HIDDEN, IllegalMoveError, ScorePad, audit
from rummy.testing import position
from tests.dealing import JUNK, KINGS, dealt, held, junk


def test_each_of_the_others_has_one_more_turn_and_may_declare_too():
    hands = ["7c 8c Kd", "Qd Qs 9h", "Jc Jd 5s"]
    table = position("three-thirteen", hands, "5d", "3s Qh 2h")
    table.play("draw", "declare Kd")
    assert "p1 is out, so this is the last turn" in table.table(2).facts
    assert HIDDEN not in table.table(2).zones[0].cards
    table.play("draw", "declare 9h", "draw", "discard Jc")
    assert (table.results[0].points, table.results[0].winners) == ((0, 0, 17), (1,))


def test_last_turns_where_melds_go_on_the_table():
    rules = {"hand-sizes": 3, "last-turn": True}
    table = position("basic", ["7c 8c 9c", "Jc Qs 9h"], "5d", "Tc 2h", rules=rules)
    table.play("draw", "meld 7c 8c 9c Tc", "draw", "layoff Jc on 1", "discard Qs")
    assert (table.results[0].outcome, table.results[0].points) == ("rummy", (22, 0))


def test_before_opening_a_discard_is_taken_only_to_open_with():
    hand = "Qc Qd Kc Kd Kh Ac Ad Ah 2c 5d"
    assert "only to go down with it" in dealt("kalooki", hand, "9s").why_not("take")
    table = dealt("kalooki", hand, "Qs")
    table.play("take")
    assert "was taken to go down with" in table.why_not("meld Kc Kd Kh, Ac Ad Ah")
    table.play("meld Qc Qd Qs, Kc Kd Kh")
    table = dealt("kalooki", hand, "Qs", take_before_opening="never")
    assert "only after going down" in table.why_not("take")


def test_of_two_players_the_one_on_turn_may_buy_three_times():
    table = position("shanghai", [junk("x " * 11), "Ac Ad Ah Kc Kd Kh Qc Qd Qh Js Jd"], "2c")
    for _ in range(3):
        table.play("buy")
        table.play(table.moves()[-1], "pass")
        table.play(next(move for move in table.moves() if move.startswith("discard")))
    assert len(table.view(1).hand) == 17
    assert "buy" not in table.moves()


def test_a_single_card_may_have_a_value_of_its_own():
    table = dealt("basic", "Kc Kd Kh", stock="Ks", card_values="4c=40 4=2")
    table.play("draw", "meld Kc Kd Kh Ks")
    assert table.results[0].points == (2 * (40 + 5 + 6), 0)
    assert "fours of clubs 40" in table.game.overview


@pytest.mark.parametrize(
    ("game", "hand", "rules", "moves", "reason"),
    [
        ("basic", "Ac 2c 3c 9d", {"aces": "high"}, ["draw", "meld Ac 2c 3c"], "aces are high"),
        ("basic", "7c 8d 9h", {"barred-discards": "7"}, ["draw", "discard 7c"], "no other card"),
        (
            "canasta",
            "9d 9h Ac Ad Ah 4c 5c",
            {"smallest-pile": 2},
            ["take with 9d 9h, Ac Ad Ah"],
            "until it has 2 cards",
        ),
        (
            "canasta",
            f"{KINGS} 2c 4c 5c",
            {"wild-on-canasta": False},
            ["draw", f"meld {KINGS}", "layoff 2c on K"],
            "a finished canasta takes no wild card",
        ),
        (
            "basic",
            "4d 4h 4s 9d",
            {"lay-off-on": "own-side"},
            ["draw", "meld 4d 4h 4s", "discard 9d", "draw", "layoff 4c on 1"],
            "not your side's",
        ),
    ],
)
def test_what_a_family_may_forbid(game, hand, rules, moves, reason):
    *before, last = moves
    usual, table = dealt(game, hand), dealt(game, hand, **rules)
    usual.play(*moves)
    table.play(*before)
    assert reason in table.why_not(last)


def test_a_barred_card_is_discarded_when_no_other_can_be():
    table = dealt("basic", "7c 7d", upcard="9c", barred_discards="7")
    table.play("take", "discard 7c")
    assert held(table) == "9c 7d"


def test_a_bonus_for_going_out_in_one_turn_comes_off_a_penalty():
    table = dealt("kalooki", "Ac Ad Ah As", stock="9s", rummy_points=25)
    table.play("draw", "meld Ac Ad Ah As", "discard 9s")
    assert (table.results[0].outcome, table.results[0].points[0]) == ("rummy", -25)


def test_a_swapped_wild_card_may_be_kept():
    table = dealt("romme", "Ac Ad Ah Jk As 9d 8h", stock="4s", swapped_wild="keep")
    table.play("draw", "meld Ac Ad Ah Jk", "swap As on 1", "discard 9d")
    assert held(table) == "8h 4s Jk"


def test_buys_may_go_by_hand():
    tables = [dealt("contract", JUNK[:38], seats=3, packs=3, buys=n) for n in ("0 3", "3 0")]
    assert [table.view(1).board.claimants for table in tables] == [(), (1, 2, 3)]


def test_a_pad_asks_again_after_a_name_that_it_does_not_know():
    with pytest.raises(rummy.NotationError, match="'anne'; did you mean 'ann'"):
        ScorePad("phases", ["Ann", "Bob"]).add("0 25 down Anne")


def test_on_a_pad_the_first_through_the_contracts_wins_and_the_lower_score_breaks_a_tie():
    pad = ScorePad("phases", ["Ann", "Bob Lee", "Cy"], rules={"contracts": "S3, R4"})
    with pytest.raises(IllegalMoveError, match="say who made their contract"):
        pad.add("0 5 10")
    pad.add("50 45 0 down Ann, Bob Lee and Cy")
    pad.add("0 10 5 down ann & p2")
    Path("sheet.toml").write_text(pad.record.as_history())
    assert audit("sheet.toml").winners == (1,)
    with pytest.raises(rummy.NotationError, match="unknown name or word 'down'"):
        ScorePad("romme", ["Ann", "Bob"]).add("0 5 down Ann")
