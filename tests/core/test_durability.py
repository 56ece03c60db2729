"""Real processes, killed, starved and run side by side."""

import ctypes
import os
import random
import re
import resource
import subprocess
import time
from pathlib import Path

import pytest

from tests.support import RUMMY, rummy, rummy_json

LONG_GAME = ["play", "gin", "--players", "normal,easy", "--rule", "target=10000"]
UNBUFFERED = {"PYTHONUNBUFFERED": "1"}


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*RUMMY, *arguments], text=True, env=os.environ | UNBUFFERED, **pipes)


def discards(text):
    return re.findall(r"\w+ discarded \w\w\.", text)


def assert_saved(shown):
    assert rummy_json("audit", "last")[0]["ok"]
    assert shown
    assert "".join(shown) in "".join(discards(rummy("replay", "last").stdout))


@pytest.mark.slow
def test_every_move_that_was_shown_survives_kill_9():
    chance = random.Random(1)
    for command in (LONG_GAME, *[["resume"]] * 5):
        with start(*command) as process:
            shown = [process.stdout.readline() for _ in range(chance.randint(20, 120))]
            time.sleep(chance.random() / 100)
            process.kill()
            assert_saved(discards("".join(shown) + process.stdout.read()))


def test_a_full_disk_stops_the_game_and_loses_nothing():
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    done = rummy(*LONG_GAME, status=2, preexec_fn=small_disk)
    assert "disk is full" in done.stderr
    assert_saved(discards(done.stdout))


@pytest.mark.slow
def test_a_failed_export_leaves_no_file_and_keeps_the_old_one():
    rummy("play", "gin", "--players", "normal,easy", "--rule", "target=500")
    Path("old.jsonl").write_text("precious")
    for name in ("new.jsonl", "old.jsonl"):
        limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))  # noqa: E731
        done = rummy(
            "export", "last", "--format", "log", "-o", name, "--force", status=2, preexec_fn=limit
        )
        assert f"cannot write {name}" in done.stderr
    assert sorted(path.name for path in Path().iterdir()) == ["library.db", "old.jsonl"]
    assert Path("old.jsonl").read_text() == "precious"


def obey_permissions():
    """Make a child of root give up its right to ignore file modes."""
    drop_capability, override_permissions = 24, 1
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


@pytest.mark.slow
def test_a_read_only_library_can_be_read_and_says_so_when_written(monkeypatch):
    monkeypatch.setenv("RUMMY_DB", "shelf/library.db")
    rummy("play", "gin", "--players", "normal,easy")
    Path("shelf/library.db").chmod(0o444)
    Path("shelf").chmod(0o555)
    if not subprocess.run(["test", "-w", "shelf"], preexec_fn=obey_permissions).returncode:
        pytest.skip("this user cannot be kept from writing")
    assert rummy_json("audit", "last", preexec_fn=obey_permissions)[0]["ok"]
    assert "read-only" in rummy("play", "gin", status=2, preexec_fn=obey_permissions).stderr


@pytest.mark.parametrize("start_of_damage", [0, 4096])
def test_a_corrupt_library_is_reported_and_left_as_it_is(start_of_damage):
    rummy("play", "gin", "--players", "normal,easy")
    whole = Path("library.db").read_bytes()
    damaged = whole[:start_of_damage].ljust(len(whole), b"\xa5")
    Path("library.db").write_bytes(damaged)
    for command in (["games"], ["play", "gin"], ["audit", "--all"]):
        assert "damaged" in rummy(*command, status=2).stderr
    assert Path("library.db").read_bytes() == damaged


def test_of_two_processes_in_one_game_the_second_to_move_is_told():
    rummy("play", "gin", "--players", "human:Ann,human:Bob")
    with start("resume") as one, start("resume") as other:
        for process in (one, other):
            assert any("or pass?" in line for line in process.stdout)
        one.communicate("take\n")
        _, errors = other.communicate("pass\n")
    assert (one.returncode, other.returncode) == (0, 2)
    assert "another process" in errors
    replay = rummy("replay", "last").stdout
    assert "took" in replay
    assert "passed" not in replay


@pytest.mark.slow
def test_several_games_are_written_at_once_into_a_new_library():
    processes = [start("play", "gin", "--players", "normal,easy") for _ in range(5)]
    assert [process.communicate()[1] for process in processes] == [""] * 5
    assert [verdict["finished"] for verdict in rummy_json("audit", "--all")] == [True] * 5
