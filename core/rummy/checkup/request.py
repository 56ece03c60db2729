"""Tells input that cannot be read from rules that cannot be played. Both raise `SetupError`."""

from collections.abc import Mapping, Sequence

from rummy.errors import SetupError
from rummy.model.game_file import GameRef
from rummy.model.options import Option, normal_name
from rummy.model.rules import RuledPart, Variant
from rummy.plugins.registry import Registry


def sizes_to_try(
    registry: Registry,
    game: GameRef,
    variants: Sequence[str],
    rules: Mapping[str, object],
    players: int | None,
) -> list[int]:
    """The numbers of players, the usual one first. Any name or value that is unknown raises."""
    kind = registry.game_class(game)
    chosen = [registry.find("variant", name, kind) for name in variants]
    sizes = _listed_sizes(kind, chosen)
    options: dict[str, Option] = {}
    # A game's file adds no option, and its own are worked out only if they agree.
    in_code = next(base for base in kind.__mro__ if not vars(base).get("game_file"))
    assert issubclass(in_code, RuledPart)
    for part in (in_code, *kind.file_variants, *chosen):
        options |= {option.name: option for option in part.all_options(0)}
    house = {normal_name(name): value for name, value in rules.items()}
    if players not in (None, *sizes) or not house.keys() <= options.keys():
        # The registry refuses this, and names any variant that would allow it.
        registry.new_game(game, variants, rules, players)
    for name, value in house.items():
        options[name].read(value)
    return sizes if players is None else [players]


def is_a_contradiction(error: SetupError) -> bool:
    """For an error from `sizes_to_try`: a file's own variants are put together as it is read."""
    return " contradicts " in str(error)


def _listed_sizes(game: type[RuledPart], variants: Sequence[type[Variant]]) -> list[int]:
    """If the variants agree on none, one of the first's, so that its refusal is heard."""
    lists = [variant.seats for variant in variants if variant.seats] or [game.seats]
    agreed = [size for size in lists[0] if all(size in each for each in lists)]
    return agreed or [lists[0][0]]
