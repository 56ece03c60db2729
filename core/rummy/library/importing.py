"""Adding an audited game to the library, unless it is there already."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from rummy.auditing.sources import audit
from rummy.auditing.verdict import Problem, Verdict
from rummy.library.derived import first_deal
from rummy.library.store import Store
from rummy.model.events import Dealt
from rummy.records.history import history_of
from rummy.records.record import Record


class Imported(Struct, frozen=True):
    """What became of a file, and the id that its game has in the library."""

    status: Literal["imported", "extended", "skipped", "refused"]
    id: str | None = None
    problem: Problem | None = None


def import_audited(store: Store, verdict: Verdict) -> Imported:
    if verdict.problem or verdict.record is None:
        return Imported("refused", problem=verdict.problem)
    record = verdict.record.without_secret()
    secret = None if verdict.finished else verdict.record.secret
    with store.writing():
        if stored := store.lines(record.id):
            return _extend(store, record, secret, stored)
        return _add(store, record, secret)


def _extend(store: Store, record: Record, secret: bytes | None, stored: list[bytes]) -> Imported:
    shared = min(len(stored), len(record.lines))
    if stored[:shared] != list(record.lines[:shared]):
        message = (
            f"the library has game {record.id} with other moves; "
            "to keep both, export this one as a history and import that"
        )
        return Imported("refused", problem=Problem("library", message))
    if shared == len(record.lines):
        if secret and store.current(record.id) == record.id:
            store.add(record, secret, shared)
        return Imported("skipped", store.current(record.id))
    # The file may withhold a secret that the library has, and with it the proof of its deals.
    known = None if record.finished else store.secret(record.id)
    if known and (problem := audit(record.with_secret(known), bots=True).problem):
        return Imported("refused", problem=problem)
    store.reinstate(record.id)
    store.add(record, secret, shared)
    return Imported("extended", record.id)


def _add(store: Store, record: Record, secret: bytes | None) -> Imported:
    outgrown = []
    for twin in _twins(store, record):
        ours, theirs = _play(record), _play(twin)
        if _tells_more(twin, record):
            return Imported("skipped", twin.id)
        if _tells_more(record, twin):
            outgrown.append(twin)
        elif record.header.commitment is None and theirs[: len(ours)] == ours:
            return Imported("skipped", twin.id)
        elif twin.header.commitment is None and ours[: len(theirs)] == theirs:
            outgrown.append(twin)
    store.add(record, secret)
    for twin in outgrown:
        store.supersede(twin, record.id)
    return Imported("extended" if outgrown else "imported", record.id)


def _twins(store: Store, record: Record) -> Iterator[Record]:
    """The stored games with the same table and first deal, where one of the two is a history."""
    dealt = next((event for event in record.outline if isinstance(event, Dealt)), None)
    header = record.header
    query = "SELECT id FROM games WHERE first_deal = ? AND game = ? ORDER BY last_event"
    for (game_id,) in (
        store.rows(query, [first_deal(dealt, header), header.game.name]) if dealt else ()
    ):
        stored = store.load(game_id)
        times = {header.time, stored.header.time} - {None}
        if (
            None in (header.commitment, stored.header.commitment)
            and len(times) < 2
            and _table(stored) == _table(record)
        ):
            yield stored


def _tells_more(one: Record, other: Record) -> bool:
    """Whether a history has the other's deals and scores, and more of the cards that were shown."""
    both = [history_of(record).hands for record in (one, other)]
    shown = [sum(len(cards.split()) for hand in hands for cards in hand.shown) for hands in both]
    ours, theirs = ([(hand.dealt, hand.upcard, hand.points) for hand in hands] for hands in both)
    return other.header.commitment is None and ours == theirs and shown[0] > shown[1]


def _table(record: Record) -> object:
    header = record.header
    return header.names, [variant.name for variant in header.variants], header.rules, header.fork


def _play(record: Record) -> list[object]:
    """Its deals and moves, which a game's log and its history share."""
    steps: list[object] = []
    for hand in history_of(record).hands:
        steps += [(hand.dealer, hand.dealt, hand.upcard), *hand.moves]
        steps += [(hand.outcome, hand.points)] * bool(hand.outcome)
    return steps + [("resigned", record.resigned)] * bool(record.resigned)
