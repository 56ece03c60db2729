"""A table's variants and house rules, kept in a TOML file."""

from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from rummy.errors import FileError, RummyError, SetupError
from rummy.model.game_file import GameRef
from rummy.model.options import normal_name
from rummy.model.text_files import convert, normal_keys, parse_toml, read_text
from rummy.plugins.registry import installed


class _RulesFile(msgspec.Struct):
    game: str = ""
    variants: list[str] | str = []
    rules: dict[str, Any] = {}


def read_rules(path: str | PathLike[str], game: GameRef) -> tuple[list[str], dict[str, object]]:
    """The variants and the house rules that a file gives for `game`."""
    registry = installed()
    kind = registry.game_class(game)
    try:
        table = parse_toml(read_text(Path(path)))
        if "name" in map(normal_name, table):
            raise FileError(f"it has a name, so it is a game: give it in place of {kind.name}")
        options = {option.name for option in kind.all_options(0)}
        if misplaced := sorted(options.intersection(map(normal_name, table))):
            raise FileError(
                f"{misplaced[0]} is an option, so it goes below a line that says [rules]"
            )
        file = convert(table, _RulesFile)
        if file.game and normal_name(file.game) != kind.name:
            raise FileError(f"these rules are for {file.game!r:.60}, not {kind.name}")
        variants = [file.variants] if isinstance(file.variants, str) else file.variants
        rules = normal_keys(file.rules)
        if "variants" in rules:
            raise FileError("variants goes above the line that says [rules]")
        # Checked one by one: the command line may yet add a variant or settle a contradiction.
        for variant in variants:
            registry.find("variant", variant, kind)
        variants_on_offer = registry.of_kind("variant", kind).values()
        declared = {
            option.name: option
            for part in (*variants_on_offer, kind)
            for option in part.all_options(0)
        }
        # A variant may give one of the game's further options a meaning of its own.
        options -= {option.name for each in variants_on_offer for option in each.options}
        for key, value in rules.items():
            if key not in declared:
                raise SetupError.unknown("option", key, declared)
            if key in options:
                declared[key].read(value)
    except RummyError as error:
        raise FileError(f"{path}: {error}") from error
    return list(variants), rules
