import csv
import json
import re
from pathlib import Path

import pytest

from tests.support import (
    DEFENDER,
    KNOCKER,
    as_dicts,
    first,
    forged,
    hand_toml,
    history_file,
    log_file,
    played,
    rummy,
    rummy_json,
    stored,
)


@pytest.fixture
def two_games():
    records = [
        played(),
        played(["hard", "easy"], seed=2, variants=["oklahoma"], rules={"target": 50}),
    ]
    stored(*records)
    return records


def cards_in(text):
    return set(re.findall(r"\b[A2-9TJQK][cdhs]\b", text))


@pytest.mark.parametrize("kind", ["log", "history"])
def test_export_then_import_gives_the_same_games(two_games, kind):
    rummy("export", "--all", "--format", kind, "-o", "out")
    assert {line["status"] for line in rummy_json("import", "out")} == {"skipped"}
    assert {line["status"] for line in rummy_json("import", "out", "--db", "new.db")} == {
        "imported"
    }
    rummy("--db", "new.db", "export", "--all", "--format", kind, "-o", "again")
    assert {p.read_bytes() for p in Path("out").iterdir()} == {
        p.read_bytes() for p in Path("again").iterdir()
    }
    assert rummy_json("stats") == rummy_json("stats", "--db", "new.db")


def test_many_games_go_to_one_csv(two_games):
    rows = list(csv.DictReader(rummy("export", "--all", "--format", "csv").stdout.splitlines()))
    assert len(rows) == sum(game["hands"] for game in rummy_json("games"))
    assert "name a folder" in rummy("export", "--all", status=2).stderr


def test_output_is_not_overwritten_unasked(two_games):
    Path("game.toml").write_text("precious")
    assert "--force" in rummy("export", "last", "-o", "game.toml", status=2).stderr
    assert Path("game.toml").read_text() == "precious"
    rummy("export", "last", "-o", "game.toml", "--force")
    assert rummy_json("audit", "game.toml")[0]["finished"]
    assert (
        "library itself" in rummy("export", "last", "-o", "library.db", "--force", status=2).stderr
    )


def test_games_are_filtered_and_found_by_prefix(two_games):
    def ids(*options):
        return [game["id"] for game in rummy_json("games", *options)]

    older, newer = (record.id for record in two_games)
    assert (
        ids()
        == ids("--game", "GIN", "--since", "2026-01-02", "--until", "2026-01-02")
        == [newer, older]
    )
    assert ids("--player", "HARD") == [newer]
    assert (
        ids("--since", "2026-01-03") == ids("--game", "other") == ids("--player", "' OR 1 --") == []
    )
    assert [verdict["id"] for verdict in rummy_json("audit", older[:6].upper(), "last")] == [
        older,
        newer,
    ]


def test_audit_reports_on_every_log_and_exits_with_the_worst(two_games):
    bad = history_file(hand_toml("p2 pass"))
    assert [v["ok"] for v in rummy_json("audit", bad, "last", status=1)] == [False, True]
    assert [
        v["ok"] for v in rummy_json("audit", "missing.toml", bad, "ffff", "last", status=2)
    ] == [False] * 3 + [True]
    assert "hand 1, move 1" in rummy("audit", bad, status=1).stdout


def test_import_is_all_or_nothing_for_each_file():
    good = hand_toml("p1 take Ts", "p1 knock Kd")
    files = history_file(good, hand_toml("p1 pass", dealer=1), name="bad.toml"), history_file(good)
    assert [line["status"] for line in rummy_json("import", *files, status=1)] == [
        "refused",
        "imported",
    ]
    assert len(rummy_json("games")) == 1


def test_a_replay_as_a_seat_shows_only_what_it_knew():
    turn = ["p1 pass", "p2 pass", "p1 draw Ts", "p1 discard Kd", "p2 draw Ah", "p2 discard Qh"]
    path = history_file(hand_toml(*turn, upcard="Kc"))
    public = {"Kc", "Kd", "Qh"}
    assert (
        cards_in(rummy("replay", path, "--as", "ann", "--reveal").stdout)
        == {*KNOCKER.split(), "Ts"} | public
    )
    assert (
        cards_in(rummy("replay", path, "--as", 2, "--reveal").stdout)
        == {*DEFENDER.split(), "Ah"} | public
    )
    assert (
        cards_in(rummy("replay", path).stdout)
        == cards_in(rummy("replay", path, "--as", 2).stdout)
        == public
    )


def test_one_hand_is_replayed(two_games):
    assert re.findall(r"Hand \d+", rummy("replay", two_games[0].id, "--hand", 2).stdout) == [
        "Hand 2"
    ]
    assert "no hand 99" in rummy("replay", "last", "--hand", 99, status=2).stderr


