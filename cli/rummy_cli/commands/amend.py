"""`rummy amend`, which corrects a hand on a saved score sheet."""

from typing import Annotated

import typer

import rummy
from rummy import SetupError
from rummy_cli.options import Db, SavedGame
from rummy_cli.output import say
from rummy_cli.saved_games import require_saved
from rummy_cli.sheets import pad_lines


def command(
    log: SavedGame,
    entry: Annotated[
        list[str],
        typer.Argument(metavar="ENTRY", help='The result, as the pad takes it, such as "Bob 15".'),
    ],
    hand: Annotated[int, typer.Option(min=1, metavar="N", help="The hand to correct.")],
    db: Db = None,
) -> None:
    """Correct one hand of a score sheet.

    The later hands are scored again. The log keeps what was there, and its audit shows the change.
    """
    require_saved(log)
    with rummy.Library(db) as library:
        record = library.load(log)
        if record.header.commitment:
            raise SetupError(f"game {record.id} was dealt by the engine, so its scores stand")
        pad = rummy.ScorePad(record, db=library)
        say("\n".join([*pad.amend(hand, " ".join(entry)), *pad_lines(pad)]))
    if pad.winners:
        say(f"{' and '.join(pad.names[seat - 1] for seat in pad.winners)} won the game.")
    elif record.finished:
        say(f"The game is no longer over; `rummy score ... --resume {record.id}` carries it on.")
