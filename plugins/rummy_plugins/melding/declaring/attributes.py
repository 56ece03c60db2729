"""Attributes of a game that follow its rulebook, even where a subclass has given them a value."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from inspect import getattr_static
from typing import Any

from msgspec.structs import asdict, replace

from rummy_plugins.melding.declaring.defaults import usual_rulebook
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.rulebook.book import Rulebook

# Given the value that a class declares, the rulebook's at that class's defaults, and the
# rulebook's at this table. If a class declares `MeldRules("wrap", most_wilds=1)` and a table sets
# `aces=low`, the last two differ only in `aces`, so the blend keeps `most_wilds=1`.
Blend = Callable[[Any, Any, Any], Any]


class _FromRulebook:
    """Read on a class, it has the value for the game's usual table."""

    def __init__(self, read: Callable[[Rulebook], Any], blend: Blend | None) -> None:
        self._read, self._blend = read, blend
        self._declarer: type | None = None

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def declared_by(self, game: type) -> "_FromRulebook":
        declared = copy(self)
        declared._declarer = game
        return declared

    def __get__(self, game: Any, owner: Any) -> Any:
        if game is None or "rules" not in vars(game):
            return self._value(usual_rulebook(owner, owner.seats[0], frozenset()), frozenset())
        value = self._value(game._rulebook, owner._ignored(game.rules.is_amended))
        vars(game)[self._name] = value
        return value

    def _value(self, book: Rulebook, ignored: frozenset[str]) -> Any:
        here = self._read(book)
        if self._declarer is None or self._name in ignored:
            return here
        declared = vars(self._declarer)["_declared"][self._name]
        at_defaults = self._read(usual_rulebook(self._declarer, book.seats, ignored))
        if here == at_defaults:
            return declared
        return here if self._blend is None else self._blend(declared, at_defaults, here)


def from_rulebook(read: Callable[[Rulebook], Any], blend: Blend | None = None) -> Any:
    """An attribute. A subclass's own value stands until an option changes what this reads."""
    return _FromRulebook(read, blend)


def take_in_attributes(game: Any, base: type) -> None:
    """Keep each plain value that a new subclass gives such an attribute as `_declared`."""
    game._declared = {}
    for name, attribute in vars(base).items():
        value = getattr_static(game, name)
        if isinstance(attribute, _FromRulebook) and not hasattr(value, "__get__"):
            game._declared[name] = value
            setattr(game, name, attribute.declared_by(game))


def blend_meld_rules(declared: MeldRules, at_defaults: MeldRules, here: MeldRules) -> MeldRules:
    """The declared rules, with only those fields changed that the options have changed."""
    return replace(declared, **dict(asdict(here).items() - asdict(at_defaults).items()))


def blend_moves(
    declared: Sequence[type[OwnMove]],
    at_defaults: Sequence[type[OwnMove]],
    here: Sequence[type[OwnMove]],
) -> tuple[type[OwnMove], ...]:
    """The declared moves, less those that the options took away, and with any that they add."""
    gone = tuple(kind for kind in at_defaults if kind not in here)
    kept = [kind for kind in declared if not issubclass(kind, gone)]
    verbs = {kind.verb for kind in kept}
    return (*kept, *(kind for kind in here if kind not in at_defaults and kind.verb not in verbs))


def blend_items(
    declared: Iterable[str], at_defaults: Sequence[str], here: Sequence[str]
) -> list[str]:
    """The declared items, less those that the options took away, and with any that they add."""
    kept = [item for item in declared if item in here or item not in at_defaults]
    return kept + [item for item in here if item not in at_defaults and item not in kept]


def blend_lines(declared: str, at_defaults: str, here: str) -> str:
    """As `blend_items`, for the lines of a text."""
    return "\n".join(blend_items(*map(str.splitlines, (declared, at_defaults, here))))


def blend_endings(
    declared: Mapping[str, str], at_defaults: Mapping[str, str], here: Mapping[str, str]
) -> dict[str, str]:
    """The rulebook's sentences for outcomes, with a subclass's own taking their place."""
    return {**here, **declared}
