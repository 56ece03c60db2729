"""The built-in export formats."""

import csv
import io
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, BinaryIO, get_args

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
    name = "log"
    summary = "The exact record: one hash-chained event a line."
    suffix = ".jsonl"

    def write(self, record: "Record") -> str:
        return record.as_log()


class History(Format):
    name = "history"
    summary = "The deals and moves as TOML, for people to read, type and send."
    suffix = ".toml"

    def write(self, record: "Record") -> str:
        return record.as_history()


class Text(Format):
    name = "text"
    summary = "A readable account, move by move."
    suffix = ".txt"
    joins = True

    def write(self, record: "Record") -> str:
        return record.as_text() + "\n"


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


@lru_cache(maxsize=4096)
def _as_text(cell: str) -> str:
    """Stop a spreadsheet from reading a name as a formula, a number or a date."""
    rest = _PART_OF_A_VALUE.sub("", cell) if any(map(str.isdigit, cell)) else cell
    looks_computed = cell and (
        cell.startswith(tuple("=+-@#"))
        or cell.lower() in ("true", "false")
        or not any(map(str.isalpha, rest))
    )
    return f"'{cell}" if looks_computed else cell


class Csv(Format):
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
    name = "moves"
    summary = "CSV with a row for each move."
    suffix = ".csv"
    counts = True
    joins = has_costs = True
    heading = _csv([MoveRow.__struct_fields__])

    def write(self, record: "Record") -> str:
        rows = map(msgspec.structs.astuple, rummy.move_rows(record, costs=self.costs))
        return _csv(
            [game_id, *(_as_text(cell) if isinstance(cell, str) else cell for cell in cells)]
            for game_id, *cells in rows
        )


class Parquet(Format):
    name = "parquet"
    summary = "The table of moves, as Parquet."
    suffix = ".parquet"
    counts = True
    joins = binary = has_costs = True

    def write(self, record: "Record") -> str:
        """JSON lines, for `save`."""
        rows = rummy.move_rows(record, costs=self.costs)
        return msgspec.json.Encoder().encode_lines(rows).decode()

    @classmethod
    def save(cls, texts: Iterable[str], file: BinaryIO) -> None:
        try:
            import pyarrow
            from pyarrow import json, parquet
        except ImportError as error:
            raise SetupError("Parquet needs the parquet extra: pip install '.[parquet]'") from error
        types = {str: pyarrow.string(), int: pyarrow.int64(), float: pyarrow.float64()}
        schema = pyarrow.schema(
            (field.name, types[(*get_args(field.type), field.type)[0]])
            for field in msgspec.structs.fields(MoveRow)
        )
        games, typed = filter(None, texts), json.ParseOptions(explicit_schema=schema)
        with parquet.ParquetWriter(file, schema, compression="zstd") as writer:
            while lines := "".join(islice(games, _GAMES_A_ROW_GROUP)).encode():
                writer.write_table(json.read_json(io.BytesIO(lines), parse_options=typed))


@hookimpl
def register_formats() -> list[type[Format]]:
    return [Log, History, Text, Csv, Moves, Parquet]
