"""A game's defaults, from all that its class and the classes above it declare."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from msgspec.structs import asdict, replace

from rummy import Option, PluginError, Rules, SetupError
from rummy_plugins.melding.declaring.equivalents import as_options
from rummy_plugins.melding.rulebook.book import RULES, Rulebook
from rummy_plugins.melding.rulebook.notation import read_card_values, write_card_values
from rummy_plugins.melding.rulebook.older import OLDER, as_older_options
from rummy_plugins.melding.rulebook.reading import (
    SettledOptions,
    is_followed,
    rivals_of,
    values_set,
)
from rummy_plugins.melding.rulebook.rule import Rule, Value

_EVERY_RULE = RULES | OLDER


def option(name: str, default: Value | None = None, **changes: Any) -> Option:
    """One of the rulebook's options, for a game to list first as its own, with its default.

    `changes` are to other fields of the `Option`, as in `option("target", 50, limits=(10, 200))`.
    """
    if name not in _EVERY_RULE:
        raise SetupError.unknown("option", name, _EVERY_RULE)
    rule = _EVERY_RULE[name]
    return replace(
        rule, default=rule.default if default is None else default, subject="", **changes
    )


@lru_cache(maxsize=256)
def defaults_of(game: type, seats: int, ignored: frozenset[str]) -> Mapping[str, Value]:
    """A value for every option. The attributes that are `ignored` have no say."""
    values = {name: rule.default for name, rule in RULES.items()}
    for base in reversed(game.__mro__):
        for layer in _layers(base, seats):
            values |= rivals_of(layer) | layer
        declared = vars(base).get("_declared", {})
        if attributes := {name: declared[name] for name in declared.keys() - ignored}:
            values |= _from_attributes(attributes, values, seats)
    return values


@lru_cache(maxsize=256)
def usual_rulebook(game: type, seats: int, ignored: frozenset[str]) -> Rulebook:
    """The rulebook of a table with no variants and no house rules."""
    return SettledOptions(defaults_of(game, seats, ignored), {}, seats).book


def _layers(base: type, seats: int) -> Iterator[dict[str, Value]]:
    """The values that one class declares, each layer overriding those before it."""
    inherited = [each for above in base.__mro__[1:] for each in vars(above).get("options", ())]
    own = [each for each in vars(base).get("options", ()) if each not in inherited]
    layer: dict[str, Value] = {}
    for rule in filter(None, (_as_a_rule(base, each) for each in own)):
        if not rule.means:
            layer[rule.name] = rule.default
        elif rule.default != OLDER[rule.name].default:
            layer |= rule.means(rule.default)
    yield layer
    yield _checked(base, vars(base).get("defaults", {}))
    yield _checked(base, vars(base).get("defaults_by_players", {}).get(seats, {}))
    yield _from_its_file(base, seats)


def _from_its_file(base: Any, seats: int) -> dict[str, Value]:
    """A file may also set an option that a game or a variant uses in its own way."""
    if not vars(base).get("game_file"):
        return {}
    parts = base, *base.file_variants
    own = [each for part in parts for each in part.options if not _as_a_rule(base, each)]
    followed = RULES.keys() - {each.name for each in own}
    return {name: value for name, value in base.file_defaults(seats).items() if name in followed}


def as_defaults(rules: Rules, listed: Collection[str]) -> dict[str, Value]:
    """What a table has set, in full: with the rivals that it switches off, and every card."""
    values = values_set(rules, listed)
    card_values = rules.options["card-values"]
    if "card-values" in values and isinstance(card_values, Rule) and card_values.parse:
        values["card-values"] = write_card_values(card_values.parse(str(values["card-values"])))
    others = {
        name: value
        for name, value in rules.changed().items()
        if not is_followed(rules.options[name])
    }
    return {**others, **rivals_of(values), **values}


def _checked(base: type, given: Mapping[str, object]) -> dict[str, Value]:
    try:
        if unknown := sorted(given.keys() - RULES.keys()):
            raise SetupError.unknown("option", unknown[0], RULES)
        return {name: RULES[name].read(value) for name, value in given.items()}
    except SetupError as error:
        raise PluginError(f"the defaults of {base.__name__} are faulty: {error}") from error


def _from_attributes(
    attributes: Mapping[str, Any], values: Mapping[str, Value], seats: int
) -> dict[str, Value]:
    """An attribute that no option can express is played as it is, and changes no default."""
    found = {}
    for name, value in as_options(attributes, SettledOptions(values, {}, seats).book).items():
        with suppress(SetupError):
            found[name] = _with_default(RULES[name], value).read(value)
    return found


def _as_a_rule(game: type, declared: Option) -> Rule | None:
    """A plain `Option` is the rulebook's if it takes the place of one that a base class lists."""
    if isinstance(declared, Rule):
        return declared
    inherited = (each for base in game.__mro__ for each in vars(base).get("options", ()))
    is_listed = any(isinstance(each, Rule) and each.name == declared.name for each in inherited)
    if not (is_listed or is_followed(declared)):
        return None
    return replace(Rule(**asdict(declared)), means=_EVERY_RULE[declared.name].means)


def _with_default(rule: Rule, default: Value) -> Rule:
    """The rule with another default, and with its limits widened to allow that."""
    if isinstance(default, int) and rule.parse is None:
        least, most = rule.limits
        rule = replace(rule, limits=(min(least, default), max(most, default)))
    return replace(rule, default=default)


@lru_cache(maxsize=256)
def options_of(game: type, seats: int, ignored: frozenset[str]) -> tuple[Option, ...]:
    """The game's own options, and then the rest by subject, each with the game's default."""
    values = {**defaults_of(game, seats, ignored)}
    values |= as_older_options(values)
    found: dict[str, Option] = {}
    from_files = {name for base in game.__mro__ for name in _from_its_file(base, seats)}
    for each in getattr(game, "options", ()):
        rule = _as_a_rule(game, each)
        if rule is not None and rule.name in from_files:
            # The game's own words for it, such as what is usual, may no longer hold.
            rule = replace(RULES[rule.name], subject="")
        found[each.name] = each if rule is None else _as_the_games_own(rule, values[each.name])
        if rule is None or rule.means is None:
            continue
        # An older spelling is not shown, so the option that it means takes its place.
        for name in rule.means(rule.default):
            found.setdefault(name, replace(_with_default(RULES[name], values[name]), subject=""))
    for name, rule in _EVERY_RULE.items():
        found.setdefault(name, _with_default(rule, values[name]))
    card_values = found["card-values"]
    if isinstance(card_values, Rule) and card_values.parse:
        usual = read_card_values(str(values["card-values"]))
        found["card-values"] = replace(card_values, parse=partial(read_card_values, before=usual))
    return tuple(found.values())


def _as_the_games_own(rule: Rule, default: Value) -> Rule:
    """A game may give 0 a sentence of its own, and then 0 stands for the usual value."""
    zero_is_usual = rule.default == 0 and rule.zero not in ("", _EVERY_RULE[rule.name].zero)
    return rule if zero_is_usual else _with_default(rule, default)
