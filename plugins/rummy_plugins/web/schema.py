"""The tables that the server keeps in the library: visitors, and their seats, games and pads."""

from rummy import Library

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

# A table commits to its secret while it waits, so that each player adds a phrase on sitting down.
_WAITING = """
ALTER TABLE web_tables ADD COLUMN secret TEXT;

ALTER TABLE web_tables ADD COLUMN rematch TEXT REFERENCES web_tables (id);

CREATE INDEX web_tables_by_rematch ON web_tables (rematch);

ALTER TABLE web_seats ADD COLUMN phrase TEXT;
"""

_OWN_GAMES = """
CREATE TABLE web_own_games (
  visitor INTEGER NOT NULL REFERENCES web_visitors (id),
  name TEXT NOT NULL,
  file TEXT NOT NULL,
  PRIMARY KEY (visitor, name)
);
"""

_PADS = """
CREATE TABLE web_pads (
  id TEXT PRIMARY KEY,
  game_id TEXT NOT NULL,
  watch TEXT NOT NULL UNIQUE,
  visitor INTEGER NOT NULL REFERENCES web_visitors (id)
);

CREATE INDEX web_pads_by_visitor ON web_pads (visitor);
"""

_LEAVING = """
ALTER TABLE web_seats ADD COLUMN put_away INTEGER NOT NULL DEFAULT 0;

ALTER TABLE web_tables ADD COLUMN declined_by TEXT;
"""

# Add a migration for any change; never edit one that was released.
_MIGRATIONS = {
    "create_tables": _TABLES,
    "add_secrets_and_rematches": _WAITING,
    "add_own_games": _OWN_GAMES,
    "add_pads": _PADS,
    "add_putting_away": _LEAVING,
}


def migrate(library: Library) -> None:
    """Create the server's tables in a library, or bring them up to date."""
    library.migrate("rummy-web", _MIGRATIONS)
