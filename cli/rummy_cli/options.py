"""The arguments and options that several commands share."""

import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from rummy import SetupError


def completer(kind: str) -> Callable[[str], list[str]]:
    """A shell completion that offers the installed parts of one kind, such as "bot"."""

    def complete(incomplete: str) -> list[str]:
        from rummy import installed

        names = {entry.name for entry in installed().parts if entry.kind == kind}
        return sorted(name for name in names if name.startswith(incomplete))

    return complete


def split_players(text: str) -> list[str]:
    """Split at commas, but not at one that an `exec:` command quotes."""
    if text.strip().isdecimal():
        raise SetupError("--players names who sits in each seat, as in human,normal,normal")
    seats = re.findall(r"""\s*exec:(?:"[^"]*"|'[^']*'|[^,])*|[^,]+""", text, re.IGNORECASE)
    return [seat.strip() for seat in seats if seat.strip()]


LOG_HELP = "A saved game's id or the start of it, 'last', or the path of a log or history."

GameName = Annotated[
    str,
    typer.Argument(
        metavar="GAME",
        help="A game, such as gin, or a game's file.",
        autocompletion=completer("game"),
    ),
]
Log = Annotated[str, typer.Argument(metavar="LOG", help=LOG_HELP)]
SavedGame = Annotated[
    str, typer.Argument(metavar="LOG", help="A saved game's id or the start of it, or 'last'.")
]
Hand = Annotated[int | None, typer.Option(min=1, metavar="N", help="Only this hand.")]
AtHand = Annotated[
    int | None, typer.Option("--hand", min=1, metavar="N", help="The hand; by default the last.")
]
AtMove = Annotated[
    int | None,
    typer.Option("--move", min=1, metavar="M", help="The move, as a review or replay numbers it."),
]
Pupil = Annotated[
    str | None,
    typer.Argument(metavar="[PLAYER]", help="By default, whoever played last.", show_default=False),
]
CoachedGame = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="GAME",
        help="By default gin, or else the game that they played last.",
        autocompletion=completer("game"),
        show_default=False,
    ),
]
Since = Annotated[
    datetime | None,
    typer.Option(
        formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Started on or after this day, in UTC."
    ),
]
Until = Annotated[
    datetime | None,
    typer.Option(
        formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Started on or before this day, in UTC."
    ),
]
Logs = Annotated[
    list[str] | None, typer.Argument(metavar="LOG...", help=LOG_HELP, show_default=False)
]
Variants = Annotated[
    list[str] | None,
    typer.Option(
        "--variant",
        metavar="NAME",
        help="A variant; repeat to combine.",
        autocompletion=completer("variant"),
    ),
]
HouseRules = Annotated[
    list[str] | None, typer.Option("--rule", metavar="KEY=VALUE", help="Set an option; repeatable.")
]
RulesFile = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help="A TOML file of variants and options."),
]
Db = Annotated[
    Path | None,
    typer.Option(
        "--db", metavar="FILE", help="The library; by default RUMMY_DB, or one in your data folder."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one line for each result.")]
All = Annotated[bool, typer.Option("--all", help="Every game in the library.")]
Workers = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes; by default one a core.")
]
Costs = Annotated[
    bool,
    typer.Option("--costs", "--coach", help="Add what the coach says of each move. It is slower."),
]
Reveal = Annotated[
    bool,
    typer.Option(
        "--reveal", help="Show an unfinished game's hidden cards and secret; it is then unrated."
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Replace files that exist.")]
Plain = Annotated[
    bool, typer.Option("--plain", help="Print lines, and do not take over the screen.")
]
Words = Annotated[
    bool, typer.Option("--words", help="Line mode with cards in words, for a screen reader.")
]
BotTimeout = Annotated[
    float | None,
    typer.Option(
        min=0.01,
        max=86_400,
        metavar="SECONDS",
        help="How long a bot may take over a move. By default an exec: bot has 10.",
    ),
]
GameFilter = Annotated[
    str | None,
    typer.Option(
        "--game", metavar="GAME", help="Only this game.", autocompletion=completer("game")
    ),
]
PlayerFilter = Annotated[
    str | None, typer.Option("--player", metavar="NAME", help="Only this player.")
]
