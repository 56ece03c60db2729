"""Keeps the score of a game that is played with real cards."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, timedelta

from msgspec.structs import replace

from rummy.auditing.history_audit import audit_history
from rummy.auditing.sources import audit
from rummy.display.narration import story
from rummy.display.scenes import score_sheet
from rummy.errors import FileError, IllegalMoveError, NotationError, SetupError, StaleGameError
from rummy.library.importing import import_audited
from rummy.library.library import LibraryOrPath, as_library
from rummy.library.store import Store
from rummy.model.events import Dealt, Event, HandEnded, Rejoined, Stated, Struck
from rummy.model.game_file import GameRef
from rummy.model.notes import Corrected, as_time, in_words, now, time_after
from rummy.model.table import ScoreColumn, Voice
from rummy.pads.next_hand import NextHand, PadPrompt, sides_of, steps_of
from rummy.play.leaving import resignation
from rummy.play.match import Match
from rummy.play.steps import Step
from rummy.plugins.registry import installed
from rummy.records import log
from rummy.records.history import HISTORY_FORMAT, Hand, History, history_of
from rummy.records.log_writer import entries_of
from rummy.records.record import Record
from rummy.text import counted, name_key, sentence


class ScorePad:
    """The score sheet of a game with real cards, to which each hand's result is added.

    `game` is a game's name or file, or a record to go on with. The last player deals first. With
    `db`, each hand is saved as it is added. A sheet of an earlier `day` counts on that day, and one
    with a `running` score never ends.
    """

    def __init__(
        self,
        game: GameRef | Record,
        players: Sequence[str] = (),
        *,
        variants: Sequence[str] = (),
        rules: Mapping[str, object] | None = None,
        db: LibraryOrPath | None = None,
        day: date | None = None,
        running: bool = False,
    ) -> None:
        self._store = Store(as_library(db)) if db else None
        if not isinstance(game, Record):
            self._open(_blank_sheet(game, players, variants, dict(rules or {}), day, running))
        elif day or running:
            raise SetupError("a saved pad keeps its own date and rules")
        else:
            self._open(self._as_stored(_require_a_pad(game)))

    def _as_stored(self, record: Record) -> Record:
        """The library may have more of the game than the record does, or none of it."""
        if not (store := self._store):
            return record
        game_id = store.current(record.id)
        if store.lines(record.id)[: len(record.lines)] != list(record.lines):
            imported = import_audited(store, audit(record))
            if imported.id is None:
                raise FileError(f"game {record.id} cannot go on: {imported.problem}")
            game_id = imported.id
        return _require_a_pad(store.load(game_id))

    def _open(self, record: Record) -> None:
        self._lines = list(record.lines)
        self._notes = record.notes
        self._first = record.prefix(1)
        self._match = record.restore()
        self.names = record.header.names
        self._rejoin: Sequence[int] = ()

    # Where the game stands.

    @property
    def record(self) -> Record:
        """The log so far."""
        return Record(list(self._lines), notes=self._notes)

    @property
    def hands(self) -> int:
        """How many hands have been entered."""
        return self._match.hand

    @property
    def winners(self) -> tuple[int, ...]:
        """Their seats, once the game is over."""
        return self._match.ending.winners if self._match.ending else ()

    @property
    def sides(self) -> dict[tuple[int, ...], str]:
        """The seats that score together, with their name."""
        return sides_of(self._match, Voice(self.names))

    @property
    def sheet(self) -> Sequence[ScoreColumn]:
        """The columns of the score sheet, each with a score for every seat."""
        return score_sheet(self._match)

    @property
    def next_hand(self) -> str:
        """The next hand's number, its dealer and who sits out, in words."""
        return self.prompt().title

    def prompt(self, hand: int | None = None) -> PadPrompt:
        """What is due in the next hand and what may be entered, or the same for an earlier one."""
        if hand is None:
            return NextHand(self._match, self.names, self._rejoin).prompt()
        return self._once_more(hand, self._hands_from(hand)[0]).prompt()

    # Changes.

    def add(self, result: str) -> list[str]:
        """Enter a result, such as `Ann gin 14`, and tell it in words."""
        due = NextHand(self._match, self.names, self._rejoin).with_rejoining(result)
        hand, working = due.written(result)
        if hand is None:
            self._rejoin = due.rejoin
            return [f"Dealt in again: {' and '.join(map(Voice(self.names).name, due.rejoin))}."]
        steps = steps_of([hand], self._match, self.names)
        self._append(steps)
        for step in steps:
            self._match.apply(step)
        self._rejoin = ()
        return [*working, *self._told(steps)]

    def amend(self, hand: int, result: str) -> list[str]:
        """Correct one hand. The later ones are scored again, and the log keeps what was there."""
        old, *later = self._hands_from(hand)
        if any(each.dealt for each in (old, *later)):
            raise SetupError(
                "only a hand with no cards written down, and none after it, can be amended; "
                "correct the history, and import it with --replace"
            )
        due = self._once_more(hand, old).with_rejoining(result)
        new, working = due.written(result, old.points or ())
        if new is None:
            raise NotationError("give the hand's result too")
        # Who deals a later hand may depend on this one.
        hands = [new, *(replace(each, dealer=None) for each in later)]
        before = self._before(hand)
        steps = steps_of(hands, before, self.names)
        if self._match.resigned:
            steps += _resignation(before, steps, self._match.resigned)
        return [*working, *self._correct(hand, old.points or (), new.points or (), steps)]

    def undo(self) -> None:
        """Take the last hand off the sheet. The log keeps it."""
        if self._rejoin:
            self._rejoin = ()
        elif not self.hands:
            raise IllegalMoveError("no hand has been entered")
        else:
            self._correct(self.hands, self._match.results[-1].points, (), [])

    def save(self) -> None:
        """Put the sheet in the library now, although it may have no hand yet."""
        self._append([])

    def _hands_from(self, hand: int) -> list[Hand]:
        if not 0 < hand <= self.hands:
            raise SetupError(
                f"there is no hand {hand}: the sheet has {counted(self.hands, 'hand')}"
            )
        return history_of(self.record).hands[hand - 1 :]

    def _before(self, hand: int) -> Match:
        """The match as it stood before a hand."""
        match = Match(self._match.game)
        for entry in self.record.entries[1:]:
            if match.hand == hand - 1 and isinstance(entry.event, Rejoined | Dealt):
                break
            match.restore(entry.event, entry.move is not None)
        return match

    def _once_more(self, number: int, hand: Hand) -> NextHand:
        return NextHand(self._before(number), self.names, hand.rejoin, hand.dealer or 0)

    def _correct(
        self, hand: int, was: Sequence[int], now: Sequence[int], steps: Sequence[Step]
    ) -> list[str]:
        note = Corrected(time_after(self._notes), hand, tuple(was), tuple(now))
        self._append([Step([Struck(hand)]), *steps], note)
        self._open(self.record.with_notes([note]))
        return [sentence(said) for said in in_words([note], self.names)]

    def _append(self, steps: Sequence[Step], *notes: Corrected) -> None:
        entries = [entry for step in steps for entry in entries_of(self._match.game, step)]
        added = log.continue_chain(self._lines, entries)
        if store := self._store:
            try:
                with store.writing():
                    store.go_on(self._first, self._lines, added, [each.event for each in entries])
                    store.note(self._first.id, notes)
            except StaleGameError as error:
                self._open(_require_a_pad(store.load(store.current(self._first.id))))
                raise StaleGameError(
                    f"the sheet was changed elsewhere, and now has {counted(self.hands, 'hand')}; "
                    "look at it, and then enter this again if it is still due"
                ) from error
        self._lines += added

    def _told(self, steps: Sequence[Step]) -> list[str]:
        """All but the deal, whose cards are stand-ins."""
        events: list[Event] = []
        for step in steps:
            if isinstance(step.events[0], Rejoined | Stated):
                events += step.events
        match = self._match
        return story(match.game, events, Voice(self.names), match.hand, match.state)


