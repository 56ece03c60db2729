"""Finds the games in a library that SQLite cannot read whole.

One bad page can hide thousands of sound ones from SQL. But a log's lines lie in the file as text,
and the hash chain proves each, so they can be picked out of the bytes.
"""

import mmap
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from rummy.errors import FileError, LibraryError
from rummy.library.connection import beside
from rummy.library.database import Database
from rummy.model import chance
from rummy.model.notes import Note
from rummy.records import log, note_lines

_LINE = re.compile(rb'\{"seq":([0-9]{1,7}),[^\x00-\x1f]{1,4096}?,"hash":"[0-9a-f]{64}"\}')
_ID = re.compile(rb"[0-9a-f]{%d}" % log.ID_LENGTH)
# The row's header says that it has two texts of an id's length.
_SUCCESSION = re.compile(rb"\x03\x25\x25(%b)(%b)" % (_ID.pattern, _ID.pattern))


class Salvage:
    """A search of a damaged library's bytes, for whatever can still be proved whole."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # Closing a file drops every lock that the process has on it, SQLite's too.
        database.close()
        self._files = [
            _mapped(path)
            for path in (database.path, beside(database.path, "wal"))
            if path.exists() and path.stat().st_size
        ]
        self._places: dict[str, list[tuple[mmap.mmap, int]]] = defaultdict(list)
        self._note_lines: dict[str, set[bytes]] = defaultdict(set)
        for file in self._files:
            for note in note_lines.LINE.finditer(file):
                self._note_lines[note[3].decode()].add(note[0])
            for found in _LINE.finditer(file):
                # Before a line lie its game's id, and its number in as few bytes as it needs.
                seq = int(found[1])
                end = found.start() - (0 if seq == 1 else seq.bit_length() // 8 + 1)
                if _ID.fullmatch(game_id := file[end - log.ID_LENGTH : end]):
                    self._places[game_id.decode()].append((file, found.start()))

    def ids(self) -> list[str]:
        """The games whose first line was found, and any that SQL still knows of."""
        started = [game_id for game_id in self._places if self._chain(game_id, {}, most=1)]
        known = self._rows("SELECT id FROM games") or self._rows(
            "SELECT DISTINCT game_id FROM events"
        )
        listed = [str(each) for (each,) in known if _ID.fullmatch(str(each).encode())]
        found = list(dict.fromkeys(started + listed))
        superseded = self._superseded(found)
        return [each for each in found if each not in superseded]

    def _superseded(self, found: list[str]) -> set[str]:
        """Failing their own table, they are those that the table of games leaves out.

        Failing that too, a row of successors is two ids side by side.
        """
        with suppress(LibraryError):
            return {each for (each,) in self._database.rows("SELECT game_id FROM successors")}
        with suppress(LibraryError):
            if current := self._database.rows("SELECT id FROM games"):
                return set(found) - {each for (each,) in current}
        rows = {row for file in self._files for row in _SUCCESSION.findall(file)}
        pairs = {(old.decode(), new.decode()) for old, new in rows if new.decode() in found}
        # Old rows linger in free space. A game that one names as a successor may be the one kept.
        return {old for old, new in pairs if (new, old) not in pairs}

    def notes(self, game_id: str) -> list[Note]:
        """Those of a game's notes that are whole."""
        found = []
        for line in self._note_lines.get(game_id, ()):
            with suppress(FileError):
                found.append(note_lines.read_line(line, game_id))
        return found

    def lines(self, game_id: str) -> list[bytes]:
        """The game as far as it is whole, and then `log.LOST` if it had more."""
        query = "SELECT seq, CAST(line AS BLOB) FROM events WHERE game_id = ?"
        lines = self._chain(game_id, dict(self._rows(query, game_id)))
        if not lines:
            raise LibraryError(f"game {game_id} is lost: its start lay where the file is damaged")
        later = self._rows(
            "SELECT 1 FROM events WHERE game_id = ? AND seq > ?", game_id, len(lines)
        )
        is_cut = later or max(self._found(game_id), default=0) > len(lines)
        return [*lines, log.LOST] if is_cut else lines

    def secret(self, game_id: str, commitment: str | None) -> bytes | None:
        """The game's secret, if one that fits its commitment is anywhere in the file."""
        row = re.compile(rb"%b([0-9a-f]{64})" % game_id.encode())
        found = (bytes.fromhex(text.decode()) for file in self._files for text in row.findall(file))
        return next((secret for secret in found if chance.commitment(secret) == commitment), None)

    def _found(self, game_id: str) -> dict[int, list[bytes]]:
        """By number. The file's free space may hold old copies of a line, whole or not."""
        found = defaultdict(list)
        for file, start in self._places.get(game_id, ()):
            if line := _LINE.match(file, start):
                found[int(line[1])].append(line[0])
        return found

    def _chain(self, game_id: str, read: dict[int, bytes], most: int | None = None) -> list[bytes]:
        found = self._found(game_id)
        lines = list[bytes]()
        while most is None or len(lines) < most:
            seq = len(lines) + 1
            copies = [read.get(seq) or b"", *found.get(seq, ())]
            line = next((each for each in copies if log.follows(lines, each)), None)
            if not line:
                break
            lines.append(line)
        return lines if lines and log.hash_of(lines[0]).startswith(game_id) else []

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        with suppress(LibraryError):
            return self._database.rows(query, parameters)
        return []


def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
