"""`rummy keep`, which installs a game's file under its name."""

from pathlib import Path
from typing import Annotated

import typer

import rummy
from rummy_cli.options import Force
from rummy_cli.output import say


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game's file.")],
    force: Force = False,
) -> None:
    """Keep a game's file, so that its name works everywhere."""
    kept = rummy.installed().keep_game(file, replacing=force)
    say(f"Kept {kept.stem}. To play it: rummy play {kept.stem}")
    say(f"To change it or to be rid of it, edit or delete {kept}")
