"""`rummy rules`, which prints a table's rulebook."""

from typing import Annotated

import typer

import rummy
from rummy_cli.chosen_rules import chosen_game
from rummy_cli.options import GameName, HouseRules, Json, RulesFile, Variants
from rummy_cli.output import say, say_json


def command(
    game: GameName,
    variant: Variants = None,
    rule: HouseRules = None,
    rules: RulesFile = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="The rules for so many players.")
    ] = None,
    json: Json = False,
) -> None:
    """Explain the rules in force, the options and the variants."""

    table = chosen_game(game, variant, rule, rules, players)
    available = rummy.installed().of_kind("variant", table)
    if not json:
        say("\n".join(rummy.rulebook(table, choices=True)))
        return
    idle = table.idle_options()
    listed = table.rules.listed()
    older = [each for each in table.options if each.means and each.name in table.rules.in_force()]
    options = [
        {
            "name": option.name,
            "value": table.rules[option.name],
            "default": option.default,
            "allowed": option.allowed,
            "says": idle.get(option.name) or option.sentence(table.rules[option.name]),
            "subject": option.subject,
        }
        for option in [*listed, *older]
    ]
    say_json(
        {
            "game": table.name,
            "variants": [each.name for each in table.rules.variants],
            "rules": {option["name"]: option["value"] for option in options},
            "overrides": [
                each for chosen in table.rules.variants for each in table.rules.overrides(chosen)
            ],
            "options": options,
            "available_variants": [
                {"name": each.name, "summary": each.summary} for each in available.values()
            ],
        }
    )
