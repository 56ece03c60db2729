"""Picked cards and places pointed at, as moves."""

import random
import re
from itertools import combinations

import pytest

from rummy import (
    Card,
    IllegalMoveError,
    MoveReader,
    Voice,
    by_rank,
    format_cards,
    parse_cards,
    start,
)
from rummy.display.readings import readings
from rummy.testing import position
from tests.plugins.test_basic_and_500 import THIRTEEN
from tests.plugins.test_canasta import deal as canasta
from tests.screens import advice
from tests.support import DEFENDER, KNOCKER


def read(table, cards="", at=None):
    """`at` is a kind of zone, and a place in it."""
    kinds = [zone.kind for zone in table.table(table.turn).zones]
    voice = Voice([f"p{seat}" for seat in range(1, table.game.rules.seats + 1)])
    return readings(table._match, voice, parse_cards(cards), at and (kinds.index(at[0]), at[1]))


def moves(*given, **named):
    return [action.move for action in read(*given, **named)]


def test_a_gin_card_is_a_discard_or_a_knock_and_a_heap_is_its_move():
    table = position("gin", [KNOCKER, DEFENDER], "Ts")
    assert moves(table, at=("pile", 0)) == ["take"]
    with pytest.raises(IllegalMoveError, match="the upcard is on offer"):
        read(table, at=("stock", 0))
    table.play("take")
    assert (moves(table, "2s"), set(moves(table, "Kd"))) == (
        ["discard 2s"],
        {"knock Kd", "discard Kd"},
    )
    with pytest.raises(IllegalMoveError, match="does not hold Qh"):
        read(table, "Qh")


def test_cards_are_melded_or_laid_off_with_the_layout_that_they_leave():
    table = position(
        "basic",
        [
            "4s 5s 6s 7c 7d 7h 7s Kd Qd 2c",
            DEFENDER.replace("7c", "8c").replace("5s", "8h").replace("2c", "Ah"),
        ],
        "Ts",
    )
    table.play("draw")
    (meld,) = read(table, "6s 4s 5s")
    assert (meld.key, meld.label, len(meld.layout)) == ("m", "Meld 4s 5s 6s", 1)
    with pytest.raises(IllegalMoveError, match="is not a meld"):
        read(table, "4s 5s Kd")
    table.play(meld.move, "meld 7c 7d 7h")
    assert moves(table, "7s") == ["layoff 7s on 1", "layoff 7s on 2", "discard 7s"]
    (joined,) = read(table, "7s", ("melds", 1))
    assert [group.cards for group in joined.layout] == [parse_cards("7c 7d 7h 7s")]


def test_each_of_two_equal_cards_in_the_pile_is_taken_from_its_own_place():
    others = [
        "2c 3c 8c 9c Ac Ad 2d",
        "2h 3h 8h 9h Ah As 2s",
        "3d 8d 9d 3s 8s 9s Kc",
        "Kd Kh Ks Td Th Ts Tc",
    ]
    table = position("rummy500", ["5c 5d 4d 6h 7h Jh Qd", *others], "5s", "4c 5s Jc Qc 6c")
    table.play("draw", "discard 4c")
    for card in ("5s", "Jc", "Qc", "6c"):
        table.play("draw", f"discard {card}")
    for place, count in (0, 6), (2, 4):
        (take,) = read(table, at=("spread", place))
        assert (
            len(table._match.next_move(1, table.game.parse_move(take.move)).events[0].cards)
            == count
        )


def layouts(*given, **named):
    return {
        ", ".join(format_cards(by_rank(group.cards)) for group in action.layout)
        for action in read(*given, **named)
        if action.layout
    }


def test_a_wild_card_goes_to_the_pair_that_needs_it_to_take_the_pile():
    table = canasta("2s 8c 8d Qc Qd 7c 7d 9c Kh Jc Ad", upcard="8h")
    assert layouts(table, "2s 8c 8d Qc Qd", ("pile", 0)) == {"8c 8d 8h, 2s Qc Qd"}


