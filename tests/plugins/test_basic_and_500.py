import pytest

from rummy import IllegalMoveError, MoveReader, SetupError
from rummy.testing import check_conformance, position

TEN = "2c 5c 9c Kc 3d Jd 2h Th Ks 9s"
THIRTEEN = f"{TEN} Qd 4s Js"


def basic(hand, upcard="Qh", stock="Ad", **rules):
    return position("basic", [hand, TEN], upcard, stock, rules=spelt(rules))


def five_hundred(hand, upcard="Qh", stock="8s", **rules):
    return position("rummy500", [hand, THIRTEEN], upcard, stock, rules=spelt(rules))


def spelt(rules):
    return {name.replace("_", "-"): value for name, value in rules.items()}


def refused(table, move, reason):
    before = list(table.events)
    with pytest.raises(IllegalMoveError, match=reason):
        table.play(move)
    assert table.events == before


def melds(table):
    return [" ".join(map(str, meld.cards)) for meld in table.view(None).board.melds]


def typed(table, text):
    return str(MoveReader.of(table.game).read_typed(table.view(table.turn), text))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "seats"), [("basic", n) for n in range(2, 7)] + [("rummy500", n) for n in range(2, 9)]
)
def test_every_table_size_conforms(game, seats):
    target = {"basic": 60, "rummy500": 80}[game]
    levels = ["hard", "normal", "easy"]
    check_conformance(game, seats=seats, rules={"target": target}, bots=levels, games=1)


@pytest.mark.one_quick_case
@pytest.mark.parametrize(
    ("game", "seats", "rules"),
    [
        ("basic", 2, {"one-meld": True, "aces": "wrap"}),
        ("basic", 3, {"meld-first": True, "aces": "high-low"}),
        ("basic", 2, {"final-discard": True}),
        ("basic", 4, {"one-meld": True, "meld-first": True, "final-discard": True}),
        ("rummy500", 2, {"jokers": True, "card-values": "5-10-15"}),
        ("rummy500", 3, {"meld-top-card": True}),
        ("rummy500", 2, {"final-discard": True}),
        ("rummy500", 6, {"jokers": True, "meld-top-card": True, "final-discard": True}),
    ],
)
def test_the_options_conform(game, seats, rules):
    rules = {"target": 60, **rules}
    check_conformance(game, seats=seats, rules=rules, bots=["hard", "easy"], games=1)


@pytest.mark.parametrize(
    ("game", "seats"), [("basic", 1), ("basic", 7), ("rummy500", 9), ("canasta", 5)]
)
def test_a_wrong_number_of_players_is_refused_before_the_deal(game, seats):
    with pytest.raises(SetupError, match="players"):
        position(game, [""] * seats)


@pytest.mark.parametrize(
    ("number", "after"), [(1, ["7c 7d 7s 7h", "4h 5h 6h"]), (2, ["7c 7d 7s", "4h 5h 6h 7h"])]
)
def test_a_card_that_fits_a_set_and_a_run_goes_where_the_player_said(number, after):
    table = basic("7c 7d 7s 4h 5h 6h 7h 8h Qs Qc")
    table.play("draw", "meld 7c 7d 7s, 4h 5h 6h")
    with pytest.raises(IllegalMoveError, match="say which: 'layoff 7h on 1' or 'layoff 7h on 2'"):
        typed(table, "layoff 7h")
    table.play(f"layoff 7h on {number}")
    assert melds(table) == after


@pytest.mark.parametrize("moves", [["layoff 7h on 1", "layoff 8h on 1"], ["layoff 8h 7h on 1"]])
def test_two_cards_are_laid_off_in_a_row_on_one_end(moves):
    table = basic("7c 7d 7s 4h 5h 6h 7h 8h Qs Qc")
    table.play("draw", "meld 4h 5h 6h")
    refused(table, "layoff 8h on 1", "cannot go on 4h 5h 6h")
    table.play(*moves)
    assert melds(table) == ["4h 5h 6h 7h 8h"]


