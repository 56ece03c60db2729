"""Modules that have moved since a release. An old path gives the very same module as the new."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

_PACKAGE = "rummy_plugins."
_MOVED = {
    "basic": "games.basic",
    "rummy500": "games.rummy500",
    "canasta": "games.canasta",
    "indian": "games.indian",
    "contract": "games.contract",
    "manipulation": "games.manipulation",
    "gin_bots": "gin.bots",
    "gin_expert": "gin.expert",
    "gin_fast": "gin.fast",
    "gin_variants": "gin.variants",
    "table_bots": "melding.bots",
}


def new_path(old_path: str) -> str | None:
    """Where a module is now, if it or its package has moved."""
    if not old_path.startswith(_PACKAGE):
        return None
    first, dot, rest = old_path.removeprefix(_PACKAGE).partition(".")
    return f"{_PACKAGE}{_MOVED[first]}{dot}{rest}" if first in _MOVED else None


class MovedModules:
    """Finds and loads a module by its old path."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """A `__main__` is left to the usual finder, since `python -m` needs its code."""
        moved = None if name.endswith(".__main__") else new_path(name)
        if moved is None or (found := find_spec(moved)) is None:
            return None
        is_package = found.submodule_search_locations is not None
        return ModuleSpec(name, _Alias(moved), is_package=is_package)


class _Alias(Loader):
    def __init__(self, moved: str) -> None:
        self._moved = moved

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self._moved)
