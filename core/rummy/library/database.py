"""The library's file as any number of threads share it."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import Any, Self

from rummy.errors import FileError, LibraryError
from rummy.library.connection import (
    DamagedError,
    beside,
    connect,
    explained,
    is_all_in_one_file,
    migrate,
    transaction,
)

# A larger library takes too long to check before every game, unless damage has been seen in it.
_CHECKED_BYTES = 16 * 2**20


class Database:
    """An SQLite file, with connections that threads share.

    Reading never waits for a writer. A missing file reads as empty, until a write makes it.
    """

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser()
        self._idle: list[sqlite3.Connection] = []
        self._this_thread = threading.local()
        # Writers queue here, since SQLite would have them sleep and try again.
        self._turn_to_write = threading.Lock()
        self._is_checked = False
        if self.path.exists():
            with suppress(DamagedError):  # Its games may yet be read.
                self.rows("SELECT 1")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __fspath__(self) -> str:
        return str(self.path)

    def close(self) -> None:
        """Let go of the file. Any later use opens it again."""
        while self._idle:
            self._idle.pop().close()

    def rows(self, query: str, parameters: Any = ()) -> list[Any]:
        """The result of an SQL query. Within `writing`, it is part of that transaction."""
        with self._connection(create=False) as connection:
            return connection.execute(query, parameters).fetchall()

    def has_table(self, name: str) -> bool:
        """Whether a table exists yet. Some are made only when they are first needed."""
        return bool(self.rows("SELECT 1 FROM sqlite_master WHERE name = ?", [name]))

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One durable transaction: all that this thread writes within it is kept, or none."""
        if current := getattr(self._this_thread, "transaction", None):
            yield current
            return
        with self._turn_to_write, self._connection(create=True) as connection:
            self._refuse_damage(connection)
            self._this_thread.transaction = connection
            try:
                with transaction(connection):
                    yield connection
            finally:
                self._this_thread.transaction = None

    def migrate(self, owner: str, migrations: Mapping[str, str]) -> None:
        """Keep a plugin's own tables in the library, and bring them up to date.

        `migrations` maps names, in order, to SQL statements that blank lines separate.
        """
        with self._turn_to_write, self._connection(create=True) as connection:
            self._refuse_damage(connection)
            migrate(connection, self.path, owner, migrations)

    def is_damaged(self) -> bool:
        """Check every page of the file."""
        try:
            is_sound = self.rows("PRAGMA integrity_check(1)") == [("ok",)]
        except DamagedError:
            is_sound = False
        if not is_sound and self.path.stat().st_size > _CHECKED_BYTES:
            with suppress(OSError):
                beside(self.path, "damaged").touch()
        return not is_sound

    def backup(self, path: str | PathLike[str]) -> None:
        """Write a whole, consistent copy to a new file. Others may be using the library."""
        if not self.path.exists():
            raise LibraryError(f"there is no library at {self.path}")
        if Path(path).exists():
            raise FileError(f"{path} exists, and a backup needs a new file")
        with self._connection(create=False) as connection:
            try:
                with closing(sqlite3.connect(path)) as copy:
                    connection.backup(copy)
                    copy.execute("PRAGMA journal_mode = WAL")
                    if copy.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                        raise DamagedError(self.path)
            except BaseException as error:
                Path(path).unlink(missing_ok=True)
                if isinstance(error, sqlite3.OperationalError):
                    raise FileError(f"cannot write the backup: {error}") from error
                raise

    def _refuse_damage(self, connection: sqlite3.Connection) -> None:
        """Writing to a damaged file can spread the damage."""
        if self._is_checked:
            return
        mark = beside(self.path, "damaged")
        if self.path.stat().st_size <= _CHECKED_BYTES or mark.exists():
            if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise DamagedError(self.path)
            mark.unlink(missing_ok=True)
        self._is_checked = True

    @contextmanager
    def _connection(self, create: bool) -> Iterator[sqlite3.Connection]:
        with explained(self.path):
            if current := getattr(self._this_thread, "transaction", None):
                yield current
            elif not (create or self._idle or self.path.exists()):
                with closing(connect(None)) as empty:
                    yield empty
            elif connection := self._borrow(create):
                try:
                    yield connection
                finally:
                    self._idle.append(connection)
            else:
                with closing(connect(self.path, immutable=True)) as snapshot:
                    yield snapshot

    def _borrow(self, create: bool) -> sqlite3.Connection | None:
        """None for a reader that finds no room on the disk for SQLite's side files."""
        with suppress(IndexError):
            return self._idle.pop()
        try:
            return connect(self.path)
        except sqlite3.OperationalError as error:
            if create or error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise
            if not is_all_in_one_file(self.path):
                raise
            return None