def test_options_hold_for_every_hand():
    hand = "7c 7d 7s 4h 5h 6h 7h 8h 9h Jh"
    table = position("basic", [hand, TEN], "Qc", "Ad 3c 3h", rules={"one-meld": True})
    table.play("draw", "meld 4h 5h 6h 7h 8h 9h")
    refused(table, "meld 7c 7d 7s", "one new meld a turn")
    table.play("discard Jh", "draw", "discard 3c", "draw", "meld 7c 7d 7s", "layoff 3h on 1")
    table.play("discard Ad")
    assert table.results[0].outcome == "out"
    table.deal([TEN, hand], "Qc", "Ad", dealer=1)
    table.play("draw", "meld 4h 5h 6h 7h 8h 9h")
    refused(table, "meld 7c 7d 7s", "one new meld a turn")


@pytest.mark.parametrize(
    ("aces", "allowed"),
    [("low", []), ("high-low", ["Qs Ks As"]), ("wrap", ["Qs Ks As", "Ks As 2s"])],
)
def test_the_ace_rule_decides_the_runs(aces, allowed):
    for run in ("Qs Ks As", "Ks As 2s"):
        hands = ["Qs Ks As 2s 4h 5h 8h 7c 7d Qc", TEN.replace("Ks", "Kh")]
        table = position("basic", hands, "Qh", "Ad", rules={"aces": aces})
        table.play("draw")
        if run in allowed:
            table.play(f"meld {run}")
            assert melds(table) == [run]
        else:
            refused(table, f"meld {run}", "is not a meld")


def test_a_layoff_may_need_a_meld_of_ones_own():
    table = basic("7c 7d 7s 3h 4h 5h 8h Qs Qc Jh", stock="Ad Ac", meld_first=True)
    table.play("draw", "meld 3h 4h 5h", "discard Ad", "draw")
    refused(table, "layoff 2h on 1", "a meld of your own")


def test_the_card_just_taken_is_thrown_only_as_the_last_in_hand():
    table = basic("7c 7d 7s 3h 4h 5h 6h 7h 8h 9h", upcard="Qc")
    table.play("take", "meld 7c 7d 7s")
    refused(table, "discard Qc", "just taken")
    table.play("meld 3h 4h 5h 6h 7h 8h 9h", "discard Qc")
    assert table.results[0].outcome == "rummy"


def test_a_final_discard_may_be_required():
    everything = "meld 7c 7d 7s, 3h 4h 5h, 6h 7h 8h 9h Th"
    hands = ["7c 7d 7s 3h 4h 5h 6h 7h 8h 9h", TEN.replace("Th", "Td")]
    free, bound = (
        position("basic", hands, "Qh", "Th", rules={"final-discard": required})
        for required in (False, True)
    )
    free.play("draw", everything)
    assert free.results[0].winners == (1,)
    bound.play("draw")
    refused(bound, everything, "keep a card")


def test_the_pile_is_turned_over_twice_and_then_the_hand_dies():
    table = basic("7c 7d 7s 4h 5h 6h 7h 8h Qs Qc")
    drawn = []
    while table.turn:
        table.play("draw")
        drawn.append(str(table.view(table.turn).drawn))
        table.play(f"discard {drawn[-1]}")
    assert drawn[31:63] == ["Qh", *drawn[:31]]
    assert (len(drawn), table.results[0].outcome) == (31 + 32 + 32, "dead")


@pytest.mark.parametrize(
    ("meld", "values", "points"),
    [
        ("Ah 2h 3h", "face", 6),
        ("Qc Kc Ac", "face", 35),
        ("Ah Ac As", "face", 45),
        ("Ah 2h 3h", "5-10-15", 15),
    ],
)
def test_an_ace_scores_low_only_at_the_foot_of_a_run(meld, values, points):
    hands = ["Ah 2h 3h Qc Kc Ac As 6d 8d 7s 6c 8c 5s", "2c 5c 9c Kd 3d Jd 4d Th Ks 9s Qd 4s Js"]
    table = position("rummy500", hands, "Qh", "8s", rules={"card-values": values})
    table.play("draw", f"meld {meld}")
    assert table.table(1).facts[0] == f"{points} points played"


