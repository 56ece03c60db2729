from contextlib import suppress
from shlex import quote
from typing import Annotated

import typer

import rummy
from rummy import SetupError
from rummy_cli.chosen_rules import as_arguments, chosen_game
from rummy_cli.closing_lines import library_option
from rummy_cli.findings import sheet_lines
from rummy_cli.line.console import LEAVING, Console
from rummy_cli.options import Db, GameName, HouseRules, RulesFile, Variants, split_players
from rummy_cli.output import text_width

_HELP = """\
Ann 12             Ann won, by a count of 12. p1 will do for the first name.
Ann gin 14         Or another outcome. Its bonus is added to the count.
Ann gin 14 x2      The same, doubled.
Ann gin =39        The hand's whole score, with nothing added.
0 12, or dead      Each player's points; a hand with no score.
0 12 down Ann, Bob Where each has their own contract: also who made theirs.
undo, sheet, quit  Take back a hand; show the sheet; leave. Every hand is saved."""


def command(
    game: GameName,
    players: Annotated[
        str | None, typer.Option(metavar="A,B", help="The names in order; the last deals first.")
    ] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="ID", help="Go on with this saved pad, or the last.")
    ] = None,
    variant: Variants = None,
    rule: HouseRules = None,
    rules: RulesFile = None,
    db: Db = None,
) -> None:
    """Keep the score of a game with real cards, and save it."""
    names = [name.removeprefix("human:") for name in split_players(players or "")]
    table = chosen_game(game, variant, rule, rules, len(names) or None)
    with rummy.Library(db) as library:
        if resume is None:
            names = names or [f"Player {seat}" for seat in range(1, table.rules.seats + 1)]
            pad = rummy.ScorePad(table.reference, names, **as_arguments(table), db=library)
        elif any((players, variant, rule, rules)):
            raise SetupError("a saved pad keeps its own players and rules")
        elif (record := library.load(resume)).header.game.name != table.name:
            raise SetupError(f"game {record.id} is {record.header.game.name}, not {table.name}")
        else:
            pad = rummy.ScorePad(record, db=library)
        console = Console()
        with suppress(EOFError, KeyboardInterrupt):
            _keep(console, pad)
    _show_sheet(console, pad)
    if pad.record.hands:
        again = f"rummy score {quote(game)} --resume {pad.record.id}{library_option(db)}"
        onward = "To correct it" if pad.record.finished else "To carry on"
        console.say(f"Saved as game {pad.record.id}. {onward}: {again}")


def _keep(console: Console, pad: "rummy.ScorePad") -> None:
    console.say(
        "\n".join([*pad.record.heading, f"Type each result, as in '{pad.names[0]} 12', or help."])
    )
    while True:
        due = "The game is over. Enter to leave, or undo" if pad.record.finished else pad.next_hand
        typed = console.ask(f"{due}: ")
        with console.explaining("Type help for more."):
            match typed.lower():
                case word if word in LEAVING or (pad.record.finished and not word):
                    return
                case "help" | "?":
                    console.say(_HELP)
                case "undo":
                    pad.undo()
                    _show_sheet(console, pad)
                case "sheet":
                    _show_sheet(console, pad)
                case word if word:
                    console.say("\n".join(pad.add(typed)))


def _show_sheet(console: Console, pad: "rummy.ScorePad") -> None:
    for lines in sheet_lines(pad.sheet, pad.names, text_width()):
        console.say("\n".join(["", *lines]))
