import random
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest

import rummy
from rummy import JOKER, PACK, Analyst, Record, Shuffled, audit, parse_cards
from rummy.testing import check_conformance, position
from tests.plugins.test_basic_and_500 import refused
from tests.support import as_dicts, first, forged, log_file, rummy_json

READY = "4h 5h 6h 9s Ts 7c Kc Kd Kh 2c 2d 2s 2h"
NO_PURE = "Ac 3c 5d 8d Td Qd 3h 8h Jh As 4s 6s Qs"
THIRD = "Ad 3d 5c 8c Tc Qc 3s 9h Jd Ah 4d 6d Js"


def deal(*hands, upcards="7d 9c", stock="Jc", **table):
    return position("indian", hands or [READY, NO_PURE], upcards, stock, **table)


@pytest.mark.one_quick_case
@pytest.mark.parametrize(("seats", "variants"), [(2, []), (6, ["deals"])])
def test_the_smallest_and_largest_tables_conform(seats, variants):
    rules = {"hands": 1} if variants else {"target": 40}
    levels = ["hard", "normal", "easy"]
    check_conformance("indian", seats=seats, variants=variants, rules=rules, bots=levels, games=1)


def brute_force(cards, wild):
    line = [*range(1, 14), 1]
    is_wild = [card.rank in (0, wild) for card in cards]
    values = [
        0 if w else 10 if c.rank == 1 else min(c.rank, 10)
        for c, w in zip(cards, is_wild, strict=True)
    ]

    def fits_a_line(faces, size):
        ranks = {card.rank for card in faces}
        is_one_suit = len({card.suit for card in faces}) == 1 and len(ranks) == len(faces)
        return is_one_suit and any(ranks <= set(line[at : at + size]) for at in range(15 - size))

    melds = []
    for size in range(3, len(cards) + 1):
        for places in combinations(range(len(cards)), size):
            every, plain = (
                [cards[at] for at in places],
                [cards[at] for at in places if not is_wild[at]],
            )
            pure = JOKER not in every and fits_a_line(every, size)
            if pure or (plain and fits_a_line(plain, size)):
                melds.append((frozenset(places), 1, pure))
            if size < 5 and len({c.rank for c in plain}) == 1 and len(set(plain)) == len(plain):
                melds.append((frozenset(places), 0, False))

    @cache
    def least(left, sequences, pure):
        score = sum(values[at] for at in left) if sequences > 1 and pure else 999
        onward = (
            least(left - m, min(2, sequences + s), pure or p) for m, s, p in melds if m <= left
        )
        return min([score, *onward])

    alone = [sum(values) - sum(values[at] for at in meld) for meld, _, pure in melds if pure]
    return min(80, sum(values), *alone, least(frozenset(range(len(cards))), 0, False))


@pytest.mark.parametrize("wild", ["A", "3", "Q"])
def test_the_solver_equals_brute_force(wild):
    game, chance = rummy.installed().new_game("indian", rules={"wild": wild}), random.Random(wild)
    crowded = [
        card for card in game.pack if card.rank in (0, 1, 2, 3, 4, 12, 13) and card.suit != "s"
    ]
    for _ in range(20):
        cards = chance.sample(crowded, 10)
        assert Analyst.of(game).solve(cards).deadwood == brute_force(
            cards, parse_cards(f"{wild}c")[0].rank
        )


def test_with_fourteen_cards_the_best_is_thrown():
    (solved,) = rummy_json("solve", "--game", "indian", f"{READY} Qd", "--rule", "wild=7")
    assert (solved["deadwood"], solved["discard"]) == (0, "Qd")


def test_a_declaration_wins_and_the_others_count_eighty_at_most():
    table = deal()
    table.play("draw", "declare Jc")
    assert table.results == [rummy.HandEnded("declared", (0, 80), (1,))]


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        ("4h 5h 7c 9s Ts 7s Kc Kd Kh 2c 2d 2s 2h", "no pure sequence"),
        ("4h 5h 6h 9s 9d 9h Kc Kd Kh 2c 2d 2s 2h", "no second sequence"),
        ("4h 5h 6h 9s Ts 7c Kc Kd Kh 2c 2d 2s 9d", "9 points are left"),
    ],
)
def test_a_wrong_declaration_is_refused(hand, reason):
    table = deal(hand, NO_PURE)
    table.play("draw")
    refused(table, "declare Jc", reason)


def test_only_the_first_upcard_may_be_taken_if_it_is_wild_and_a_cut_joker_makes_aces_wild():
    table = deal(upcards="Jk Ad")
    assert table.game.wild_cards(table.view(1).board) == {JOKER, *PACK[::13]}
    table.play("take")
    refused(table, "discard Ad", "may not be thrown back")
    table.play("discard 2h", "draw", "discard As")
    refused(table, "take", "As is wild")


def test_drops_cost_more_after_a_turn_and_whoever_reaches_the_target_is_dealt_out():
    table = deal(READY, NO_PURE, THIRD, variants=["pool-201"], rules={"target": 50})
    table.play("draw", "discard Jc", "drop", "draw", "discard Js", "drop")
    assert table.results == [rummy.HandEnded("last-in", (50, 25, 0), (3,))]
    table.deal(["", NO_PURE, THIRD], "7d 9c", dealer=2)
    table.play("drop")
    assert (table.results[1].points, table.ending) == ((0, 0, 25), None)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_every_level_declares_and_drops_a_hopeless_hand(level):
    table = deal()
    table.play("draw")
    assert table.ask(level).startswith("declare")
    hopeless = deal("Ac 4c Tc 2d 5d Jd 3h 6h Qh 8s Ks 9h Ac", READY)
    assert hopeless.ask(level) == "drop"


@cache
def played_to_a_dead_hand():
    session = rummy.start("indian", ["human", "human"], seed=1, paced=True)
    session.advance()
    while seat := session.turn:
        session.play(seat, "draw")
        session.play(seat, f"discard {session.view(seat).drawn}")
    return session.record, session._match.secret


def test_the_pile_is_shuffled_twice_from_the_secret_and_nobody_sees_the_order():
    record, secret = played_to_a_dead_hand()
    shuffles = [entry.event for entry in record.entries if isinstance(entry.event, Shuffled)]
    assert (len(shuffles), audit(record).hands[0].outcome) == (2, "dead")
    assert set(shuffles[0].seen_by(1).cards) == {rummy.HIDDEN}
    assert audit(record.with_secret(secret)).checks["deals"].status == "passed"
    Path("game.toml").write_text(record.as_history())
    assert audit("game.toml").hands == audit(record).hands


def test_a_forged_shuffle_fails_the_audit():
    record, secret = played_to_a_dead_hand()
    lines = as_dicts(record)
    shuffled = first(lines, "stock-shuffled")
    lines = lines[: shuffled["seq"]]
    shuffled["event"]["cards"].reverse()
    assert audit(Record(forged(lines))).ok
    assert audit(Record(forged(lines)).with_secret(secret)).problem.check == "deals"
    shuffled["event"]["cards"][:3] = ["Jk"] * 3
    assert "not the shuffle" in audit(log_file(forged(lines))).problem.message
