"""Results to standard output; progress and errors to standard error. All of it stays text."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import typer

from rummy import printable

T = TypeVar("T")

_UNLIMITED = 10_000


def say(text: str = "") -> None:
    """Print a result, with any control characters made harmless."""
    print(printable(text))


def say_json(value: object) -> None:
    """Print a result as one line of JSON."""
    import json

    import msgspec

    print(json.dumps(msgspec.to_builtins(value, enc_hook=str)))


def warn(text: str) -> None:
    """Print a remark on standard error, after any results so far."""
    sys.stdout.flush()
    print(printable(text), file=sys.stderr)


def fail(text: str) -> None:
    """Print an error on standard error. The caller decides whether to go on."""
    print(printable(f"Error: {text}"), file=sys.stderr, flush=True)


def discard_output() -> None:
    """Once the reader of a pipe has left, as `head` does, write to nowhere."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, sys.stdout.fileno())
    if not sys.stderr.isatty():
        os.dup2(nowhere, sys.stderr.fileno())


def text_width() -> int:
    """The width for paragraphs and charts: the terminal's up to 100, or 80 in a pipe."""
    return min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else 80


def say_table(
    heading: Sequence[str], rows: Sequence[Sequence[object]], numbers_from: int = 99
) -> None:
    """Print a table, which wraps only in a terminal. See `table_lines` for `numbers_from`."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _UNLIMITED
    for line in table_lines(heading, rows, numbers_from, width):
        print(line)


def table_lines(
    heading: Sequence[str], rows: Sequence[Sequence[object]], numbers_from: int, width: int
) -> list[str]:
    """A table as lines of plain text.

    Columns from `numbers_from` on are aligned right. All but the first wrap to fit `width`.
    """
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for index, title in enumerate(heading):
        table.add_column(
            printable(title),
            justify="right" if index >= numbers_from else "left",
            no_wrap=index == 0,
            overflow="fold",
        )
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    console = Console(width=width, markup=False, emoji=False, highlight=False)
    return [
        "".join(part.text for part in line).rstrip()
        for line in console.render_lines(table, pad=False)
    ]


@contextmanager
def progress(total: int, label: str, shown: bool = True) -> Iterator[Callable[[int], None]]:
    """Show a progress bar if standard error is a terminal, and give what advances it."""
    hidden = not (shown and total > 1 and sys.stderr.isatty())
    with typer.progressbar(
        length=total,
        label=label,
        file=sys.stderr,
        hidden=hidden,
        show_pos=True,
        update_min_steps=1 + total // 500,
    ) as bar:
        yield bar.update


def tracked(items: Sequence[T], label: str, shown: bool = True) -> Iterator[T]:
    """The items one by one, under a progress bar."""
    with progress(len(items), label, shown) as advance:
        for item in items:
            yield item
            advance(1)
