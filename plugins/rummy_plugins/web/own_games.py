"""The games that visitors have made, in the library. Each belongs to a visitor's id."""

from collections.abc import Collection
from itertools import count

import msgspec
from msgspec.structs import replace

from rummy import GameFile, Library
from rummy_plugins.web.quotas import LONGEST_GAME_NAME, OWN_GAMES
from rummy_plugins.web.refusals import RefusedError


class OwnGames:
    """The store of visitors' games. None is in the registry, so nobody else can name one."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def of(self, visitor: int) -> list[GameFile]:
        """All of a visitor's games, in the order of their names."""
        query = "SELECT file FROM web_own_games WHERE visitor = ? ORDER BY name"
        return [_read(file) for (file,) in self._library.rows(query, [visitor])]

    def find(self, visitor: int, name: str) -> GameFile | None:
        """The visitor's game of exactly this name."""
        query = "SELECT file FROM web_own_games WHERE visitor = ? AND name = ?"
        found = self._library.rows(query, [visitor, name])
        return _read(found[0][0]) if found else None

    def keep(self, visitor: int, file: GameFile, edited: str | None, may_replace: bool) -> None:
        """Store a game. The one that was `edited` gives way to it, whatever its name."""
        with self._library.writing():
            names = self._names(visitor)
            if file.name in names and file.name != edited and not may_replace:
                raise RefusedError(409, f"you already have a game called {file.name}")
            if len(names) >= OWN_GAMES and not names & {file.name, edited}:
                raise RefusedError(403, f"you have {OWN_GAMES} games of your own; delete one first")
            if edited:
                self.delete(visitor, edited)
            self._put(visitor, file)

    def delete(self, visitor: int, name: str) -> None:
        """Forget a game. Tables have their own copies, and go on."""
        with self._library.writing():
            query = "DELETE FROM web_own_games WHERE visitor = ? AND name = ?"
            self._library.rows(query, [visitor, name])

    def hand_over(self, guest: int, player: int) -> None:
        """Give a guest's games to a player. One whose name has other rules there gets a number."""
        with self._library.writing():
            for file in self.of(guest):
                namesake = self.find(player, file.name)
                if namesake is None or namesake == file:
                    self._put(player, file)
                else:
                    bases = {each.game for each in file.chain}
                    taken = self._names(player) | self._names(guest) | bases
                    self._put(player, replace(file, name=_numbered(file.name, taken)))
                self.delete(guest, file.name)

    def _names(self, visitor: int) -> set[str]:
        query = "SELECT name FROM web_own_games WHERE visitor = ?"
        return {name for (name,) in self._library.rows(query, [visitor])}

    def _put(self, visitor: int, file: GameFile) -> None:
        query = "INSERT OR REPLACE INTO web_own_games (visitor, name, file) VALUES (?, ?, ?)"
        self._library.rows(query, [visitor, file.name, msgspec.json.encode(file).decode()])


def _read(stored: str) -> GameFile:
    return msgspec.json.decode(stored, type=GameFile)


def _numbered(name: str, taken: Collection[str]) -> str:
    stem = name[: LONGEST_GAME_NAME - len("-999")].rstrip("-")
    return next(f"{stem}-{number}" for number in count(2) if f"{stem}-{number}" not in taken)