def with_a_pile(**rules):
    """The pile is Qh 8s 6s, and p1 holds two queens."""
    table = five_hundred("Qc Qs 4h 5h 6h 7c 7d Ac 3s 8d 4c Td Kh", stock="8s 6s", **rules)
    table.play("draw", "discard 8s", "draw", "discard 6s")
    return table


def test_the_deepest_card_of_a_pickup_is_played_at_once():
    table = with_a_pile()
    refused(table, "take 8s", "8s would have to be played at once")
    table.play("take Qh")
    refused(table, "meld 4h 5h 6h", "Qh must be played at once")
    refused(table, "discard Kh", "Qh must be played at once")
    table.play("meld Qc Qs Qh", "discard 6s")
    assert table.view(1).board.sizes == (12, 13)


def test_the_top_card_may_be_kept_unless_the_rules_say_otherwise():
    table = with_a_pile()
    table.play("take")
    refused(table, "discard 6s", "just taken")
    refused(with_a_pile(meld_top_card=True), "take", "6s would have to be played at once")


@pytest.mark.parametrize("final_discard", [False, True])
def test_a_pickup_that_leaves_no_way_to_finish_the_turn_is_refused(final_discard):
    hand = "Ac Ad As 4h 5h 6h 7h 8h 7d 7c 7s 8d 8c"
    table = five_hundred(hand, stock="6c 8s", final_discard=final_discard, meld_top_card=True)
    table.play("draw", "meld Ac Ad As, 4h 5h 6h 7h 8h, 7d 7c 7s", "discard 6c")
    table.play("draw", "discard 8s")
    if final_discard:
        refused(table, "take", "cannot be while keeping a discard")
    else:
        table.play("take", "meld 8d 8c 8s")
        assert table.results[0].outcome == "out"


def test_a_layoff_scores_for_whoever_played_it():
    table = five_hundred("Qc Qs 3h 4h 5h 7c 7d Ac 3s 8d 4c Td Kh", stock="8s 6s")
    table.play("draw", "meld 3h 4h 5h", "discard 8s", "draw", "layoff 2h on 1")
    assert [table.table(seat).facts[0] for seat in (1, 2)] == [
        "12 points played",
        "2 points played",
    ]


def test_a_joker_is_fixed_once_declared():
    table = five_hundred("Jk 5h 6h 7h 4h Qc Qs 7c Ac 3s 8d 4c Td", jokers=True)
    table.play("draw", "meld 5h 6h Jk=7")
    refused(table, "layoff 7h on 1", "cannot go on 5h 6h Jk")
    table.play("layoff 4h on 1")
    assert table.table(1).facts[0] == "30 points played"


def test_two_packs_still_need_different_suits_in_a_set():
    hands = ["7c 7c 7d 2s 4h 9s Kd", *(f"{r}c {r}d {r}h {r}s {r}c {r}d {r}h" for r in "3568")]
    table = position("rummy500", hands, "Qh", "Ad")
    table.play("draw")
    refused(table, "meld 7c 7c 7d", "different suits")


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("7C 7d 7♠", "meld 7c 7d 7s"),
        ("meld 7c,7d,7s", "meld 7c 7d 7s"),
        ("lay off 7h", "layoff 7h on 1"),
        ("layoff 8h 7h onto #1", "layoff 7h 8h on 1"),
        ("Qs", "discard Qs"),
    ],
)
def test_short_forms_at_the_prompt(text, move):
    table = basic("7c 7d 7s 4h 5h 6h 7h 8h Qs Qc")
    table.play("draw", "meld 4h 5h 6h")
    assert typed(table, text) == move
