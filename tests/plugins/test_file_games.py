"""The seven games that are files, and the options that they brought."""

from pathlib import Path

import pytest

import rummy
from rummy import HIDDEN, Analyst, IllegalMoveError, MoveReader, ScorePad, audit, installed
from rummy.testing import check_conformance, position
from tests.rulebooks import FILE_GAMES
from tests.support import played

JUNK = "4c 5d 6h 7s 8c 9d Th Jc 4d 5h 6s 7c 8d 9h Ts"
ONE_BOOK = {"natural-to-go-out": 1, "mixed-to-go-out": 0, "wild-to-go-out": 0}
KINGS = "Kc Kc Kd Kd Kh Kh Ks"


def junk(like):
    return " ".join(JUNK.split()[: len(like.split())])


def dealt(game, hand, upcard="9c", stock="", foot="", seats=2, **rules):
    """Seat 1 is to play with this hand, and the others hold nothing of use."""
    rules = {"hand-sizes": len(hand.split())} | {k.replace("_", "-"): v for k, v in rules.items()}
    feet = [foot, *[junk(foot)] * (seats - 1)] if foot else []
    if foot:
        rules["foot"] = len(foot.split())
    return position(
        game, [hand, *[junk(hand)] * (seats - 1)], upcard, stock, rules=rules, feet=feet
    )


def held(table, seat=1):
    return " ".join(map(str, table.view(seat).hand))


def items(table, seat=1):
    counts = [each for each in table.events if type(each).__name__ == "Counted"]
    return dict(next(each.items for each in counts if seat in each.seats))


# Feet.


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


# Books.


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


# Runs on a side's table.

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


# Last turns.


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


# Going down.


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


# Whole games.


def smallest_and_largest():
    for game in FILE_GAMES:
        seats = installed().find("game", game).seats
        yield from ((game, min(seats)), (game, max(seats)))


@pytest.mark.one_quick_case
@pytest.mark.parametrize(("game", "seats"), list(smallest_and_largest()))
def test_a_hand_round_trips_as_a_history(game, seats):
    rules = {"target": 10} if game == "kalooki" else {"hands": 1}
    record = played((["hard", "normal", "easy"] * 3)[:seats], game=game, rules=rules)
    Path("game.toml").write_text(record.as_history(), encoding="utf-8")
    again = audit("game.toml")
    assert (again.problem, again.record.as_history()) == (None, record.as_history())


@pytest.mark.thorough
@pytest.mark.parametrize(("game", "seats"), list(smallest_and_largest()))
def test_a_whole_game_conforms(game, seats):
    check_conformance(game, seats=seats, bots=["hard", "normal", "easy"], games=1)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["three-thirteen", "phases", "hand-and-foot", "samba"])
def test_a_hand_conforms(game):
    check_conformance(game, seats=2, rules={"hands": 1, "ties": "share"}, games=1)
