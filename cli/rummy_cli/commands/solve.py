"""`rummy solve`, which arranges a hand, or each hand on standard input."""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from rummy import (
    Analyst,
    IllegalMoveError,
    NotationError,
    PluginError,
    Solution,
    format_cards,
    format_melds,
    parse_cards,
    parse_melds,
)
from rummy_cli.chosen_rules import chosen_game
from rummy_cli.options import HouseRules, Json, RulesFile, Variants, completer
from rummy_cli.output import fail, say, say_json

MAX_LINE = 1000


def command(
    hand: Annotated[
        list[str],
        typer.Argument(metavar="HAND", help="Cards, as in 'As 2s 3s 7h'; - reads a hand a line."),
    ],
    against: Annotated[
        str,
        typer.Option(
            metavar="MELDS", help="A knocker's melds, or the table's, with commas between them."
        ),
    ] = "",
    unopened: Annotated[
        bool,
        typer.Option("--unopened", help="The player has yet to make the opening or the contract."),
    ] = False,
    game: Annotated[
        str, typer.Option(metavar="NAME", help="Whose rules.", autocompletion=completer("game"))
    ] = "gin",
    variant: Variants = None,
    rule: HouseRules = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Find a hand's best melds, and with a card too many its best discard."""
    table = chosen_game(game, variant, rule, rules)
    melds = parse_melds(against)
    analyst = Analyst.of(table)
    solve = analyst.solve_opening if unopened else analyst.solve
    hands = _piped_hands() if hand == ["-"] else [("", " ".join(hand))]
    status = 0
    for place, text in hands:
        try:
            with PluginError.blaming(f"the game {table.name!r}"):
                solution = solve(parse_cards(text), melds)
        except (NotationError, IllegalMoveError) as error:
            status = 2
            fail(f"{place}{error}")
            if json:
                say_json({"error": f"{place}{error}"})
            continue
        if json:
            say_json(solution)
        else:
            say(_in_words(solution))
        sys.stdout.flush()
    raise typer.Exit(status)


def _piped_hands() -> Iterator[tuple[str, str]]:
    """Each line of standard input that is not blank, after words that say where it is."""
    for number, line in enumerate(iter(lambda: sys.stdin.buffer.readline(MAX_LINE), b""), 1):
        if len(line) == MAX_LINE:
            raise NotationError(f"line {number} is longer than the limit of {MAX_LINE} bytes")
        if text := line.decode("utf-8-sig", "replace").strip():
            yield f"line {number}: ", text


def _in_words(solution: Solution) -> str:
    parts = [f"Discard {solution.discard}"] if solution.discard else []
    parts += [f"Deadwood {solution.deadwood}", f"Melds: {format_melds(solution.melds) or 'none'}"]
    if solution.layoffs:
        parts.append(f"Lay off: {format_cards(solution.layoffs)}")
    return ". ".join([*parts, f"Loose: {format_cards(solution.loose) or 'none'}."])
