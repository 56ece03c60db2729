"""From a table's options to its rulebook."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from typing import Any

from rummy import NotationError, Option, Rules
from rummy_plugins.melding.rulebook.book import NEEDS, RULES, Rulebook, field_of
from rummy_plugins.melding.rulebook.notation import read_card_values
from rummy_plugins.melding.rulebook.rule import Need, Rule, Value

# Setting one of a pair switches the other off.
RIVALS: list[dict[str, Value]] = [
    {"target": 0, "hands": 0},
    {"opening": 0, "opening-by-score": "none"},
]
# The kit has always read these, whoever declared them.
_ALWAYS_READ = ("target", "final-discard")


def is_followed(option: Option) -> bool:
    """Whether the rulebook follows an option. A game or a variant may use a name in its own way."""
    if option.name in _ALWAYS_READ:
        return type(option.default) is type(RULES[option.name].default)
    return isinstance(option, Rule)


def rivals_of(values: Mapping[str, Value]) -> dict[str, Value]:
    """The options that these values switch off."""
    found: dict[str, Value] = {}
    for pair in RIVALS:
        given = [name for name in pair if name in values]
        if len(given) == 1 and (values[given[0]] != pair[given[0]] or given == ["opening"]):
            found |= {name: off for name, off in pair.items() if name not in given}
    return found


class Reading:
    """The `book` for some `values`, and why each `idle` option decides nothing in it.

    The needs that are `granted` count as met, since Python code may meet them.
    """

    def __init__(
        self,
        defaults: Mapping[str, Value],
        values: Mapping[str, Value],
        seats: int,
        granted: Collection[Need] = (),
    ) -> None:
        self.values = {**defaults, **rivals_of(values), **values}
        self.idle: dict[str, Need] = {}
        self.book = _as_written(defaults, self.values, seats)
        while unmet := self._unmet(granted):
            self.idle |= unmet
            off = [field_of(name) for name, need in unmet.items() if not need.is_soft]
            self.book = replace(self.book, **{name: getattr(Rulebook, name) for name in off})

    def displaced(self) -> dict[str, str]:
        """The options that are off because a rival is on, each with that rival."""
        found = {}
        for pair in RIVALS:
            for name, rival in permutations(pair):
                if self.values[name] == pair[name] and self.values[rival] != pair[rival]:
                    found[name] = rival
        return found

    def _unmet(self, granted: Collection[Need]) -> dict[str, Need]:
        unmet: dict[str, Need] = {}
        for name, needs in NEEDS.items():
            for need in needs:
                if name not in self.idle and need not in granted and not need.is_met(self.book):
                    unmet.setdefault(name, need)
        return unmet


def _as_written(defaults: Mapping[str, Value], values: Mapping[str, Value], seats: int) -> Rulebook:
    fields: dict[str, Any] = {}
    for name, rule in RULES.items():
        # A subclass may have added a value of its own, which its own code plays.
        for value in (defaults[name], values[name]):
            with suppress(NotationError):
                fields[field_of(name)] = rule.parse(str(value)) if rule.parse else value
    with suppress(NotationError):
        usual = read_card_values(str(defaults["card-values"]))
        fields["card_values"] = read_card_values(str(values["card-values"]), usual)
    return Rulebook(seats=seats, **fields)


def values_set(rules: Rules, listed: Collection[str]) -> dict[str, Value]:
    """What a table's variants and house rules have made of the options.

    A log states every option that a game has `listed`, so one of those counts only once changed.
    """
    values: dict[str, Value] = {}
    for name in RULES:
        option = rules.options[name]
        if is_followed(option):
            is_stated = name in rules.set_by and name not in listed
            is_a_variants = any(option in variant.options for variant in rules.variants)
            if is_stated or is_a_variants or rules[name] != option.default:
                values[name] = rules[name]
    return values
