import re
from itertools import chain

import pytest

from rummy import Voice, analyse_cards, audit, installed, review
from rummy.coaching.choices import choices
from rummy.coaching.hints import find_hint
from rummy_plugins.gin import Discard, Knock
from rummy_plugins.gin.expert.judgement import Judgement
from tests.reasons import NOTHING_CLEAR, PRICE, facts_in_favour, has_false_cards, has_false_deadwood
from tests.support import (
    DEFENDER,
    hand_toml,
    history_file,
    played,
)

VOICE = Voice(["Ann", "Bob"])


@pytest.mark.one_quick_case
@pytest.mark.parametrize("variants", [[], ["oklahoma"]])
def test_every_reason_has_a_true_fact_in_favour_of_the_better_move(variants):
    expert, reasons = installed().new_bot("expert", "gin"), []
    for choice in choices(played(("normal", "hard"), seed=6, variants=variants)):
        turn, move = choice.match.question(), choice.played
        if not choice.match.automatic_move and expert.cost(turn, move) > 1:
            best, reason = expert.choose(turn), expert.reason(turn, VOICE, move)
            assert NOTHING_CLEAR in reason or facts_in_favour(reason, str(best)), reason
            assert not has_false_deadwood(reason, turn, best, move)
            assert not has_false_cards(reason, turn)
            reasons.append(reason)
    assert sum(NOTHING_CLEAR in each for each in reasons) < len(reasons) / 4
    assert any(re.search(rf"{PRICE} .*\d+ more deadwood", each) for each in reasons)


def test_a_reason_sets_a_knock_beside_playing_on_by_one_measure():
    expert, figures = installed().new_bot("expert", "gin"), []
    games = [played(("simple", "simple"), seed=seed) for seed in range(4)]
    for choice in chain.from_iterable(map(choices, games)):
        turn, move = choice.match.question(), choice.played
        if isinstance(move, Knock) and expert.cost(turn, move) > 4:
            reason = expert.reason(turn, VOICE, move)
            figures += re.findall(r"([-+]?\d+)[ %][a-z ]+ knocking now, and ([-+]?\d+)", reason)
    assert figures
    assert all(int(now) < int(later) for now, later in figures)


def test_a_reason_promises_no_draw_once_the_stock_is_too_short_for_one():
    expert, reasons = installed().new_bot("expert", "gin"), []
    for choice in choices(played(("hard", "hard"), seed=1, variants=["straight"])):
        turn = choice.match.question()
        if turn.view.board.phase == "discard" and turn.view.board.stock_size == 3:
            reasons.append(expert.reason(turn, VOICE))
    assert reasons
    assert not [reason for reason in reasons if re.search("(next|each) draw", reason)]


def test_a_knock_that_leaves_a_set_unmelded_is_told_so():
    dealt = ("2s 3s 4s 6c 6d 6h Ac Ad 7h Kd", DEFENDER)
    moves = ["p1 take Ah", "p1 knock Kd melds 2s 3s 4s, 6c 6d 6h"]
    path = history_file(hand_toml(*moves, dealt=dealt, upcard="Ah"), rules={"target": 20})
    knock = review(audit(path).record, seats=[1]).decisions[-1]
    assert (knock.kind, knock.cost > 0) == ("layout", True)
    assert knock.reason.startswith("it shows 3 less deadwood (7 against 10), as it melds Ac Ad Ah")


def test_a_hint_that_throws_a_dangerous_card_names_the_price():
    named = []
    for seed in range(3):
        for choice in choices(played(("expert", "normal"), seed=seed)):
            turn, move = choice.match.question(), choice.played
            if turn.seat == 1 and isinstance(move, Discard):
                judgement = Judgement(turn)
                risks = [plan.option.card_melds for plan in judgement.plans() if not plan.knocks]
                if judgement.plan.option.card_melds > 500 and min(risks) < 200:
                    text = find_hint(choice.match, VOICE).text
                    named.append("feeds the opponent" in text or "a knock now" in text)
    assert named
    assert all(named)


def reasons_for(cards, **position):
    """Each move's reason, in a position that is typed in."""
    return {each.move: each.reason for each in analyse_cards(cards, **position).moves}


def test_a_high_pair_is_kept_because_the_opponent_throws_such_cards():
    cards = "2s 6c 6s 8c 8d 8h Qd Qs Tc Td Th"
    thrown = "likely to throw you Qc Qh"
    assert thrown in reasons_for(cards, pile="Kc Kh")["discard Qd"]
    assert thrown not in reasons_for(cards, pile="Kc Kh", taken="Jc Jh")["discard Qd"]


def test_a_card_that_seems_to_fit_is_told_from_one_that_helps():
    reason = reasons_for("2d 4d 5d 5h 5s 7c 7s Tc Jc Qc Kc", pile="Kd 9h", variants=["straight"])
    assert "(3d), since melding it with 6d would take a card from 5d 5h 5s" in reason["discard 7c"]


def test_a_take_is_set_beside_the_hand_without_it():
    reason = reasons_for("Ac 4c 5s 7c 7d 8s Th Jc Kd Ks", pile="4s")["pass"]
    assert "you would wait for 8 live cards, instead of 4" in reason
