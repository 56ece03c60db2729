import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rummy import Library, Record, audit
from rummy.errors import LibraryError
from rummy.library.schema import DERIVED_TABLES
from tests.support import as_dicts, forged, hand_toml, history_file, new_match, played, stored


@pytest.fixture
def library():
    with Library(Path("library.db")) as opened:
        yield opened


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET line = ''",
        "DELETE FROM events",
        "INSERT OR REPLACE INTO events SELECT NULL, game_id, seq, '' FROM events",
        "INSERT OR REPLACE INTO events VALUES (1, 'other', 1, '')",
    ],
)
def test_stored_events_refuse_to_change(library, statement):
    library.add(played())
    with closing(sqlite3.connect("library.db")) as other, pytest.raises(sqlite3.IntegrityError):
        other.execute(statement)


def test_derived_tables_are_rebuilt_from_the_events(library):
    stored(
        played(),
        played(["hard", "easy", "easy"], variants=["winner-stays"]),
        played(seed=5).prefix(4),
    )

    def tables():
        return [library.rows(f"SELECT * FROM {table}") for table in DERIVED_TABLES]

    before = tables()
    library.rows("DELETE FROM tallies")
    library.rows("UPDATE seats SET total = 0")
    library.rebuild()
    assert tables() == before


def test_statistics_count_only_the_hands_that_a_player_was_in(library):
    record = played(["hard", "normal", "easy"], variants=["dealer-sits-out"])
    library.add(record)
    hands = audit(record).hands
    overall = {each.player: each for each in library.stats() if each.opponent is None}
    assert sum(each.hands for each in overall.values()) == 2 * len(hands)
    assert overall["hard"].points == sum(hand.points[0] for hand in hands)
    assert overall["hard"].hands_won == sum(hand.winners == (1,) for hand in hands)
    assert sum(each.games_won for each in overall.values()) == 1


def test_import_skips_what_it_has_in_either_format(library):
    record = played()
    Path("game.toml").write_text(record.as_history())
    assert library.add(record.prefix(4)).status == "imported"
    assert library.add(record).status == "extended"
    for source in (record, record.prefix(4), "game.toml"):
        again = library.add(source)
        assert (again.status, again.id) == ("skipped", record.id)
    assert library.load(record.id).lines == record.lines


def test_histories_that_differ_only_in_their_moves_are_two_games_if_the_user_says_so(library):
    first = library.add(history_file(hand_toml("p1 take Ts", "p1 knock Kd")))
    second = history_file(hand_toml("p1 take Ts", "p1 discard Kd"))
    assert library.add(second).differs == first.id
    assert library.add(second, if_different="keep-both").status == "imported"
    assert len(library.ids()) == 2


def test_a_game_that_forks_or_fails_its_audit_adds_nothing(library):
    forks = []
    for move in ("take", "pass"):
        match, _ = new_match()
        match.deal()
        match.play(match.game.parse_move(move))
        forks.append(Record(match.journal.lines))
    library.add(forks[0])
    lines = as_dicts(played(seed=2))
    lines[-2]["event"]["totals"] = [1, 1]
    for record in (forks[1], Record(forged(lines))):
        assert library.add(record).status == "refused"
    assert library.rows("SELECT count(*) FROM events") == [(len(forks[0].lines),)]


def test_a_library_from_a_newer_version_is_refused(library):
    library.add(played())
    library.rows("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('rummy', 'later')")
    with pytest.raises(LibraryError, match="newer format"):
        Library(library.path)


def test_another_programs_database_is_left_alone():
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE notes (text)")
    before = Path("other.db").read_bytes()
    with pytest.raises(LibraryError, match="another program"):
        Library(Path("other.db"))
    assert Path("other.db").read_bytes() == before


def test_a_fuller_record_supersedes_the_history_that_it_grew_from(library):
    record = played()
    head, *hands = record.as_history().split("[[hands]]")
    Path("part.toml").write_text("[[hands]]".join([head, *hands[:2]]))
    Path("whole.toml").write_text(record.as_history())
    results = [library.add(each) for each in ("part.toml", "whole.toml", record)]
    assert [each.status for each in results] == ["imported", "extended", "extended"]
    assert library.ids() == [library.load(results[0].id).id] == [record.id]
    assert library.add("part.toml").id == record.id
    counted = library.stats()
    assert {(each.games, each.hands) for each in counted} == {(1, len(hands))}
    library.rebuild()
    assert library.stats() == counted


def test_a_longer_log_is_held_to_the_secret_that_the_library_has(library):
    match, _ = new_match()
    stored(Record(list(match.journal.lines)), secret=match.secret)
    match.apply(match.next_deal(match.game.pack))
    verdict = audit(Record(match.journal.lines))
    assert verdict.ok
    assert library.add(verdict.record).problem.check == "deals"
