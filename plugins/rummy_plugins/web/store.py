"""The library as many threads share it, with the tables of visitors and their seats."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from sqlite_utils import Database

from rummy.library.connection import explained, migrate
from rummy.library.schema import execute_each
from rummy.library.store import Library

_TABLES = """
CREATE TABLE web_visitors (
  id INTEGER PRIMARY KEY,
  name TEXT,
  folded_name TEXT UNIQUE,
  password_hash TEXT
);

CREATE TABLE web_sessions (
  token_hash TEXT PRIMARY KEY,
  visitor INTEGER NOT NULL REFERENCES web_visitors (id),
  expires INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE web_tables (
  id TEXT PRIMARY KEY,
  created TEXT NOT NULL,
  setup TEXT NOT NULL,
  invite TEXT UNIQUE,
  game_id TEXT,
  closed INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE web_seats (
  table_id TEXT NOT NULL REFERENCES web_tables (id),
  seat INTEGER NOT NULL,
  visitor INTEGER NOT NULL REFERENCES web_visitors (id),
  PRIMARY KEY (table_id, seat),
  UNIQUE (visitor, table_id)
) WITHOUT ROWID;
"""


def create_tables(db: Database) -> None:
    execute_each(db, _TABLES)


# Add a migration for any change; never edit one that was released.
MIGRATIONS = (create_tables,)


class SharedLibrary(Library):
    def __init__(self, path: Path) -> None:
        super().__init__(path, create=True)
        self._lock = RLock()
        with explained(self.path):
            migrate(self._sql, self.path, "rummy-web", MIGRATIONS)

    def rows(self, query: str, parameters: Any = ()) -> list[Any]:
        with self._lock:
            return super().rows(query, parameters)

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._lock, super().writing():
            yield

    def close(self) -> None:
        with self._lock:
            super().close()
