import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest

from rummy import Variant, audit, hookimpl
from rummy.testing import check_conformance, position
from rummy_plugins.gin import Discard, Draw, Pass
from rummy_plugins.gin.expert import Expert, belief, nets
from rummy_plugins.gin.expert.judgement import Judgement
from rummy_plugins.gin.expert.rollouts import rollouts
from tests.benchmarks.self_play import has_a_certain_knock
from tests.support import DEFENDER, new_match, played

TABLES = [
    ([], {}),
    (["oklahoma", "hollywood"], {}),
    (["straight"], {"fiftieth-card": True}),
    (["round-the-corner"], {"ties": "push"}),
    (["aces-high"], {"hand-size": 7}),
]


class Upside(Variant):
    """Small cards count most, and the knock limit is far above any in training."""

    name, game = "upside", "gin"

    @hookimpl
    def card_value(self, card):
        return 3 * (13 - card.rank)

    @hookimpl
    def knock_limit(self):
        return 30


@pytest.mark.one_quick_case
@pytest.mark.parametrize(("variants", "rules"), [*TABLES, ([Upside], {})])
def test_it_plays_legally_and_from_its_own_view(variants, rules):
    check_conformance("gin", variants=variants, rules=rules, bots=["expert"], games=1)


def test_an_audit_gets_the_same_moves():
    verdict = audit(played(("expert", "expert")), bots=True)
    assert verdict.ok
    assert verdict.checks["bots"].status == "passed"


def test_it_beats_the_easy_level():
    records = [played(("expert", "easy"), seed=seed) for seed in range(8)]
    assert sum(audit(record).winners == (1,) for record in records) >= 7


def test_it_goes_gin_and_big_gin():
    game = position("gin", ["2s 3s 4s 6c 6d 6h 8s 9s Ts Kd", DEFENDER.replace("Js", "Kh")], "Js")
    assert game.ask("expert") == "take"
    game.play("take")
    assert game.ask("expert").startswith("knock Kd")
    game = position("gin", ["2s 3s 4s 6c 6d 6h 8s 9s Ts Js", DEFENDER.replace("Js", "Kh")], "Qs")
    game.play("take")
    assert game.ask("expert") == "big-gin"


def test_it_knocks_at_once_on_a_good_deal_but_never_over_the_limit():
    hands = ["6c 6d 6h 8s 9s Ac Ah 3d 4h Kd", DEFENDER]
    game = position("gin", hands, "Ts")
    game.play("take")
    assert game.ask("expert").startswith("knock Kd")
    game = position("gin", hands, "Ts", variants=["straight"])
    game.play("take")
    assert game.ask("expert").startswith("discard")


def test_it_shows_the_layout_that_allows_fewer_layoffs():
    # The eight of spades serves as well in the run as in the set, but only the run can be extended.
    game = position("gin", ["5s 6s 7s 8s 8c 8d 8h Ac 2d Kd", "Qh Jc 9d 7c 5d 9s Ts 3h 4h Js"], "Ah")
    game.play("take")
    assert game.ask("expert") == "knock Kd melds 5s 6s 7s, 8c 8d 8h 8s"


def test_a_knock_throws_the_highest_card_that_its_melds_leave():
    game = position("gin", ["7h 8h Th Jh 7s 8s 9s Ac Ah 3h", DEFENDER.replace("2h", "Kh")], "9h")
    game.play("take")
    judgement = Judgement(game._match.question())
    costs = [judgement.cost(game.game.parse_move(f"knock {card}")) for card in ("3h", "Ah")]
    assert costs[1] >= costs[0] + 2


def last_turn(seed):
    """Both seats keep their best cards and never knock, except that the last may."""
    match, _ = new_match(("expert", "expert"), seed=seed)
    match.deal()
    while True:
        view = match.view(match.turn)
        if view.board.phase != "discard":
            match.play(Pass() if view.board.phase == "offer" else Draw())
        elif view.board.dying:
            return match.question()
        else:
            match.play(Discard(match.game.solver.best_discard(view.hand)[1]))


@pytest.mark.slow
def test_a_knock_that_must_win_is_never_let_die():
    certain = [turn for turn in map(last_turn, range(60)) if has_a_certain_knock(turn)]
    assert certain
    for turn in certain:
        judgement = Judgement(turn)
        assert not isinstance(judgement.best(), Discard)
        assert judgement.cost(Discard(turn.view.cards[0])) >= 1


def test_the_chance_of_winning_follows_the_hand_and_the_score():
    def chance(hand, **rules):
        turn = position("gin", [hand, DEFENDER], "Ts", rules=rules)._match.question()
        return Expert().chance_of_winning(turn)

    gin, rubbish = "2s 3s 4s 6c 6d 6h 8s 9s 7s Kd", "Ac 3d 4h 6s 8c Td Qs Kh Kc 9h"
    assert 0.3 < chance(rubbish) < 0.5 < chance(gin) < 0.9 < chance(gin, target=20)


def test_rollouts_fall_back_on_the_engine_and_use_no_hidden_card():
    def leads(other):
        hands = ["2s 3s 4s 6c 6d 6h 8s 9s Ac Kd", other]
        game = position("gin", hands, "Ts", variants=["hollywood"])
        game.play("take")
        moves = [game.game.parse_move(move) for move in ("knock Kd", "discard 9s")]
        found = rollouts(game._match.question(), moves, 8)
        return [[game.game.lead(result, 1) for result in row] for row in found]

    found = leads(DEFENDER)
    assert found == leads("Ah 3d 4h 6s 8c Td Qs Kh Kc 9h")
    assert sum(found[0]) > max(8 * 20, sum(found[1]))


def test_the_nets_give_the_same_answer_in_any_order_of_summing():
    match, bots = new_match(("hard", "hard"))
    match.deal()
    for _ in range(8):
        match.play_bot(bots[match.turn])
    inputs = belief.card_inputs(np.array([Judgement(match.question()).observation]))
    reader = nets.trained().reader
    assert (reader(inputs) == np.array([reader(row) for row in inputs])).all()


def test_the_weights_are_small_plain_numbers():
    path = files("rummy_plugins.gin.expert") / "weights.npz"
    assert len(path.read_bytes()) < 200_000
    with np.load(path, allow_pickle=False) as stored:
        assert {array.dtype.kind for array in stored.values()} == {"f", "i"}


@pytest.mark.slow
def test_numpy_is_imported_only_for_the_expert():
    script = (
        "import sys, rummy; rummy.simulate('gin', ['hard', sys.argv[1]], games=2, workers=1);"
        "print('numpy' in sys.modules, 'numba' in sys.modules)"
    )
    for bot, expected in (("normal", "False False"), ("expert", "True False")):
        done = subprocess.run([sys.executable, "-c", script, bot], capture_output=True, text=True)
        assert done.stdout.strip() == expected, done.stderr
