"""`rummy stats`, which tabulates results by player and opponent."""

from itertools import groupby
from typing import Annotated

import typer

import rummy
from rummy import SetupError, installed
from rummy_cli.options import Db, GameFilter, Json, PlayerFilter, Since, completer
from rummy_cli.output import say, say_json, say_table, warn
from rummy_cli.saved_games import open_library, warn_of_doubles


def command(
    game: GameFilter = None,
    player: PlayerFilter = None,
    since: Since = None,
    variant: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Only with this variant.", autocompletion=completer("variant")
        ),
    ] = None,
    json: Json = False,
    db: Db = None,
) -> None:
    """Show results for each player and opponent.

    An outcome's column is the share of the player's hands that they won that way.
    """

    with open_library(db) as library:
        found = library.stats(
            game=game, player=player, since=since.date() if since else None, variant=variant
        )
        warn_of_doubles(library)
    if variant and not found:
        known = {part.name for part in installed().parts if part.kind == "variant"}
        if variant.lower() not in known:
            raise SetupError.unknown("variant", variant, known)
    if json:
        for stats in found:
            say_json(stats)
        return
    if not found:
        warn("No finished hands match.")
    for number, (title, results) in enumerate(groupby(found, _title)):
        say(f"\n{title}" if number else title)
        _say_results(list(results))


def _title(stats: "rummy.Stats") -> str:
    return f"{stats.game}, practice games" if stats.practice else stats.game


def _say_results(results: list["rummy.Stats"]) -> None:
    outcomes = sorted({outcome for stats in results for outcome in stats.rates})
    heading = ["Player", "Against", "Games won", "Hands won", "Points/hand", *outcomes]
    rows = [
        [
            stats.player,
            stats.opponent or "(all)",
            f"{stats.games_won}/{stats.games}",
            f"{stats.hands_won}/{stats.hands}",
            f"{stats.points_per_hand:.1f}",
            *(f"{stats.rates.get(outcome, 0):.0%}" for outcome in outcomes),
        ]
        for stats in results
    ]
    if any(stats.hints for stats in results):
        heading.append("Hints")
        for row, stats in zip(rows, results, strict=True):
            row.append(str(stats.hints))
    say_table(heading, rows, 2)
