"""Any house rule in any game: how options are read, refused, played and put in words."""

import pytest

import rummy
from rummy import Presenter, SetupError, Voice, installed, parse_cards, parse_melds
from rummy.testing import position
from tests.plugins.test_basic_and_500 import basic, melds, refused, typed
from tests.support import rummy as command
from tests.support import rummy_json


def game(name, seats=None, **rules):
    return installed().new_game(name, rules=rules, seats=seats)


def told(table):
    view, voice = table.view(None), Voice(["Ann", "Bob", "Cy"][: table.game.rules.seats])
    return [
        line
        for e in table.events[1:]
        for line in Presenter.of(table.game).narrate_with_view(view, e, voice)
    ]


@pytest.mark.parametrize(
    ("name", "rules", "message"),
    [
        ("basic", {"most-wilds": 1}, "most-wilds=1 contradicts jokers-per-pack=0: there are no wi"),
        ("basic", {"wrong-show": 80}, "wrong-show=80 contradicts table=open"),
        ("basic", {"sets": "none", "runs": "none"}, "sets=none contradicts runs=none"),
        ("basic", {"target": 50, "hands": 3}, "target=50 contradicts hands=3"),
        ("basic", {"jokers": True, "jokers-per-pack": 1}, "jokers=true contradicts jokers-per-p"),
        ("basic", {"ranks": "3-K", "wild": "2"}, "wild=2 contradicts ranks=3-K"),
        ("basic", {"partners": "opposite"}, "partners=opposite contradicts 2 players"),
        ("basic", {"hand-sizes": "10 30"}, "2 hands of 30 from 52 cards leaves no stock"),
        ("samba", {"sets": "none"}, "sets=none contradicts table=sides"),
        ("hand-and-foot", {"foot": 2}, "a foot has three cards or more"),
        ("hand-and-foot", {"packs": 2, "foot": 15}, "leaves no stock"),
        ("canasta", {"wild-to-go-out": 1}, "wild-to-go-out=1 contradicts wild-canasta=0"),
        ("three-thirteen", {"one-meld": True}, "one-meld=true contradicts table=concealed"),
        ("three-thirteen", {"suits": 5}, "a pack has four suits"),
        ("shanghai", {"buys": 0}, "deal 8 needs 13 cards"),
        ("canasta", {"red-threes": False, "black-threes": "stop"}, "contradicts black-threes=stop"),
        ("indian", {"card-values": "K=0"}, "a card that counts nothing would need no meld"),
        ("indian", {"opening": 30}, "opening=30 contradicts table=concealed"),
        ("contract", {"runs": "none"}, "runs=none contradicts contracts=.*deal 2 asks for a run"),
        ("manipulation", {"buys": 3}, "buys=3 contradicts table=rearranged"),
        ("basic", {"card-values": "A=15 Z=3"}, "in card-values, 'z' is not a rank"),
        ("basic", {"ranks": "K-3"}, "the lower rank goes first"),
        ("basic", {"opening": "30 lots"}, "'lots' is not a whole number"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused_with_the_reason(name, rules, message):
    with pytest.raises(SetupError, match=message):
        installed().new_game(name, rules=rules)


def test_an_older_spelling_works_in_any_game():
    assert rummy.JOKER not in game("contract", jokers=False).pack
    assert game("basic", hand_size=8).hand_size == 8
    assert parse_cards("2c")[0] in game("rummy500", wild_twos=True).meld_rules.wild


def test_a_log_states_a_further_option_only_if_it_was_set():
    header = rummy.start("manipulation", ["human"] * 2, rules={"aces": "wrap"}).record.header
    assert header.rules == {"opening": 30, "hands": 0, "aces": "wrap"}


def test_a_card_that_is_not_named_keeps_the_games_value():
    value = game("canasta", card_values="a = 25, 8\u201310=5").value
    assert list(map(value, parse_cards("Ac 2c 8c Kc Jk"))) == [25, 20, 5, 10, 50]


def test_lists_go_hand_by_hand_and_the_last_entry_repeats():
    rules = {"hand-sizes": "3 4", "wild": "3 4", "card-values": "wild=20", "hands": 3}
    session = rummy.start("basic", ["normal"] * 2, rules=rules, seed=1)
    deals = [each for each in session.record.outline if isinstance(each, rummy.Dealt)]
    assert [len(deal.hands[0]) for deal in deals][:3] == [3, 4, 4]
    table = position("basic", ["3c 4c Kd", "5h 9d 9s"], "Qh", rules=rules)
    assert table.table(1).hand_of(1).note == "34 points"
    assert table.table(1).facts == ("Hand 1 of 3", "Wild: threes")


def test_an_opening_in_basic_rummy_with_twos_wild():
    table = basic("8c 8d 8h 2s 5h 6h Qc 9d 4s 8s", opening=30, wild="2")
    table.play("draw")
    assert "First melds must total 30" in table.table(1).facts
    refused(table, "meld 8c 8d 8h", "these melds total 24; you need 30")
    assert table.moves()[0] == "meld 8c 8d 8h 8s"
    table.play(typed(table, "8c 5h 8d 2s 8h 6h"), "layoff 8s on 2")
    assert melds(table) == ["5h 6h 2s", "8c 8d 8h 8s"]


def test_a_card_that_must_be_played_may_be_laid_off_with_the_opening():
    hands = ["Tc Td Th 2c 4s 9d Ks", "5h 6h 7h 8h Qd 2s 3d"]
    rules = {"hand-sizes": "7", "opening": 15, "meld-top-card": True}
    table = position("basic", hands, "Js", "As Ad", dealer=1, rules=rules)
    table.play("draw", "meld 5h 6h 7h", "discard 8h", "take")
    assert table.moves() == ["meld Tc Td Th, 8h on 1"]


def test_where_melds_score_a_rummy_doubles_only_the_winners():
    hands = ["7c 7d 7h", "Kc 9d 2s"]
    table = position("rummy500", hands, "Js", "7s", rules={"hand-size": 3, "rummy-doubles": True})
    table.play("draw", "meld 7c 7d 7h 7s")
    assert table.results[0].points == (56, -21)


def test_a_hand_is_shown_in_its_best_layout():
    table = basic("3h 4h 5h 6h 6c 6d Kd 9d Jc As")
    groups = {group.label: group.cards for group in table.table(1).hand_of(1).groups}
    assert (groups["Run"], groups["Set"]) == parse_melds("3h 4h 5h, 6c 6d 6h")


INDIAN = [
    "3d 4d 5d Qc Qd Qs 2c 5c 8h Jh 3s 6s 9d",
    "Ad 3c 5s 8c Tc Qh 3h 9h Jd Kh 4c 6d 2s",
    "4h 5h 6h 9s Ts 7c Kc Kd Kh 2c 2d 2s 2h",
]


def indian(hands=INDIAN, **rules):
    return position("indian", hands, "7d 9c", "Ks 8s", rules=rules)


def test_a_wrong_show_may_cost_points_while_the_others_play_on():
    table = indian(wrong_show=80)
    table.play("draw", "declare Ks")
    assert (table.turn, told(table)[-1][:22]) == (2, "That was a wrong show,")
    table.play("drop")
    assert table.results[0].points == (80, 20, 0)


@pytest.mark.parametrize(
    ("rules", "points"),
    [({}, 73), ({"deal_show": "half"}, 36), ({"most_points": 50, "deal_show": "half"}, 25)],
)
def test_a_loser_who_has_had_no_turn_may_pay_half(rules, points):
    table = indian([INDIAN[2], INDIAN[0]], **rules)
    table.play("draw", "declare Ks")
    assert table.results[0].points == (0, points)


def test_a_hand_with_no_pure_sequence_may_count_80_whatever_it_holds():
    low = "2c 2d 3h 3s 4c 4d 5s 6c 8d 8h 9c 7s 7h"
    points = []
    for rules in ({}, {"no_pure_sequence": 80}):
        table = indian([INDIAN[2], low], **rules)
        table.play("draw", "declare Ks")
        points.append(table.results[0].points[1])
    assert points == [54, 80]


def test_a_showdown_of_concealed_hands_is_told_meld_by_meld():
    table = indian([INDIAN[2], INDIAN[0]])
    assert "Wild: sevens" in table.table(1).facts
    table.play("draw", "declare Ks")
    assert "  Ann had 4h 5h 6h, 2c 2d 2h 2s, 9s Ts 7c, Kc Kd Kh." in told(table)


@pytest.mark.parametrize(
    ("name", "seats", "cards"), [("indian", 9, 159), ("manipulation", 6, 159), ("canasta", 6, 162)]
)
def test_the_largest_tables_have_three_packs_and_play_to_the_end(name, seats, cards):
    session = rummy.start(name, ["normal"] * seats, rules={"hands": 1, "ties": "share"}, seed=1)
    assert (len(session.game.pack), rummy.audit(session.record).finished) == (cards, True)
    assert session.game.partners_of(1) == ([3, 5] if name == "canasta" else [])


def manipulation(**rules):
    first = "4h 5h 6h 7h 8h Kc Kd Ks 4c 4d 9s Ac 2d Jk"
    second = "Ah Ad As 9h Tc Td Th Qd 2s 6d 9c Jh 7s 3c"
    table = position("manipulation", [first, second], stock="Qs", rules=rules)
    table.play("play 4h 5h 6h 7h 8h")
    return table


def test_the_table_may_be_used_on_the_opening_turn_once_the_hand_alone_has_opened():
    move = "play Tc Td Th, 4h 5h 6h 7h 8h 9h"
    refused(manipulation(), move, "from the hand alone")
    table = manipulation(after_opening="play-on")
    refused(table, "play Ah Ad As, 4h 5h 6h 7h 8h 9h", "30 from the hand alone, not 3")
    table.play(move)
    assert melds(table) == ["Tc Td Th", "4h 5h 6h 7h 8h 9h"]


def test_using_may_be_left_out_only_where_the_cards_settle_it():
    first = "4h 5h 6h 4c 4d 4h 7h 7c 7d 7s 4s 3h Kc Kd"
    table = position("manipulation", [first, "Ad 3d 5s 8c Tc Qd Ah 2s 6d 9c Jh 8s 3c Js"])
    table.play("play 4h 5h 6h, 4c 4d 4h, 7c 7d 7s", "draw", "play 3h 4h 5h 6h")
    assert sorted(melds(table)) == ["3h 4h 5h 6h", "4c 4d 4h", "7c 7d 7s"]
    table.play("draw")
    refused(table, "play 4h 4s 4c", "4h 4c is not in the hand")


def test_wild_cards_alone_may_make_a_canasta():
    hands = ["2c 2d 2h 2s 2c Jk Jk Kc Kd Kh 9c", *["4c 4d 5h 5s 6c 6d 7h 7s 8c 8d 9h"] * 2]
    hands.append("4h 4s 5c 5d 6h 6s 7c 7d 8h 8s 9d")
    refused_table = position("canasta", hands, "Qh", "Qs")
    refused_table.play("draw")
    refused(refused_table, "meld 2c 2d 2h", "must join a meld of natural cards")
    table = position("canasta", hands, "Qh", "Qs", rules={"wild-canasta": 1000})
    table.play("draw", "meld 2c 2d 2h 2s 2c Jk", "layoff Jk on W")
    (count, _) = table.game.counts(table._match.state, None)
    assert count.items[0] == ("wild canastas", 1000)


@pytest.mark.parametrize("variant", ["joker", "deuces-wild"])
def test_in_gin_a_loose_wild_card_counts_what_the_table_says(variant):
    card = "Jk" if variant == "joker" else "2c"
    (solved,) = rummy_json("solve", f"{card} Kd", "--variant", variant, "--rule", "wild-value=15")
    assert solved["deadwood"] == 25


def test_gin_takes_a_second_joker_only_with_its_variant():
    assert installed().new_game("gin", ["joker"], {"jokers": 2}).pack.count(rummy.JOKER) == 2
    with pytest.raises(SetupError, match="jokers needs the variant joker"):
        installed().new_game("gin", [], {"jokers": 2})


@pytest.mark.parametrize(
    ("arguments", "points"),
    [
        (["--game", "manipulation", "4h 5h 6h Ks", "--rule", "opening=50"], 13),
        (["--game", "manipulation", "4h 5h 6h Ks", "--rule", "opening=50", "--unopened"], 28),
        (["--game", "manipulation", "4h 5h 6h Ks", "--rule", "opening=15", "--unopened"], 13),
        (["--game", "basic", "3h 4h 5h 6h 6c 6d Kd", "--against", "Tc Jc Qc, Kc Kh Ks"], 0),
        (["--game", "contract", "7c 7d 7d 4h 5h 6h 9s"], 9),
        (["--game", "contract", "7c 7d 7d 4h 5h 6h 9s", "--unopened"], 45),
        (["--game", "canasta", "Kc Kd 2s 9h"], 10),
        (["--game", "canasta", "3c 3s 3h 2h Kd"], 40),
        (["--game", "canasta", "Kc Kd Kh Ac Ad Ah 9c 9d 9h 5c", "--unopened"], 5),
        (["--game", "canasta", "4c 4d 4h 9h", "--unopened"], 25),
    ],
)
def test_solve_works_in_every_game_and_for_a_player_who_has_not_opened(arguments, points):
    assert rummy_json("solve", *arguments)[0]["deadwood"] == points


def test_the_rules_show_a_games_own_choices_first_and_nothing_that_is_idle():
    in_force, _, on_offer = command("rules", "basic").stdout.partition("Options, for")
    assert in_force.index("[jokers-per-pack=0]") < in_force.index("The cards and the deal:")
    assert "canasta-size" not in in_force
    assert "canasta-size" in on_offer


def test_the_words_follow_the_options():
    usual, changed = game("canasta"), game("canasta", wild="none", pile="top", canasta_size=6)
    for words in (lambda g: g.overview, lambda g: " ".join(g.primer), lambda g: g.move_help):
        assert "pile" in words(usual)
        assert "whole pile" not in words(changed)
        assert "Take the pile" not in words(changed)
    assert "Six or more cards make a canasta" in changed.overview
    assert "twos are wild" not in changed.overview
    assert "buy " in game("basic", 3, buys=2).move_help
    assert "buy " not in game("contract", buys=0).move_help


def test_a_play_that_could_replace_either_of_two_melds_must_say_which():
    first = "4h 5h 6h 4c 4d 4h Kc Kd Ks 4c 4d 5h 6h 7h"
    table = position("manipulation", [first, "Ad 3d 5s 8c Tc Qd Ah 2s 6d 9c Jh 8s 3c Js"])
    table.play("play 4h 5h 6h, 4c 4d 4h, Kc Kd Ks", "draw")
    refused(table, "play 4c 4d 4h, 5h 6h 7h", "say which melds that replaces")
