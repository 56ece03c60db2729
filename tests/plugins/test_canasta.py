import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from rummy import IllegalMoveError, MoveReader, audit, load, resume
from rummy.testing import check_conformance, position
from tests.plugins.test_basic_and_500 import melds, refused, typed
from tests.support import ROOT, rummy, rummy_json

SECOND = "4c 4d 4h 4s 5c 5d 5h 5s 6c 6d 6h"
PARTNER = "4c 4d 4h 4s 5c 5d 5h 5s 6c 6d 6h"
FOURTH = "Tc Td Th Ts Tc Td Th Ts 6s 6s Js"


def deal(hand, upcard="Qh", stock="8s", partner=PARTNER):
    return position("canasta", [hand, SECOND, partner, FOURTH], upcard, stock)


def throw_what_is_drawn(table, turns):
    for _ in range(turns):
        table.play("draw")
        table.play(f"discard {table.view(table.turn).drawn}")


def melded_with_on_top(card, under="8c", hand="9c 9d 7c 2s Kh Kh Jc Jd"):
    """p1 has melded three aces, and is to move with `card` on the pile."""
    table = deal(f"Ac Ad Ah {hand}", stock=f"8s 8d {under} {card}")
    table.play("draw", "meld Ac Ad Ah", "discard 8s")
    throw_what_is_drawn(table, 3)
    return table


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 4])
def test_each_table_size_conforms(seats):
    levels = ["hard", "normal", "easy", "normal"]
    check_conformance("canasta", seats=seats, rules={"target": 2000}, bots=levels)


def test_a_first_meld_must_reach_the_minimum_in_one_move():
    table = deal("Kc Kd Kh 7c 7d 7h 9c 9d 2s Jc Qd")
    table.play("draw")
    refused(table, "meld Kc Kd Kh, 7c 7d 7h", "these melds total 45; your side needs 50")
    table.play(typed(table, "meld K, 9 2s"))
    assert melds(table) == ["Kc Kd Kh", "9c 9d 2s"]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("meld Kc 2s Jk", "at least 2 natural"),
        ("meld Kc Kd 2s 2h Jk Jk", "at most 3 wild"),
        ("meld 7c 8c 9c Jk", "all of one rank"),
        ("meld Kc Kd Jk, 3c 3s 2s", "black threes meld without wild"),
    ],
)
def test_what_is_no_meld(move, reason):
    table = deal("Kc Kd 2s 2h Jk Jk 7c 8c 9c 3c 3s")
    table.play("draw")
    refused(table, move, reason)


def test_partners_share_one_meld_of_each_rank():
    table = deal("Ac Ad Ah 9c 9d 7c 2s Kh Kh Jc Jd", stock="8s 8d As")
    table.play("draw", "meld Ac Ad Ah", "discard 8s", "draw", "discard 8d", "draw", "meld As")
    table.play("meld 4c 4d 4h")
    assert melds(table) == ["Ac Ad Ah As", "4c 4d 4h"]


@pytest.mark.parametrize(
    ("top", "move"), [("9h", "take with 9c 9d"), ("7h", "take with 7c 2s"), ("As", "take")]
)
def test_the_ways_to_take_an_unfrozen_pile(top, move):
    table = melded_with_on_top(top)
    table.play(move)
    assert table.view(1).board.pile == ()
    assert "8d" in map(str, table.view(1).hand)


@pytest.mark.parametrize(("top", "move"), [("7h", "take with 7c 2s"), ("As", "take")])
def test_a_frozen_pile_needs_a_natural_pair(top, move):
    refused(melded_with_on_top(top, under="2d"), move, "the pile is frozen")
    table = melded_with_on_top("9h", under="2d")
    table.play(typed(table, "take"))
    assert melds(table)[-1] == "9h 9c 9d"


@pytest.mark.parametrize("top", ["3s", "2d", "Jk"])
def test_a_wild_card_or_a_black_three_blocks_the_pile(top):
    refused(melded_with_on_top(top), "take", "blocks the pile")


def test_only_the_top_card_of_the_pile_counts_toward_the_minimum():
    table = deal("9c 9d 7c 7d 7h Kc Kd Kh 2s Jc Qd", upcard="Jk 9h")
    refused(table, "take with 9c 9d, 7c 7d 7h", "these melds total 45")
    table.play("take with 9c 9d, Kc Kd Kh")
    assert "Jk" in map(str, table.view(1).hand)


