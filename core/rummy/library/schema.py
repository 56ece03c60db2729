"""The library's tables. Add a migration for any change; never edit one that was released."""

APPLICATION_ID = int.from_bytes(b"RUMY")

_STORED = """
CREATE TABLE events (
  id INTEGER PRIMARY KEY,
  game_id TEXT NOT NULL,
  seq INTEGER NOT NULL,
  line TEXT NOT NULL,
  UNIQUE (game_id, seq)
);

CREATE TRIGGER events_refuse_update BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'stored events cannot be changed'); END;

CREATE TRIGGER events_refuse_delete BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'stored events cannot be deleted'); END;

CREATE TRIGGER events_refuse_replace BEFORE INSERT ON events
WHEN EXISTS (SELECT 1 FROM events WHERE game_id = NEW.game_id AND seq = NEW.seq)
  OR EXISTS (SELECT 1 FROM events WHERE id = NEW.id)
BEGIN SELECT RAISE(ABORT, 'stored events cannot be replaced'); END;

CREATE TABLE secrets (game_id TEXT PRIMARY KEY, secret TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE successors (game_id TEXT PRIMARY KEY, successor TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE hosted (game_id TEXT PRIMARY KEY) WITHOUT ROWID;
"""

_DERIVED = """
CREATE TABLE games (
  id TEXT PRIMARY KEY,
  game TEXT NOT NULL,
  variants TEXT NOT NULL,
  started TEXT,
  finished INTEGER NOT NULL DEFAULT 0,
  hands INTEGER NOT NULL DEFAULT 0,
  last_event INTEGER NOT NULL DEFAULT 0,
  first_deal TEXT
) WITHOUT ROWID;

CREATE INDEX games_by_activity ON games (last_event);

CREATE INDEX games_by_first_deal ON games (first_deal);

CREATE TABLE seats (
  game_id TEXT NOT NULL REFERENCES games (id),
  seat INTEGER NOT NULL,
  player TEXT NOT NULL,
  bot TEXT,
  total INTEGER NOT NULL DEFAULT 0,
  won INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

CREATE TABLE hand_seats (
  game_id TEXT NOT NULL REFERENCES games (id),
  hand INTEGER NOT NULL,
  seat INTEGER NOT NULL,
  dealer INTEGER NOT NULL,
  dealt TEXT NOT NULL,
  outcome TEXT,
  points INTEGER,
  won INTEGER,
  PRIMARY KEY (game_id, hand, seat)
) WITHOUT ROWID;

CREATE TABLE tallies (
  game TEXT NOT NULL,
  player TEXT NOT NULL,
  opponent TEXT NOT NULL,
  measure TEXT NOT NULL,
  amount INTEGER NOT NULL,
  PRIMARY KEY (game, player, opponent, measure)
) WITHOUT ROWID;

CREATE VIEW game_results AS
SELECT game_id, game, variants, started, finished, hands, seat, player, bot, total, won
FROM games JOIN seats ON game_id = id;

CREATE VIEW hand_results AS
SELECT game_id, game, variants, hand, seat, player, dealer, dealt, outcome, points, h.won
FROM hand_seats AS h JOIN seats USING (game_id, seat) JOIN games ON id = game_id
WHERE outcome IS NOT NULL;

CREATE VIEW event_log AS
SELECT game_id, seq,
  json_extract(line, '$.event.type') AS type,
  json_extract(line, '$.move') AS move,
  json_extract(line, '$.event') AS event
FROM events;
"""

# `tallies` is no longer filled.
DERIVED_TABLES = ("tallies", "hand_seats", "seats", "games")


MIGRATIONS = {"create_tables": f"{_STORED}{_DERIVED}\nPRAGMA application_id = {APPLICATION_ID}"}

