"""The rules in plain words, from the same declarations that enforce them."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from textwrap import fill
from typing import Any

from rummy.model.game import Game
from rummy.model.options import Option, format_value
from rummy.model.rules import Rules, Variant
from rummy.plugins.registry import installed

_WIDTH = 80


def _item(text: str, mark: str, width: int) -> str:
    return fill(
        text, width, initial_indent=f"{mark} ", subsequent_indent="    ", break_on_hyphens=False
    )


def rulebook(game: Game[Any, Any], *, width: int = _WIDTH, choices: bool = False) -> list[str]:
    """The rules in force, in lines of words. `choices` adds the options and variants on offer."""
    lines = list(_rules_in_force(game, width))
    if choices:
        variants = installed().of_kind("variant", game).values()
        lines += [*_option_reference(game, width), *_variant_reference(variants, width)]
    return lines


def house_rules(game: Game[Any, Any]) -> list[str]:
    """The options that differ from what the game and its variants alone would give."""
    given = {name: option.default for name, option in game.rules.options.items()}
    for variant in game.rules.variants:
        given |= game.rules.settings_of(variant)
    stated = game.rules.in_force().items()
    return [f"{name}={format_value(value)}" for name, value in stated if value != given[name]]


def _rules_in_force(game: Game[Any, Any], width: int) -> Iterator[str]:
    rules = game.rules
    yield f"{game.name}, for {rules.seats} players"
    if game.overview:
        yield fill(game.overview, width)
    yield ""
    yield "Rules in force (* differs from standard):"
    for variant in rules.variants:
        overridden = "".join(f" But {each}." for each in rules.overrides(variant))
        yield _item(f"{variant.name}: {variant.summary}{overridden}", "*", width)
    idle = game.idle_options()
    in_force = [option for option in rules.listed() if option.name not in idle]
    for subject, options in groupby(in_force, key=lambda option: option.subject):
        if subject:
            yield f"{subject}:"
        for option in options:
            yield _rule_in_force(rules, option, width)


def _rule_in_force(rules: Rules, option: Option, width: int) -> str:
    value = rules[option.name]
    setting = f"{option.name}={format_value(value)}"
    if value == option.default:
        return _item(f"{option.sentence(value)} [{setting}]", " ", width)
    source, standard = rules.set_by.get(option.name) or "house rule", format_value(option.default)
    return _item(f"{option.sentence(value)} [{setting}, {source}; standard {standard}]", "*", width)


def _option_reference(game: Game[Any, Any], width: int) -> Iterator[str]:
    if game.rules.options:
        yield ""
        yield "Options, for --rule KEY=VALUE:"
    for subject, options in groupby(game.rules.listed(), key=lambda option: option.subject):
        if subject:
            yield f"{subject}:"
        for option in options:
            default = format_value(option.default)
            yield _item(f"{option.name}: {option.allowed} (default {default})", " ", width)


def settings_of(variant: type[Variant]) -> list[str]:
    return [f"{name}={format_value(value)}" for name, value in variant.sets.items()]


def _variant_reference(variants: Iterable[type[Variant]], width: int) -> Iterator[str]:
    for number, variant in enumerate(variants):
        if not number:
            yield ""
            yield "Variants, for --variant NAME:"
        sets = f" Sets {', '.join(settings_of(variant))}." if variant.sets else ""
        names = ", ".join(option.name for option in variant.all_options(0))
        yield _item(
            f"{variant.name}: {variant.summary}{sets}{f' Options: {names}.' if names else ''}",
            " ",
            width,
        )
