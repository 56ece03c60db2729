"""`rummy resume`, which carries on a game from the library or from a file."""

from typing import Annotated

import typer

import rummy
from rummy import LibraryError
from rummy_cli.front_ends import play_at_table
from rummy_cli.options import LOG_HELP, BotTimeout, Db, Plain, Words
from rummy_cli.output import fail, warn
from rummy_cli.saved_games import exit_status, is_path, open_library


def command(
    log: Annotated[
        str | None, typer.Argument(metavar="[LOG]", help=LOG_HELP, show_default=False)
    ] = None,
    programs: Annotated[
        list[str] | None,
        typer.Option(
            "--exec", metavar="COMMAND", help="The program for each exec: seat, in order."
        ),
    ] = None,
    plain: Plain = False,
    words: Words = False,
    bot_timeout: BotTimeout = None,
    db: Db = None,
) -> None:
    """Carry on an unfinished game, by default the latest."""
    path = log if log and is_path(log) else None
    with rummy.Library(db) if path else open_library(db) as library:
        record = _from_file(path) if path else _from_library(library, log)
        if record.finished:
            raise LibraryError(f"that game is finished; `rummy replay {log}` shows it")
        bots = [f"exec:{each.removeprefix('exec:')}" for each in programs or ()]
        game = record if path else record.id
        session = rummy.resume(game, db=library, bots=bots, paced=True, bot_timeout=bot_timeout)
        for note in session.record.version_notes(bots=True):
            warn(f"Note: {note}.")
        if library.games(id=session.id)[0].seen:
            warn("Note: a player could have seen hidden cards of this game, so it is unrated.")
        if session.id != record.id and session.record.header.fork != record.header.fork:
            warn(
                f"The library has later moves of that game, so it goes on as the practice game "
                f"{session.id}. `rummy resume` carries on the game itself."
            )
        elif session.id != record.id:
            warn(
                f"It goes on from that position as game {session.id}, which has its own secret "
                "for the cards to come."
            )
        play_at_table(session, db, plain, words)


def _from_library(library: "rummy.Library", log: str | None) -> "rummy.Record":
    reference = log or next((each.id for each in library.games(resumable=True, limit=1)), None)
    if reference is None:
        raise LibraryError("there is no unfinished game; start one with `rummy play gin`")
    record = library.load(reference)
    verdict = rummy.audit(record)
    if verdict.problem and verdict.record:
        if verdict.problem.check == "chain":
            raise LibraryError(f"game {record.id} is damaged: {verdict.problem}")
        warn(f"Game {record.id} fails its audit: {verdict.problem}.")
    return record


def _from_file(path: str) -> "rummy.Record":
    verdict = rummy.audit(path)
    if verdict.problem or verdict.record is None:
        fail(f"{path}: {verdict.problem}")
        raise typer.Exit(exit_status(verdict.problem))
    return verdict.record
