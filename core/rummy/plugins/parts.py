"""What a plugin has registered, and what makes a part fit to be registered."""

import re
from typing import Any

from msgspec import Struct

from rummy.errors import PluginError
from rummy.model.options import Option, normal_name
from rummy.model.part import Part

DISTRIBUTION = "rummy-engine"

PART_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")


class Plugin(Struct, frozen=True):
    """An entry point, and the package that declares it."""

    name: str
    package: str
    version: str

    @property
    def culprit(self) -> str:
        """How a message names it."""
        return "a kept game" if self == KEPT else f"the plugin {self.name!r}"


# It stands for the games' files that a user has kept.
KEPT = Plugin("kept", "kept games", "")


class PluginPart(Struct, frozen=True):
    """A game, variant, bot, format or command. `game` is empty if it belongs to no one game."""

    kind: str
    game: str
    name: str
    part: Any
    plugin: Plugin

    @property
    def version(self) -> str:
        """The part's own version, or else its package's."""
        return str(getattr(self.part, "version", "") or self.plugin.version)

    @property
    def gives_way(self) -> bool:
        """Whether it is a built-in file, whose name a plugin or a user may have had first."""
        return self.plugin.package == DISTRIBUTION and bool(getattr(self.part, "game_file", None))

    @property
    def summary(self) -> str:
        """Its one-line description. A command's is the first line of its docstring."""
        text = self.part.__doc__ if self.kind == "command" else self.part.summary
        return str(text or "").strip().partition("\n")[0]


class PluginFault(Struct, frozen=True):
    """Why a plugin, or one of its parts, was set aside."""

    plugin: Plugin
    message: str


def identify(kind: str, part: Any) -> tuple[str, str]:
    """The game that a part is for and its name, or a `PluginError`."""
    if kind == "command":
        if not callable(part) or not hasattr(part, "__name__"):
            raise PluginError(f"{part!r} is not a function")
        return "", normal_name(part.__name__)
    if not (isinstance(part, type) and issubclass(part, Part) and part._kind == kind):
        raise PluginError(f"{part!r} is not a subclass of {kind.capitalize()}")
    name, game = getattr(part, "name", None), getattr(part, "game", "")
    options = getattr(part, "options", ())
    if not isinstance(options, list | tuple) or not all(isinstance(o, Option) for o in options):
        raise PluginError(f"the options of {part.__name__} must be a list of Option")
    for each in (name, *(option.name for option in options)):
        if not isinstance(each, str) or not PART_NAME.fullmatch(each):
            raise PluginError(f"{part.__name__} needs a name like 'my-name', not {each!r}")
    if not isinstance(game, str) or (kind == "variant" and not game):
        raise PluginError(f"{part.__name__} must name its game, as in game = 'gin'")
    return game, part.name
