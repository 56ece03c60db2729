import json
import shlex
import sys
from pathlib import Path

import psutil
import pytest

from rummy_cli.options import split_players
from tests.support import rummy, rummy_json

FIRST_MOVE = """
import json, sys
for line in sys.stdin:
    open("heard.jsonl", "a").write(line)
    print(json.dumps({"move": json.loads(line)["moves"][0]}), flush=True)
"""


def program(source):
    Path("bot.py").write_text(source)
    return f"{shlex.quote(sys.executable)} bot.py"


def test_a_program_plays_and_hears_only_its_own_cards():
    rummy("play", "gin", "--players", f"exec:{program(FIRST_MOVE)},normal", "--seed", 1)
    events = [
        event
        for line in Path("heard.jsonl").read_text().splitlines()
        for event in json.loads(line)["events"]
    ]
    assert {
        card for e in events if e["type"] == "dealt" for card in e["stock"] + e["hands"][1]
    } == {"??"}
    assert {e["card"] for e in events if e["type"] == "drew" and e["seat"] == 2} == {"??"}
    Path("heard.jsonl").unlink()
    (verdict,) = rummy_json("audit", "last", "--bots")
    assert verdict["finished"]
    assert verdict["checks"]["bots"]["status"] == "unchecked"
    assert not Path("heard.jsonl").exists()


@pytest.mark.one_quick_case
@pytest.mark.parametrize(
    ("source", "report"),
    [
        ("import time; time.sleep(600)", "gave no answer within 2 seconds"),
        ("input(); raise SystemExit(3)", "stopped with status 3"),
        ("input(); print('hello')", "answered 'hello'"),
        ("import sys; print('x' * 9999, end='', flush=True); sys.stdin.read()", "answered 'xxx"),
        ("""input(); print('{"move": "big-gin"}')""", "illegal move 'big-gin'"),
    ],
)
def test_a_faulty_program_is_named_and_the_game_can_go_on(source, report):
    seats = f"exec:{program(source)},normal"
    errors = rummy("play", "gin", "--players", seats, "--bot-timeout", 2, status=2).stderr
    assert report in errors
    assert "bot.py" in errors
    assert "a log never starts a program" in rummy("resume", status=2).stderr
    assert "Receipt" in rummy("resume", "--exec", program(FIRST_MOVE)).stdout


def test_a_fault_in_a_worker_ends_a_simulation():
    seats = f"exec:{program('input()')},easy"
    assert "bot.py" in rummy("simulate", "gin", "--players", seats, "--workers", 2, status=2).stderr


STAYING = """
import json, os, sys
for line in sys.stdin:
    told = json.loads(line)
    print(json.dumps(told | {"pid": os.getpid()}), file=open("heard.jsonl", "a"))
    if "moves" in told:
        move = "xyzzy" if told["game_number"] == BAD_GAME else told["moves"][0]
        wishes = {"name": "Deep Gin", "many_games": True, "results": True}
        print(json.dumps({"move": move} | wishes), flush=True)
"""


def simulated(bad_game, *options, **expected):
    seats = f"exec:{program(STAYING.replace('BAD_GAME', str(bad_game)))},normal"
    table = ["--games", 4, "--rule", "target=30", "--seed", 1, "--workers", 1]
    (report,) = rummy_json("simulate", "gin", "--players", seats, *table, *options, **expected)
    return report, list(map(json.loads, Path("heard.jsonl").read_text().splitlines()))


def test_one_process_may_play_many_games_name_itself_and_hear_each_result():
    report, heard = simulated(0, "--save")
    (pid,) = {line["pid"] for line in heard}
    assert not psutil.pid_exists(pid)
    assert report["players"][0]["name"] == "Deep Gin"
    assert all("Deep Gin" in game["players"] for game in rummy_json("games"))
    endings = [line for line in heard if "ended" in line]
    assert len(endings) == report["hands"]
    assert [line["game_number"] for line in endings if line["ended"] == "game"] == [1, 2, 3, 4]
    assert "revealed" not in json.dumps(heard)
    assert (heard[0]["stock_size"], len(heard[0]["pile"]), heard[0]["scores"]) == (31, 1, [0, 0])


def test_a_program_that_forfeits_is_started_again():
    report, heard = simulated(2, "--forfeit")
    assert (report["players"][0]["forfeits"], len({line["pid"] for line in heard})) == (2, 2)


def test_without_forfeits_the_games_before_a_bad_answer_are_still_reported():
    assert simulated(3, status=2)[0]["games"] == 2


def test_a_program_that_cannot_start_leaves_no_game():
    assert "cannot be started" in rummy("play", "gin", "--vs", "exec:./missing", status=2).stderr
    assert rummy_json("games") == []


def test_a_command_may_quote_a_comma():
    assert split_players("human:O'Brien, exec:bot 'a,b' ,hard") == [
        "human:O'Brien",
        "exec:bot 'a,b'",
        "hard",
    ]
