"""Refuses a table whose options contradict each other, and names both sides."""

from collections.abc import Collection, Sequence

from rummy import Rules, SetupError
from rummy_plugins.melding.rulebook.book import RULES
from rummy_plugins.melding.rulebook.clashes import PLAYERS, clashes
from rummy_plugins.melding.rulebook.reading import RIVALS, SettledOptions, is_followed
from rummy_plugins.melding.rulebook.rule import Need


def refuse_contradictions(
    rules: Rules,
    settled: SettledOptions,
    changed: Collection[str],
    listed: Collection[str],
    together: Collection[str],
) -> None:
    """Raise a `SetupError` for the first two options that cannot be played together.

    `changed` are the options that the table has moved from the game's defaults. A log states all
    that a game has `listed`. Those that go `together` do so whatever their values.
    """

    def stated_as(name: str) -> str:
        if name == PLAYERS:
            return f"{rules.seats} players"
        is_ours = is_followed(rules.options[name]) and rules[name] == settled.values[name]
        return rules.as_set(name) if is_ours else f"{name}={settled.values[name]}"

    def contradiction(one: str, other: str, reason: str) -> SetupError:
        if other in changed and one not in changed:
            one, other = other, one
        return SetupError(f"{stated_as(one)} contradicts {stated_as(other)}: {reason}")

    for pair in RIVALS:
        if all(settled.values[name] != off for name, off in pair.items()):
            one, other = pair
            raise contradiction(one, other, "a table has one or the other")
    # Stating a default is refused too, if the rule that it states is switched off here.
    stated = [name for name in rules.set_by if name not in listed and _is_lost(settled, name)]
    # To switch off what is off already is no contradiction.
    moved = [name for name in changed if not _is_off(settled, name)]
    for name in (*moved, *stated):
        if (need := settled.idle.get(name)) and not _is_excused(rules, name, need, together):
            raise contradiction(name, _to_blame(need.options, changed), need.reason)
    if clash := next(clashes(settled.book), None):
        raise contradiction(*clash)


def _is_off(settled: SettledOptions, name: str) -> bool:
    """Whether an idle option has the value that switches its own rule off."""
    if name not in settled.idle or settled.idle[name].is_soft:
        return False
    value = settled.values[name]
    return value == RULES[name].default and value in (False, "none", "never", "plain")


def _is_lost(settled: SettledOptions, name: str) -> bool:
    """Whether an idle option has a value that the rulebook does not keep."""
    if name not in settled.idle or settled.idle[name].is_soft:
        return False
    return settled.values[name] != RULES[name].default


def _is_excused(rules: Rules, name: str, need: Need, listed: Collection[str]) -> bool:
    """Whether an option may be set although it decides nothing."""
    stated = [option for option in need.options if option in rules.set_by]
    if need.is_soft and any(option not in listed for option in stated):
        return True
    spelling = rules.as_set(name).partition("=")[0]
    return spelling in listed and all(option in listed for option in stated)


def _to_blame(options: Sequence[str], changed: Collection[str]) -> str:
    """The first that the table has changed, or else the first of all."""
    return next((name for name in options if name in changed), options[0])
