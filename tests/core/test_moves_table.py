import csv
import io
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from msgspec.structs import asdict, astuple
from pyarrow import parquet

import rummy as engine
from rummy import Library, MoveRow, audit, in_parallel, installed, load, move_rows, review
from tests.support import (
    KNOCKER,
    ROOT,
    as_dicts,
    first,
    forged,
    hand_toml,
    history_file,
    played,
    rummy,
    short_rules,
    stored,
)

MOVES = ("p1 pass", "p2 pass", "p1 draw Ah", "p1 discard Ah", "p2 take Ah", "p2 discard Qh")


def columns(rows, *names):
    return [tuple(getattr(row, name) for name in names) for row in rows]


def in_sql(query="SELECT * FROM moves"):
    with closing(sqlite3.connect("library.db")) as db:
        return db.execute(query).fetchall()


def test_a_worked_hand():
    first_hand = hand_toml("p1 take Ts", "p1 knock Kd")
    rows = move_rows(load(history_file(first_hand, hand_toml("p2 pass", dealer=1))))
    assert columns(rows, "hand", "move_number", "turn", "player", "verb", "card") == [
        (1, 1, 1, "Ann", "take", "Ts"),
        (1, 2, 1, "Ann", "knock", "Kd"),
        (1, 3, 1, "Bob", "show", None),
        (2, 1, 1, "Bob", "pass", None),
    ]
    assert columns(rows, "cards_held", "stock_size", "deadwood", "score", "other_score") == [
        (11, 31, 14, 0, 0),
        (10, 31, 4, 0, 0),
        (10, 31, 41, 0, 0),
        (10, 31, 56, 0, 37),
    ]
    endings = [("knock", 37, 1), ("knock", 37, 1), ("knock", 0, 0), (None, None, None)]
    assert columns(rows, "outcome", "points", "won") == endings


def test_a_pass_is_no_turn_of_its_own():
    rows = move_rows(load(history_file(hand_toml(*MOVES, "p1 draw 3c"))))
    assert [row.turn for row in rows] == [1, 1, 1, 1, 1, 1, 2]


@pytest.mark.one_quick_case
@pytest.mark.parametrize("game", installed().of_kind("game"))
def test_every_game_has_a_row_a_move_and_a_turn_a_draw(game):
    seats = installed().find("game", game).seats[0]
    record = played(["normal"] * seats, game=game, rules=short_rules(game))
    rows = move_rows(record)
    logged = [entry.move for entry in record.entries if entry.move]
    assert [f"p{row.seat} {row.move}" for row in rows] == logged
    drawn = Counter()
    for row in rows:
        if row.verb in ("draw", "take") and game != "manipulation":
            drawn[row.hand, row.seat] += 1
            assert row.turn == drawn[row.hand, row.seat]
    went_out = [row for row in rows if not row.cards_held]
    assert {row.outcome for row in went_out} <= {"out", "rummy", "concealed"}


def test_no_stand_in_is_given_as_a_fact_and_stated_moves_have_rows():
    moves = (*MOVES[:4], "p2 draw", "p2 knock ??")
    hand = hand_toml(*moves, dealt=(KNOCKER, "??"), points=[0, 9]) + 'outcome = "knock"\n'
    theirs = [row for row in move_rows(load(history_file(hand))) if row.seat == 2]
    assert columns(theirs, "verb", "card", "deadwood", "turn") == [
        (verb, None, None, 1) for verb in ("pass", "draw", "knock")
    ]


def test_a_practice_game_leaves_out_what_it_copied():
    record = load(ROOT / "tests/frozen/log-1-practice.jsonl")
    fork = record.header.fork
    assert columns(move_rows(record), "hand", "move_number")[0] == (fork.hand, fork.move)


def test_costs_are_the_reviews():
    record = played(rules={"target": 1})
    costs = columns(move_rows(record, costs=True), "hand", "move_number", "cost")
    assert [each for each in costs if each[2] is not None] == columns(
        review(record).decisions, "hand", "move", "cost"
    )
    assert {row.cost for row in move_rows(record)} == {None}


@pytest.mark.slow
def test_csv_parquet_and_sql_hold_the_same_rows():
    records = [played(seed=seed, rules={"target": 1}) for seed in range(3)]
    stored(*records)
    rows = [row for record in records for row in move_rows(record, costs=True)]
    text = rummy("export", "--all", "--format", "moves", "--costs").stdout
    assert list(csv.DictReader(io.StringIO(text))) == [
        {key: "" if cell is None else str(cell) for key, cell in asdict(row).items()}
        for row in rows
    ]
    rummy("export", "--all", "--format", "parquet", "--costs", "-o", "moves.parquet")
    assert parquet.read_table("moves.parquet").to_pylist() == list(map(asdict, rows))
    rummy("rebuild", "--moves", "--costs")
    assert set(in_sql()) == set(map(astuple, rows))


def test_no_games_give_an_empty_table():
    rummy("export", "--all", "--format", "parquet", "-o", "moves.parquet")
    assert parquet.read_table("moves.parquet").column_names == list(MoveRow.__struct_fields__)


def test_a_name_stays_text_in_a_spreadsheet():
    path = history_file(hand_toml("p1 take Ts", "p1 knock Kd"), players=["=1+1", "Bob"])
    assert ",'=1+1,take Ts," in rummy("export", path, "--format", "moves").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("export --all --format parquet", "name a file with -o"),
        ("export --all --format csv --costs", "use --format moves"),
        ("rebuild --costs", "goes with --moves"),
    ],
)
def test_options_that_do_not_fit_are_refused(words, message):
    assert message in rummy(*words.split(), status=2).stderr


def test_the_sql_table_follows_the_library():
    stored(played(rules={"target": 1}))
    with Library() as library:
        worked = []

        def tabulate(**options):
            engine.tabulate_moves(library, track=lambda ids: worked.append(ids) or ids, **options)
            assert set(in_sql("SELECT game_id, move FROM moves")) == {
                pair for record in library for pair in columns(move_rows(record), "game_id", "move")
            }
            return len(worked[-1])

        library.add(history_file(hand_toml(*MOVES[:2])))
        assert (tabulate(), tabulate()) == (2, 0)
        library.add(history_file(hand_toml(*MOVES)))
        assert tabulate() == 1
        assert (tabulate(costs=True), tabulate()) == (2, 0)
        library.rebuild()
        assert tabulate() == 2
    assert engine.tabulate_moves("library.db") == {}
    assert in_sql("SELECT count(cost) > 0 FROM moves") == [(1,)]


def test_a_game_that_fails_its_audit_has_no_rows_in_sql():
    dicts = as_dicts(played())
    first(dicts, "hand-ended")["event"]["points"] = [99, 99]
    stored(engine.Record(forged(dicts)))
    assert "fails its audit" in rummy("rebuild", "--moves", status=1).stderr
    assert in_sql() == []


@pytest.mark.slow
def test_workers_change_no_output():
    engine.simulate("gin", ["easy"] * 2, rules={"target": 1}, games=20, seed=1, save="library.db")
    for words in (["audit", "--json"], ["export", "--format", "moves"]):
        one, two = (
            rummy(*words, "nothing", "--all", "--workers", count, status=2) for count in (1, 2)
        )
        assert (one.stdout, one.stderr) == (two.stdout, two.stderr)
        assert len(one.stdout.splitlines()) > 20
    with Library() as library:
        assert [verdict.record.id for verdict in in_parallel(audit, library, 2)] == library.ids()
