"""What a released version stored must open for ever. Never regenerate these samples."""

import os
import shutil

import pytest

from rummy import audit
from tests.support import ROOT, install_plugin, rummy, rummy_json

FROZEN = ROOT / "tests/frozen"
TOTALS = {
    "": (199, 37),
    "-basic": (4, 0),
    "-rummy500": (29, 107),
    "-canasta": (715, 1880) * 2,
    "-indian": (0, 91, 93),
    "-contract": (85, 151, 0, 130),
    "-manipulation": (26, -26),
    "-file": (4015, 690),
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


@pytest.mark.parametrize("name", ["log-1-absences.jsonl", "history-1-absences.toml"])
def test_a_stored_game_whose_players_came_and_went_audits(name):
    verdict = audit(FROZEN / name)
    assert (verdict.problem, verdict.winners, verdict.totals) == (None, (3,), (17, 0, 13))
    assert "p3 came back to the table" in verdict.notes


def test_a_library_of_the_melding_games_under_house_rules_opens_whole():
    shutil.copy(FROZEN / "games-0.2/library.db", "library.db")
    histories = sorted(FROZEN.glob("games-0.2/*.toml"))
    stored = sorted((each["totals"], each["ok"]) for each in rummy_json("audit", "--all"))
    assert stored == sorted((list(audit(each).totals), True) for each in histories)
    assert rummy("import", *histories).stdout.count("already in the library") == 6


def test_the_logs_of_a_released_plugins_subclasses_and_variants_audit(site):
    install_plugin(site, "subclasses", (FROZEN / "games-0.2/subclasses.py").read_text())
    problems = {path.name: audit(path).problem for path in FROZEN.glob("games-0.2/*.jsonl")}
    assert len(problems) == 13
    assert problems == dict.fromkeys(problems)


@pytest.mark.parametrize("name", ["log-1-corrected.jsonl", "history-1-corrected.toml"])
def test_a_stored_sheet_keeps_its_corrections_and_is_known_in_its_library(name):
    verdict = audit(FROZEN / name)
    assert (verdict.problem, verdict.totals, len(verdict.record.notes)) == (None, (0, 57, 66), 4)
    shutil.copy(FROZEN / "library-1-notes.db", "library.db")
    assert rummy_json("import", FROZEN / name)[0]["status"] == "skipped"
    (listing,) = rummy_json("games")
    assert (listing["players"], listing["totals"]) == (["Ann", "Robert", "Cy"], [0, 57, 66])
