import os
import pty
import re
import select
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.support import DEFENDER, KNOCKER, RUMMY, hand_toml, history_file, rummy, rummy_json


def at_the_table(typed, *options, rules=None):
    """Ann, on turn with a knock one take away."""
    return rummy("resume", history_file(hand_toml(), rules=rules), *options, typed=typed).stdout


def test_the_table_shows_melds_deadwood_limit_stock_and_scores():
    shown = at_the_table("")
    for text in (
        "Score: Ann 0, Bob 0",
        "Knock limit 10",
        "Stock: 31 cards",
        "Top discard: Ts",
        "deadwood 31",
        "Run: 2s 3s 4s",
        "Set: 6c 6d 6h",
        "Loose: 4h 8s 9s Kd",
    ):
        assert text in shown
    assert not set(DEFENDER.split()) & set(shown.split())
    assert "\x1b" not in shown


def test_the_prompt_names_the_knock_and_the_end_shows_the_bonuses():
    shown = at_the_table("t\nk\n", rules={"target": 30})
    for text in (
        "You can knock with 4 by throwing Kd",
        "Laid off: 5s Js",
        "41 - 4 = 37",
        "Boxes: Ann 25",
        "Game bonus: Ann 100",
        "Totals: Ann 162",
    ):
        assert text in shown
    rummy("audit", "last", "--expect", re.search(r"Receipt: (\w+)", shown)[1])


def test_the_knocker_may_choose_another_layout():
    shown = at_the_table("take\nknock 4h melds 2s 3s 4s, 6c 6d 6h, 8s 9s 10s\n")
    assert "Deadwood: Kd = 10" in shown


def test_a_typo_or_an_illegal_move_gets_the_reason_and_another_try():
    shown = at_the_table("tkae\nknock\ndraw\n\nhelp\nT\nTs\nzz\ngin\ndraw As\nK♦\n")
    for text in (
        "did you mean 'take'?",
        "take it or pass",
        "Take the top discard",
        "just taken",
        "not a card",
        "gin leaves no deadwood",
        "Ann discarded Kd",
    ):
        assert text in shown


def test_cards_can_be_heard_and_typed_in_words():
    shown = at_the_table("t\nking of diamonds\n", "--words")
    assert "Run: 2 of spades, 3 of spades, 4 of spades" in shown
    assert "Ann discarded king of diamonds" in shown


def test_a_person_plays_leaves_resumes_and_finishes_against_a_bot():
    every_card = "".join(f"{rank}{suit}\n" for rank in "KQJT98765432A" for suit in "cdhs")
    turn = f"p\nd\nk\n{every_card}"
    left = rummy("play", "gin", "--variant", "oklahoma", "--seed", 4, typed=turn[:30]).stdout
    resume = re.search(r"To carry on: rummy (.*)", left)[1].split()
    assert "won the game" in rummy(*resume, typed=turn * 200).stdout
    (verdict,) = rummy_json("audit", "last", "--bots")
    assert {check["status"] for check in verdict["checks"].values()} == {"passed"}
    assert "no unfinished game" in rummy("resume", status=2).stderr


def test_a_phrase_changes_the_deals_and_may_follow_the_commitment():
    def upcard_and_hand(*options, typed=""):
        return (
            rummy("play", "gin", "--seed", 1, *options, typed=typed)
            .stdout.split("Hand 1.")[1]
            .split("The game")[0]
        )

    given = upcard_and_hand("--phrase", "blue moon")
    assert upcard_and_hand() == upcard_and_hand() != given
    assert upcard_and_hand("--ask-phrase", typed="blue moon\n") == given


@contextmanager
def terminal(*arguments, **environment):
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment

    def until(text, typed=""):
        os.write(ours, typed.encode())
        shown = b""
        while text.encode() not in shown:
            assert select.select([ours], [], [], 30)[0], shown
            shown += os.read(ours, 4096)
        return shown.decode()

    with subprocess.Popen([*RUMMY, *arguments, "--plain"], env=env, **streams) as process:
        try:
            yield process, until
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_the_hand_over_clears_one_players_cards_before_showing_the_others():
    with terminal("resume", history_file(hand_toml()), NO_COLOR="1") as (_, until):
        assert "Loose" not in until("Pass to Ann")
        assert "2s 3s 4s" in until("> ", "\n")
        before, after = until("Pass to Bob", "p\n").split("\x1b[3J")
        assert "Ann passed" in after
        assert not set(f"{KNOCKER} {DEFENDER}".split()) & set((before + after).split())
        shown = until("> ", "\n")
        assert "2c 2d 2h" in shown
        assert "\x1b[31m" not in shown


@pytest.mark.slow
def test_ctrl_c_saves_and_says_how_to_resume():
    with terminal("play", "gin", "--seed", "1") as (process, until):
        assert "\x1b[31m" in until("> ")
        time.sleep(0.5)  # readline notices a signal only once it is waiting for a key
        process.send_signal(signal.SIGINT)
        until("rummy resume")
        assert process.wait(30) == 0
    assert rummy_json("games")[0]["finished"] is False


def test_leaving_a_shared_terminal_clears_the_cards():
    with terminal("resume", history_file(hand_toml())) as (_, until):
        until("Pass to Ann")
        until("> ", "\n")
        assert "\x1b[3J" in until("rummy resume", "quit\n")