# These are made when first needed, and not by a migration, which older versions would refuse.
NOTES = """
CREATE TABLE notes (id INTEGER PRIMARY KEY, game_id TEXT NOT NULL, line TEXT NOT NULL);

CREATE INDEX notes_by_game ON notes (game_id);

CREATE TRIGGER notes_refuse_update BEFORE UPDATE ON notes
BEGIN SELECT RAISE(ABORT, 'stored notes cannot be changed'); END;

CREATE TRIGGER notes_refuse_delete BEFORE DELETE ON notes
BEGIN SELECT RAISE(ABORT, 'stored notes cannot be deleted'); END;

CREATE VIEW void_games AS
SELECT game_id FROM (
  SELECT game_id, json_extract(line, '$.note.type') AS said, max(json_extract(line, '$.note.time'))
  FROM notes WHERE said IN ('voided', 'restored') GROUP BY game_id
) WHERE said = 'voided';

DROP VIEW game_results;

CREATE VIEW game_results AS
SELECT game_id, game, variants, started, finished, hands, seat, player, bot, total, won
FROM games JOIN seats ON game_id = id WHERE id NOT IN void_games;

DROP VIEW hand_results;

CREATE VIEW hand_results AS
SELECT game_id, game, variants, hand, seat, player, dealer, dealt, outcome, points, h.won
FROM hand_seats AS h JOIN seats USING (game_id, seat) JOIN games ON id = game_id
WHERE outcome IS NOT NULL AND id NOT IN void_games
"""

TOLD_APART = """
CREATE TABLE IF NOT EXISTS told_apart (
  game_id TEXT NOT NULL,
  other TEXT NOT NULL,
  PRIMARY KEY (game_id, other)
) WITHOUT ROWID
"""

READINESS = """
CREATE TABLE IF NOT EXISTS readiness (
  game_id TEXT NOT NULL,
  seat INTEGER NOT NULL,
  hand INTEGER NOT NULL,
  PRIMARY KEY (game_id, seat)
) WITHOUT ROWID
"""

# `since` is in seconds from 1970.
WAITS = """
CREATE TABLE IF NOT EXISTS waits (
  game_id TEXT PRIMARY KEY,
  since REAL NOT NULL
) WITHOUT ROWID
"""

EARLY_ANSWERS = """
CREATE TABLE IF NOT EXISTS early_answers (
  game_id TEXT NOT NULL,
  seat INTEGER NOT NULL,
  offer INTEGER NOT NULL,
  move TEXT NOT NULL,
  PRIMARY KEY (game_id, seat)
) WITHOUT ROWID
"""

REVIEWS = """
CREATE TABLE IF NOT EXISTS reviews (
  game_id TEXT NOT NULL,
  seat INTEGER NOT NULL,
  rollouts INTEGER NOT NULL,
  stamp TEXT NOT NULL,
  decisions TEXT NOT NULL,
  PRIMARY KEY (game_id, seat, rollouts)
)
"""

DRILLS = """
CREATE TABLE IF NOT EXISTS drills (
  game_id TEXT NOT NULL,
  hand INTEGER NOT NULL,
  move INTEGER NOT NULL,
  streak INTEGER NOT NULL,
  due TEXT,
  PRIMARY KEY (game_id, hand, move)
) WITHOUT ROWID
"""

MOVES = """
CREATE TABLE IF NOT EXISTS moves (
  game_id TEXT NOT NULL,
  hand INTEGER NOT NULL,
  move_number INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  seat INTEGER NOT NULL,
  player TEXT NOT NULL,
  move TEXT NOT NULL,
  verb TEXT NOT NULL,
  card TEXT,
  cards_held INTEGER,
  stock_size INTEGER,
  deadwood INTEGER,
  score INTEGER NOT NULL,
  other_score INTEGER NOT NULL,
  outcome TEXT,
  points INTEGER,
  won INTEGER,
  cost REAL,
  game TEXT NOT NULL,
  variants TEXT NOT NULL,
  cards TEXT,
  top_discard TEXT,
  PRIMARY KEY (game_id, hand, move_number)
) WITHOUT ROWID
"""

# How much of each game `moves` has.
TABULATED = """
CREATE TABLE IF NOT EXISTS tabulated (
  game_id TEXT PRIMARY KEY,
  lines INTEGER NOT NULL,
  costs INTEGER NOT NULL
) WITHOUT ROWID
"""
