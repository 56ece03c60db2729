import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest

from rummy import Variant, audit, hookimpl
from rummy.testing import check_conformance, position
from rummy_plugins.gin_expert import belief, nets
from rummy_plugins.gin_expert.judgement import Judgement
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


def test_the_nets_give_the_same_answer_in_any_order_of_summing():
    match, bots = new_match(("hard", "hard"))
    match.deal()
    for _ in range(8):
        match.play_bot(bots[match.turn])
    inputs = belief.card_inputs(np.array([Judgement(match.question()).sight]))
    reader = nets.trained()[0]
    assert (reader(inputs) == np.array([reader(row) for row in inputs])).all()


def test_the_weights_are_small_plain_numbers():
    path = files("rummy_plugins.gin_expert") / "weights.npz"
    assert len(path.read_bytes()) < 100_000
    with np.load(path, allow_pickle=False) as stored:
        assert {array.dtype.kind for array in stored.values()} == {"f", "i"}


def test_numpy_is_imported_only_for_the_expert():
    script = (
        "import sys, rummy; rummy.simulate('gin', ['hard', sys.argv[1]], games=2, workers=1);"
        "print('numpy' in sys.modules, 'numba' in sys.modules)"
    )
    for bot, expected in (("normal", "False False"), ("expert", "True False")):
        done = subprocess.run([sys.executable, "-c", script, bot], capture_output=True, text=True)
        assert done.stdout.strip() == expected, done.stderr
