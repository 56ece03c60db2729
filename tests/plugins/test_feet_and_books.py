"""Hand and Foot's feet and books, and the options that they brought."""

from pathlib import Path

import pytest

import rummy
from rummy import HIDDEN, audit
from rummy.testing import position
from tests.dealing import JUNK, KINGS, ONE_BOOK, dealt, held, items
from tests.support import played


def test_a_foot_is_hidden_until_the_hand_is_melded_and_then_play_goes_on():
    table = dealt("hand-and-foot", "Ac Ad Ah", stock="As As 7d", foot="Qc Qd 3h")
    assert table.events[0].seen_by(1).feet == ((HIDDEN,) * 3,) * 2
    assert "Foot still to come: p1, p2" in table.table(1).facts
    table.play("draw", "meld Ac Ad Ah As As")
    assert (table.turn, held(table), table.view(1).board.aside[0]) == (1, "Qc 7d Qd", (28,))
    assert "Foot still to come: p2" in table.table(1).facts


def test_after_a_discard_the_foot_waits_for_the_next_turn():
    table = dealt("hand-and-foot", "Ac Ad Ah", stock="As 9s", foot="Qc Qd Qh", final_discard=True)
    table.play("draw", "meld Ac Ad Ah As", "discard 9s")
    assert (table.turn, held(table), table.results) == (2, "Qc Qd Qh", [])


def test_going_out_needs_the_books_and_the_partners_foot():
    table = dealt(
        "hand-and-foot", f"{KINGS} Qd", stock="Qc Qs", foot="Qd Qh 5c", seats=4, packs=6, **ONE_BOOK
    )
    table.play("draw", f"meld {KINGS}, Qc Qd Qs")
    assert "your partner has picked up the foot" in table.why_not("layoff Qd Qh on Q")
    table = dealt("hand-and-foot", f"{KINGS} Qd", stock="Qc Qs", foot="Qd Qh 5c")
    table.play("draw", f"meld {KINGS}, Qc Qd Qs")
    lack = "lacks a clean book, two dirty books and a wild book"
    assert lack in table.why_not("layoff Qd Qh on Q")


def test_a_foot_that_is_never_reached_counts_with_its_red_threes():
    rules = {"hand-sizes": 5, "foot": 3, "partners-in-feet": False, **ONE_BOOK}
    hands = ["Kc Kc Kd Kd Kh", *["4c 5d 6h 7s 8c"] * 3]
    feet = ["Qc Qd Qh", "4d 4h 4s", "3h Jk Ac", "5c 5h 5s"]
    table = position("hand-and-foot", hands, "9c", "Kh Ks", rules=rules, feet=feet)
    table.play("draw", f"meld {KINGS}", "meld Qc Qd Qh")
    assert items(table) == {
        "clean books": 500,
        "red threes not laid": -100,
        "going out": 100,
        "melded": 100,
        "in hand": -100,
    }


def test_any_game_can_have_a_foot():
    table = dealt("basic", "7c 7d 7h", "Kd", "Ks", foot="2c 3c 2d", packs=2)
    table.play("draw", "meld 7c 7d 7h", "discard Ks")
    assert (table.results, held(table)) == ([], "2c 3c 2d")


FROM_ONE_SEAT = """
format = 1
game = "hand-and-foot"
players = ["Ann", "Bob"]
[rules]
hand-sizes = 3
foot = 3
[[hands]]
dealer = 2
dealt = ["Ac Ad Ah", "??"]
upcard = "9c"
{feet}
moves = [
  "p1 draw As As", "p1 meld Ac Ad Ah As As", "p1 discard Qc",
  "p2 draw", "p2 meld Kc Kd Kh Ks Ks", "p2 discard 4c",
]
"""


@pytest.mark.parametrize("feet", ["", 'feet = ["Qc Qd 5h", "??"]'])
def test_a_history_may_leave_a_foot_unseen(feet):
    Path("game.toml").write_text(FROM_ONE_SEAT.format(feet=feet))
    verdict = audit("game.toml")
    assert verdict.problem is None
    assert "Bob picked up the foot." in verdict.record.as_text()
    Path("again.toml").write_text(verdict.record.as_history())
    assert audit("again.toml").problem is None


