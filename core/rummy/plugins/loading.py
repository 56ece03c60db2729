"""Asks a plugin for its parts."""

from collections.abc import Callable
from importlib.resources.abc import Traversable
from os import PathLike
from typing import Any, cast

import pluggy

from rummy.errors import PluginError, plugin_failure
from rummy.model.part import PROJECT
from rummy.model.rule_hooks import register_checked
from rummy.plugins.hookspecs import RegistrationHooks
from rummy.plugins.parts import Plugin


def parts_of(plugin: Plugin, importer: Callable[[], object]) -> list[tuple[str, Any]]:
    """All that a plugin registers, each with its kind, or a `PluginError`."""
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(RegistrationHooks)
    try:
        hooks = register_checked(manager, importer(), plugin.name, plugin.culprit)
        if not hooks:
            raise PluginError(f"{plugin.culprit} has no register_* function marked @hookimpl")
        return [
            (hook.removeprefix("register_").removesuffix("s"), part)
            for hook, each in hooks
            for part in cast(Any, each.function()) or ()
        ]
    except PluginError:
        raise
    except (Exception, SystemExit) as error:
        raise plugin_failure(plugin.culprit, error) from error


def is_a_games_file(kind: str, part: object) -> bool:
    """Whether a plugin has registered a file in place of a class."""
    return kind == "game" and isinstance(part, str | PathLike | Traversable)
