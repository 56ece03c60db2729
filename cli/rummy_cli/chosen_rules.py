"""The rules that --rules, --variant and --rule ask for, in that order."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import rummy


def chosen_game(
    name: str,
    variants: Sequence[str] | None,
    settings: Sequence[str] | None,
    path: Path | None,
    seats: int | None = None,
) -> rummy.Game[Any, Any]:
    """The game under those rules, for so many `seats` or else for its usual number."""
    named, rules = chosen_rules(name, variants, settings, path)
    return rummy.installed().new_game(name, named, rules, seats)


def chosen_rules(
    name: str, variants: Sequence[str] | None, settings: Sequence[str] | None, path: Path | None
) -> tuple[list[str], dict[str, object]]:
    """The variants and the house rules, before any table is set with them."""
    named, rules = rummy.read_rules(path, name) if path else ([], {})
    named += [each for given in variants or () for each in given.split(",") if each.strip()]
    for setting in settings or ():
        key, equals, value = setting.partition("=")
        if not equals:
            raise rummy.SetupError(
                f"write --rule as KEY=VALUE, such as target=150, not {setting!r:.60}"
            )
        # The last setting of an option counts, so it must come last, however each is spelt.
        rules.pop(key, None)
        rules[key] = value.strip()
    return named, rules


def as_arguments(game: rummy.Game[Any, Any]) -> dict[str, Any]:
    """What `rummy.start` and `rummy.simulate` need to set the same table."""
    variants = [variant.name for variant in game.rules.variants]
    return {"variants": variants, "rules": game.rules.in_force()}
