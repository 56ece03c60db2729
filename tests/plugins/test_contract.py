from pathlib import Path

import pytest

import rummy
from rummy import MoveReader, SetupError, installed
from rummy.testing import check_conformance, position
from tests.plugins.test_basic_and_500 import refused
from tests.support import rummy as command

SECOND = "Ac 3d 5s 8c Tc Qd Kh 2s 6d 9s"
THIRD = "Ad 3c 5d 8d Td Qs Kd 2d 6c 9d"


def deal(hand, contract="S3 R4", stock="Js Qh 4d 4s", **rules):
    rules = {"contracts": f"{contract}, S3 S3", "buys": 0} | rules
    return position("contract", [hand, SECOND, THIRD], "Jd", stock, rules=rules)


def round_of_draws(table):
    for _ in range(2):
        table.play("draw")
        table.play(f"discard {table.view(table.turn).drawn}")


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, pytest.param(8, marks=pytest.mark.slow)])
def test_the_smallest_and_largest_tables_conform(seats):
    rules = {"contracts": "S3 R4, R4 R4", "hand-sizes": "10 8"}
    check_conformance(
        "contract", seats=seats, rules=rules, bots=["hard", "normal", "easy"], games=1
    )


def test_going_down_is_exactly_the_contract_and_layoffs_wait_a_turn():
    table = deal("7c 7c 7d 7s 4h 5h Jk 7h 8h Ks")
    table.play("draw")
    for wrong in ("7c 7c 7d", "7c 7c 7d 7s, 4h 5h Jk 7h", "7c 7c 7d, 4h 5h Jk 7h 8h"):
        refused(table, f"meld {wrong}", "1 set of 3 and 1 run of 4")
    table.play("meld 7c 7c 7d, 4h 5h Jk 7h")
    refused(table, "layoff 7s on 1", "must wait until the turn after")
    table.play("discard Ks")
    round_of_draws(table)
    table.play("draw", "layoff 7s on 1", "layoff 8h on 2")


def test_a_meld_has_more_natural_cards_and_runs_do_not_follow_on():
    table = deal("2h 3h 4h 5h 6h 7h 8h 9h Jk Jk", "R4 R4")
    table.play("draw")
    refused(table, "meld 2h 3h 4h 5h, 6h 7h 8h 9h", "may not follow on")
    refused(table, "meld 2h 3h Jk Jk, 6h 7h 8h 9h", "as many wild cards as natural")
    table.play("meld Jk 2h 3h 4h, 6h 7h 8h 9h")


def test_picked_cards_are_parted_into_the_contract():
    table = deal("7c 7c 7d 7s 4h 5h Jk 7h 8h Ks")
    table.play("draw")
    typed = MoveReader.of(table.game).read_typed(table.view(1), "meld 5h 7c Jk 7d 4h 7h 7s")
    assert str(typed) == "meld 7c 7d 7s, 4h 5h Jk=6 7h"


def test_a_joker_that_is_swapped_must_be_played():
    table = deal("7c 7c 7d 6h 4h 5h Jk 7h 2c Ks")
    table.play("draw", "meld 7c 7c 7d, 4h 5h Jk 7h", "discard Ks")
    round_of_draws(table)
    table.play("draw", "swap 6h on 2")
    refused(table, "discard 2c", "must be played before the discard")
    table.play("layoff Jk on 1", "discard 2c")


def test_the_nearest_buyer_pays_a_card_and_the_player_on_turn_then_draws():
    table = deal("7c 7c 7d 7s 4h 5h Jk 7h 8h Ks", buys=1)
    assert (table.turn, table.moves()) == (1, ["take", "pass"])
    table.play("pass", "pass", "buy")
    assert (table.turn, table.view(1).board.sizes, str(table.view(1).drawn)) == (
        1,
        (11, 10, 12),
        "Qh",
    )
    table.play("discard Ks")
    assert table.moves() == ["draw", "take"]


def test_a_player_may_ask_to_be_left_out_of_the_buying():
    table = deal("7c 7c 7d 7s 4h 5h Jk 7h 8h Ks", buys=9)
    table.play("pass", "no-buys")
    assert table.turn == 3
    table.play("pass", "discard Ks", "pass", "pass", "discard Kh", "pass", "pass", "discard Kd")
    assert table.view(1).board.claimants == ()


def test_the_last_deal_goes_down_whole_and_the_lowest_total_wins():
    rules = {"contracts": "R4 R4", "buys": 0}
    table = position("contract", ["2h 3h 4h 5h 6h 8s 9s Ts Js Qs", SECOND], "Jd", "Ks", rules=rules)
    table.play("draw")
    refused(table, "meld 2h 3h 4h 5h, 8s 9s Ts Js", "using the whole hand")
    table.play("meld 2h 3h 4h 5h 6h, 8s 9s Ts Js Qs Ks")
    assert table.ending == rummy.GameEnded((0, 78), (1,))


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"contracts": "S3 X4"}, "deal 1: 'X4' is not a set"),
        ({"contracts": "S3,, R4"}, "deal 2: '' is not a set"),
        ({"contracts": "S3, R7 R7", "buys": 0}, "deal 2 needs 14 cards, and a hand of 10 has 11"),
        ({"contracts": "S3," * 40}, "30 at most"),
        ({"contracts": ["S3 S3"]}, "is a text"),
        ({"hand-sizes": "ten"}, "in hand-sizes, 'ten' is not a whole number"),
    ],
)
def test_a_list_of_contracts_that_cannot_be_played_is_refused(rules, reason):
    with pytest.raises(SetupError, match=reason):
        installed().new_game("contract", rules=rules)


def test_a_familys_contracts_are_one_line_of_a_rules_file():
    Path("ours.toml").write_text('[rules]\ncontracts = "s3 s4;  r5"\nhand-sizes = 9\n')
    shown = command("play", "contract", "--rules", "ours.toml").stdout
    assert "Deal 1 of 2: 1 set of 3 and 1 set of 4" in shown


def three_at_a_table():
    ann, bob = "7c 7c 7d 7s 4h 5h Jk 7h 8h Ks", "Ac 3d 5s 8c Tc Qd Kh 2s 6d 9s"
    Path("game.toml").write_text(
        'format = 1\ngame = "contract"\nplayers = ["Ann", "Bob", "Cy"]\n[[hands]]\ndealer = 3\n'
        f'dealt = ["{ann}", "{bob}", "Ad 3c 5d 8d Td Qs Kd 2d 6c 9d"]\nupcard = "9h"\n'
    )
    return Path("game.toml")


def test_a_history_may_name_a_buys_penalty_card_as_it_does_a_draw():
    path = three_at_a_table()
    path.write_text(f'{path.read_text()}moves = ["p1 pass", "p2 buy 2c", "p1 draw 4d"]\n')
    assert "p2 buy drawing 2c" in rummy.load(path).as_history()


def test_an_early_no_buys_stands_though_a_nearer_seat_takes_the_card():
    session = rummy.resume(rummy.load(three_at_a_table()), db="library.db")
    session.play(3, "no-buys")
    session.play(1, "take")
    session = rummy.resume(session.id, db="library.db")
    session.play(1, "discard Ks")
    assert session.awaited == [2]
    session.play(2, "pass")
    assert "p3 no-buys" in session.record.as_history()
