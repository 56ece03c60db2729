import pytest

from rummy import IllegalMoveError, MoveReader, audit
from rummy.testing import position
from tests.support import DEFENDER, KNOCKER, hand_toml, history_file

GIN = "2s 3s 4s 6c 6d 6h 8s 9s Kd As"
OPENING = ("p1 pass", "p2 pass")

FAULTS = {
    "out of turn": (hand_toml("p2 take Ts"), 1, "p1's move"),
    "stock before the offer": (hand_toml("p1 draw 7h"), 1, "take it or pass"),
    "upcard after two passes": (hand_toml(*OPENING, "p1 take Ts"), 3, "from the stock"),
    "take of a buried card": (hand_toml("p1 take 7h"), 1, "that is Ts"),
    "throwing back": (hand_toml("p1 take Ts", "p1 discard Ts"), 2, "just taken"),
    "throwing back to knock": (hand_toml("p1 take Ts", "p1 knock Ts"), 2, "just taken"),
    "discard not held": (hand_toml("p1 take Ts", "p1 discard Qh"), 2, "not in the hand"),
    "two draws": (hand_toml("p1 take Ts", "p1 draw 7h"), 2, "discard or knock"),
    "discard before drawing": (
        hand_toml("p1 take Ts", "p1 discard Kd", "p2 discard Qh"),
        3,
        "starts with",
    ),
    "draw of a dealt card": (hand_toml(*OPENING, "p1 draw Qh"), 3, "cannot come from the stock"),
    "knock with eleven": (hand_toml(*OPENING, "p1 draw As", "p1 knock Kd"), 4, "leaves 21"),
    "knock on a poor layout": (
        hand_toml("p1 take Ts", "p1 knock Kd melds 2s 3s 4s, 8s 9s Ts"),
        2,
        "leaves 22",
    ),
    "card in two melds": (
        hand_toml("p1 take Ts", "p1 knock Kd melds 2s 3s 4s, 4s 4h 4d"),
        2,
        "two melds",
    ),
    "meld of the thrown card": (
        hand_toml("p1 take Ts", "p1 knock 2s melds 2s 3s 4s"),
        2,
        "not in the hand",
    ),
    "big gin with deadwood": (hand_toml("p1 take Ts", "p1 big-gin"), 2, "4h Kd"),
    "queen king ace": (
        hand_toml(
            "p1 take Ks",
            "p1 knock Kd melds Qs Ks As",
            dealt=(GIN.replace("8s", "Qs"), DEFENDER),
            upcard="Ks",
        ),
        2,
        "aces are low",
    ),
    "layoff on gin": (
        hand_toml("p1 take Ts", "p1 knock Kd", "p2 show layoff 5s", dealt=(GIN, DEFENDER)),
        3,
        "against gin",
    ),
    "layoff that does not fit": (
        hand_toml("p1 take Ts", "p1 knock Kd", "p2 show layoff 5s 5d"),
        3,
        "5d cannot",
    ),
    "play after a knock": (hand_toml("p1 take Ts", "p1 knock Kd", "p2 take Kd"), 3, "only show"),
    "wrong points": (hand_toml("p1 take Ts", "p1 knock Kd", points=[36, 0]), None, "[37, 0]"),
    "card dealt twice": (hand_toml(upcard="2s"), None, "2s is dealt more often"),
    "short hand": (hand_toml(dealt=(KNOCKER[3:], DEFENDER)), None, "10 cards, not 9"),
}


@pytest.mark.parametrize(("hand", "move", "reason"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_placed_and_explained(hand, move, reason):
    problem = audit(history_file(hand)).problem
    assert (problem.check, problem.hand, problem.move) == ("rules", 1, move)
    assert reason in problem.message


@pytest.mark.parametrize(("upcard", "reason"), [("3d", "limit is 3"), ("Ad", "only gin")])
def test_oklahoma_refuses_a_knock_over_the_upcard(upcard, reason):
    hand = hand_toml(*OPENING, "p1 draw Ts", "p1 knock Kd", upcard=upcard)
    assert reason in audit(history_file(hand, variants=["oklahoma"])).problem.message


def moves_to_the_end_of_the_stock():
    dealt = f"{KNOCKER} {DEFENDER} Ts".split()
    stock = [rank + suit for rank in "A23456789TJQK" for suit in "cdhs" if rank + suit not in dealt]
    turns = [(f"p{turn % 2 + 1}", card) for turn, card in enumerate(stock[:29])]
    return [
        *OPENING,
        *(f"{seat} {verb} {card}" for seat, card in turns for verb in ("draw", "discard")),
    ]


def test_nothing_follows_a_dead_hand():
    moves = moves_to_the_end_of_the_stock()
    assert audit(history_file(hand_toml(*moves))).hands[0].outcome == "dead"
    assert audit(history_file(hand_toml(*moves, "p2 draw Ks"))).problem.move == 61


def test_the_same_dealer_deals_after_a_dead_hand():
    dead = hand_toml(*moves_to_the_end_of_the_stock())
    assert audit(history_file(dead, hand_toml(dealer=2))).ok
    problem = audit(history_file(dead, hand_toml(dealer=1))).problem
    assert (problem.hand, problem.move) == (2, None)


def test_no_hand_is_dealt_after_the_game_or_before_the_last_one_ends():
    won = hand_toml("p1 take Ts", "p1 knock Kd")
    assert "game is over" in audit(history_file(won, won, rules={"target": 30})).problem.message
    assert "not over" in audit(history_file(hand_toml("p1 pass"), won)).problem.message


def test_a_recorded_defence_may_be_worse_than_the_best():
    hand = hand_toml("p1 take Ts", "p1 knock Kd", "p2 show melds 2c 2d 2h layoff Js")
    assert audit(history_file(hand)).hands[0].points == (42, 0)


def test_a_history_may_leave_out_the_pass_on_the_fiftieth_card():
    moves = [*moves_to_the_end_of_the_stock()[:-2], "p1 draw Ts", "p1 discard Ts"]
    options = {"dealt": (DEFENDER, KNOCKER), "upcard": "Ks"}
    rules = {"fiftieth-card": True}
    assert audit(history_file(hand_toml(*moves, **options), rules=rules)).hands == []
    ended = history_file(hand_toml(*moves, points=[0, 0], **options), rules=rules)
    assert audit(ended).hands[0].outcome == "dead"


def test_gin_means_gin_whatever_card_is_thrown():
    table = position(
        "gin", ["2s 3s 4s 5s 6c 6d 6h 8h 9h Ac", "Qh Jc 9d 7c 5d Ks 2d 2c 2h Js"], "Th"
    )
    table.play("take")
    with pytest.raises(IllegalMoveError, match="throwing 2s leaves 1 deadwood, and gin leaves no"):
        table.play(str(MoveReader.of(table.game).read_typed(table.view(1), "gin 2s")))
    table.play("gin Ac")
    assert table.results[0].outcome == "gin"
