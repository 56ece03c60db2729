"""`rummy score`, a score pad that asks for each hand's result."""

import re
from contextlib import suppress
from datetime import datetime
from shlex import quote
from typing import Annotated

import typer

import rummy
from rummy import NotationError, SetupError
from rummy_cli.chosen_rules import as_arguments, chosen_game
from rummy_cli.closing_lines import library_option
from rummy_cli.line.console import LEAVING, Console
from rummy_cli.options import Db, GameName, HouseRules, RulesFile, Variants, split_players
from rummy_cli.sheets import pad_lines

_AMEND = re.compile(r"(?:amend|correct)(?: +hand)? +([0-9]{1,6})\b[ :]*(.*)", re.IGNORECASE)
_COMMANDS = [
    ("amend 2 ...", "Correct hand 2: type its result again after the number."),
    ("undo", "Take the last hand off the sheet."),
    ("sheet, quit", "Show the sheet; leave. Every hand is saved."),
]


def command(
    game: GameName,
    players: Annotated[
        str | None, typer.Option(metavar="A,B", help="The names in order; the last deals first.")
    ] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="ID", help="Go on with this saved pad, or the last.")
    ] = None,
    date: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The day of an older sheet."),
    ] = None,
    running: Annotated[
        bool, typer.Option("--running", help="A running score, with no target and no end.")
    ] = False,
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
            day = date.date() if date else None
            pad = rummy.ScorePad(
                table.reference, names, **as_arguments(table), day=day, running=running, db=library
            )
        elif any((players, date, running, variant, rule, rules)):
            raise SetupError("a saved pad keeps its own players, date and rules")
        else:
            pad = _saved_pad(library, resume, table.name)
        console = Console()
        with suppress(EOFError, KeyboardInterrupt):
            _take_entries(console, pad)
    console.say("\n".join(pad_lines(pad)))
    if pad.hands:
        again = f"rummy score {quote(game)} --resume {pad.record.id}{library_option(db)}"
        onward = "To correct it" if pad.winners else "To carry on"
        console.say(f"Saved as game {pad.record.id}. {onward}: {again}")


def _saved_pad(library: "rummy.Library", reference: str, game: str) -> "rummy.ScorePad":
    record = library.load(reference)
    if record.header.game.name != game:
        raise SetupError(f"game {record.id} is {record.header.game.name}, not {game}")
    return rummy.ScorePad(record, db=library)


def _take_entries(console: Console, pad: "rummy.ScorePad") -> None:
    console.say("\n".join(pad.record.heading))
    if not pad.winners:
        example, _ = pad.prompt().examples[0]
        console.say(f"Type each result, as in '{example}', or help.")
    last_prompt: object = None
    while True:
        asking = "The game is over. Enter to leave, or amend or undo"
        if not pad.winners:
            prompt = pad.prompt()
            asking = prompt.title
            if prompt.due and prompt != last_prompt:
                console.say(" ".join(f"{due}." for due in prompt.due))
            last_prompt = prompt
        typed = console.ask(f"{asking}: ")
        if typed.lower() in LEAVING or (pad.winners and not typed):
            return
        with console.explaining("Type help for more."):
            if typed:
                console.say("\n".join(_obey(pad, typed)))


def _obey(pad: "rummy.ScorePad", typed: str) -> list[str]:
    """Carry out a command or enter a result, and give the lines to answer with."""
    match typed.lower():
        case "help" | "?":
            return _help(pad.prompt(pad.hands if pad.winners else None))
        case "undo":
            pad.undo()
            return pad_lines(pad)
        case "sheet":
            return pad_lines(pad, is_whole=True)
        case "amend" | "correct":
            raise NotationError("say which hand and its result, as in 'amend 2 ...'")
    if amendment := _AMEND.fullmatch(typed):
        return [*pad.amend(int(amendment[1]), amendment[2]), *pad_lines(pad)]
    return pad.add(typed)


def _help(prompt: "rummy.PadPrompt") -> list[str]:
    lines = [f"{entry}\n    {meaning}" for entry, meaning in (*prompt.examples, *_COMMANDS)]
    words = ", ".join(question.word for question in prompt.questions)
    return [*lines, f"The words for this game: {words}. p1 will do for the first name."]
