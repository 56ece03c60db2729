"""The library's `moves` table."""

from collections.abc import Sequence
from contextlib import closing, nullcontext
from typing import get_args

from msgspec.structs import astuple, fields

from rummy.coaching.analysis import Track
from rummy.coaching.choices import require_audit
from rummy.errors import RummyError
from rummy.library.library import LibraryOrPath, as_library
from rummy.library.schema import MOVES, TABULATED
from rummy.library.store import Store
from rummy.model.notes import Note
from rummy.moves_table.columns import MoveRow
from rummy.moves_table.rows import move_rows
from rummy.parallel.mapping import in_parallel
from rummy.records.record import Record

_COLUMNS = MoveRow.__struct_fields__
_INSERT = f"INSERT INTO moves ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})"
_COUNTED = "SELECT game_id FROM game_results"
# A game that has had costs keeps them.
_OUT_OF_DATE = f"""
    SELECT id, ?1 OR costs IS 1 FROM games LEFT JOIN tabulated ON game_id = id
    WHERE (lines IS NOT (SELECT max(seq) FROM events WHERE game_id = games.id) OR costs < ?1)
      AND id IN ({_COUNTED})
    ORDER BY last_event
"""


def tabulate_moves(
    db: LibraryOrPath, *, costs: bool = False, workers: int | None = None, track: Track = iter
) -> dict[str, str]:
    """Bring the `moves` table up to date. The result says, by id, why a game was left out."""
    library = as_library(db)
    with nullcontext() if library is db else library:
        return _tabulate(Store(library), costs, workers, track) if library.path.exists() else {}


def _tabulate(store: Store, costs: bool, workers: int | None, track: Track) -> dict[str, str]:
    with store.writing() as sql:
        sql.execute(MOVES)
        sql.execute(TABULATED)
        known = {name for (name,) in sql.execute("SELECT name FROM pragma_table_info('moves')")}
        for column in (each for each in fields(MoveRow) if each.name not in known):
            sql.execute(f"ALTER TABLE moves ADD COLUMN {column.name} {_sql_type(column.type)}")
            sql.execute("UPDATE tabulated SET lines = 0")
        for table in ("moves", "tabulated"):
            sql.execute(f"DELETE FROM {table} WHERE game_id NOT IN ({_COUNTED})")
    due = dict(store.rows(_OUT_OF_DATE, [costs]))
    faults = {}
    jobs = ((store.lines(each), store.notebook.of(each), due[each]) for each in due)
    with closing(in_parallel(_rows_or_fault, jobs, workers)) as results:
        for game_id, (lines, rows) in zip(track(list(due)), results, strict=True):
            with store.writing() as sql:
                sql.execute("DELETE FROM moves WHERE game_id = ?", [game_id])
                if isinstance(rows, str):
                    faults[game_id] = rows
                    continue
                sql.executemany(_INSERT, map(astuple, rows))
                done = [game_id, lines, due[game_id]]
                sql.execute("REPLACE INTO tabulated VALUES (?, ?, ?)", done)
    return faults


def _sql_type(annotation: type) -> str:
    """For a column's type, which may also allow None."""
    kind, *_ = get_args(annotation) or [annotation]
    return {int: "INTEGER", float: "REAL"}.get(kind, "TEXT")


def _rows_or_fault(
    job: tuple[list[bytes], Sequence[Note], bool],
) -> tuple[int, list[MoveRow] | str]:
    lines, notes, costs = job
    try:
        record = Record(lines, notes=notes)
        require_audit(record)
        return len(lines), move_rows(record, costs=costs)
    except RummyError as error:
        return len(lines), str(error)