def test_red_threes_are_replaced_unless_they_come_from_the_pile():
    table = deal("3h 9c 9d Kc Kd Kh 7c 7d 2s Jc Qd", upcard="3d 9h", stock="3h 8s")
    assert (len(table.view(1).hand), len(table.view(1).board.aside[0])) == (11, 2)
    table.play("take with 9c 9d, Kc Kd Kh")
    assert (len(table.view(1).hand), len(table.view(1).board.aside[0])) == (6, 3)


def test_going_out_needs_a_canasta():
    table = deal("Kc Kd Kh Ks 9c 9d 9h 9s 7c 7d 7h")
    table.play("draw")
    refused(table, "meld Kc Kd Kh Ks, 9c 9d 9h 9s, 7c 7d 7h", "going out needs a canasta")


def test_black_threes_meld_only_when_going_out():
    table = deal("Kc Kd Kh Ks Kc Kd Kh 3c 3s 3c 7h")
    table.play("draw")
    refused(table, "meld Kc Kd Kh Ks Kc Kd Kh, 3c 3s 3c", "only when going out")
    table = deal("Kc Kd Kh Ks Kc Kd Kh 3c 3s 3c 7h", stock="Ks")
    table.play("draw", "meld Kc Kd Kh Ks Kc Kd Kh Ks, 3c 3s 3c", "discard 7h")
    assert table.results[0].outcome == "concealed"


def test_two_players_draw_two_and_need_two_canastas():
    hands = ["Kc Kd Kh Ks Kc Kd Kh Ks 9c 9d 9h 9s 7c 7d 7h", f"{SECOND} Tc Td Th Ts"]
    table = position("canasta", hands, "Qh", "7s 9c")
    table.play("draw")
    assert len(table.view(1).hand) == 17
    with pytest.raises(IllegalMoveError, match="two canastas"):
        table.play(typed(table, "meld K 9 7"))


def to_the_last_card(last):
    """p1 melds aces, and all then throw natural cards until `last` ends the stock."""
    hand = "Ac Ad Ah 9c 9d 7c 2s Kh Kh Jc Jd"
    left = list(map(str, deal(hand).game.pack))
    for card in f"{hand} {SECOND} {PARTNER} {FOURTH} As {last}".split():
        left.remove(card)
    wild = [card for card in left if card == "Jk" or card[0] == "2"]
    left.sort(key=lambda card: card not in ("3d", "3h"))
    table = deal(hand, "As", " ".join([*left, last]))
    table.play("take with Ac Ad", "discard Jc")
    while table.view(None).board.stock_size > 1:
        table.play("draw")
        hand = map(str, table.view(table.turn).hand)
        table.play(f"discard {next(c for c in hand if c not in [*wild, '2s'])}")
    return table


def test_a_red_three_as_the_last_card_ends_the_hand():
    table = to_the_last_card("3h")
    table.play("draw")
    assert table.results[0].outcome == "stock"


def test_with_no_stock_a_pile_that_fits_must_be_taken():
    table = to_the_last_card("As")
    throw_what_is_drawn(table, 1)
    refused(table, "draw", "the stock is empty")
    refused(table, "pass", "you must take the pile")


def test_few_moves_are_offered_for_a_large_hand():
    table = position("canasta", [f"{SECOND} Ac Ad Ah As", f"{SECOND} Tc Td Th Ts"], "Qh")
    while len(table.view(1).hand) < 30 or table.turn != 1:
        table.play("draw")
        table.play(table.moves()[-1])
    table.play("draw")
    table.play(table.moves()[0])
    assert len(table.moves()) < 80


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_every_level_takes_the_pile_and_adds_to_its_partners_meld(level):
    assert melded_with_on_top("9h").ask(level).startswith("take")
    table = deal("Ac Ad Ah As Ac Ad 2s Kh Kh Jc Jd", stock="8s 8d As")
    table.play("draw", "meld Ac Ad Ah As Ac Ad", "discard 8s", "draw", "discard 8d", "draw")
    while table.turn and (move := table.ask(level)).startswith(("meld", "layoff")):
        table.play(move)
    assert melds(table)[0] == "Ac Ad Ah As Ac Ad As"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_level_freezes_a_large_pile_that_any_other_discard_would_give_away(level):
    hands = [
        "Ac Ad Ah As Ac Ad Ah 2s Tc 5c 6c",
        "Td Th Ts 5d 5h 5s 6d 6h 6s 4c 4d",
        "9c 9d 9h Jc Jd Qc Qd Kc Kd Qs Ks",
        "9s Jh Js Qh Kh 4h 9c Jc Qc Kc Kd",
    ]
    table = position("canasta", hands, "7h", "8c 8c 8d 8d 8h 8h 8s 8s 7c 7c 7d 7d Tc")
    table.play("draw", "meld Ac Ad Ah As Ac Ad Ah", "discard 8c")
    table.play("draw", "meld Td Th Ts, 5d 5h 5s, 6d 6h 6s", "discard 8c")
    throw_what_is_drawn(table, 10)
    table.play("draw")
    assert table.ask(level) == "discard 2s"


