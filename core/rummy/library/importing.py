"""Adding an audited game to the library, so that it is counted once."""

from typing import Literal

from msgspec import Struct

from rummy.auditing.history_audit import audit_history
from rummy.auditing.sources import audit
from rummy.auditing.verdict import FaultError, Problem, Verdict
from rummy.cards import by_rank, format_cards
from rummy.library.copies import Copy
from rummy.library.derived import first_deal
from rummy.library.store import Store
from rummy.model.events import Dealt
from rummy.records.record import Record
from rummy.text import in_ranges

IfDifferent = Literal["replace", "keep-both"]

_LIKE_IT = """
    SELECT id FROM games WHERE first_deal = :deal AND game = :game
    UNION
    SELECT id FROM games WHERE :is_written AND started IS :time AND game = :game AND (
      :time NOT NULL OR :second IN (
        SELECT dealt FROM hand_seats WHERE game_id = id AND hand = 2 AND seat = 1
      )
    )
"""


class Imported(Struct, frozen=True):
    """What became of a file, and the id that its game has in the library.

    One that is refused because it `differs` from a stored game has that game's id there.
    """

    status: Literal["imported", "extended", "replaced", "skipped", "refused"]
    id: str | None = None
    problem: Problem | None = None
    differs: str | None = None


def import_audited(store: Store, verdict: Verdict, choice: IfDifferent | None = None) -> Imported:
    """Add a game that has passed its audit, unless the library has it already.

    `choice` says what to do if the library has the same game with other play.
    """
    if verdict.problem or verdict.record is None:
        return Imported("refused", problem=verdict.problem)
    record = verdict.record.without_secret()
    secret = None if verdict.finished else verdict.record.secret
    with store.writing():
        try:
            result = _Import(store, record, secret, choice).run()
        except FaultError as fault:
            return Imported("refused", problem=fault.problem)
        shows_cards = secret or len(record.concealed().lines) < len(record.lines)
        if result.id and record.header.commitment and shows_cards:
            store.mark_as_seen(result.id, "file")
    return result


class _Import:
    """The adding of one record, within a transaction."""

    def __init__(
        self, store: Store, record: Record, secret: bytes | None, choice: IfDifferent | None
    ) -> None:
        self._store = store
        self._secret = secret
        self._choice = choice
        self._record = record
        self._stored = store.lines(record.id)

    def run(self) -> Imported:
        store, record, stored = self._store, self._record, self._stored
        if not stored:
            return self._settle_with(twins(store, Copy(record)))
        current = Copy(store.load(store.current(record.id)))
        shared = min(len(stored), len(record.lines))
        if stored[:shared] != list(record.lines[:shared]):
            return self._under_a_new_id(current)
        if current.record.id == record.id:
            return self._extend()
        if shared == len(record.lines) and self._choice != "replace":
            return self._skip(current)
        return self._settle_with([current])

    def _extend(self) -> Imported:
        record = self._record
        known = min(len(self._stored), len(self._record.lines))
        # The file may withhold a secret that the library has, and with it the proof of its deals.
        secret = None if record.finished else self._store.secret(record.id)
        is_longer = known < len(record.lines)
        if secret and is_longer:
            problem = audit(record.with_secret(secret), bots=True).problem
            if problem:
                raise FaultError(problem)
        self._store.add(record, self._secret, known)
        return Imported("extended" if is_longer else "skipped", record.id)

    def _under_a_new_id(self, current: Copy) -> Imported:
        """Two logs cannot share an id, so this one goes on as its history."""
        if self._choice is None and self._record.header.commitment:
            return _refusal(current, Copy(self._record))
        verdict = audit_history(Copy(self._record).history, self._record.registry)
        if verdict.problem or verdict.record is None:
            return Imported("refused", problem=verdict.problem)
        if verdict.record.id == self._record.id:
            return self._skip(current)
        return _Import(self._store, verdict.record, None, self._choice).run()

    def _settle_with(self, others: list[Copy]) -> Imported:
        """Skip, refuse or keep the record, given the library's other copies of its game."""
        new = Copy(self._record)
        outgrown = [other for other in others if other.is_within(new)]
        for other in filter(new.is_within, others):
            if other not in outgrown and self._choice != "replace":
                return self._skip(other)
            if other in outgrown and other.weight >= new.weight:
                return self._skip(other)
        rivals = [other for other in others if other not in outgrown]
        if rivals and self._choice is None:
            return _refusal(rivals[0], new)
        self._keep()
        for other in outgrown:
            self._store.supersede(other.record, self._record.id)
        for other in rivals:
            if self._choice == "replace":
                replace_copy(self._store, other, new)
            else:
                self._store.tell_apart(other.record.id, self._record.id)
        if rivals and self._choice == "replace":
            return Imported("replaced", self._record.id)
        return Imported("extended" if outgrown else "imported", self._record.id)

    def _keep(self) -> None:
        self._store.reinstate(self._record.id)
        self._store.add(self._record, self._secret, len(self._stored))

    def _skip(self, kept: Copy) -> Imported:
        self._store.note(kept.record.id, self._record.notes)
        return Imported("skipped", kept.record.id)


def replace_copy(store: Store, old: Copy, new: Copy) -> None:
    """Let one copy of a game stand for another, with notes of what that changes."""
    if not old.is_within(new):
        store.note(new.record.id, old.corrections_to_make(new))
    store.supersede(old.record, new.record.id)


def twins(store: Store, copy: Copy) -> list[Copy]:
    """The library's other copies of a game."""
    header = copy.header
    deals = [event for event in copy.record.outline if isinstance(event, Dealt)]
    second = None
    if len(deals) > 1 and not deals[1].is_blank:
        second = format_cards(by_rank(deals[1].as_known().hands[0]))
    asked = {
        "game": header.game.name,
        "deal": first_deal(deals[0], header) if deals else None,
        "time": header.time,
        "is_written": bool(header.people),
        "second": second,
    }
    ids = [game_id for (game_id,) in store.rows(_LIKE_IT, asked) if game_id != copy.record.id]
    return [other for other in map(Copy, map(store.load, ids)) if copy.is_of_the_same_game(other)]


def _refusal(stored: Copy, new: Copy) -> Imported:
    hands = [note.hand for note in stored.corrections_to_make(new) if note.hand]
    if hands:
        place = f"{'hands' if len(hands) > 1 else 'hand'} {in_ranges(hands)}"
    else:
        place = "its players or rules"
    message = (
        f"the library has this game as {stored.record.id}, but it differs in {place}; "
        "import it with --replace if it corrects that one, or --keep-both if it is another game"
    )
    return Imported("refused", problem=Problem("library", message), differs=stored.record.id)
