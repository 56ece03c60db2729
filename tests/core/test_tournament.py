import random
from pathlib import Path

import pytest

from rummy import Bot, PluginError, simulate, tournament
from rummy.simulation.report import is_decided
from rummy.simulation.standings import rank
from rummy_plugins.gin import BigGin
from tests.support import rummy, rummy_json

PLAYERS = ["easy", "simple", "random"]
SHORT = {"rules": {"target": 20}, "seed": 1}


class Flaky(Bot):
    def choose(self, turn):
        return BigGin() if turn.random.below(150) == 0 else turn.moves()[0]


@pytest.mark.slow
def test_the_strongest_comes_first_and_each_pair_is_as_in_a_simulation():
    options = ["--games", 20, "--seed", 1, "--rule", "target=20", "--workers", 1]
    (found,) = rummy_json("tournament", "gin", "--players", ",".join(PLAYERS), *options)
    assert [each["name"] for each in found["players"]] == ["simple", "easy", "random"]
    assert all(
        each["interval"][0] <= each["rating"] <= each["interval"][1] for each in found["players"]
    )
    alone = simulate("gin", ["simple", "easy"], games=20, workers=1, **SHORT)
    assert found["pairs"][0]["wins"] == [each.wins for each in alone.players]


@pytest.mark.slow
def test_it_goes_on_from_its_state_to_the_same_result_on_any_workers():
    def stop(games):
        if games:
            raise KeyboardInterrupt

    options = {"games": 24, "state": "state.json", "rules": SHORT["rules"], "workers": 1}
    assert tournament("gin", PLAYERS, **options, seed=1, progress=stop).interrupted
    told = []
    found = tournament("gin", PLAYERS, **options, progress=told.append)
    assert (told[0], sum(told)) == (20, 72)
    assert found == tournament("gin", PLAYERS, games=24, workers=2, **SHORT)


@pytest.mark.one_quick_case
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", "easy,easy"], "different players"),
        (["--players", "easy,hard", "--games", 3], "an even"),
        (["--players", "easy,human"], "only bots"),
        (["--players", "easy,hard", "--state", "notes.txt"], "is left as it is"),
        (["--players", "easy,hard", "--state", "state.json"], "other players, rules or seed"),
    ],
)
def test_a_tournament_that_cannot_be_played_is_refused(arguments, message):
    Path("notes.txt").write_text("mine")
    tournament("gin", PLAYERS[:2], games=2, workers=1, state="state.json", **SHORT)
    assert message in rummy("tournament", "gin", *arguments, status=2).stderr
    assert Path("notes.txt").read_text() == "mine"


def test_intervals_count_a_deal_that_each_side_wins_once_as_no_evidence():
    split = rank("ab", {(0, 1): [0, 1] * 100}, [0, 0])[0][0]
    swept = rank("ab", {(0, 1): [0, 0, 1, 1] * 50}, [0, 0])[0][0]
    assert split.interval == (1500, 1500)
    assert swept.interval[0] < 1480 < swept.rating < 1520 < swept.interval[1]


def test_a_three_to_one_favourite_is_rated_191_higher():
    better, worse = rank("ab", {(0, 1): [0, 0, 0, 1] * 500}, [0, 0])[0]
    assert better.rating - worse.rating == pytest.approx(191, abs=1)


def test_the_sequential_test_stops_for_a_stronger_bot_and_seldom_for_equals():
    report = simulate("gin", ["easy", "normal"], until_decided=True, workers=1, **SHORT)
    assert (report.stronger, report.games < 200) == ("normal", True)
    lots, false_alarms = random.Random(1), 0
    for _ in range(200):
        won = 0
        false_alarms += any(
            is_decided(won := won + lots.getrandbits(1), n - won) for n in range(1, 300)
        )
    assert false_alarms <= 10


def test_a_bad_answer_forfeits_its_game_or_else_leaves_the_result_so_far():
    options = {"games": 30, "workers": 1, **SHORT}
    flaky, easy = simulate("gin", [Flaky, "easy"], forfeit=True, **options).players
    assert (flaky.wins + easy.wins, easy.forfeits) == (30, 0)
    assert 0 < flaky.forfeits <= easy.wins
    with pytest.raises(PluginError, match="illegal move") as fault:
        simulate("gin", [Flaky, "easy"], **options)
    assert f"game {fault.value.result.games + 1} of" in str(fault.value)
