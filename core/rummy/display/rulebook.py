"""The rules in plain words, from the same declarations that enforce them."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from textwrap import fill
from typing import Any

from rummy.errors import SetupError
from rummy.model.game import Game
from rummy.model.options import Option, Value, format_value
from rummy.model.rules import Rules, Variant, in_words
from rummy.plugins.file_games import GameClass, as_house_rules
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
    given = _without_house_rules(game.rules)
    stated = game.rules.in_force().items()
    return [f"{name}={format_value(value)}" for name, value in stated if value != given[name]]


def _without_house_rules(rules: Rules) -> dict[str, Value]:
    given = {name: option.default for name, option in rules.options.items()}
    for variant in rules.variants:
        given |= rules.settings_of(variant)
    return given


def differences(game: Game[Any, Any]) -> dict[str, list[str]]:
    """How a table differs from the games that it rests on, in sentences under each one's name.

    First come its variants and house rules, under its own game's name. Then comes what that game's
    file changes, under the game that it starts from, and so on down to one that is installed.
    """
    kind = type(game)
    seats = game.rules.seats
    changed = _changed_options(kind, game.rules)
    # A rule that decides nothing, or that was changed again, is not told.
    settled = set(game.idle_options())
    found = {game.name: _in_sentences(game, _added_variants(kind, game.rules), changed - settled)}
    while file := kind.game_file:
        parent: GameClass = kind.__bases__[0]
        seated, rules = as_house_rules(file, parent, kind.file_variants, seats)
        settled |= changed
        changed = _changed_options(seated, rules)
        found[parent.name] = _in_sentences(game, _added_variants(parent, rules), changed - settled)
        if file.players and set(file.players) != set(parent.seats):
            found[parent.name].append(f"It is for {in_words(sorted(file.players))} players.")
        if _is_installed(parent):
            break
        kind = parent
    return found


def _is_installed(kind: GameClass) -> bool:
    namesake = installed().of_kind("game").get(kind.name)
    return namesake is not None and namesake.game_file == kind.game_file


def _in_sentences(
    game: Game[Any, Any], variants: Iterable[type[Variant]], names: Collection[str]
) -> list[str]:
    options = [option for option in game.rules.listed() if option.name in names]
    return [
        *(f"{variant.name.capitalize()}: {variant.summary}" for variant in variants),
        *(option.sentence(game.rules[option.name]) for option in options),
    ]


def _added_variants(kind: GameClass, rules: Rules) -> list[type[Variant]]:
    return [variant for variant in rules.variants if variant not in kind.file_variants]


def _changed_options(kind: GameClass, rules: Rules) -> set[str]:
    """Even its default is a change, for an option that takes the place of another."""
    given = _without_house_rules(rules)
    idle = _usually_idle(kind, rules)
    return {name for name, value in rules.changed().items() if value != given[name] or name in idle}


def _usually_idle(kind: GameClass, rules: Rules) -> Collection[str]:
    try:
        return kind(Rules(kind, rules.variants, None, rules.seats)).idle_options()
    except SetupError:
        return ()


def _origin(game: Game[Any, Any], width: int) -> Iterator[str]:
    """Where a game in a file comes from. The rules in force mark the table's own changes."""
    if game.game_file and game.game_file.summary:
        yield fill(game.game_file.summary, width)
    later = game.name
    for name, sentences in list(differences(game).items())[1:]:
        ending = ", with these changes:" if sentences else "."
        yield fill(f"{later} starts from {name}{ending}", width)
        yield from (_item(sentence, "-", width) for sentence in sentences)
        yield ""
        later = name


def _rules_in_force(game: Game[Any, Any], width: int) -> Iterator[str]:
    rules = game.rules
    yield f"{game.name}, for {rules.seats} players"
    yield from _origin(game, width)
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
    source = rules.set_by.get(option.name) or "house rule"
    standard = format_value(option.default)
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
    """What a variant sets, each as `name=value`."""
    return [f"{name}={format_value(value)}" for name, value in variant.sets.items()]


def _variant_reference(variants: Collection[type[Variant]], width: int) -> Iterator[str]:
    if variants:
        yield ""
        yield "Variants, for --variant NAME:"
    for variant in variants:
        text = f"{variant.name}: {variant.summary}"
        if variant.sets:
            text += f" Sets {', '.join(settings_of(variant))}."
        if names := ", ".join(option.name for option in variant.all_options(0)):
            text += f" Options: {names}."
        yield _item(text, " ", width)
