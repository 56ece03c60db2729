"""Sets up games and bots from what is installed, or from a game's file."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from importlib import metadata
from os import PathLike
from pathlib import Path
from typing import Any, TypeGuard

from msgspec.structs import replace

from rummy.errors import FileError, RummyError, SetupError, blame
from rummy.model.bots import LEVELS, Bot
from rummy.model.events import AMENDED
from rummy.model.game import Game
from rummy.model.game_file import GameFile, GameRef
from rummy.model.header_parts import Component
from rummy.model.options import normal_name
from rummy.model.part import PROJECT, Part
from rummy.model.rules import RuledPart, Rules, Variant
from rummy.plugins.catalogue import Catalogue, Owner
from rummy.plugins.file_games import GameClass, require_playable
from rummy.plugins.game_text import GameText, MistakeError, checked
from rummy.plugins.kept_games import kept_folder, write_kept
from rummy.plugins.parts import DISTRIBUTION, KEPT, Plugin, PluginFault, identify


class Registry(Catalogue):
    """What is installed. Wherever it takes a game, that is a name, a path or a `GameFile`."""

    def including(self, parts: Iterable[tuple[str, type[Part]]], plugin: Plugin) -> "Registry":
        """A copy with more parts, each given with its kind. They displace any of the same name."""
        copy = Registry()
        copy._faults = list(self.faults)
        copy._entries = dict(self._entries)
        for kind, part in parts:
            _, name = identify(kind, part)
            copy._entries = {
                key: entry
                for key, entry in copy._entries.items()
                if (entry.kind, entry.name) != (kind, name)
            }
            copy._add(kind, part, plugin)
        return copy

    def game_names(self) -> list[str]:
        """In the order for a menu: those with the most variants first, and files after them."""
        games = self.of_kind("game")

        def place(name: str) -> tuple[bool, int, str]:
            if games[name].game_file:
                return True, 0, name
            return False, -len(self.of_kind("variant", name)), name

        return sorted(games, key=place)

    def bot_names(self, game: str | Game[Any, Any]) -> list[str]:
        """In the order for a menu: the levels from the weakest, and then the rest.

        Given a game with its rules, it leaves out the bots that cannot play under them.
        """
        bots = self.of_kind("bot", game)
        names = [name for name in dict.fromkeys([*LEVELS, *bots]) if name in bots]
        return [name for name in names if isinstance(game, str) or not objection(bots[name], game)]

    # Games in files.

    def game_class(self, game: GameRef) -> GameClass:
        """The class of a game, which for a file is made from it."""
        kind, _ = self._class_and_text(game)
        return kind

    def _class_and_text(self, game: GameRef) -> tuple[GameClass, GameText | None]:
        if isinstance(game, GameFile):
            return self._game_from(checked(game)), None
        if is_a_path(game):
            text = GameText.read(game)
            return self._class_in(text), text
        try:
            kind = self.find("game", game)  # type: ignore[arg-type]
        except SetupError as error:
            file = f"{game}.toml"
            if file in map(str, Path().glob("*.toml")):
                raise SetupError(
                    f"no game is installed as {game!r}; for the file, give {file}"
                ) from error
            raise
        return kind, self._texts.get(kind)

    def _class_in(self, text: GameText) -> GameClass:
        file = text.parse()
        with text.locating():
            kind = self._game_from(file)
            taken = self._entry_of(file.name)
            if taken and taken.plugin != KEPT and taken.part.game_file != kind.game_file:
                raise MistakeError(
                    f"a game called {file.name} is installed; choose another name", "name"
                )
            return kind

    def parse_game(self, text: str, label: str = "the file") -> GameFile:
        """The game in a file's text, if its usual table can be set. Errors name the `label`."""
        return self._playable_file(GameText(text, label))

    def _playable_file(self, text: GameText) -> GameFile:
        kind = self._class_in(text)
        with text.locating():
            require_playable(kind, kind.seats[0])
        assert kind.game_file is not None
        return kind.game_file

    def keep_game(self, path: str | PathLike[str], *, replacing: bool = False) -> Path:
        """Copy a game's file to where its name works everywhere, and give the copy's path."""
        text = GameText.read(path)
        file = self._playable_file(text)
        target = kept_folder() / f"{file.name}.toml"
        if target.exists() and not replacing and GameText.read(target).text != text.text:
            raise FileError(f"another {file.name} is kept, as {target}; --force replaces it")
        write_kept(target, text.text)
        return target

    # What a log names.

    def component(self, part: type[Part]) -> Component:
        """How a log names a part. A file has the version of the code that it rests on."""
        if vars(part).get("game_file"):
            return replace(self.component(part.__bases__[0]), name=part.name)
        entry = next(entry for entry in self._plugins_parts() if entry.part is part)
        return Component(entry.name, entry.version, entry.plugin.package)

    def counterpart(self, kind: str, used: Component, game: Owner) -> Component:
        """What is installed in the place of a part that a saved game used."""
        parts = self.of_kind(kind, game)
        if used.name in parts and not (kind == "game" and self._is_a_namesake(used)):
            return self.component(parts[used.name])
        remedy = "upgrade" if used.package == DISTRIBUTION else "install the package"
        raise SetupError(
            f"this game needs the {kind} {used.name!r:.60} (version {used.version:.40}), which is "
            f"not available; {remedy} {used.package!r:.100}, or see `rummy plugins` for a fault"
        )

    def _is_a_namesake(self, used: Component) -> bool:
        """Whether the game installed under a name is a file, and not from the package used."""
        entry = self._entry_of(used.name)
        return bool(entry and entry.part.game_file and entry.plugin.package != used.package)

    def has_displaced(self, name: str) -> bool:
        """Whether a plugin's game has the name of a built-in one."""
        self._entry_of(name)
        return name in self._displaced

    # Setting a table.

    def new_game(
        self,
        name: GameRef,
        variants: Iterable[str] = (),
        rules: Mapping[str, object] | None = None,
        seats: int | None = None,
        *,
        version: str = "",
    ) -> Game[Any, Any]:
        """A game under today's rules, or those of an earlier `version` if it still has them."""
        if isinstance(variants, str):
            raise SetupError(f"variants is a list, as in {variants[:80].split(',')}")
        kind, text = self._class_and_text(name)
        named = [self.find("variant", each, kind) for each in variants]
        chosen = list(dict.fromkeys([*kind.file_variants, *named]))
        if kind.game_file:
            with _locating(text):
                require_playable(kind, seats if seats in kind.seats else kind.seats[0])
        self._require_needed_variants(kind, chosen, rules or {}, seats)
        with blame(f"the game {kind.name!r}"):
            plain = version.removesuffix(AMENDED)
            earlier = plain if plain in kind.earlier_versions else ""
            is_amended = not version or version.endswith(AMENDED)
            game = kind(Rules(kind, chosen, rules, seats, earlier, is_amended))
            game.check_setup()
            return game

    def _require_needed_variants(
        self, kind: GameClass, chosen: list[type[Variant]], rules: Iterable[str], seats: int | None
    ) -> None:
        """Say which variant has an option, or a number of players, that the game lacks."""
        unknown = set(map(normal_name, rules))
        if unknown:
            unknown = unknown.difference(*map(_option_names, [kind, *chosen]))
        if unknown:
            for variant in self.of_kind("variant", kind).values():
                if options := unknown & _option_names(variant):
                    raise SetupError(f"the option {min(options)} needs the variant {variant.name}")
        if seats not in (None, *kind.seats) and not any(variant.seats for variant in chosen):
            seating = [n for n, v in self.of_kind("variant", kind).items() if seats in v.seats]
            if seating:
                raise SetupError(
                    f"{kind.name} for {seats} needs the variant {' or '.join(seating)}"
                )

    def new_bot(self, name: str, game: Owner) -> Bot:
        """A bot for a game."""
        kind: type[Bot] = self.find("bot", name, game)
        with blame(f"the bot {kind.name!r}"):
            return kind()

    def inspect(self) -> list[PluginFault]:
        """The faults found on loading, and those that show when each part is set up alone."""
        faults = list(self.faults)
        games = self.of_kind("game")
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


