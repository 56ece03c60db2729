"""The built-in export formats."""

import csv
import io
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, BinaryIO, get_args

import msgspec

import rummy
from rummy import Dealt, Format, HandEnded, MoveRow, RummyError, SetupError, hookimpl

if TYPE_CHECKING:
    from rummy import Record

CSV_SEATS = 8
_GAMES_A_ROW_GROUP = 200

# The letters that a spreadsheet accepts in a number, a date or a time.
_PART_OF_A_VALUE = re.compile(
    r"(?<=[\d.])e(?=[+-]?\d)|(?<![a-z])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?"
    r"|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?|[ap]m)(?![a-z])|(?<=\d )[ap]$",
    re.IGNORECASE,
)


class Log(Format):
    """The log itself, which can be audited and imported."""

    name = "log"
    summary = "The exact record: one hash-chained event a line."
    suffix = ".jsonl"

    def write(self, record: "Record") -> str:
        """The game's events as JSON lines, just as they are stored."""
        return record.as_log()


class HistoryFile(Format):
    """A TOML file that a person can read or edit, and import."""

    name = "history"
    summary = "The deals and moves as TOML, for people to read, type and send."
    suffix = ".toml"

    def write(self, record: "Record") -> str:
        """The game's rules, deals and moves, without its chain of hashes."""
        return record.as_history()


class Text(Format):
    """A transcript, as `rummy replay --plain` prints it."""

    name = "text"
    summary = "A readable account, move by move."
    suffix = ".txt"
    joins = True

    def write(self, record: "Record") -> str:
        """The game's account, and a blank line to part it from the next."""
        return record.as_text() + "\n"


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


@lru_cache(maxsize=4096)
def _as_text(cell: str) -> str:
    """Stop a spreadsheet from reading a name as a formula, a number or a date."""
    rest = _PART_OF_A_VALUE.sub("", cell) if any(map(str.isdigit, cell)) else cell
    looks_computed = cell != "" and (
        cell.startswith(tuple("=+-@#"))
        or cell.lower() in ("true", "false")
        or not any(map(str.isalpha, rest))
    )
    return f"'{cell}" if looks_computed else cell


class Csv(Format):
    """A spreadsheet of hands, with a name and points for each of up to eight seats."""

    name = "csv"
    summary = "A row for each hand that has ended."
    suffix = ".csv"
    counts = True
    joins = True
    heading = _csv(
        [
            ["game_id", "started", "game", "variants", "hand", "dealer", "outcome", "winner"]
            + [f"{column}_{n}" for n in range(1, CSV_SEATS + 1) for column in ("player", "points")]
        ]
    )

    def write(self, record: "Record") -> str:
        """The rows of the game's finished hands, without the heading."""
        header = record.header
        if len(header.players) > CSV_SEATS:
            raise RummyError(f"the csv format has columns for {CSV_SEATS} players at most")
        variants = " ".join(variant.name for variant in header.variants)
        game = [record.id, *map(_as_text, (header.time or "", header.game.name, variants))]
        deals = [event for event in record.outline if isinstance(event, Dealt)]
        results = [event for event in record.outline if isinstance(event, HandEnded)]
        rows = []
        for number, (dealt, result) in enumerate(zip(deals, results, strict=False), 1):
            winner = " & ".join(header.names[seat - 1] for seat in result.winners)
            told = map(_as_text, (header.names[dealt.dealer - 1], result.outcome, winner))
            row: list[object] = [*game, number, *told]
            for name, points in zip(header.names, result.points, strict=True):
                row += [_as_text(name), points]
            rows.append(row + ["", ""] * (CSV_SEATS - len(header.players)))
        return _csv(rows)


class Moves(Format):
    """The table of moves, for a spreadsheet. Its columns are the fields of `MoveRow`."""

    name = "moves"
    summary = "CSV with a row for each move."
    suffix = ".csv"
    counts = True
    joins = has_costs = True
    heading = _csv([MoveRow.__struct_fields__])

    def write(self, record: "Record") -> str:
        """The rows of the game's moves, without the heading."""
        rows = map(msgspec.structs.astuple, rummy.move_rows(record, costs=self.costs))
        return _csv(
            [game_id, *(_as_text(cell) if isinstance(cell, str) else cell for cell in cells)]
            for game_id, *cells in rows
        )


class Parquet(Format):
    """The table of moves with typed columns. Saving it needs the `parquet` extra."""

    name = "parquet"
    summary = "The table of moves, as Parquet."
    suffix = ".parquet"
    counts = True
    joins = binary = has_costs = True

    def write(self, record: "Record") -> str:
        """The game's moves as JSON lines, which `save` turns into Parquet."""
        rows = rummy.move_rows(record, costs=self.costs)
        return msgspec.json.Encoder().encode_lines(rows).decode()

    @classmethod
    def save(cls, texts: Iterable[str], file: BinaryIO) -> None:
        """Write many games' lines as one file, a row group at a time to bound the memory used."""
        try:
            import pyarrow
            from pyarrow import json, parquet
        except ImportError as error:
            raise SetupError("Parquet needs the parquet extra: pip install '.[parquet]'") from error
        types = {str: pyarrow.string(), int: pyarrow.int64(), float: pyarrow.float64()}
        schema = pyarrow.schema(
            (field.name, types[_without_none(field.type)])
            for field in msgspec.structs.fields(MoveRow)
        )
        games = filter(None, texts)
        typed = json.ParseOptions(explicit_schema=schema)
        with parquet.ParquetWriter(file, schema, compression="zstd") as writer:
            while lines := "".join(islice(games, _GAMES_A_ROW_GROUP)).encode():
                writer.write_table(json.read_json(io.BytesIO(lines), parse_options=typed))


def _without_none(annotation: Any) -> Any:
    """The `int` of `int | None`, or a plain type as it is."""
    members = get_args(annotation)
    return members[0] if members else annotation


@hookimpl
def register_formats() -> list[type[Format]]:
    """The formats for files and tables. The web plugin adds `html`."""
    return [Log, HistoryFile, Text, Csv, Moves, Parquet]