def _resignation(before: Match, steps: Sequence[Step], seat: int) -> list[Step]:
    """It stands, unless the corrected hands end the game by themselves."""
    for step in steps:
        before.apply(step)
    return [] if before.ending else [resignation(before, seat)]


def _require_a_pad(record: Record) -> Record:
    ended = sum(isinstance(event, HandEnded) for event in record.outline)
    if record.header.commitment or ended < record.hands:
        raise SetupError(
            f"game {record.id} is not a score pad's: it has a secret or a hand in play"
        )
    return record


def _blank_sheet(
    game: GameRef,
    players: Sequence[str],
    variants: Sequence[str],
    rules: dict[str, object],
    day: date | None,
    running: bool,
) -> Record:
    kind = installed().game_class(game)
    keys = [name_key(name) for name in players]
    if twice := [name for name in players if keys.count(name_key(name)) > 1]:
        raise SetupError(f"two players are called {twice[0]!r:.60}; give each a name of their own")
    if running:
        table = installed().new_game(game, variants, rules, len(players))
        if (endless := kind.scorekeeper.running_rules(table)) is None:
            raise SetupError(f"under these rules {kind.name} has an end, and so no running score")
        if ends := sorted(rules.keys() & endless.keys()):
            raise SetupError(f"a running score never ends, so leave out the rule {ends[0]}")
        rules |= endless
    history = History(HISTORY_FORMAT, kind.name, list(players), list(variants), rules=rules)
    history.date = _time_on(day)
    history.file = kind.game_file
    record = audit_history(history, installed()).record
    assert record is not None
    return record


def _time_on(day: date | None) -> str:
    """A game is known by the microsecond at which it began, so one is drawn for an earlier day."""
    if day is None:
        return now()
    if day > datetime.now(UTC).date() + timedelta(days=1):
        raise SetupError(f"{day} is in the future")
    return as_time(datetime(day.year, day.month, day.day, 12, 0, 0, 1 + secrets.randbelow(999_999)))
