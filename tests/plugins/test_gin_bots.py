import pytest

from rummy import parse_card, parse_cards
from rummy.testing import check_conformance, position
from rummy_plugins.gin import mask_of
from rummy_plugins.gin.bots.patient import _danger
from tests.support import DEFENDER, KNOCKER

LEVELS = ["easy", "normal", "hard"]
BOTS = [*LEVELS, "simple", "patient"]


@pytest.mark.one_quick_case
@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize(
    "rules", [{}, {"aces": "wrap", "hand-size": 8, "fiftieth-card": True, "knock-limit": 0}]
)
def test_each_bot_conforms(bot, rules):
    check_conformance("gin", rules=rules, bots=[bot, "normal"], games=1)


@pytest.mark.parametrize("bot", BOTS)
def test_a_card_that_melds_is_taken_and_a_useless_one_is_not(bot):
    assert position("gin", [KNOCKER, DEFENDER], "Ts").ask(bot) == "take"
    assert position("gin", [KNOCKER, DEFENDER], "Qc").ask(bot) == "pass"


@pytest.mark.parametrize("bot", LEVELS)
def test_a_level_goes_big_gin(bot):
    table = position("gin", ["2s 3s 4s 6c 6d 6h 8s 9s 7s As", DEFENDER], "Ts")
    table.play("take")
    assert table.ask(bot) == "big-gin"


def test_easy_keeps_its_melds():
    table = position(
        "gin", ["Ks Kd Kh Qs Qd Qh 9c 7d 5h 3s", "Ac Ad Ah As 2c 2d 2h 4c 4d 6h"], "Jc", "8s"
    )
    table.play("pass", "pass", "draw")
    assert table.ask("easy").split()[1] in {"9c", "7d", "5h", "3s", "8s"}


def kings_after(first_discard, second_discard):
    hands = ["2s 3s 4s 6c 6d 6h Kd Kh 9c Ah", "Ac Ad As 2c 2d 2h 4c 4d 5h 7h"]
    table = position("gin", hands, first_discard, f"Jc {second_discard} 3d")
    table.play("pass", "pass", "draw", "discard Jc", "draw", f"discard {second_discard}", "draw")
    return table.ask("normal")


def test_normal_gives_up_on_a_meld_whose_cards_are_in_the_pile():
    assert kings_after("Qs", "Td") == "discard 9c"
    assert kings_after("Ks", "Kc") in {"discard Kd", "discard Kh"}


def after_the_opponent_took(first, second):
    hands = ["Ac Ad As 2c 2d 2h 4c 4d 5h 7h", f"2s 3s 4s 6c 6d 6h Qh Kc Ah {second}"]
    table = position("gin", hands, first, "3d 3c")
    table.play("take", "discard 7h", "draw", f"discard {second}", "take", "discard 5h", "draw")
    return table


def test_hard_holds_back_a_card_that_feeds_a_meld_it_saw_being_collected():
    kings, queens = after_the_opponent_took("Ks", "Kd"), after_the_opponent_took("Qs", "Qd")
    assert (kings.ask("hard"), queens.ask("hard")) == ("discard Qh", "discard Kc")
    assert kings.ask("normal") == queens.ask("normal") == "discard Kc"


def after_idle_turns(turns):
    idle = ["Kc", "Kh", "Ks", "Qc", "Qd", "Qs", "Jd", "Jh", "Tc", "Td", "Th", "9c", "9h", "8c"][
        : 2 * turns
    ]
    table = position("gin", [KNOCKER, DEFENDER], "7d", " ".join([*idle, "Ts"]))
    table.play(
        "pass", "pass", *(move for card in idle for move in ("draw", f"discard {card}")), "draw"
    )
    return table


@pytest.mark.parametrize(
    ("bot", "early", "late"), [("simple", 2, None), ("patient", 2, 3), ("hard", 1, 7)]
)
def test_when_each_bot_knocks(bot, early, late):
    assert after_idle_turns(early).ask(bot) == "knock Kd"
    assert after_idle_turns(late or 7).ask(bot).startswith("discard" if late else "knock")


def test_simple_never_repeats_a_pair_of_drawn_and_discarded_cards():
    hands = ["2s 3s 4s 6c 6d 6h 8s 9s Kd 7h", "Qh Jc 9d 7c 5d 5s 2d 2c 2h Js"]
    table = position("gin", hands, "Ts")
    table.play(
        "take", "discard Kd", "take", "discard Qh", "take", "discard Ts", "take", "discard Kd"
    )
    table.play("take", "discard Qh", "take", "discard Ts", "take")
    assert table.ask("simple") == "knock 7h"


@pytest.mark.parametrize(
    ("card", "known", "gone", "danger"),
    [
        ("7h", "8h 9h", "", 20),
        ("7h", "8h 5h 7s", "", 5 + 3 + 4),
        ("7h", "7s 7c", "6h 8h", 20 - 10),
        ("Kh", "", "Ks Kc", -5 - 3 - 10),
        ("Ah", "", "3h As", -10 - 4),
    ],
)
def test_patients_danger(card, known, gone, danger):
    seen = mask_of(parse_cards(f"{card} {known} {gone}"))
    assert _danger(parse_card(card), mask_of(parse_cards(known)), (1 << 52) - 1 - seen) == danger
