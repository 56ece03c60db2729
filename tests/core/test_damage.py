"""Backups, and libraries that have come to harm."""

import resource
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from rummy import Library, LibraryError, Record, audit, start
from rummy.library import database
from rummy.library.connection import uri_of
from tests.serving import Server, Visitor
from tests.support import played, rummy, rummy_json, stored

PAGE = 4096
RECORDS = [played(seed=seed, rules={"target": 1}) for seed in range(12)]


@pytest.fixture
def whole():
    """The bytes of a library that has `RECORDS`."""
    stored(*RECORDS)
    return Path("library.db").read_bytes()


def zero_a_page(whole, number):
    damaged = whole[: number * PAGE] + bytes(PAGE) + whole[(number + 1) * PAGE :]
    Path("library.db").write_bytes(damaged)
    return damaged


def page_with(whole, line):
    return whole.rindex(line) // PAGE


def test_whichever_page_is_lost_every_game_that_was_not_on_it_comes_out(whole):
    cut_short = 0
    for number in range(len(whole) // PAGE):
        damaged = zero_a_page(whole, number)
        with Library() as library:
            library.is_damaged()
            assert set(library.ids()) == {record.id for record in RECORDS}, number
            for record in RECORDS:
                if all(line in damaged for line in record.lines):
                    assert library.load(record.id).lines == record.lines
                elif record.lines[0] in damaged:
                    assert "is lost from line" in audit(library.load(record.id)).problem.message
                    cut_short += 1
                else:
                    with pytest.raises(LibraryError, match=f"{record.id} is lost"):
                        library.load(record.id)
    assert cut_short


def test_one_command_saves_the_intact_games_and_names_the_rest(whole):
    damaged = zero_a_page(whole, page_with(whole, RECORDS[5].lines[0]))
    intact = [each for each in RECORDS if all(line in damaged for line in each.lines)]
    errors = rummy("export", "--all", "--format", "log", "-o", "out", status=2).stderr
    verdicts = rummy_json("audit", "--all", status=2)
    for record in RECORDS:
        assert (record.id in errors) == (record not in intact)
    for record in intact:
        assert Path(f"out/{record.id}.jsonl").read_bytes().splitlines() == record.lines
    assert [each["log"] for each in verdicts if each["ok"]] == [each.id for each in intact]
    assert "export --all" in rummy("play", "gin", status=2).stderr
    assert "damaged" in rummy("backup", "copy.db", status=2).stderr
    assert Path("library.db").read_bytes() == damaged
    assert not Path("copy.db").exists()


def test_an_unfinished_game_is_saved_with_its_secret_without_the_first_page():
    start("gin", ["human", "easy"], db="library.db").close()
    zero_a_page(Path("library.db").read_bytes(), 0)
    rummy("export", "--all", "--format", "log", "--reveal", "-o", "out")
    assert audit(next(Path("out").iterdir())).checks["deals"].status == "passed"


def test_a_large_library_takes_no_writes_once_damage_is_seen_until_it_is_restored(
    whole, monkeypatch
):
    monkeypatch.setattr(database, "_CHECKED_BYTES", 0)
    zero_a_page(whole, page_with(whole, RECORDS[5].lines[0]))
    rummy("audit", "--all", status=2)
    rummy("play", "gin", status=2)
    Path("library.db").write_bytes(whole)
    rummy("play", "gin")


@pytest.mark.parametrize("line", [0, 5])
def test_rebuild_names_a_game_with_a_flipped_byte_and_keeps_the_rest(whole, line):
    hurt = RECORDS[3].lines[line]
    Path("library.db").write_bytes(whole.replace(hurt, hurt[:30] + b"\xff" + hurt[31:]))
    assert RECORDS[3].id in rummy("rebuild", status=1).stderr
    assert sum(each["finished"] for each in rummy_json("games")) == len(RECORDS) - 1
    assert RECORDS[3].id in rummy("export", "--all", "-o", "out", status=1 if line else 2).stderr
    assert len(list(Path("out").iterdir())) >= len(RECORDS) - 1


def test_a_backup_has_the_moves_of_a_game_in_play_and_replaces_nothing():
    with start("gin", ["human", "easy"], db="library.db") as game:
        assert "1 game" in rummy("backup", "copy.db").stdout
    assert Library("copy.db").load("last").lines == game.record.lines
    for target, reason in (
        ("library.db", "the library itself"),
        (".", "not a file"),
        ("nowhere/copy.db", "cannot write"),
    ):
        assert reason in rummy("backup", target, "--force", status=2).stderr
    Path("notes").write_text("precious")
    assert "--force" in rummy("backup", "notes", status=2).stderr
    assert "no library" in rummy("backup", "other.db", "--db", "none.db", status=2).stderr


@pytest.mark.slow
def test_a_server_that_is_terminated_leaves_everything_in_one_file():
    with Server() as server:
        Visitor(server).host("easy")
        server.process.terminate()
        server.process.wait(20)
        assert not Path("library.db-wal").exists()
    assert len(rummy_json("games")) == 1


def test_a_copy_made_by_vacuum_gets_its_write_ahead_log_back(whole):
    with Library() as library:
        library.rows("VACUUM INTO 'copy.db'")
    rummy("games", "--db", "copy.db")
    with closing(sqlite3.connect("copy.db")) as reader:
        assert reader.execute("PRAGMA journal_mode").fetchone() == ("wal",)


@pytest.mark.slow
def test_a_library_on_a_full_disk_can_be_listed_and_exported(whole):
    full = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))}
    assert len(rummy_json("games", **full)) == len(RECORDS)
    text = rummy("export", "last", "--format", "log", **full).stdout
    assert Record(text.encode().splitlines()).id == RECORDS[-1].id
    assert "disk is full" in rummy("play", "gin", status=2, **full).stderr


def test_another_programs_file_is_left_alone_even_if_it_is_all_but_empty():
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("PRAGMA user_version = 3")
    Path("byte").write_text("x")
    for path in map(Path, ("other.db", "byte")):
        before = path.read_bytes()
        assert "another program" in rummy("play", "gin", "--db", path, status=2).stderr
        assert path.read_bytes() == before


def test_a_windows_share_has_an_address_that_sqlite_takes_and_macos_syncs_in_full(whole):
    assert uri_of(PureWindowsPath(r"\\nas\games\a b.db")) == "file:////nas/games/a%20b.db"
    assert uri_of(PureWindowsPath(r"C:\a.db")) == "file:///C:/a.db"
    with Library() as library:
        assert library.rows("PRAGMA fullfsync") == [(1,)]
