"""What a released version stored must open for ever. Never regenerate these samples."""

import os
import shutil

import pytest

from rummy import audit
from tests.support import ROOT, rummy, rummy_json

FROZEN = ROOT / "tests/frozen"
TOTALS = {
    "": (199, 37),
    "-basic": (4, 0),
    "-rummy500": (29, 107),
    "-canasta": (715, 1880) * 2,
    "-indian": (0, 91, 93),
    "-contract": (85, 151, 0, 130),
    "-manipulation": (26, -26),
}
RECEIPT = "af04de5a650896836895b5cfe142e549"


@pytest.mark.parametrize("pattern", ["log-1{}.jsonl", "history-1{}.toml"])
@pytest.mark.parametrize("game", TOTALS)
def test_a_stored_game_audits(pattern, game):
    verdict = audit(FROZEN / pattern.format(game), bots=True)
    assert (verdict.problem, verdict.totals) == (None, TOTALS[game])


def test_a_stored_library_opens_whole_and_plays_on():
    shutil.copy(FROZEN / "library-1.db", "library.db")
    finished, unfinished = rummy_json("audit", "--all")
    assert (finished["receipt"], unfinished["finished"]) == (RECEIPT, False)
    assert [game["players"] for game in rummy_json("games")] == [
        ["Zoë", "normal"],
        ["hard", "normal"],
    ]
    assert "Zoë drew" in rummy("resume", typed="draw\n").stdout


def test_a_seed_gives_the_same_game_in_any_process_and_python():
    hashing = os.environ | {"PYTHONHASHSEED": "random"}
    rules = ["--variant", "oklahoma", "--rule", "spades-double=true", "--rule", "target=60"]
    rummy(
        "play",
        "gin",
        "--players",
        "hard,normal",
        "--seed",
        1,
        "--phrase",
        "lück",
        *rules,
        env=hashing,
    )
    history = rummy("export", "last").stdout
    frozen = (FROZEN / "history-1.toml").read_text(encoding="utf-8")
    assert history.partition("[rules]")[2] == frozen.partition("[rules]")[2]


@pytest.mark.parametrize("name", ["log-1-one-seat.jsonl", "history-1-one-seat.toml"])
def test_a_stored_game_with_unseen_cards_audits(name):
    verdict = audit(FROZEN / name)
    assert (verdict.problem, verdict.totals, len(verdict.notes)) == (None, (40, 41), 2)


def test_a_stored_practice_game_audits():
    verdict = audit(FROZEN / "log-1-practice.jsonl")
    assert (verdict.problem, verdict.record.header.is_practice) == (None, True)


@pytest.mark.parametrize("name", ["log-1-resigned.jsonl", "history-1-resigned.toml"])
def test_a_stored_resignation_audits(name):
    verdict = audit(FROZEN / name)
    assert (verdict.problem, verdict.winners, verdict.record.resigned) == (None, (2,), 1)
