from collections.abc import Sequence
from typing import Annotated

import typer

from rummy.errors import SetupError
from rummy_cli.options import LOG_HELP, Db, Plain, Reveal
from rummy_cli.output import counted, say, warn
from rummy_cli.sources import Sources


def command(
    log: Annotated[str, typer.Argument(metavar="LOG", help=LOG_HELP)],
    hand: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only this hand.")] = None,
    seat: Annotated[
        str | None,
        typer.Option("--as", metavar="SEAT", help="Only what this seat knew: a number or a name."),
    ] = None,
    reveal: Reveal = False,
    plain: Plain = False,
    db: Db = None,
) -> None:
    """Show a game move by move."""
    from rummy.events import Dealt
    from rummy.narration import account

    with Sources(db) as sources:
        record = sources.read(log)
        hands = sum(isinstance(event, Dealt) for event in record.outline)
        if hand and hand > hands:
            raise SetupError(f"there is no hand {hand}: the game has {counted(hands, 'hand')}")
        viewer = None if seat is None else _seat_number(seat, record.header.names)
        for note in record.version_notes():
            warn(f"Note: {note}.")
        for line in account(record, seat=viewer, hand=hand, reveal=reveal):
            say(line)
        hidden = len(record.concealed().lines) < len(record.without_secret().lines)
        if hidden and not reveal and hand in (None, hands):
            whose = ", even under --as" if viewer else ""
            warn(f"The hand in progress keeps its hidden cards{whose}; --reveal shows them.")


def _seat_number(given: str, names: Sequence[str]) -> int:
    from rummy.names import same_name

    numbers = {f"{p}{seat}": seat for seat in range(1, len(names) + 1) for p in ("", "p")}
    if (number := given.strip().lower()) in numbers:
        return numbers[number]
    named = [seat for seat, name in enumerate(names, 1) if same_name(name, given)]
    if len(named) != 1:
        seats = ", ".join(f"{seat} ({name})" for seat, name in enumerate(names, 1))
        raise SetupError(f"{given!r:.60} is not one seat of this game; choose from {seats}")
    return named[0]
