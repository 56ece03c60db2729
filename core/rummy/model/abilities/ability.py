"""How a game's ability is found."""

from functools import lru_cache
from typing import Any, Generic, Self, TypeVar

AnyGame = TypeVar("AnyGame", bound=Any)


class Ability(Generic[AnyGame]):
    """Something that one `game` can do beyond its rules.

    A game lists its own subclasses of the five kinds in `abilities`. Whatever they leave out is as
    in the game's parent, which `super()` also reaches, or else as in the plain ability.
    """

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    @classmethod
    def of(cls, game: AnyGame) -> Self:
        """That game's ability of this kind, as in `Analyst.of(game).solve(cards)`."""
        in_use: dict[type, Self] = game._abilities_in_use
        if cls not in in_use:
            ability = cls._as_listed(game)
            game._adopt_overrides(ability)
            in_use[cls] = ability
        return in_use[cls]

    @classmethod
    def _as_listed(cls, game: AnyGame) -> Self:
        ability: Self = _class_for(type(game), cls)(game)
        return ability


def _class_for(game: type, wanted: type) -> type[Any]:
    """All that a game and its parents list of the `wanted` kind, as one class."""
    kind = next(each for each in wanted.__mro__ if Ability in each.__bases__)
    listed = [each for base in game.__mro__ for each in vars(base).get("abilities", ())]
    nearest_first = tuple(dict.fromkeys(each for each in listed if issubclass(each, kind)))
    return _combined(kind.__name__, nearest_first) if nearest_first else kind


@lru_cache(maxsize=256)
def _combined(name: str, bases: tuple[type, ...]) -> type[Any]:
    return type(name, bases, {})
