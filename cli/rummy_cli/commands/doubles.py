"""`rummy doubles`, which finds and mends games that are stored twice."""

from typing import Annotated

import typer

import rummy
from rummy import counted
from rummy_cli.options import Db
from rummy_cli.output import say, say_table
from rummy_cli.saved_games import open_library


def command(
    mend: Annotated[
        bool, typer.Option("--mend", help="Count only the first copy that is listed of each.")
    ] = False,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Count only this copy of its game; repeatable."),
    ] = None,
    db: Db = None,
) -> None:
    """Find games that the library counts more than once, and mend that.

    No copy is deleted. The id of each leads to the one that is kept, whose audit shows any change.
    """
    with open_library(db) as library:
        for reference in keep or ():
            _mend(library, reference)
        if mend:
            for ids in library.doubles():
                _mend(library, ids[0])
        doubles = library.doubles()
        for ids in doubles:
            _show([library.games(id=game_id)[0] for game_id in ids])
    if doubles:
        say("--mend counts only the first copy of each game, and --keep ID chooses another.")
    else:
        say("Every game is counted once.")


def _mend(library: "rummy.Library", reference: str) -> None:
    kept = library.load(reference).id
    say(f"Game {kept} now stands for {', '.join(library.mend(kept))}.")


def _show(copies: list["rummy.Listing"]) -> None:
    rows = [
        (
            each.id,
            (each.started or "")[:16].replace("T", " "),
            each.game,
            counted(each.hands, "hand") if each.finished else f"{each.hands}, unfinished",
            rummy.Voice(each.players).scores(each.totals),
        )
        for each in copies
    ]
    say_table(("Id", "Started (UTC)", "Game", "Hands", "Score"), rows)
    say()