def test_a_history_is_held_to_the_feet_that_it_lists():
    for feet, message in (('"Jc Jd 5h"', "Qc"), ('"Qc Qd"', "the foot of p1 has 3 cards, not 2")):
        Path("game.toml").write_text(FROM_ONE_SEAT.format(feet=f'feet = [{feet}, "??"]'))
        assert message in audit("game.toml").problem.message


def test_analysis_deals_the_feet_again_even_after_a_shuffle():
    rules = {"hands": 1, "packs": 2, "hand-sizes": 20, "foot": 20, "empty-stock": "shuffle"}
    record = played(["easy", "easy"], game="hand-and-foot", rules=rules)
    types = [type(entry.event).__name__ for entry in record.entries]
    move = sum(bool(entry.move) for entry in record.entries[: types.index("Shuffled")]) + 1
    assert rummy.analyse(record, hand=1, move=move, rollouts=2, top=1).moves


def test_a_book_closes_and_the_next_of_its_rank_starts():
    table = dealt("hand-and-foot", f"{KINGS} Ks Kc 4s 4h", stock="Kd 5s", foot="Qc Qd Qh")
    table.play("draw", "meld Kc Kc Kd Kd Kh Kh")
    assert "closes at seven cards" in table.why_not("layoff Ks Ks on K")
    table.play("layoff Ks Ks Kc Kd on K")
    groups = table.table(1).zones[3].groups
    assert [(each.title, each.form) for each in groups] == [
        ("K. Clean book", ""),
        ("K. 3 cards", "layoff {} on K"),
    ]


@pytest.mark.parametrize(("full", "sizes"), [("grows", [10]), ("either", [7, 3])])
def test_books_that_grow(full, sizes):
    table = dealt("hand-and-foot", f"{KINGS} Ks Kc", stock="Kd 5s", foot=JUNK, full_canasta=full)
    table.play("draw", f"meld {KINGS}", "meld Ks Kc Kd")
    assert [len(meld.cards) for meld in table.view(1).board.melds] == sizes


@pytest.mark.parametrize(("taken", "left"), [(2, 2), (0, 0)])
def test_a_take_needs_a_natural_pair_and_brings_so_many_cards(taken, left):
    table = dealt("hand-and-foot", "Ac Ad 2c 9s", "Jk 2d 2h As", foot=JUNK, cards_taken=taken)
    assert "natural pair" in table.why_not("take with Ac 2c")
    table.play("take with Ac Ad")
    assert len(table.view(1).board.pile) == left


def test_threes_that_never_meld():
    hand = "Ac Ad Ah 3c 3c 3s 3h"
    table = dealt("hand-and-foot", hand, stock="3d 3d", foot=JUNK, red_three_penalty=500)
    table.play("draw", "meld Ac Ad Ah")
    assert table.why_not("meld 3c 3c 3s") == "black threes are never melded"
    assert table.why_not("meld 3h 3d 3d") == "red threes are never melded"
    assert table.table(1).hand_of(1).note == "1515 points"


@pytest.mark.parametrize(
    ("rules", "item", "points"),
    [
        ({"special-canastas": "K=1,500"}, "special books", 1500),
        ({"special-canastas": "7=1500"}, "clean books", 500),
        ({"red-three": -300}, "red threes", -300),
        ({"canasta-name": "canasta"}, "natural canastas", 500),
    ],
)
def test_a_familys_scores(rules, item, points):
    hand = "Kc Kc Kd Kd Kh 3h"
    table = dealt("hand-and-foot", hand, stock="Kh Ks Ks", foot="Qc Qd Qh", **ONE_BOOK, **rules)
    table.play("draw", f"meld {KINGS}", "discard Ks", "draw", "discard 4c", "draw", "meld Qc Qd Qh")
    counted = table.game._parts.table.side(table.view(1).board, 1).count([(), ()])
    assert dict(counted.items)[item] == points


@pytest.mark.parametrize(
    ("rules", "lack"),
    [
        ({"special-to-go-out": 1}, "a clean book"),
        ({"canastas-to-go-out": 3}, "two books"),
        ({}, None),
    ],
)
def test_a_special_book_counts_once(rules, lack):
    rules |= ONE_BOOK | {"special-canastas": "K=900"}
    table = dealt("hand-and-foot", KINGS, stock="4s 5s", foot=JUNK, **rules)
    table.play("draw", f"meld {KINGS}")
    said = [fact for fact in table.table(1).facts if fact.startswith("To go out")]
    assert said == ([f"To go out: {lack}"] if lack else [])
