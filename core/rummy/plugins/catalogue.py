"""What is installed or kept, by name. A faulty plugin is set aside and stops nothing else."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

from msgspec.structs import replace

from rummy.errors import PluginError, RummyError, SetupError, unknown
from rummy.model.game import Game
from rummy.model.game_file import GameFile
from rummy.model.options import normal_name
from rummy.plugins.file_games import GameClass, game_from, require_playable
from rummy.plugins.game_text import GameText, MistakeError
from rummy.plugins.kept_games import kept_files
from rummy.plugins.loading import is_a_games_file, parts_of
from rummy.plugins.parts import DISTRIBUTION, KEPT, Plugin, PluginFault, PluginPart, identify

# A game's name, its class, or the game at some table.
Owner = str | GameClass | Game[Any, Any]
_Entries = dict[tuple[str, str, str], PluginPart]


class _ParsedFile(NamedTuple):
    plugin: Plugin
    text: GameText
    file: GameFile


class Catalogue:
    """The parts that plugins have registered, and the faults found in loading them.

    `waiting` plugins are loaded in order, when something is looked up. `with_kept_games` adds the
    user's own files, as they are at each moment.
    """

    def __init__(
        self,
        waiting: Mapping[Plugin, Callable[[], object]] | None = None,
        with_kept_games: bool = False,
    ) -> None:
        self._entries: _Entries = {}
        self._faults: list[PluginFault] = []
        self._waiting = dict(waiting or {})
        self._waiting_files: list[tuple[Plugin, Any]] = []
        self._loading = RLock()
        self._is_adding_files = False
        # The text of each game that was registered as a file, for the lines of its mistakes.
        self._texts: dict[GameClass, GameText] = {}
        self._displaced: set[str] = set()
        self._has_kept_games = with_kept_games
        self._kept: dict[Path, int] = {}
        self._without_kept: tuple[_Entries, list[PluginFault]] | None = None

    @property
    def parts(self) -> list[PluginPart]:
        """Every game, variant, bot, format and command."""
        with self._loading:
            self._load_all()
            return list(self._entries.values())

    @property
    def faults(self) -> list[PluginFault]:
        """Why each plugin or part that failed to load was set aside."""
        with self._loading:
            self._load_all()
            return self._faults

    def of_kind(self, kind: str, game: Owner = "") -> dict[str, Any]:
        """Parts by name: those for `game` or a game that it extends, and those for any game."""
        parts = self.parts if kind == "game" else self._plugins_parts()
        found = dict[str, Any]()
        for owner in [*self._lineage(game), ""]:
            for entry in parts:
                if entry.kind == kind and entry.game == owner:
                    found.setdefault(entry.name, entry.part)
        return found

    def _plugins_parts(self) -> list[PluginPart]:
        """`parts`, perhaps without the games that are files, which are slow to look for."""
        with self._loading:
            self._load(list(self._waiting))
            return list(self._entries.values())

    def _lineage(self, game: Owner) -> list[str]:
        if isinstance(game, str):
            entry = self._entry_of(game) if game else None
            return self._lineage(entry.part) if entry else [game]
        # Parts made for another game of the same name are not for this one.
        files = game.game_file.chain if game.game_file else []
        namesakes = {file.name for file in files if self._installed_file(file.name) != file}
        return [name for name in game.lineage() if name not in namesakes]

    def _entry_of(self, game: str) -> PluginPart | None:
        with self._loading:
            self._load_all()
            return self._entries.get(("game", "", game))

    def _installed_file(self, name: str) -> GameFile | None:
        entry = self._entry_of(name)
        return entry.part.game_file if entry else None

    def find(self, kind: str, name: str, game: Owner = "") -> Any:
        """A part, however its name is spelt, or a `SetupError` with the nearest match."""
        if not isinstance(name, str):
            raise SetupError(
                f"a {kind} is given by its name, not as {name!r:.60}; install it, "
                "or try the class with rummy.testing"
            )
        wanted = normal_name(name)
        if kind == "game" and (built_in := self._built_in_class(wanted)):
            return built_in
        if wanted in (parts := self.of_kind(kind, game)):
            return parts[wanted]
        owner = game if isinstance(game, str) else game.name
        message = unknown(f"{owner} {kind}".strip(), wanted, parts)
        for entry in self.parts:
            if (kind, entry.kind, entry.name) == ("game", "variant", wanted):
                message = f"{wanted} is a variant; ask for {entry.game} --variant {wanted}"
        if self.faults:
            message += " (a plugin failed to load: see `rummy plugins`)"
        raise SetupError(message)

    def _built_in_class(self, name: str) -> GameClass | None:
        """No plugin can take its name, so it needs no other plugin loaded."""
        with self._loading:
            self._load([p for p in self._waiting if (p.package, p.name) == (DISTRIBUTION, name)])
            entry = self._entries.get(("game", "", name))
        is_built_in = entry and entry.plugin.package == DISTRIBUTION and not entry.part.game_file
        return entry.part if entry and is_built_in else None

    def _game_from(self, file: GameFile, first: Mapping[str, GameClass] | None = None) -> GameClass:
        """The game that it starts from is looked for `first` among these."""
        try:
            if file.base is None:
                parent = (first or {}).get(file.game) or self.find("game", file.game)
            elif file.base.name == file.game:
                parent = self._game_from(file.base)
            else:
                raise SetupError(f"it starts from {file.game}, but its base is {file.base.name}")
        except SetupError as error:
            raise MistakeError(str(error), "base" if file.base else "game") from error
        try:
            variants = tuple(self.find("variant", each, parent) for each in file.variants)
        except SetupError as error:
            raise MistakeError(str(error), "variants") from error
        return game_from(replace(file, base=None), parent, variants)

    # Loading.

    def _load_all(self) -> None:
        self._load(list(self._waiting))
        # A file looks up its game and its variants, which leads back here.
        if self._is_adding_files:
            return
        self._is_adding_files = True
        try:
            files = self._waiting_files
            self._waiting_files = []
            self._add_files(files)
            if self._has_kept_games:
                kept = kept_files()
                if kept != self._kept:
                    self._replace_kept_games(kept)
        finally:
            self._is_adding_files = False

    def _load(self, plugins: Iterable[Plugin]) -> None:
        for plugin in plugins:
            if not (importer := self._waiting.pop(plugin, None)):
                continue
            try:
                parts = parts_of(plugin, importer)
            except PluginError as error:
                self._faults.append(PluginFault(plugin, str(error)))
                continue
            for kind, part in parts:
                try:
                    self._add(kind, part, plugin)
                except PluginError as error:
                    self._faults.append(PluginFault(plugin, f"{plugin.culprit}: {error}"))

    def _add(self, kind: str, part: Any, plugin: Plugin) -> None:
        if is_a_games_file(kind, part):
            self._waiting_files.append((plugin, part))
            return
        game, name = identify(kind, part)
        entry = PluginPart(kind, game, name, part, plugin)
        for taken in self._entries.values():
            overlaps = game == taken.game or not game or not taken.game
            if (taken.kind, taken.name) != (kind, name) or not overlaps or taken.gives_way:
                continue
            if entry.gives_way:
                self._displaced.add(name)
                return
            raise PluginError(
                f"its {kind} {name!r} is ignored, because {taken.plugin.package} "
                "already uses that name"
            )
        self._entries[kind, game, name] = entry

    def _add_files(self, files: Sequence[tuple[Plugin, Any]]) -> None:
        """A file waits for the one that it starts from, which is its own plugin's if it has one."""
        waiting = []
        made = dict[Plugin, dict[str, GameClass]]()
        for plugin, path in files:
            try:
                text = GameText.read(path)
                waiting.append(_ParsedFile(plugin, text, text.parse()))
            except RummyError as error:
                self._faults.append(PluginFault(plugin, f"{plugin.culprit}: {error}"))
        while waiting:
            names = {each.file.name for each in waiting}
            ready = next((each for each in waiting if each.file.game not in names), waiting[0])
            waiting.remove(ready)
            plugin, text, file = ready
            try:
                with text.locating():
                    game = self._game_from(file, made.setdefault(plugin, {}))
                    # The built-in files are tested, and every command would wait for this.
                    if plugin.package != DISTRIBUTION:
                        require_playable(game, game.seats[0])
                made[plugin][game.name] = game
                self._texts[game] = text
                self._add("game", game, plugin)
            except RummyError as error:
                self._faults.append(PluginFault(plugin, f"{plugin.culprit}: {error}"))

    def _replace_kept_games(self, kept: dict[Path, int]) -> None:
        if self._without_kept is None:
            self._without_kept = self._entries, self._faults
        entries, faults = self._without_kept
        self._entries = dict(entries)
        self._faults = list(faults)
        self._kept = kept
        self._add_files([(KEPT, path) for path in kept])
