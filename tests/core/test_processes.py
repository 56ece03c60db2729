"""No child outlives a command or delays its exit, and a closed pipe loses nothing."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import typer

from rummy import start
from rummy.parallel.processes import Processes
from rummy.play.programs import split_command
from rummy_cli.closing_lines import closing_lines
from tests.support import RUMMY, log_file, played, rummy, rummy_json

# It never answers, and its child leaves its process group, as `timeout` does.
HANGING = "exec:sh -c 'touch started; timeout 600 sleep 600; true'"


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def processes_here():
    """All that were started in this test's folder."""
    found = psutil.process_iter(["cwd", "name"])
    here = [
        each for each in found if each.info["cwd"] == str(Path.cwd()) and each.pid != os.getpid()
    ]
    return [each.info["name"] for each in here if not is_our_guardian(each)]


def is_our_guardian(process):
    return process in psutil.Process().children() and "guardian" in " ".join(process.cmdline())


@pytest.mark.one_quick_case
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL, signal.SIGINT])
def test_workers_and_their_programs_end_with_a_simulation(stop):
    command = ["simulate", "gin", "--players", f"{HANGING},easy", "--workers", "2"]
    with subprocess.Popen([*RUMMY, *command, "--bot-timeout", "600"]) as process:
        wait_until(lambda: processes_here().count("sleep") == 2)
        process.send_signal(stop)
        process.wait(60)
    wait_until(lambda: not processes_here())


@pytest.mark.slow
def test_a_program_that_hangs_is_ended_with_all_that_it_started():
    done = rummy(
        "play", "gin", "--players", f"{HANGING},easy", "--bot-timeout", 0.5, status=2, cwd="."
    )
    assert "gave no answer" in done.stderr
    wait_until(lambda: not processes_here())


@pytest.mark.parametrize("command", ["play gin", "simulate gin --players easy,easy"])
def test_a_time_limit_must_be_a_number(command):
    assert "not nan" in rummy(*command.split(), "--bot-timeout", "nan", status=2).stderr


def with_no_reader(*arguments):
    reading, writing = os.pipe()
    os.close(reading)
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    done = subprocess.run(
        [*RUMMY, *arguments], stdout=writing, stderr=subprocess.PIPE, env=environment
    )
    os.close(writing)
    return done.returncode, done.stderr


@pytest.mark.slow
def test_a_reader_that_leaves_fails_no_audit_and_stops_no_import():
    files = [log_file(played(seed=seed).lines, f"{seed}.jsonl") for seed in range(4)]
    assert with_no_reader("audit", *files) == (141, b"")
    assert with_no_reader("import", ".") == (0, b"")
    assert len(rummy_json("games")) == 4


def test_commands_paths_and_workers_on_windows(monkeypatch):
    session = start("gin", ["human", "easy"])
    monkeypatch.setattr(sys, "platform", "win32")
    assert split_command(r""""C:\Program Files\bot.exe" C:\O'Neil""") == [
        r"C:\Program Files\bot.exe",
        r"C:\O'Neil",
    ]
    assert closing_lines(session, Path("my games.db"))[-1].endswith('--db "my games.db"')
    with Processes(100) as pool:
        assert pool._max_workers == 61


def test_wildcards_are_expanded_on_windows(monkeypatch):
    for seed in range(2):
        log_file(played(seed=seed).lines, f"{seed}.jsonl")
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    assert len(rummy_json("audit", "*.jsonl")) == 2
