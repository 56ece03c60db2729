"""The ability to find faults in a table's rules."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from rummy.model.abilities.ability import Ability, AnyGame
from rummy.model.events import Event


class Doubt(Struct, frozen=True):
    """Something wrong with a table that can be set: a fault if it `is_certain`, else a warning."""

    message: str
    is_certain: bool = False


class Checker(Ability[AnyGame]):
    """Tells `rummy check` what to look for in this game."""

    def doubts(self) -> Iterable[Doubt]:
        """What may spoil play at this table, although `Game.check_setup` allows it."""
        return ()

    def happenings(self, state: Any, events: Sequence[Event]) -> Mapping[str, bool]:
        """Each move or score that a finished hand could have had, and whether it did.

        The keys follow "nobody", as in "took the pile". Any hand with a winner counts as one in
        which somebody "went out", unless that key says otherwise.
        """
        return {}
