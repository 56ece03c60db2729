"""Samba's runs on a side's table."""

import pytest

import rummy
from rummy import Analyst, MoveReader, installed
from rummy.testing import position
from tests.dealing import KINGS, dealt

HEARTS = "4h 5h 6h 7h 8h 9h Th Jh"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("meld 9h Th Jk", "a run has no wild cards"),
        (f"meld {HEARTS}", "a run closes at seven cards"),
        ("meld 3s 4s 5s", "a run has no threes"),
        ("layoff 4h on R1", "your side has no run R1"),
    ],
)
def test_what_is_no_run(move, reason):
    table = dealt("samba", f"{HEARTS} 3s 4s 5s Jk Ac Ad Ah", stock="Qd Qd")
    table.play("draw", "meld Ac Ad Ah")
    assert reason in table.why_not(move)


def test_the_top_card_takes_the_pile_by_joining_a_run_or_an_unfinished_set():
    hands = ["4h 5h 6h 7c 7d 7s Ac Ad Ah 9c Qd", "7h 4c 5d 6s 8c 9d Th Jc 4d 5h 6c"]
    for take, sizes in (("take", [3, 4, 3]), ("take on R1", [4, 3, 3])):
        table = position("samba", hands, "Kc", "Js Js Qs Qs", rules={"hand-sizes": 11})
        table.play("draw", "meld 4h 5h 6h, 7c 7d 7s, Ac Ad Ah", "discard 9c", "draw", "discard 7h")
        assert {"take", "take on R1"} <= set(table.moves())
        table.play(take)
        assert [len(meld.cards) for meld in table.view(1).board.melds] == sizes


def test_a_canasta_or_a_wild_card_does_not_take_the_pile():
    hands = [f"{KINGS} Qc 2c 9c 4s", "Ks Qd 5d 6s 8c 9d Th Jc 4d 5h 6c"]
    for thrown, take, allowing in (
        ("Ks", "take", "take-to-canasta"),
        ("Qd", "take with Qc 2c", "take-with-wild"),
    ):
        for is_allowed in (False, True):
            rules = {"hand-sizes": 11, allowing: is_allowed}
            table = position("samba", hands, "8s", "Js Js 7s 7s", rules=rules)
            table.play("draw", f"meld {KINGS}", "discard 9c", "draw", f"discard {thrown}")
            assert ("needs a natural pair" in table.why_not(take)) != is_allowed


def test_picked_cards_are_parted_into_runs_and_sets():
    table = dealt("samba", "4h 5h 6h Ac Ad Ah 9c 9d", stock="Qd Js")
    table.play("draw")
    move = MoveReader.of(table.game).read_typed(table.view(1), "meld 4h 5h 6h Ac Ad Ah")
    assert str(move) == "meld 4h 5h 6h, Ac Ad Ah"


@pytest.mark.parametrize(("needed", "points"), [(1, 1000), (2, -1000)])
def test_all_the_red_threes_count_only_with_the_canastas_to_go_out(needed, points):
    hand, stock = "3h 3h 3h 3d 3d 3d Kc", "Kc Kd Kd Kh Kh Ks 4s 5s"
    table = dealt("samba", hand, stock=stock, canastas_to_go_out=needed, hand_sizes=7)
    table.play("draw")
    board = table.game.foresee(table.view(1), table.game.check(table.view(1), _meld(table))).board
    assert dict(table.game._parts.table.side(board).count([(), ()]).items)["red threes"] == points


def _meld(table):
    return table.game.parse_move(f"meld {KINGS}")


def test_no_wild_cards_in_runs_binds_the_solver_too():
    game = installed().new_game("romme", rules={"wilds-in-runs": False})
    assert Analyst.of(game).solve(rummy.parse_cards("9h Th Jk 2c 2d")).deadwood == 19