def test_each_place_for_a_wild_card_is_offered_and_a_typed_move_must_say_which():
    table = canasta("Kc Kd Kh Ks Kc 2s 2h 9c 9d 9h 9s")
    table.play("draw", "meld Kc Kd Kh Ks Kc")
    assert layouts(table, "2s 9c 9d 9h 9s") == {"2s 9c 9d 9h 9s", "9c 9d 9h 9s, 2s Kc Kc Kd Kh Ks"}
    for two in ("2s", "2h"):
        assert moves(table, two) == [f"layoff {two} on K", f"discard {two}"]
    table = canasta("Kc Kd Kh Ks Kc 2s 2h 9c 9d 9h 9s")
    table.play("draw")
    with pytest.raises(IllegalMoveError, match=r"several ways.*Kc Kd Kh 2s.*") as refusal:
        MoveReader.of(table.game).read_typed(table.view(1), "meld Kc Kd Kh 2s 9c 9d 9h")
    assert "9c 9d 9h 2s" in str(refusal.value)


def test_a_joker_is_offered_at_each_end_and_as_a_set():
    hands = [
        "Jk Jk 6h 7h 2c 4d 9d Jc Kd As 3s Qd Th",
        THIRTEEN.replace("Th", "Tc").replace("Qd", "Qs").replace("2c", "2d"),
    ]
    table = position("rummy500", hands, "8c", rules={"jokers": True})
    table.play("draw")
    assert moves(table, "6h 7h Jk") == ["meld Jk=5 6h 7h", "meld 6h 7h Jk=8"]
    labels = [action.label for action in read(table, "Jk Jk 7h")]
    assert len(set(labels)) == len(labels) == 4
    with pytest.raises(IllegalMoveError, match="say which"):
        MoveReader.of(table.game).read_typed(table.view(1), "meld 6h 7h Jk")


@pytest.mark.one_quick_case
@pytest.mark.parametrize(
    ("game", "rules"), [("gin", {}), ("basic", {}), ("rummy500", {"jokers": True}), ("canasta", {})]
)
def test_the_order_of_cards_changes_nothing_and_every_offered_meld_can_be_picked(game, rules):
    chance, tried = random.Random(1), 0
    session = start(game, ["human", "normal"], rules=rules, seed=5)
    match = session._match

    def outcome(text):
        try:
            return match.effect_of(match.read_typed_move(text))
        except IllegalMoveError:
            return None

    while tried < 25 and not session.finished:
        move = advice(session)
        recorded = match.game.notate(move, match.next_move(1, move).events)
        if verb := re.match("meld |layoff |knock .. melds |take .. with ", recorded):
            groups = [each.partition(" on ") for each in recorded[verb.end() :].split(", ")]
            mixed = [
                " ".join(chance.sample(c.split(), len(c.split()))) + on + n for c, on, n in groups
            ]
            assert outcome(
                verb[0] + ", ".join(chance.sample(mixed, len(mixed)))
            ) == match.effect_of(move)
            cards = re.sub("=.", "", " ".join(each[0] for each in groups))
            if game != "gin":
                found = session.readings(1, cards)
                assert found == session.readings(1, " ".join(reversed(cards.split())))
                assert match.effect_of(move) in [outcome(each.move) for each in found], recorded
                assert outcome(f"meld {cards}") == outcome(f"meld {' '.join(cards.split()[::-1])}")
            tried += 1
        session.play(1, move)
    assert tried


def test_a_refusal_names_cards_as_the_table_does_and_asks_for_no_notation():
    session = start("canasta", ["human", "easy"], seed=2)
    session.voice = Voice(session.names, Card.with_symbol)
    session.play(1, "draw")
    for pair in combinations(session.view(1).hand, 2):
        with pytest.raises(IllegalMoveError) as refusal:
            session.readings(1, pair)
        assert not re.search(r"\b([2-9TJQKA][cdhs]|Jk|as in)\b", str(refusal.value))