def test_with_two_players_drawing_two_is_better_than_a_pile_of_one():
    hands = [
        "Kc Kd Kh Ks Kc 9c 9d 9h 9s 7c 7d 7h Ac Ad Ah",
        "7s 7s Qc Qd Qs Qc Qd Kh 4c 4d 5c 5d 6c 6d 8c",
    ]
    table = position("canasta", hands, "Jh", "Tc Td")
    table.play("draw", "meld Kc Kd Kh Ks Kc", "discard 7c")
    table.play("take with 7s 7s, Qc Qd Qs Qc Qd", "discard Kh")
    assert table.ask("normal") == table.ask("hard") == table.ask("expert") == "draw"


def test_hard_spends_no_wild_card_on_a_small_pile():
    assert melded_with_on_top("7h").ask("hard") == "draw"


def test_a_spare_wild_card_goes_to_the_pair_that_needs_it():
    table = deal("Ac Ad Ah 2s Qc Qd Kh Kh Jc Jd 9c")
    table.play("draw")
    table.play(str(MoveReader.of(table.game).read_typed(table.view(1), "meld Ac Ad Ah 2s Qc Qd")))
    assert melds(table) == ["Ac Ad Ah", "Qc Qd 2s"]


def test_going_out_concealed_after_a_draw_needs_no_minimum():
    table = deal("7c 7d 7h 7s 7c 7d 7h 8c 8d 8h Qd")
    table._match.state = replace(
        table._match.state, board=replace(table.view(1).board, scores=(3000, 0, 3000, 0))
    )
    table.play("draw")
    refused(table, "meld 7c 7d 7h 7s 7c 7d 7h, 8c 8d 8h", "your side needs 120")
    table.play(table.ask("normal"), "discard Qd")
    assert table.results[0].outcome == "concealed"


OLD_CONCEALED = ROOT / "tests/frozen/canasta-1-concealed.jsonl"
OLD_RED_THREE = ROOT / "tests/frozen/canasta-1-red-three.jsonl"


def by_todays_rules(path):
    Path("game.toml").write_text(re.sub("points = .*", "", load(path).as_history()))
    return audit("game.toml")


def test_a_hand_that_adds_to_the_partners_meld_is_not_concealed():
    (old,), (new,) = audit(OLD_CONCEALED).hands, by_todays_rules(OLD_CONCEALED).hands
    assert (old.outcome, new.outcome) == ("concealed", "out")
    assert old.points[0] - new.points[0] == 100


def test_a_last_red_three_that_comes_with_another_card_does_not_end_the_hand():
    assert audit(OLD_RED_THREE).hands[0].outcome == "stock"
    assert by_todays_rules(OLD_RED_THREE).hands == []


@pytest.mark.parametrize("path", [OLD_CONCEALED, OLD_RED_THREE], ids=lambda path: path.stem)
def test_a_log_of_the_first_version_keeps_its_rules(path):
    (verdict,) = rummy_json("audit", path, "--bots")
    assert (verdict["ok"], verdict["notes"]) == (True, [])
    rummy("import", path)
    assert not rummy("replay", "last").stderr


def test_an_old_game_goes_on_under_its_rules_and_a_rematch_under_todays():
    with resume(load(OLD_CONCEALED), db="library.db") as session:
        assert session.record.header.game.version == "1"
        assert audit(session.record).hands[0].outcome == "concealed"
        with session.rematch() as again:
            assert (again.record.header.game.version, again.game.rules.version) == ("2", "")
    whole = load(OLD_RED_THREE)
    cut = whole.prefix(1).with_secret(whole.secret)
    resumed = resume(cut, db="library.db").record
    first_choice = next(
        at for at, entry in enumerate(whole.entries) if "take" in (entry.move or "")
    )
    assert resumed.lines[:first_choice] == whole.lines[:first_choice]
    assert (resumed.header.game.version, audit(resumed).finished) == ("1", True)


def test_a_single_card_and_a_wild_card_for_another_meld_are_written_apart():
    table = deal("Ac Ad Ah Kc Kd Kh As 2s 9c 8c Jd")
    table.play("draw", "meld Ac Ad Ah, Kc Kd Kh")
    found = list(MoveReader.of(table.game).read_picked(table.view(1), "meld As 2s"))
    assert len(found) == 2
    assert [table.game.parse_move(str(move)) for move in found] == found
