"""`rummy rebuild`, which remakes the library's derived tables."""

from functools import partial
from typing import Annotated

import typer

import rummy
from rummy import counted
from rummy_cli.options import Costs, Db, Workers
from rummy_cli.output import say, tracked, warn
from rummy_cli.saved_games import open_library


def command(
    moves: Annotated[
        bool, typer.Option("--moves", help="Only bring the SQL table of moves up to date.")
    ] = False,
    costs: Costs = False,
    workers: Workers = None,
    db: Db = None,
) -> None:
    """Make the library's derived tables again from its events."""
    if costs and not moves:
        raise rummy.SetupError("--costs goes with --moves")
    with open_library(db) as library:
        faults = _tabulate(library, costs, workers) if moves else _rebuild(library)
    raise typer.Exit(1 if faults else 0)


def _rebuild(library: "rummy.Library") -> int:
    faults = library.rebuild(partial(tracked, label="Rebuilding"))
    say(f"Rebuilt the tables for {counted(len(library.ids()), 'game')}.")
    for game_id, fault in faults.items():
        warn(f"Game {game_id} is damaged: {fault}. Only what comes before that is counted.")
    return len(faults)


def _tabulate(library: "rummy.Library", costs: bool, workers: int | None) -> int:
    track = partial(tracked, label="Tabulating")
    faults = rummy.tabulate_moves(library, costs=costs, workers=workers, track=track)
    say(
        f"The table of moves is up to date for {counted(len(library.ids()) - len(faults), 'game')}."
    )
    for game_id, fault in faults.items():
        warn(f"Left out game {game_id}: {fault}.")
    return len(faults)
