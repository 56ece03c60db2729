import os
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from msgspec.structs import replace

from rummy import Library, SetupError, simulate
from rummy.simulation.report import wilson_interval
from tests.support import RUMMY, rummy_json


def result(**options):
    return replace(
        simulate("gin", ["simple", "easy"], **{"games": 40, "seed": 7, **options}), seconds=0
    )


@pytest.mark.slow
def test_the_result_depends_on_the_seed_alone():
    assert result(workers=1) == result(workers=3) == result(workers=2, save="saved.db")
    assert result(workers=1).players != result(workers=1, seed=8).players


def test_deals_are_played_from_both_sides_and_saved_logs_audit():
    report = result(games=2, workers=1, save="library.db")
    with Library(Path("library.db")) as library:
        one, other = map(library.load, library.ids())
    assert one.header.names == other.header.names[::-1]
    assert one.outline[1] == other.outline[1]
    verdicts = rummy_json("audit", "--all", "--bots")
    assert [verdict["checks"]["bots"]["status"] for verdict in verdicts] == ["passed"] * 2
    assert report.hands == sum(len(verdict["hands"]) for verdict in verdicts)
    winners = [
        record.header.names[v["winner"] - 1]
        for record, v in zip((one, other), verdicts, strict=True)
    ]
    assert [player.wins for player in report.players] == [
        winners.count("simple"),
        winners.count("easy"),
    ]


def test_three_players_share_the_wins():
    report = simulate(
        "gin", ["easy", "normal", "easy"], games=6, variants=["winner-stays"], workers=1
    )
    assert sum(player.wins for player in report.players) == 6


def test_the_interval_is_wilsons():
    assert wilson_interval(612, 1000) == (0.5814, 0.6417)
    assert wilson_interval(0, 0) == (0, 1)


def test_people_cannot_be_simulated():
    with pytest.raises(SetupError, match="only bots"):
        simulate("gin", ["human", "easy"])


def wait_until(happened):
    deadline = time.monotonic() + 60
    while not (found := happened()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.mark.one_quick_case
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_prints_the_result_so_far(workers):
    command = [
        *RUMMY,
        "simulate",
        "gin",
        "--players",
        "simple,easy",
        "--games",
        "1000000",
        "--save",
    ]
    with subprocess.Popen(
        [*command, f"--workers={workers}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            wait_until(lambda: len(rummy_json("games", "--limit", 30)) == 30)
        finally:
            os.killpg(process.pid, signal.SIGINT)
        out, errors = process.communicate(timeout=60)
    assert re.match(r"Stopped early, after [1-9]", errors.strip())
    assert "95% interval" in out


@pytest.mark.slow
def test_a_cluster_gives_the_same_result_though_a_worker_is_killed():
    pytest.importorskip("distributed", reason="needs the cluster extra")
    with ExitStack() as stack:

        def start(role, *arguments):
            command = [sys.executable, "-m", "dask", role, "--host", "127.0.0.1", "--no-dashboard"]
            command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", "cluster.json"]
            process = stack.enter_context(
                subprocess.Popen([*command, *arguments], stderr=subprocess.DEVNULL)
            )
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        file = Path("cluster.json")
        address = wait_until(
            lambda: file.exists() and re.search(r"tcp://[\d.:]+", file.read_text())
        )[0]
        workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with sys.modules["distributed"].Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        on_cluster = result(games=200, scheduler=address, progress=lambda _: workers[0].kill())
        assert workers[0].wait() == -signal.SIGKILL
    assert on_cluster == result(games=200, workers=1)
