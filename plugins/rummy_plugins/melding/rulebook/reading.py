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

# Pairs of options, each with the value at which it is off. Setting one switches the other off.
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
    for off in RIVALS:
        for name, rival in permutations(off):
            if name not in values or rival in values:
                continue
            # `opening=0` asks for no opening at all, so it switches its rival off too.
            if values[name] != off[name] or name == "opening":
                found[rival] = off[rival]
    return found


class SettledOptions:
    """A table's options, once rivals and those that decide nothing have been switched off.

    `values` has every option as it was set. `book` is the rulebook that is played, and `idle` has
    the unmet need of each option that decides nothing in it.
    """

    def __init__(
        self,
        defaults: Mapping[str, Value],
        values: Mapping[str, Value],
        seats: int,
        granted: Collection[Need] = (),
    ) -> None:
        """The needs that are `granted` count as met, since Python code may meet them."""
        self.values = {**defaults, **rivals_of(values), **values}
        self.idle: dict[str, Need] = {}
        self.book = _as_written(defaults, self.values, seats)
        # Switching one option off may leave another's need unmet, so this goes round again.
        while newly_idle := self._newly_idle(granted):
            self.idle |= newly_idle
            self.book = _switched_off(self.book, newly_idle)

    def displaced(self) -> dict[str, str]:
        """The options that are off because a rival is on, each with that rival."""
        found = {}
        for off in RIVALS:
            for name, rival in permutations(off):
                if self.values[name] == off[name] and self.values[rival] != off[rival]:
                    found[name] = rival
        return found

    def _newly_idle(self, granted: Collection[Need]) -> dict[str, Need]:
        """Each option that was not yet idle and has an unmet need, with the first such need."""
        found: dict[str, Need] = {}
        for name, needs in NEEDS.items():
            if name in self.idle:
                continue
            for need in needs:
                if need not in granted and not need.is_met(self.book):
                    found[name] = need
                    break
        return found


def _switched_off(book: Rulebook, idle: Mapping[str, Need]) -> Rulebook:
    """With each idle option back at its plain default. One whose need is soft keeps its value."""
    fields = [field_of(name) for name, need in idle.items() if not need.is_soft]
    return replace(book, **{field: getattr(Rulebook, field) for field in fields})


def _as_written(defaults: Mapping[str, Value], values: Mapping[str, Value], seats: int) -> Rulebook:
    """The rulebook with every value parsed, and nothing switched off."""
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
