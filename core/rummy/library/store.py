"""Saving games and getting them back."""

import sqlite3
import time
from collections.abc import Iterable, Sequence

from rummy.errors import FileError, LibraryError, StaleGameError
from rummy.library.database import Database
from rummy.library.derived import Deriver
from rummy.library.notebook import Notebook
from rummy.library.schema import DERIVED_TABLES, EARLY_ANSWERS, READINESS, TOLD_APART, WAITS
from rummy.model.events import Event, Struck
from rummy.model.notes import HowSeen, Note, Seen, time_after, was_seen
from rummy.records import log
from rummy.records.log_writer import LogWriter
from rummy.records.record import Record

_IS_A_PAD = """
    NOT EXISTS (SELECT 1 FROM hand_seats WHERE game_id = id AND dealt NOT LIKE '?%')
    AND id NOT IN (SELECT game_id FROM secrets)
"""
RESUMABLE = f"NOT finished AND id NOT IN hosted AND NOT ({_IS_A_PAD})"
HOSTED = "NOT finished AND id IN hosted"


class Store:
    """The engine's own reads and writes of games. `Library` is the face that programs see."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.rows = database.rows
        self.writing = database.writing
        self.has_table = database.has_table
        self.notebook = Notebook(database)

    def add(self, record: Record, secret: bytes | None = None, known_lines: int = 0) -> None:
        """Store a game, less the lines already known, with the secret that it needs to go on."""
        lines = record.lines[known_lines:]
        with self.writing() as sql:
            self._append(record, known_lines + 1, lines, log.core_events(lines))
            self.note(record.id, record.notes)
            if secret:
                sql.execute(
                    "INSERT OR IGNORE INTO secrets VALUES (?, ?)", [record.id, secret.hex()]
                )

    def add_all(self, records: Iterable[Record]) -> None:
        """Store several games in one transaction."""
        with self.writing():
            for record in records:
                self.add(record)

    def supersede(self, old: Record, successor: str) -> None:
        """Let a game that holds all of `old` stand for it. Its events stay, but count no more."""
        with self.writing() as sql:
            sql.execute(
                "UPDATE successors SET successor = ? WHERE successor = ?", [successor, old.id]
            )
            sql.execute("INSERT OR REPLACE INTO successors VALUES (?, ?)", [old.id, successor])
            Deriver(sql, old.id, old.header).remove()
            self.note(successor, self.notebook.of(old.id))

    def note(self, game_id: str, notes: Iterable[Note]) -> None:
        """Keep some notes beside a stored game, and let them take effect."""
        with self.writing() as sql:
            if not self.notebook.add(game_id, notes):
                return
            Deriver(sql, game_id, self.load(game_id).header).rename()
            if self.has_table("tabulated"):
                sql.execute("UPDATE tabulated SET lines = 0 WHERE game_id = ?", [game_id])

    def mark_as_seen(self, game_id: str, way: HowSeen) -> bool:
        """Note that a person could have seen hidden cards, unless that can no longer help them."""
        at_stake = "SELECT 1 FROM games JOIN seats ON game_id = id WHERE id = ? AND NOT finished"
        if not self.rows(f"{at_stake} AND bot IS NULL", [game_id]):
            return False
        if not was_seen(notes := self.notebook.of(game_id)):
            self.note(game_id, [Seen(time_after(notes), way)])
        return True

    def tell_apart(self, game_id: str, other: str) -> None:
        """Remember that two games which look like one are not."""
        with self.writing() as sql:
            sql.execute(TOLD_APART)
            sql.execute("INSERT OR IGNORE INTO told_apart VALUES (?, ?)", [game_id, other])

    def told_apart(self) -> list[set[str]]:
        """Each pair of ids that `tell_apart` was given."""
        pairs = self.rows("SELECT * FROM told_apart") if self.has_table("told_apart") else []
        return list(map(set, pairs))

    def reinstate(self, game_id: str) -> None:
        """Let a game that was superseded count again."""
        with self.writing() as sql:
            if sql.execute("DELETE FROM successors WHERE game_id = ?", [game_id]).rowcount:
                self._derive(game_id)

    def current(self, game_id: str) -> str:
        """The game that stands for this one: itself, unless it was superseded."""
        found = self.rows("SELECT successor FROM successors WHERE game_id = ?", [game_id])
        return str(found[0][0]) if found else game_id

    def writer(self, record: Record, is_timed: bool = False) -> LogWriter:
        """A journal that commits each further move of a stored game before it takes effect."""

        def sink(first: int, lines: Sequence[bytes], events: Sequence[Event]) -> None:
            with self.writing():
                self._append(record, first, lines, events)
                if is_timed:
                    self.start_waiting(record.id)

        return LogWriter(record.game, record.lines, sink)

    def start_waiting(self, game_id: str) -> None:
        """Note that the game's next step is awaited from now."""
        with self.writing() as sql:
            sql.execute(WAITS)
            sql.execute("INSERT OR REPLACE INTO waits VALUES (?, ?)", [game_id, time.time()])

    def waiting_since(self, game_id: str) -> float | None:
        """When the latest step of a timed game was taken."""
        query = "SELECT since FROM waits WHERE game_id = ?"
        found = self.rows(query, [game_id]) if self.has_table("waits") else []
        return float(found[0][0]) if found else None

    def go_on(
        self, first: Record, known: Sequence[bytes], added: Sequence[bytes], events: Sequence[Event]
    ) -> None:
        """Add lines to a game whose `first` line may be all that is `known`, and not yet stored."""
        with self.writing():
            query = "SELECT max(seq) FROM events WHERE game_id = ?"
            ((stored,),) = self.rows(query, [first.id])
            if stored is None:
                self.add(first)
            if (stored or 1) != len(known) or self.current(first.id) != first.id:
                raise StaleGameError(f"game {first.id} has moved on in another process")
            self._append(first, len(known) + 1, added, events)

    def _append(
        self, record: Record, first: int, lines: Sequence[bytes], events: Sequence[Event]
    ) -> None:
        game_id = record.id
        rows = [(game_id, seq, line.decode()) for seq, line in enumerate(lines, first)]
        with self.writing() as sql:
            try:
                sql.executemany("INSERT INTO events (game_id, seq, line) VALUES (?, ?, ?)", rows)
            except sqlite3.IntegrityError as error:
                raise StaleGameError(
                    f"game {game_id} has moved on in another process, so this move was not made"
                ) from error
            deriver = Deriver(sql, game_id, record.header)
            if any(isinstance(event, Struck) for event in events):
                deriver.remove()
                self._derive(game_id)
            else:
                deriver.add(events)

    def lines(self, game_id: str) -> list[bytes]:
        """A game's log as it is stored. It is empty for an unknown id."""
        query = "SELECT CAST(line AS BLOB) FROM events WHERE game_id = ? ORDER BY seq"
        return [line for (line,) in self.rows(query, [game_id])]

    def load(self, game_id: str) -> Record:
        """The game with exactly this id, and its notes, or a `LibraryError`."""
        if not (lines := self.lines(game_id)):
            raise LibraryError(f"the library has no events for {game_id}; run `rummy rebuild`")
        try:
            return Record(lines, notes=self.notebook.of(game_id))
        except FileError as error:
            raise LibraryError(f"game {game_id} is damaged: {error}") from error

    def secret(self, game_id: str) -> bytes | None:
        """The secret that was stored so that a game can go on, if there is one."""
        found = self.rows("SELECT secret FROM secrets WHERE game_id = ?", [game_id])
        try:
            return bytes.fromhex(found[0][0]) if found else None
        except (TypeError, ValueError) as error:
            raise LibraryError(f"the secret stored for game {game_id} is damaged") from error

    def ids(self) -> list[str]:
        """Every game that was not superseded, in the order they were added."""
        query = """
            WITH RECURSIVE found(game_id) AS (
              SELECT min(game_id) FROM events
              UNION ALL
              SELECT (SELECT min(game_id) FROM events WHERE game_id > found.game_id)
              FROM found WHERE game_id IS NOT NULL
            )
            SELECT game_id FROM found
            WHERE game_id IS NOT NULL AND game_id NOT IN (SELECT game_id FROM successors)
            ORDER BY (SELECT id FROM events WHERE game_id = found.game_id ORDER BY seq LIMIT 1)
        """
        return [game_id for (game_id,) in self.rows(query)]

    def host(self, game_id: str) -> None:
        """Mark a game as a server's, so that nobody at a terminal takes its seats by mistake."""
        with self.writing() as sql:
            sql.execute("INSERT INTO hosted VALUES (?)", [game_id])

    def is_hosted(self, game_id: str) -> bool:
        """Whether `host` has marked the game as a server's."""
        return bool(self.rows("SELECT 1 FROM hosted WHERE game_id = ?", [game_id]))

    def set_ready(self, game_id: str, hand: int, seats: Iterable[int]) -> None:
        """Note who has agreed to go on from a hand that is over."""
        with self.writing() as sql:
            sql.execute(READINESS)
            rows = [(game_id, seat, hand) for seat in seats]
            sql.executemany("INSERT OR REPLACE INTO readiness VALUES (?, ?, ?)", rows)

    def ready_seats(self, game_id: str, hand: int) -> set[int]:
        """The seats that have agreed to go on from a hand."""
        if not self.has_table("readiness"):
            return set()
        query = "SELECT seat FROM readiness WHERE game_id = ? AND hand = ?"
        return {seat for (seat,) in self.rows(query, [game_id, hand])}

    def set_early_answer(self, game_id: str, offer: int, seat: int, move: str) -> None:
        """Keep an answer to an offer until those before the seat have given theirs."""
        with self.writing() as sql:
            sql.execute(EARLY_ANSWERS)
            row = [game_id, seat, offer, move]
            sql.execute("INSERT OR REPLACE INTO early_answers VALUES (?, ?, ?, ?)", row)

    def early_answers(self, game_id: str, since: int) -> list[tuple[int, int, str]]:
        """Each seat's latest answer, to an offer made at or after a step: offer, seat and move."""
        query = "SELECT offer, seat, move FROM early_answers WHERE game_id = ? AND offer >= ?"
        return self.rows(query, [game_id, since]) if self.has_table("early_answers") else []

    def latest(self, condition: str = "TRUE") -> str | None:
        """The id of the game played last, of those that meet an SQL condition on `games`."""
        found = self.rows(
            f"SELECT id FROM games WHERE {condition} ORDER BY last_event DESC LIMIT 1"
        )
        return found[0][0] if found else None

    def resolve(self, reference: str) -> str:
        """The id that `last`, an id or a unique prefix stands for."""
        prefix = reference.strip().lower()
        if prefix == "last":
            if latest := self.latest():
                return latest
            raise LibraryError(f"the library {self.database.path} has no games yet")
        query = """
            SELECT id FROM games WHERE id >= ?1 AND id < ?1 || 'g'
            UNION SELECT game_id FROM events
              WHERE game_id = ?1 AND seq = 1 AND game_id NOT IN (SELECT game_id FROM successors)
            UNION SELECT successor FROM successors WHERE game_id >= ?1 AND game_id < ?1 || 'g'
            LIMIT 6
        """
        is_hex = prefix and not prefix.strip("0123456789abcdef")
        found: list[str] = [game_id for (game_id,) in self.rows(query, [prefix])] if is_hex else []
        if not found:
            raise LibraryError(
                f"{reference!r:.200} is neither a file nor a saved game; `rummy games` lists those"
            )
        if len(found) > 1:
            raise LibraryError(f"{prefix!r} starts several games' ids, such as {', '.join(found)}")
        return found[0]

    def rebuild(self, ids: Iterable[str]) -> dict[str, str]:
        """Make the derived tables again from the events of `ids`, and say which are broken."""
        with self.writing() as sql:
            for table in DERIVED_TABLES:
                sql.execute(f"DELETE FROM {table}")
            if self.has_table("tabulated"):
                sql.execute("UPDATE tabulated SET lines = 0")
            return {game_id: fault for game_id in ids if (fault := self._derive(game_id))}

    def _derive(self, game_id: str) -> str:
        lines = self.lines(game_id)
        if whole := log.whole_lines(lines):
            record = Record(lines[:whole], notes=self.notebook.of(game_id))
            with self.writing() as sql:
                Deriver(sql, game_id, record.header).add(record.outline)
        return f"its hash chain breaks at line {whole + 1}" if whole < len(lines) else ""
