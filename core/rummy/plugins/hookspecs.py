"""The hooks through which a plugin hands over its parts."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any

from rummy.model.bots import Bot
from rummy.model.game import Game
from rummy.model.part import Part, hookspec
from rummy.model.rules import Variant


class RegistrationHooks:
    """A module named in the `rummy` entry-point group implements any of these."""

    @hookspec
    def register_games(self) -> Iterable[type[Game[Any, Any]] | PathLike[str]] | None:
        """Return `Game` subclasses, and the paths of games' files."""

    @hookspec
    def register_variants(self) -> Iterable[type[Variant]] | None:
        """Return `Variant` subclasses."""

    @hookspec
    def register_bots(self) -> Iterable[type[Bot]] | None:
        """Return `Bot` subclasses."""

    @hookspec
    def register_formats(self) -> Iterable[type[Part]] | None:
        """Return `Format` subclasses, for `rummy export --format`."""

    @hookspec
    def register_commands(self) -> Iterable[Callable[..., None]] | None:
        """Return functions with Typer's annotations; each becomes the command of its name."""
