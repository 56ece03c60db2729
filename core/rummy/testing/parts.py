"""Lets a test name an installed part, or pass a class that is not installed."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rummy.model import game_file
from rummy.model.bots import Bot
from rummy.model.game import Game
from rummy.model.part import Part
from rummy.model.rules import Variant
from rummy.plugins.parts import Plugin
from rummy.plugins.registry import Registry, installed

GameRef = game_file.GameRef | type[Game[Any, Any]]
VariantRef = str | type[Variant]
BotRef = str | type[Bot]

_UNDER_TEST = Plugin("under-test", "under-test", "0")


def name_of(part: str | type[Part]) -> str:
    """A part's name, whether it is given by name or as a class."""
    return part if isinstance(part, str) else part.name


def set_up(
    game: GameRef,
    variants: Sequence[VariantRef],
    rules: Mapping[str, object] | None,
    seats: int | None,
    bots: Iterable[BotRef] = (),
) -> tuple[Registry, Game[Any, Any]]:
    """A registry that also has any parts given as classes, and the game set up from it."""
    given = [("game", game), *(("variant", v) for v in variants), *(("bot", b) for b in bots)]
    classes = [(kind, part) for kind, part in given if isinstance(part, type)]
    registry = installed().including(classes, _UNDER_TEST)
    named = game.name if isinstance(game, type) else game
    return registry, registry.new_game(named, map(name_of, variants), rules, seats)
