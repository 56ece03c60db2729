"""`rummy replay`, which shows a game in the viewer or as text."""

from typing import Annotated

import typer

from rummy_cli.front_ends import has_screen
from rummy_cli.options import Db, Hand, Log, Plain, Reveal
from rummy_cli.output import say, warn
from rummy_cli.saved_games import SavedGames, is_in_progress, require_hand


def command(
    log: Log,
    hand: Hand = None,
    seat: Annotated[
        str | None,
        typer.Option("--as", metavar="SEAT", help="Only what this seat knew: a number or a name."),
    ] = None,
    reveal: Reveal = False,
    plain: Plain = False,
    db: Db = None,
) -> None:
    """Show a game move by move."""

    with SavedGames(db) as saved:
        record = saved.read(log)
        require_hand(record, hand)
        viewer = None if seat is None else record.seat(seat)
        for note in record.version_notes():
            warn(f"Note: {note}.")
        if reveal and is_in_progress(record, None):
            saved.mark_as_seen(record, "reveal")
        shown = record if reveal else record.concealed()
        if has_screen() and not plain and shown.hands >= (hand or 1):
            from rummy_cli.screen.app import view_game

            view_game(shown, viewer, hand, db)
        else:
            say(record.as_text(seat=viewer, hand=hand, reveal=reveal).removesuffix("\n"))
        hidden = len(record.concealed().lines) < len(record.without_secret().lines)
        if hidden and not reveal and hand in (None, record.hands):
            whose = ", even under --as" if viewer else ""
            warn(f"The hand in progress keeps its hidden cards{whose}; --reveal shows them.")
