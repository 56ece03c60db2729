"""Lists of games, read from the derived tables."""

import json
from collections import defaultdict
from datetime import date

from msgspec import Struct

from rummy.library.store import RESUMABLE, Store
from rummy.model.notes import is_void, was_seen
from rummy.text import same_name

IS_PRACTICE = """
    (SELECT json_type(line, '$.event.fork') NOT NULL FROM events
     WHERE events.game_id = games.id AND seq = 1 AND json_valid(line))
"""

# Only `game-ended` and `revealed` follow a resignation.
_RESIGNED = """
    (SELECT json_extract(line, '$.event.seat')
     FROM (SELECT line FROM events WHERE events.game_id = games.id ORDER BY seq DESC LIMIT 3)
     WHERE json_valid(line) AND json_extract(line, '$.event.type') = 'resigned')
"""

# Only games with several people have absences, which saves reading the events of the rest.
_LOSING_ABSENCES = """
    SELECT game_id, json_extract(line, '$.event.seats') FROM events
    WHERE game_id IN (
        SELECT game_id FROM seats WHERE bot IS NULL GROUP BY game_id HAVING count(*) > 1
      ) AND instr(line, '"event":{"type":"seat-absence"') AND json_valid(line)
      AND json_extract(line, '$.event.what') IN ('claim', 'retire')
"""


class Listing(Struct, frozen=True):
    """One saved game in a list, as `Library.games` gives it.

    One that is `void` counts nowhere, and one whose cards could be `seen` is unrated.
    """

    id: str
    started: str | None
    game: str
    variants: list[str]
    players: list[str]
    finished: bool
    hands: int
    totals: list[int]
    winners: list[int]
    practice: bool = False
    resigned: int | None = None
    void: bool = False
    seen: bool = False


def forfeits(store: Store) -> dict[str, set[int]]:
    """For each game, the seats that resigned, or that lost it by running out of time."""
    found: dict[str, set[int]] = defaultdict(set)
    query = f"SELECT id, {_RESIGNED} AS seat FROM games WHERE finished AND seat NOT NULL"
    for game_id, seat in store.rows(query):
        found[game_id].add(seat)
    for game_id, seats in store.rows(_LOSING_ABSENCES):
        found[game_id].update(json.loads(seats))
    return found


def _spellings(store: Store, player: str) -> list[str]:
    # SQLite folds the case of ASCII letters only.
    names = store.rows("SELECT DISTINCT player FROM seats")
    return [name for (name,) in names if same_name(name, player)]


def list_games(
    store: Store,
    game: str | None,
    player: str | None,
    since: date | None,
    until: date | None,
    unfinished: bool,
    resumable: bool,
    limit: int | None,
    game_id: str | None,
) -> list[Listing]:
    """The games that match, the latest played first. `Library.games` explains the filters."""
    conditions = ["NOT finished" if unfinished else "TRUE"]
    parameters = []
    if resumable:
        conditions.append(RESUMABLE)
    for condition, value in (
        ("id = ?", game_id),
        ("game = ?", game),
        ("date(started) >= ?", since),
        ("date(started) <= ?", until),
    ):
        if value is not None:
            conditions.append(condition)
            parameters.append(str(value))
    if player is not None:
        names = _spellings(store, player)
        marks = ", ".join("?" * len(names))
        conditions.append(
            f"EXISTS (SELECT 1 FROM seats WHERE game_id = id AND player IN ({marks}))"
        )
        parameters += names
    found = store.rows(
        f"SELECT id, started, game, variants, finished, hands, {IS_PRACTICE}, {_RESIGNED} "
        f"FROM games WHERE {' AND '.join(conditions)} ORDER BY last_event DESC LIMIT ?",
        [*parameters, limit or -1],
    )
    listings = []
    notes = store.notebook.by_game()
    for found_id, started, name, variants, finished, hands, practice, resigned in found:
        seats = store.rows(
            "SELECT seat, player, total, won FROM seats WHERE game_id = ? ORDER BY seat", [found_id]
        )
        listings.append(
            Listing(
                found_id,
                started,
                name,
                variants.split(),
                players=[each for _, each, _, _ in seats],
                finished=bool(finished),
                hands=hands,
                totals=[total for _, _, total, _ in seats],
                winners=[seat for seat, _, _, won in seats if won],
                practice=bool(practice),
                resigned=resigned,
                void=is_void(notes.get(found_id, ())),
                seen=was_seen(notes.get(found_id, ())),
            )
        )
    return listings
