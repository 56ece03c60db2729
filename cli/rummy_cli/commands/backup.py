"""`rummy backup`, which copies the library to a file."""

from pathlib import Path
from typing import Annotated

import typer

import rummy
from rummy import FileError, counted
from rummy_cli.options import Db, Force
from rummy_cli.output import say
from rummy_cli.writing import drafted


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write the copy.")],
    force: Force = False,
    db: Db = None,
) -> None:
    """Copy the whole library, even while it is in use."""
    with rummy.Library(db) as library:
        if file.resolve() == library.path.resolve():
            raise FileError(f"{file} is the library itself; name another file")
        if Path(f"{file.resolve()}-wal").exists():
            raise FileError(f"{file} is in use, or was not closed; name another file")
        with drafted(file, force) as draft:
            library.backup(draft)
    with rummy.Library(file) as copy:
        say(f"Wrote {file}, with {counted(len(copy.ids()), 'game')}.")
