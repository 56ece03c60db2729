"""Finds what is installed. A faulty plugin is set aside and stops nothing else."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import metadata
from threading import RLock
from typing import Any, cast

import pluggy
from msgspec import Struct

from rummy.errors import PluginError, RummyError, SetupError, blame, plugin_failure, unknown
from rummy.model.bots import LEVELS, Bot
from rummy.model.events import AMENDED, Component
from rummy.model.game import Game
from rummy.model.options import Option, normal_name
from rummy.model.part import PROJECT, Part
from rummy.model.rule_hooks import register_checked
from rummy.model.rules import RuledPart, Rules
from rummy.plugins.hookspecs import RegistrationHooks

DISTRIBUTION = "rummy-engine"

PART_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")


class Plugin(Struct, frozen=True):
    """An entry point, and the package that declares it."""

    name: str
    package: str
    version: str


class PluginPart(Struct, frozen=True):
    """A game, variant, bot, format or command. `game` is empty if it belongs to no one game."""

    kind: str
    game: str
    name: str
    part: Any
    plugin: Plugin

    @property
    def version(self) -> str:
        return str(getattr(self.part, "version", "") or self.plugin.version)

    @property
    def summary(self) -> str:
        text = self.part.__doc__ if self.kind == "command" else self.part.summary
        return str(text or "").strip().partition("\n")[0]


class PluginFault(Struct, frozen=True):
    plugin: Plugin
    message: str


class Registry:
    """What is installed. `waiting` plugins are loaded in order, when something is looked up."""

    def __init__(self, waiting: Mapping[Plugin, Callable[[], object]] | None = None) -> None:
        self._entries: dict[tuple[str, str, str], PluginPart] = {}
        self._waiting = dict(waiting or {})
        self._faults: list[PluginFault] = []
        self._loading = RLock()

    @property
    def parts(self) -> list[PluginPart]:
        self._load_waiting(list(self._waiting))
        return list(self._entries.values())

    @property
    def faults(self) -> list[PluginFault]:
        self._load_waiting(list(self._waiting))
        return self._faults

    def _load_waiting(self, plugins: Iterable[Plugin]) -> None:
        with self._loading:
            for plugin in plugins:
                if importer := self._waiting.pop(plugin, None):
                    self._load(plugin, importer)

    def _load(self, plugin: Plugin, importer: Callable[[], object]) -> None:
        """Add all that a plugin registers, or note why it cannot be used."""
        culprit = f"the plugin {plugin.name!r}"
        manager = pluggy.PluginManager(PROJECT)
        manager.add_hookspecs(RegistrationHooks)
        try:
            hooks = register_checked(manager, importer(), plugin.name, culprit)
            if not hooks:
                raise PluginError(f"{culprit} has no register_* function marked @hookimpl")
            offered = [(hook, cast(Any, each.function()) or ()) for hook, each in hooks]
            parts = [(hook, part) for hook, listed in offered for part in listed]
        except PluginError as error:
            self._faults.append(PluginFault(plugin, str(error)))
        except (Exception, SystemExit) as error:
            self._faults.append(PluginFault(plugin, str(plugin_failure(culprit, error))))
        else:
            for hook, part in parts:
                try:
                    self._add(hook.removeprefix("register_").removesuffix("s"), part, plugin)
                except PluginError as error:
                    self._faults.append(PluginFault(plugin, f"{culprit}: {error}"))

    def including(self, parts: Iterable[tuple[str, type[Part]]], plugin: Plugin) -> "Registry":
        """A copy with more parts, each given with its kind. They displace any of the same name."""
        copy = Registry()
        copy._faults, copy._entries = list(self.faults), dict(self._entries)
        for kind, part in parts:
            _, name = _identify(kind, part)
            copy._entries = {k: e for k, e in copy._entries.items() if (k[0], k[2]) != (kind, name)}
            copy._add(kind, part, plugin)
        return copy

    def _add(self, kind: str, part: Any, plugin: Plugin) -> None:
        game, name = _identify(kind, part)
        for taken in self._entries.values():
            overlaps = game == taken.game or not game or not taken.game
            if (taken.kind, taken.name) == (kind, name) and overlaps:
                raise PluginError(
                    f"its {kind} {name!r} is ignored, because {taken.plugin.package} "
                    "already uses that name"
                )
        self._entries[kind, game, name] = PluginPart(kind, game, name, part, plugin)

    def of_kind(self, kind: str, game: str = "") -> dict[str, Any]:
        """Parts by name: those for `game` or a game that it extends, and those for any game."""
        parts, found = self.parts, dict[str, Any]()
        own = self._entries.get(("game", "", game))
        for owner in [*(own.part.lineage() if own else [game]), ""]:
            for entry in parts:
                if entry.kind == kind and entry.game == owner:
                    found.setdefault(entry.name, entry.part)
        return found

    def game_names(self) -> list[str]:
        """In the order for a menu: those with the most variants first."""
        return sorted(self.of_kind("game"), key=lambda g: (-len(self.of_kind("variant", g)), g))

    def bot_names(self, game: str | Game[Any, Any]) -> list[str]:
        """In the order for a menu: the levels from the weakest, and then the rest.

        Given a game with its rules, it leaves out the bots that cannot play under them.
        """
        bots = self.of_kind("bot", game if isinstance(game, str) else game.name)
        names = [name for name in dict.fromkeys([*LEVELS, *bots]) if name in bots]
        return [name for name in names if isinstance(game, str) or not objection(bots[name], game)]

    def find(self, kind: str, name: str, game: str = "") -> Any:
        """A part, however its name is spelt, or a `SetupError` with the nearest match."""
        if not isinstance(name, str):
            raise SetupError(
                f"a {kind} is given by its name, not as {name!r:.60}; install it, "
                "or try the class with rummy.testing"
            )
        wanted = normal_name(name)
        if kind == "game":
            # Built-in names win, so a built-in game needs no other plugin loaded.
            own = [p for p in list(self._waiting) if (p.package, p.name) == (DISTRIBUTION, wanted)]
            self._load_waiting(own)
            if entry := self._entries.get((kind, "", wanted)):
                return entry.part
        if wanted in (parts := self.of_kind(kind, game)):
            return parts[wanted]
        message = unknown(f"{game} {kind}".strip(), wanted, parts)
        for entry in self.parts:
            if (kind, entry.kind, entry.name) == ("game", "variant", wanted):
                message = f"{wanted} is a variant; ask for {entry.game} --variant {wanted}"
        if self.faults:
            message += " (a plugin failed to load: see `rummy plugins`)"
        raise SetupError(message)

    def component(self, part: type[Part]) -> Component:
        entry = next(entry for entry in self.parts if entry.part is part)
        return Component(entry.name, entry.version, entry.plugin.package)

    def counterpart(self, kind: str, used: Component, game: str) -> Component:
        """What is installed in the place of a part that a saved game used."""
        parts = self.of_kind(kind, game)
        if used.name in parts:
            return self.component(parts[used.name])
        remedy = "upgrade" if used.package == DISTRIBUTION else "install the package"
        raise SetupError(
            f"this game needs the {kind} {used.name!r:.60} (version {used.version:.40}), which is "
            f"not available; {remedy} {used.package!r:.100}, or see `rummy plugins` for a fault"
        )

    def new_game(
        self,
        name: str,
        variants: Iterable[str] = (),
        rules: Mapping[str, object] | None = None,
        seats: int | None = None,
        *,
        version: str = "",
    ) -> Game[Any, Any]:
        """A game under today's rules, or those of an earlier `version` if it still has them."""
        if isinstance(variants, str):
            raise SetupError(f"variants is a list, as in {variants[:80].split(',')}")
        kind: type[Game[Any, Any]] = self.find("game", name)
        chosen = list(dict.fromkeys(self.find("variant", each, kind.name) for each in variants))
        for variant in self.of_kind("variant", kind.name).values() if rules else ():
            for option in set(map(normal_name, rules or ())) & _option_names(variant):
                if not any(option in _option_names(part) for part in (kind, *chosen)):
                    raise SetupError(f"the option {option} needs the variant {variant.name}")
        if seats not in (None, *kind.seats) and not any(variant.seats for variant in chosen):
            seating = [n for n, v in self.of_kind("variant", kind.name).items() if seats in v.seats]
            if seating:
                raise SetupError(
                    f"{kind.name} for {seats} needs the variant {' or '.join(seating)}"
                )
        with blame(f"the game {kind.name!r}"):
            plain = version.removesuffix(AMENDED)
            earlier = plain if plain in kind.earlier_versions else ""
            is_amended = not version or version.endswith(AMENDED)
            game = kind(Rules(kind, chosen, rules, seats, earlier, is_amended))
            game.check_setup()
            return game

    def new_bot(self, name: str, game: str) -> Bot:
        kind: type[Bot] = self.find("bot", name, game)
        with blame(f"the bot {kind.name!r}"):
            return kind()

    def inspect(self) -> list[PluginFault]:
        """The faults found on loading, and those that show when each part is set up alone."""
        faults, games = list(self.faults), self.of_kind("game")
        families = {name for game in games.values() for name in game.lineage()}
        for entry in self.parts:
            try:
                if entry.game in families - games.keys():
                    continue
                if entry.game:
                    self.find("game", entry.game)
                if entry.kind == "game":
                    self.new_game(entry.name)
                elif entry.kind == "variant":
                    self.new_game(entry.game, [entry.name], entry.part.requires)
            except RummyError as error:
                faults.append(PluginFault(entry.plugin, f"{entry.kind} {entry.name!r}: {error}"))
        return faults


def objection(bot: type[Bot], game: Game[Any, Any]) -> str:
    with blame(f"the bot {getattr(bot, 'name', bot.__name__)!r}"):
        return bot.cannot_play(game)


def _option_names(part: type[RuledPart]) -> set[str]:
    return {option.name for option in part.all_options(0)}


def _identify(kind: str, part: Any) -> tuple[str, str]:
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


@cache
def installed() -> Registry:
    """The plugins of the `rummy` entry-point group. This package's own keep their names."""
    packages: dict[int, tuple[str, str]] = {}
    found = []
    for point in metadata.entry_points(group=PROJECT):
        assert point.dist is not None
        if id(point.dist) not in packages:
            about = point.dist.metadata
            packages[id(point.dist)] = about["Name"], about["Version"]
        found.append((Plugin(point.name, *packages[id(point.dist)]), point))
    found.sort(key=lambda pair: (pair[0].package != DISTRIBUTION, pair[0].package, pair[0].name))
    return Registry({plugin: point.load for plugin, point in found})
