import pytest

from rummy import PluginError, ScorePad, Variant, audit, hookimpl
from rummy.testing import position
from tests.support import DEFENDER, KNOCKER, played

NAMES = ["Ann", "Bob", "Cy", "Dee"]


def pad_after(*results, variants=(), **rules):
    pad = ScorePad("gin", NAMES, variants=["partners", *variants], rules=rules)
    told = [line for result in results for line in pad.add(result)]
    return pad, told


def test_each_plays_one_opponent_and_then_the_other_and_the_sides_deal_by_turns():
    pad, titles = pad_after()[0], []
    for _ in range(5):
        titles.append(pad.next_hand)
        pad.add("dead")
    assert titles == [
        "Hand 1, dealt by Bob, without Cy and Dee",
        "Hand 2, dealt by Dee, without Ann and Bob",
        "Hand 3, dealt by Ann, without Bob and Cy",
        "Hand 4, dealt by Cy, without Ann and Dee",
        "Hand 5, dealt by Bob, without Cy and Dee",
    ]


@pytest.mark.parametrize(
    ("results", "totals"),
    [
        (["Ann 30"], (0, 0)),
        (["Ann 30", "Dee 12"], (18, 0)),
        (["Ann 30", "Cy 12"], (42, 0)),
        (["Bob 7", "dead"], (0, 7)),
        (["dead", "Dee gin 5"], (0, 30)),
        (["Ann 9", "Dee 9"], (0, 0)),
    ],
)
def test_a_round_scores_its_difference(results, totals):
    assert pad_after(*results)[0].sheet[-1].totals == totals * 2


def test_the_game_ends_at_125_after_a_whole_round_with_one_box_for_each_round():
    pad, _ = pad_after("Ann 60", "Cy 60", "Dee 10", "dead", "Ann 50")
    assert pad.winners == ()
    assert pad.prompt().due == ["Round 3, second hand: Ann and Cy lead by 50"]
    told = pad.add("Dee 45")
    assert "Round 3: Ann and Cy score 5 points (50 - 45)." in told
    assert pad.winners == (1, 3)
    assert pad.sheet[-1].totals == (125 + 2 * 25 + 100, 10 + 25) * 2
    assert audit(pad.record).ok


def test_a_corrected_first_hand_nets_its_round_again():
    pad, _ = pad_after("Ann 30", "Dee 12")
    pad.amend(1, "Ann 3")
    assert pad.sheet[-1].totals == (0, 9, 0, 9)


def test_hollywood_enters_rounds_and_not_hands():
    pad, _ = pad_after("Ann 30", "Cy 10", "Ann 5", "dead", variants=["hollywood"])
    assert [column.totals[:2] for column in pad.sheet[:3]] == [(45, 0), (5, 0), (0, 0)]


def test_a_partner_who_waits_sees_no_hand():
    table = position("gin", [KNOCKER, DEFENDER, "", ""], "Ts", variants=["partners"])
    assert table.view(3).cards == []
    assert {"Round 1, first hand", "You sit out this hand"} <= set(table.table(3).facts)


def test_bots_play_a_whole_game_that_audits():
    record = played(("hard", "easy", "normal", "simple"), variants=["partners"])
    assert audit(record, bots=True).ok
    assert record.restore().ending.winners in ((1, 3), (2, 4))
    assert record.hands % 2 == 0


def test_partners_are_refused_at_a_table_of_two():
    class Couple(Variant):
        name, game = "couple", "gin"

        @hookimpl
        def partnerships(self):
            return True

    with pytest.raises(PluginError, match="partners need four players"):
        position("gin", [KNOCKER, DEFENDER], "Ts", variants=[Couple])
