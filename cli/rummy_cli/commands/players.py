"""`rummy players`, which lists, renames and merges the people in the library."""

from typing import Annotated

import typer

import rummy
from rummy import SetupError, counted
from rummy_cli.options import Db, Json
from rummy_cli.output import say, say_json, say_table, warn
from rummy_cli.saved_games import open_library


def command(
    rename: Annotated[
        tuple[str, str] | None, typer.Option(metavar="OLD NEW", help="Give a person another name.")
    ] = None,
    merge: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="ONE INTO", help="Make two names one person's, under the second."),
    ] = None,
    json: Json = False,
    db: Db = None,
) -> None:
    """List the people who have played; rename one, or merge two.

    A new name holds for all their games so far. Each game's audit shows the old one.
    """
    if rename and merge:
        raise SetupError("give --rename or --merge, but not both")
    with open_library(db) as library:
        if names := rename or merge:
            old, new = names
            games = library.rename(old, new, merge=bool(merge))
            warn(f"{old} is now {new}, in {counted(games, 'game')}.")
        _show(library.players(), json)


def _show(people: list["rummy.Person"], json: bool) -> None:
    if json:
        for person in people:
            say_json(person)
        return
    rows = []
    for person in people:
        others = ", ".join(each for each in person.spellings if each != person.player)
        rows.append((person.player, others, person.latest or "", person.games))
    if rows:
        say_table(("Player", "Also written", "Last played", "Games"), rows, 3)
    else:
        say("Nobody has played yet.")
