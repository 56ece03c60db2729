"""`rummy games`, which lists what the library holds."""

from typing import Annotated

import typer

from rummy import Listing
from rummy_cli.options import Db, GameFilter, Json, PlayerFilter, Since, Until
from rummy_cli.output import say_json, say_table, warn
from rummy_cli.saved_games import open_library

DEFAULT_LIMIT = 20


def command(
    game: GameFilter = None,
    player: PlayerFilter = None,
    since: Since = None,
    until: Until = None,
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Only games that can be resumed.")
    ] = False,
    limit: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=10**9,
            metavar="N",
            help=f"How many; 0 for all. By default {DEFAULT_LIMIT}, or all with --json.",
        ),
    ] = None,
    json: Json = False,
    db: Db = None,
) -> None:
    """List saved games, the latest first."""

    if limit is None:
        limit = 0 if json else DEFAULT_LIMIT
    with open_library(db) as library:
        found = library.games(
            game=game,
            player=player,
            since=since.date() if since else None,
            until=until.date() if until else None,
            unfinished=unfinished,
            limit=limit + 1 if limit else None,
        )
    shown = found[:limit] if limit else found
    if json:
        for listing in shown:
            say_json(listing)
        return
    if not shown:
        warn("No saved games match.")
        return
    rows = [
        (
            each.id,
            (each.started or "")[:16].replace("T", " "),
            " ".join([each.game, *each.variants, *_marks(each)]),
            ", ".join(
                f"{name} {total}" for name, total in zip(each.players, each.totals, strict=True)
            ),
            _winner(each),
        )
        for each in shown
    ]
    say_table(("Id", "Started (UTC)", "Game", "Score", "Winner"), rows)
    if len(found) > len(shown):
        warn("There are more; --limit 0 lists them all.")


def _marks(game: Listing) -> list[str]:
    marks = {"(practice)": game.practice, "(void)": game.void, "(unrated)": game.seen}
    return [mark for mark, applies in marks.items() if applies]


def _winner(game: Listing) -> str:
    if not game.finished:
        return "unfinished"
    if not game.winners:
        return "called off"
    winners = " & ".join(game.players[seat - 1] for seat in game.winners)
    return f"{winners} ({game.players[game.resigned - 1]} resigned)" if game.resigned else winners
