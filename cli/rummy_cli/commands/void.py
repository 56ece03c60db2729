"""`rummy void`, which takes a game out of every count, or puts it back."""

from typing import Annotated

import typer

import rummy
from rummy_cli.options import Db, SavedGame
from rummy_cli.output import say
from rummy_cli.saved_games import require_saved


def command(
    log: SavedGame,
    undo: Annotated[bool, typer.Option("--undo", help="Count a void game again.")] = False,
    db: Db = None,
) -> None:
    """Keep a game, but count it nowhere."""
    require_saved(log)
    with rummy.Library(db) as library:
        record = library.void(log, undo=undo)
    game = f"Game {record.id} ({record.header.title}: {', '.join(record.header.names)})"
    if undo:
        say(f"{game} counts again.")
    else:
        say(f"{game} is void. `rummy void {record.id} --undo` counts it again.")
