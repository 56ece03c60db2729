"""A score pad's sheet, as lines."""

from msgspec.structs import replace

import rummy
from rummy_cli.findings import sheet_lines
from rummy_cli.output import text_width

# After a correction to a long running score, only so many rows are shown.
_LATEST_ROWS = 30


def pad_lines(pad: "rummy.ScorePad", is_whole: bool = False) -> list[str]:
    """The sheet with a score for each side. Unless it `is_whole`, early rows are summed up."""
    firsts = [side[0] - 1 for side in pad.sides]
    columns = []
    for column in pad.sheet:
        rows = list(column.rows)
        if len(rows) > _LATEST_ROWS + 1 and not is_whole:
            earlier = column.adding_up("", rows[:-_LATEST_ROWS], len(pad.names))
            rows = [rummy.ScoreRow("Earlier", earlier.totals), *rows[-_LATEST_ROWS:]]
        rows = [replace(row, points=tuple(row.points[at] for at in firsts)) for row in rows]
        columns.append(column.adding_up(column.title, rows, len(firsts)))
    tables = sheet_lines(columns, list(pad.sides.values()), text_width())
    return [line for lines in tables for line in ("", *lines)]
