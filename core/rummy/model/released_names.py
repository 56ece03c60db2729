"""The names that a game's methods had in earlier releases. They can still be called and overridden.

Nothing else in the project uses them.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rummy.cards import Card
from rummy.model.abilities.ability import Ability
from rummy.model.abilities.analyst import Analyst, Solution
from rummy.model.abilities.importer import Importer
from rummy.model.abilities.move_reader import MoveReader
from rummy.model.abilities.presenter import Presenter
from rummy.model.events import Event, Stated
from rummy.model.move import Move
from rummy.model.table import Action, ScoreColumn, ScoreRow, Voice

# Methods that are still the game's. The last two are the melding kit's.
_RENAMED = {
    "implied": "default_move",
    "complete": "expand_short_form",
    "meanings": "full_moves_for",
}
# Methods that now belong to an ability.
_MOVED = {
    "interpret": "read_typed",
    "readings": "read_picked",
    "as_arranged": "read_groups",
    "effect": "effect_of",
    "score_sheet": "score_sheet",
    "working": "score_breakdown",
    "solve": "solve",
    "holding": "size_and_deadwood",
    "reach": "route_to_position",
    "enter": "apply_stated_result",
}


class ReleasedNames:
    """The base of `Game`. Each method hands on to the ability that has it now."""

    def __init_subclass__(cls) -> None:
        """A renamed method gets both names in its class, so that `super()` finds it by either."""
        super().__init_subclass__()
        for old, new in _RENAMED.items():
            nearest = next((vars(b) for b in cls.__mro__ if {old, new} & vars(b).keys()), None)
            if nearest and not {old, new} <= nearest.keys():
                method = nearest[old] if old in nearest else nearest[new]
                setattr(cls, old, method)
                setattr(cls, new, method)

    def _adopt_overrides(self, ability: Ability[Any]) -> None:
        """Put each method that is overridden under a released name in the ability's place."""
        for old, new in _MOVED.items():
            is_overridden = getattr(type(self), old) is not getattr(ReleasedNames, old)
            if is_overridden and hasattr(ability, new):
                setattr(ability, new, getattr(self, old))

    def interpret(self, view: Any, text: str) -> Move:
        """See `MoveReader.read_typed`."""
        return MoveReader._as_listed(self).read_typed(view, text)

    def readings(self, view: Any, text: str) -> Iterable[Move]:
        """See `MoveReader.read_picked`."""
        return MoveReader._as_listed(self).read_picked(view, text)

    def as_arranged(
        self, view: Any, groups: Sequence[Sequence[Card]], voice: Voice
    ) -> Iterable[Action]:
        """See `MoveReader.read_groups`."""
        return MoveReader._as_listed(self).read_groups(view, groups, voice)

    def effect(self, state: Any, events: Sequence[Event]) -> object:
        """See `MoveReader.effect_of`."""
        return MoveReader._as_listed(self).effect_of(state, events)

    def score_sheet(self, events: Sequence[Event]) -> Sequence[ScoreColumn]:
        """See `Presenter.score_sheet`."""
        return Presenter._as_listed(self).score_sheet(events)

    def working(self, events: Sequence[Event]) -> Sequence[ScoreRow]:
        """See `Presenter.score_breakdown`."""
        return Presenter._as_listed(self).score_breakdown(events)

    def solve(self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()) -> Solution:
        """See `Analyst.solve`."""
        return Analyst._as_listed(self).solve(cards, against)

    def holding(self, state: Any, seat: int) -> tuple[int, int | None]:
        """See `Analyst.size_and_deadwood`."""
        return Analyst._as_listed(self).size_and_deadwood(state, seat)

    def reach(
        self,
        cards: Sequence[Card],
        pile: Sequence[Card],
        taken: Sequence[Card],
        score: Sequence[int],
    ) -> tuple[Any, Sequence[Card], int, Sequence[Move]]:
        """See `Analyst.route_to_position`."""
        return Analyst._as_listed(self).route_to_position(cards, pile, taken, score)

    def enter(
        self,
        state: Any,
        moves: Sequence[tuple[int, Move]],
        unseen: Mapping[int, Sequence[Card]],
        result: Stated | None,
    ) -> Sequence[Event]:
        """See `Importer.apply_stated_result`."""
        return Importer._as_listed(self).apply_stated_result(state, moves, unseen, result)