def is_a_path(game: object) -> TypeGuard[str | PathLike[str]]:
    """Whether a game is given as a file. No name has a dot in it."""
    if isinstance(game, str):
        return game.lower().endswith((".toml", ".txt"))
    return isinstance(game, PathLike)


def name_of_game(game: GameRef) -> str:
    """The name under which a game is saved, whether or not it is installed."""
    if isinstance(game, GameFile):
        return game.name
    return GameText.read(game).parse().name if is_a_path(game) else normal_name(str(game))


def _locating(text: GameText | None) -> AbstractContextManager[None]:
    return text.locating() if text else nullcontext()


def objection(bot: type[Bot], game: Game[Any, Any]) -> str:
    """Why a bot cannot play a game under its rules, or else nothing."""
    with blame(f"the bot {getattr(bot, 'name', bot.__name__)!r}"):
        return bot.cannot_play(game)


def _option_names(part: type[RuledPart]) -> set[str]:
    return {option.name for option in part.all_options(0)}


@cache
def installed() -> Registry:
    """The plugins of the `rummy` entry-point group. This package's own come first."""
    packages: dict[int, tuple[str, str]] = {}
    loaders = {}
    for point in metadata.entry_points(group=PROJECT):
        assert point.dist is not None
        if id(point.dist) not in packages:
            about = point.dist.metadata
            packages[id(point.dist)] = about["Name"], about["Version"]
        loaders[Plugin(point.name, *packages[id(point.dist)])] = point.load
    in_order = sorted(
        loaders, key=lambda each: (each.package != DISTRIBUTION, each.package, each.name)
    )
    return Registry({plugin: loaders[plugin] for plugin in in_order}, with_kept_games=True)
