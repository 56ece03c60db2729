"""`rummy check`, which looks for faults in a game's rules."""

from typing import Annotated

import typer

import rummy
from rummy import counted
from rummy_cli.chosen_rules import chosen_rules
from rummy_cli.options import GameName, HouseRules, Json, RulesFile, Variants
from rummy_cli.output import say, say_json

Players = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Only so many players; by default every number."),
]
Hands = Annotated[
    int | None,
    typer.Option(
        min=1, metavar="N", help="The hands to play at each table; by default a few seconds' worth."
    ),
]
Seed = Annotated[int, typer.Option(metavar="N", help="Another seed gives other deals.")]


def command(
    game: GameName,
    variant: Variants = None,
    rule: HouseRules = None,
    rules: RulesFile = None,
    players: Players = None,
    hands: Hands = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Find what is wrong with a game's rules, and see how bots play them."""

    variants, house = chosen_rules(game, variant, rule, rules)
    try:
        checkup = rummy.check(
            game, variants=variants, rules=house, players=players, hands=hands, seed=seed
        )
    except rummy.PluginError as error:
        if error.result is not None and not json:
            _say_findings(error.result)
        raise
    if json:
        say_json(checkup)
    else:
        _say_findings(checkup)
        _say_play(checkup)
        say(f"{game} {_verdict(checkup)}.")
    if not checkup.ok:
        raise typer.Exit(1)


def _say_findings(checkup: rummy.Checkup) -> None:
    for heading, findings in (("Faults", checkup.faults), ("Warnings", checkup.warnings)):
        if findings:
            _say_section(heading, [f"{finding}." for finding in findings])


def _say_play(checkup: rummy.Checkup) -> None:
    for table in checkup.played:
        if table.turns is None:
            continue
        shares = [f"{way} {_share(hands, table.hands)}" for way, hands in table.outcomes.items()]
        _say_section(
            f"{table.players} players: {' and '.join(table.bots)} bots played "
            f"{counted(table.hands, 'hand')}, and finished {counted(table.games, 'game')}",
            [
                f"A typical hand lasted {counted(table.turns.median, 'turn')}, "
                f"the shortest {table.turns.least:,} and the longest {table.turns.most:,}.",
                f"How hands ended: {', '.join(shares)}.",
            ],
        )
    if checkup.never:
        heading = "Never seen (it may be rare, or a move that these bots do not choose)"
        _say_section(heading, [str(each) for each in checkup.never])


def _say_section(heading: str, lines: list[str]) -> None:
    say(heading)
    for line in lines:
        say(f"  {line}")
    say()


def _share(part: int, whole: int) -> str:
    """A percentage that is never rounded to none or to all."""
    if 100 * part < whole:
        return "under 1%"
    if 99 * whole < 100 * part < 100 * whole:
        return "over 99%"
    return f"{part / whole:.0%}"


def _verdict(checkup: rummy.Checkup) -> str:
    warnings = f", and {counted(len(checkup.warnings), 'warning')}" if checkup.warnings else ""
    if checkup.faults:
        return f"is broken: {counted(len(checkup.faults), 'fault')}{warnings}"
    return f"was checked: no fault found{warnings}"
