"""The options and variants of the games on the melding kit."""

import random

import pytest

import rummy
from rummy import SetupError, installed
from rummy.testing import check_conformance, position
from rummy_plugins.games.canasta import Side
from tests.plugins.test_basic_and_500 import basic, five_hundred, refused
from tests.plugins.test_canasta import FOURTH, PARTNER, SECOND
from tests.support import short_rules


def any_table(game, chance):
    """Random values of a game's own options, with variants and seats that go together."""
    kind, variants = installed().find("game", game), list(installed().of_kind("variant", game))
    while True:
        chosen = chance.sample(variants, chance.randint(0, min(3, len(variants))))
        rules = {
            each.name: chance.randint(each.limits[0], min(each.limits[1], 100))
            if isinstance(each.says, str)
            else chance.choice(list(each.says))
            for each in kind.options
            if chance.random() < 0.6 and not each.is_text
        } | short_rules(game)
        seats = chance.choice([*kind.seats, 3])
        try:
            installed().new_game(game, chosen, rules, seats)
        except SetupError:
            continue
        return {"variants": chosen, "rules": rules, "seats": seats}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    "game", ["gin", "basic", "rummy500", "canasta", "indian", "contract", "manipulation"]
)
def test_any_combination_conforms(game, seed):
    table = any_table(game, random.Random(f"{game} {seed}"))
    check_conformance(game, **table, bots=["hard", "normal", "easy"], games=1, seed=seed)


def gone_out(**rules):
    table = basic("7c 7d 7s 3h 4h 5h 6h 7h 8h 9h", **rules)
    table.play("draw", "meld 7c 7d 7s, 3h 4h 5h 6h 7h 8h 9h", "discard Ad")
    return table


def test_basic_may_leave_a_rummy_undoubled_and_let_the_winner_deal():
    assert gone_out().results[0].points[0] == 2 * gone_out(rummy_doubles=False).results[0].points[0]
    table = gone_out(next_dealer="winner", target=1000)
    table._match.deal(table._match.next_deal(table.game.pack))
    assert (table.view(1).board.dealer, table.turn) == (1, 2)
    table = position(
        "basic",
        ["2c 5c 9c Kc 3d Jd 2h Th Ks 9s", "7c 7d 7s 3h 4h 5h 6h 7h 8h 9h"],
        "Qh",
        "Ad As",
        rules={"next-dealer": "winner", "target": 1000},
    )
    table.play("draw", "discard Ad", "draw", "meld 7c 7d 7s, 3h 4h 5h 6h 7h 8h 9h", "discard As")
    assert table._match.next_deal(table.game.pack).events[0].dealer == 2


def test_basic_may_never_let_the_card_taken_be_thrown():
    hand, everything = "7c 7d 7s 3h 4h 5h 6h 7h 8h 9h", "meld 7c 7d 7s, 3h 4h 5h 6h 7h 8h 9h"
    basic(hand).play("take", everything, "discard Qh")
    table = basic(hand, throw_back="never")
    table.play("take")
    refused(table, everything, "may not be thrown back")


def test_basic_with_jokers():
    table = basic("Jk Jk 7s 3h 4h 5h 9h 9d Qc Ah", jokers=True)
    assert table.table(1).hand_of(1).note == "78 points"
    table.play("draw", "meld 9h 9d Jk")


def deep(**rules):
    table = five_hundred(
        "5d 6d 7c 7d 7s 8h 9h Qc Qs Ac As 3h 4h", upcard="4d", stock="8s 8d", **rules
    )
    table.play("draw", "discard 8s", "draw", "discard 8d", "take 4d")
    return table


def test_the_deep_card_may_wait_until_later_in_the_turn_but_must_stay_playable():
    refused(deep(), "meld 7c 7d 7s", "must be played at once")
    table = deep(deep_card="this-turn")
    refused(table, "meld 5d 6d 7d 8d, 4d on 9", "no meld 9")
    table.play("meld 7c 7d 7s")
    refused(table, "discard Qc", "before the discard")
    table.play("meld 4d 5d 6d", "discard Qc")
    table = five_hundred(
        "5d 6d 5h 5s 7s 8h 9h Qc Qs Ac As 3h 7h", "4d", "8s 8d", deep_card="this-turn"
    )
    table.play("draw", "discard 8s", "draw", "discard 8d", "take 4d")
    refused(table, "meld 5d 5h 5s", "which that would not allow")


@pytest.mark.parametrize(("low_ace", "points"), [(1, 6), (15, 20)])
def test_a_low_ace(low_ace, points):
    table = five_hundred("As 2s 3s 7d 7s 8h 9h Qc Qs Ac 6h 3h 4h", low_ace=low_ace)
    table.play("draw", "meld As 2s 3s")
    assert table.game.table_points(table.view(1).board, 1) == points


def test_a_deal_too_large_for_the_pack_is_refused_at_set_up():
    assert (
        len(rummy.start("rummy500", ["human", "human"], rules={"hand-size": 7}).view(1).hand) == 7
    )
    with pytest.raises(SetupError, match="leaves no stock"):
        installed().new_game("rummy500", rules={"hand-size": 13}, seats=4)


def test_partners_score_and_win_together():
    session = rummy.start(
        "rummy500", ["normal"] * 4, variants=["partners"], rules={"target": 150}, seed=1
    )
    assert session.winners in ((1, 3), (2, 4))
    assert all(hand.points[:2] == hand.points[2:] for hand in rummy.audit(session.record).hands)


def canasta(hand, stock="8s 8d 8h", **rules):
    rules = {name.replace("_", "-"): value for name, value in rules.items()}
    return position("canasta", [hand, SECOND, PARTNER, FOURTH], "Qh", stock, rules=rules)


@pytest.mark.parametrize(("need", "points"), [("meld", 100), ("canasta", -100)])
def test_red_threes_may_need_a_canasta(need, points):
    table = canasta("3h Ac Ad Ah 9c 9d 7c 2s Kh Kh Jc", red_threes_need=need)
    table.play("draw", "meld Ac Ad Ah")
    assert ("red threes", points) in Side(table.view(1).board, 1).count([()] * 4).items


def test_canasta_may_draw_more_need_more_and_limit_wild_cards():
    table = canasta(
        "Kc Kd Kh Ks Kc Kd Kh 9c 9d 9h 9s", "Ks 8d", cards_drawn=2, canastas_to_go_out=2
    )
    table.play("draw")
    assert len(table.view(1).hand) == 13
    refused(table, "meld Kc Kd Kh Ks Kc Kd Kh Ks, 9c 9d 9h 9s", "needs two canastas")
    table = canasta("Kc Kd 2s 2h Jk 7c 7d 9c 9d Jc Qd", wilds_outnumber=False)
    table.play("draw")
    refused(table, "meld Kc Kd 2s 2h Jk", "more wild cards than natural")


def test_three_play_canasta_alone_with_thirteen_cards():
    session = rummy.start("canasta", ["normal"] * 3, rules={"target": 500}, seed=1)
    dealt = next(event for event in session.record.outline if isinstance(event, rummy.Dealt))
    assert (list(map(len, dealt.hands)), len(session.winners), len(set(session.totals))) == (
        [13] * 3,
        1,
        3,
    )