@pytest.mark.parametrize("kind", ["log", "history", "text", "csv"])
def test_an_unfinished_game_gives_nothing_away(kind):
    rummy("play", "gin", "--seed", 1)
    revealed = rummy("export", "last", "--format", "log", "--reveal").stdout
    secret = json.loads(revealed.splitlines()[-1])["event"]["secret"]
    done = rummy("export", "last", "--format", kind)
    assert secret not in done.stdout
    assert not cards_in(done.stdout)
    assert ("--reveal" in done.stderr) == (kind != "csv")


def test_a_revealed_log_resumes_in_another_library_with_the_same_deals():
    rummy("play", "gin", "--seed", 1)
    rummy("export", "last", "--format", "log", "--reveal", "-o", "game.jsonl")
    assert rummy_json("audit", "game.jsonl")[0]["checks"]["deals"]["status"] == "passed"
    here, there = (
        rummy("resume", typed="p\nd\n"),
        rummy("resume", "game.jsonl", "--db", "new.db", typed="p\nd\n"),
    )
    assert here.stdout.splitlines()[:-1] == there.stdout.splitlines()[:-1]


def test_a_torn_log_is_used_up_to_the_tear():
    record = played()
    torn = log_file([*record.lines[:20], record.lines[20][:50]])
    done = rummy("export", torn, "--format", "log", "--reveal")
    assert done.stdout.encode().splitlines() == record.lines[:20]
    assert "torn" in done.stderr
    assert "torn" in rummy("import", torn, status=1).stderr


def test_reading_does_not_create_a_library():
    assert rummy("games").stdout == rummy("stats").stdout == ""
    assert not Path("library.db").exists()


def test_a_history_that_is_played_on_is_counted_once():
    path = history_file(hand_toml("p1 take Ts", "p1 knock Kd"))
    for _ in range(2):
        rummy("resume", path)
    assert len(rummy_json("games")) == 1
    assert rummy_json("stats", "--player", "ann")[0]["rates"] == {
        "knock": 1,
        "undercut": 0,
        "gin": 0,
        "big-gin": 0,
    }


def test_a_history_takes_gin_and_the_players_names():
    dealt = ("2s 3s 4s 6c 6d 6h 8s 9s 7s 4h", "Qh Jc 9d 7c 5d Ks 2d 2c 2h Js")
    hand = hand_toml("ann lee: take Ts", "Ann Lee gin 4h", "Ann show melds 2c 2d 2h", dealt=dealt)
    path = history_file(hand, players=("Ann Lee", "Ann"))
    assert rummy_json("audit", path)[0]["hands"][0]["outcome"] == "gin"
    path = history_file(hand_toml("Ann take Ts"), players=("Ann", "Ann"))
    assert "write p1 or p2" in rummy("audit", path, status=2).stdout


@pytest.mark.parametrize("command", ["replay", "review", "export", "export --format csv"])
def test_a_forged_score_is_never_shown_as_fact(command):
    lines = as_dicts(played())
    first(lines, "hand-ended")["event"] |= {"points": [4321, 0, 0], "winners": [3]}
    done = rummy(*command.split(), log_file(forged(lines)), status=1)
    assert "fails its audit" in done.stderr
    assert "4321" not in done.stdout


@pytest.mark.parametrize("last", ["p2 discard Qh", "p2 discard Qh, p1 draw Ah, p1 knock 4h"])
def test_a_shorter_copy_of_a_stored_game_is_resumed_where_it_stops(last):
    moves = ["p1 take Ts", "p1 discard Kd", "p2 draw 8c", *last.split(", ")]
    rummy("import", history_file(hand_toml(*moves), rules={"target": 10}))
    (before,) = rummy_json("games")
    done = rummy(
        "resume", history_file(hand_toml(*moves[:3]), name="cut.toml", rules={"target": 10})
    )
    assert "goes on as the practice game" in done.stderr
    assert "Bob's hand" in done.stdout
    assert "discarded Qh" not in done.stdout
    assert before | {"seen": not before["finished"]} in rummy_json("games")


def test_an_overridden_variant_is_said_to_be_and_keeps_its_own_settings():
    table = ["gin", "--variant", "straight", "--rule", "knock-limit=5"]
    said = "house rule overrides straight: knock-limit is 5, not 0"
    for done in (rummy("rules", *table), rummy("rules", *table, "--json"), rummy("play", *table)):
        assert said in " ".join(done.stdout.split())
    in_play = rummy("play", "gin", "--variant", "classic", typed="rules\n").stdout
    assert "[gin-bonus=20, classic;" in " ".join(in_play.split())
    assert "house rule" not in in_play.lower()
