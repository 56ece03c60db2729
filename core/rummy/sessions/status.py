"""Where a game in play stands, and whom it waits for. Nothing here changes it."""

from typing import Any

from rummy.display.scenes import Stage
from rummy.errors import IllegalMoveError, SetupError
from rummy.model.game import Game
from rummy.model.table import Voice
from rummy.play.leaving import goes_on_without
from rummy.play.referee import MAX_HANDS
from rummy.records.log_writer import LogWriter
from rummy.records.record import Record
from rummy.sessions.drafts import Draft
from rummy.sessions.early_answers import EarlyAnswers
from rummy.sessions.last_moves import LastMoves
from rummy.sessions.settings import SessionSettings


class SessionStatus:
    """The part of a `Session` that holds the match, and says what everyone may know of it."""

    def __init__(self, record: Record, secret: bytes, settings: SessionSettings) -> None:
        self.id = record.id
        self.game: Game[Any, Any] = record.game
        self.names = record.header.names
        self._notes = record.notes
        self.people = record.header.people
        self.voice = Voice(self.names)
        self._settings = settings
        self._last_moves = LastMoves()
        self._match = self._last_moves.restoring(record, secret)
        store = settings.store
        is_timed = settings.hosted and len(self.people) > 1
        self._writer = (
            store.writer(record, is_timed) if store else LogWriter(self.game, record.lines)
        )
        if store and is_timed and not self.finished and self.waiting_since is None:
            store.start_waiting(self.id)
        self._match.journal = self._writer
        self._ready = store.ready_seats(self.id, self.hand) if store else set()
        self._early_answers = EarlyAnswers(self._match, store, self.id)
        self._draft = Draft(self._match)

    @property
    def record(self) -> Record:
        """The log so far. It holds every card, so it is not for a player's eyes until the end."""
        return Record(list(self._writer.lines), notes=self._notes)

    @property
    def hand(self) -> int:
        """The number of the latest hand, or 0 before the first deal."""
        return self._match.hand

    @property
    def seq(self) -> int:
        """A number that rises with each step of the game, by which a stale move can be told.

        It counts the start, the phrases, the deals, the moves, and each leaving or coming back.
        """
        return 1 + len(self._match.step_starts)

    @property
    def asked_at(self) -> int:
        """The `seq` since which the awaited have faced this choice: earlier only in an offer."""
        return 1 + self._match.offered_at if self._match.claimants else self.seq

    @property
    def stage(self) -> Stage:
        """`phrase` before the first deal, then `play` and `showdown` by turns, and `over`."""
        if self._match.turn:
            return "play"
        if self._match.ending or self.hand >= MAX_HANDS:
            return "over"
        return "showdown" if self.hand else "phrase"

    @property
    def finished(self) -> bool:
        """Whether the game has ended, or has stopped at the limit of hands."""
        return self.stage == "over"

    @property
    def turn(self) -> int | None:
        """The seat to move, a bot's too, or None between hands."""
        return self._match.turn

    @property
    def awaited(self) -> list[int]:
        """The people whom the game waits for. `stage` says for what.

        In play there are several only while a card is on offer out of turn. They may answer in
        any order, and the nearest to the turn who claims it gets it.
        """
        match self.stage:
            case "phrase" if self._settings.hosted:
                return self._awaited_for_a_phrase()
            case "play" if self._match.automatic_move is None:
                return self._awaited_in_play()
            case "showdown" if self._settings.paced:
                return self._awaited_at_a_showdown()
        return []

    def _awaited_for_a_phrase(self) -> list[int]:
        # The host is first. They may run the server, and the last could pick the deals.
        added = len(self._match.phrases)
        return [self.people[added]] if added < len(self.people) else []

    def _awaited_in_play(self) -> list[int]:
        asked = self._match.claimants or [self.turn or 0]
        present = self._present
        waiting = [seat for seat in asked if seat in present and not self._early_answers.of(seat)]
        return waiting if self.turn in waiting else []

    def _awaited_at_a_showdown(self) -> list[int]:
        # Those who are out hold nobody up, but may watch the bots at their own pace.
        playing = [seat for seat in self._present if seat not in self._match.out]
        return [seat for seat in playing or self._present if seat not in self._ready]

    @property
    def _present(self) -> list[int]:
        """The people whose seats no bot has."""
        return [seat for seat in self.people if seat not in self._match.stand_ins]

    @property
    def waiting_since(self) -> float | None:
        """The `time.time` of the latest step, in a saved game that friends play apart."""
        return self._settings.store.waiting_since(self.id) if self._settings.store else None

    @property
    def totals(self) -> tuple[int, ...]:
        """For each seat: the final total, or the points of the hands so far."""
        return self._match.totals

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the game.

        It is empty until the end, and if the game was called off or stopped at the limit of hands.
        """
        return self._match.ending.winners if self._match.ending else ()

    def goes_on_without(self, seat: int) -> bool:
        """Whether other people would play on if this seat retired."""
        return bool(self.hand) and goes_on_without(self._match, seat, self.people)

    def may_skip(self, seat: int) -> bool:
        """Whether this person, like every other, is out of a game that only bots still play."""
        out = self._match.out
        return not self.finished and seat in self._present and set(self._present) <= set(out)

    def _checked_seat(self, seat: int | None) -> int | None:
        if seat is not None and seat not in range(1, len(self.names) + 1):
            raise SetupError(f"the seats are 1 to {len(self.names)}, not {seat!r:.40}")
        return seat

    def _checked_seat_in_a_hand(self, seat: int | None) -> int | None:
        if not self.hand:
            raise IllegalMoveError("no hand has been dealt")
        return self._checked_seat(seat)

    def _require_awaited(self, seat: int, stage: Stage) -> None:
        """Refuse a seat unless the game is at this stage, and waits for it."""
        self._checked_seat(seat)
        if self.finished:
            raise IllegalMoveError("the game is already over")
        if stage != self.stage or seat not in self.awaited:
            raise IllegalMoveError(f"the game is waiting for {self._wait_in_words()}")

    def _wait_in_words(self) -> str:
        if self.awaited:
            who = " and ".join(map(self.voice.name, self.awaited))
        elif self.turn:
            who = self.voice.name(self.turn)
        else:
            return "the deal"
        due = {"play": "to move", "showdown": "to be ready for the next hand"}
        return f"{who} {due.get(self.stage, 'to add a phrase')}"
