"""Adding an audited game to the library, unless it is there already."""

from typing import Literal

from msgspec import Struct

from rummy.events import Dealt
from rummy.history import history_of
from rummy.library.derived import first_deal
from rummy.library.store import Library
from rummy.record import Record
from rummy.verdict import Problem, Verdict


class Imported(Struct, frozen=True):
    """What became of a file, and the id that its game has in the library."""

    status: Literal["imported", "extended", "skipped", "refused"]
    id: str | None = None
    problem: Problem | None = None


def import_audited(library: Library, verdict: Verdict) -> Imported:
    if verdict.problem or verdict.record is None:
        return Imported("refused", problem=verdict.problem)
    record = verdict.record.without_secret()
    secret = None if verdict.finished else verdict.record.secret
    with library.writing():
        stored = library.lines(record.id)
        shared = min(len(stored), len(record.lines))
        if stored[:shared] != list(record.lines[:shared]):
            message = (
                f"the library has game {record.id} with other moves; "
                "to keep both, export this one as a history and import that"
            )
            return Imported("refused", problem=Problem("library", message))
        if not stored and record.header.commitment is None and (twin := _twin(library, record)):
            return Imported("skipped", twin)
        library.add(record, secret, shared)
    if len(stored) >= len(record.lines):
        return Imported("skipped", record.id)
    return Imported("extended" if stored else "imported", record.id)


def _twin(library: Library, record: Record) -> str | None:
    """A stored game that holds all of this history."""
    dealt = next((event for event in record.outline if isinstance(event, Dealt)), None)
    if dealt is None:
        return None
    header = record.header
    query = "SELECT id FROM games WHERE first_deal = ? AND game = ? ORDER BY last_event"
    for (game_id,) in library.rows(query, [first_deal(dealt), header.game.name]):
        stored = library.load(game_id)
        same_day = None in (header.time, stored.header.time) or header.time == stored.header.time
        if same_day and _table(stored) == _table(record):
            play = _play(record)
            if _play(stored)[: len(play)] == play:
                return str(game_id)
    return None


def _table(record: Record) -> object:
    header = record.header
    return header.names, [variant.name for variant in header.variants], header.rules


def _play(record: Record) -> list[object]:
    hands = history_of(record).hands
    return [
        step for hand in hands for step in ((hand.dealer, hand.dealt, hand.upcard), *hand.moves)
    ]
