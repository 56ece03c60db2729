"""`rummy standings`, which rates the players of one game."""

from collections.abc import Sequence
from typing import Annotated

import typer

import rummy
from rummy import SetupError
from rummy_cli.options import Db, GameName, Json, Since, Until
from rummy_cli.output import say, say_json, say_table, warn
from rummy_cli.saved_games import open_library, warn_of_doubles


def command(
    game: GameName,
    since: Since = None,
    until: Until = None,
    head_to_head: Annotated[
        bool, typer.Option("--head-to-head", help="Also each player's record against each other.")
    ] = False,
    json: Json = False,
    db: Db = None,
) -> None:
    """Rate people and bots by the results of their finished games."""
    first = since.date() if since else None
    last = until.date() if until else None
    if first and last and first > last:
        raise SetupError(f"--since {first} is after --until {last}")
    with open_library(db) as library:
        found = library.standings(game, since=first, until=last)
        if not found and not library.games(game=game, limit=1):
            rummy.installed().game_class(game)  # It names the nearest to a misspelt game.
        warn_of_doubles(library)
    if json:
        for standing in found:
            say_json(standing)
    elif not found:
        warn("No finished games match. Void, practice and unrated games do not count.")
    else:
        _show_ratings(found)
        if head_to_head:
            _show_meetings(found)


def _show_ratings(found: Sequence["rummy.Standing"]) -> None:
    rows = []
    for each in found:
        place = 1 + sum(other.rating > each.rating for other in found)
        name = f"{each.player} (bot)" if each.bot else each.player
        interval = "{} to {}".format(*each.interval)
        rows.append((place, name, each.rating, interval, each.games, each.wins))
    say_table(("", "Player", "Rating", "95% interval", "Games", "Wins"), rows, 2)
    say("\nWhere two intervals overlap much, the order may be luck.")


def _show_meetings(found: Sequence["rummy.Standing"]) -> None:
    rows = [
        (each.player, met.player, met.games, met.wins, met.losses)
        for each in found
        for met in each.against
    ]
    say()
    say_table(("Player", "Against", "Games", "Ahead", "Behind"), rows, 2)
