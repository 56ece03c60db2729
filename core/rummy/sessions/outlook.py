"""What can be asked of a game in play. Nothing here changes it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from rummy.cards import Card, parse_cards
from rummy.display.own_groups import judged
from rummy.display.readings import Place, readings, shifting
from rummy.display.scenes import Scene, Stage, describe, scene_of, score_sheet, told
from rummy.errors import IllegalMoveError, SetupError, blame
from rummy.model.events import Event
from rummy.model.game import Game
from rummy.model.move import Move
from rummy.model.table import Action, ScoreColumn, Table, Voice, Zone
from rummy.play.leaving import goes_on_without
from rummy.play.match import MAX_HANDS, Match
from rummy.records.log_writer import LogWriter
from rummy.records.record import Record
from rummy.sessions.drafts import Draft
from rummy.sessions.early_answers import EarlyAnswers
from rummy.sessions.last_moves import LastMoves
from rummy.sessions.settings import SessionSettings


class Outlook:
    """The half of a `Session` that says where the game stands, and what each seat may know."""

    def __init__(self, record: Record, secret: bytes, settings: SessionSettings) -> None:
        self.id = record.id
        self.game: Game[Any, Any] = record.game
        self.names = record.header.names
        self._notes = record.notes
        self.people = record.header.people
        self.voice = Voice(self.names)
        self._settings, self._last_moves = settings, LastMoves()
        self._match = self._last_moves.restoring(record, secret)
        store, is_timed = settings.store, settings.hosted and len(self.people) > 1
        self._writer = (
            store.writer(record, is_timed) if store else LogWriter(self.game, record.lines)
        )
        if store and is_timed and not self.finished and self.waiting_since is None:
            store.start_waiting(self.id)
        self._match.journal = self._writer
        self._ready = store.ready_seats(self.id, self.hand) if store else set()
        self._early = EarlyAnswers(self._match, store, self.id)
        self._draft = Draft(self._match)
        # The latest score sheet, by the number of hands on it.
        self._sheets: dict[int, Sequence[ScoreColumn]] = {}

    # Where the game stands.

    @property
    def record(self) -> Record:
        """The log so far. It holds every card, so it is not for a player's eyes until the end."""
        return Record(list(self._writer.lines), notes=self._notes)

    @property
    def hand(self) -> int:
        return self._match.hand

    @property
    def seq(self) -> int:
        """Counts the start, the phrases, the deals, the moves, and each leaving or coming back."""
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
                # The host is first. They may run the server, and the last could pick the deals.
                return list(self.people[len(self._match.phrases) :][:1])
            case "play" if self._match.automatic_move is None:
                asked = self._match.claimants or [self.turn or 0]
                present = self._present
                waiting = [seat for seat in asked if seat in present and not self._early.of(seat)]
                return waiting if self.turn in waiting else []
            case "showdown" if self._settings.paced:
                # Those who are out hold nobody up, but may watch the bots at their own pace.
                playing = [seat for seat in self._present if seat not in self._match.out]
                return [seat for seat in playing or self._present if seat not in self._ready]
        return []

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
        """Empty until the end, and if the game was called off or stopped at the limit of hands."""
        return self._match.ending.winners if self._match.ending else ()

    def goes_on_without(self, seat: int) -> bool:
        """Whether other people would play on if this seat retired."""
        return bool(self.hand) and goes_on_without(self._match, seat, self.people)

    def may_skip(self, seat: int) -> bool:
        """Whether this person, like every other, is out of a game that only bots still play."""
        out = self._match.out
        return not self.finished and seat in self._present and set(self._present) <= set(out)

    # What a seat may know.

    def view(self, seat: int | None) -> Any:
        """The seat's knowledge in the game's own terms, as a bot gets it."""
        return self._facing(self._dealt_to(seat)).view(seat)

    def events(self, seat: int) -> Sequence[Event]:
        """The whole game so far as the seat saw it, as a bot gets it."""
        self._dealt_to(seat)
        return tuple(self._match.as_seen_by(seat).events)

    def table(self, seat: int | None) -> Table:
        match = self._facing(self._dealt_to(seat))
        table = describe(self.game, match.state, seat, self.voice)
        if match.ending or seat in match.stand_ins:
            table = replace(table, prompt="", actions=(), forms=())
        table = self._draft.offering_undo(table)
        if seat is None or table.is_draft:
            return table
        return self._last_moves.marked(table, self._match, seat, self.voice)

    def scene(self, seat: int | None) -> Scene:
        match = self._facing(self._seat(seat))
        if (hands := len(match.results)) not in self._sheets:
            self._sheets = {hands: score_sheet(match)}
        if not self.hand:
            return Scene(None, [], [], self._sheets[hands])
        return scene_of(match, seat, self.voice, self.table(seat), self._sheets[hands])

    def story(self, seat: int | None, since: int | None = None) -> list[str]:
        """The hand so far in words, or all that has happened since `seq` had that value."""
        match = self._match
        if since is None:
            return told(match, self._seat(seat), self.voice, match.hand_start)
        later = match.step_starts[max(since, 1) - 1 :]
        return told(match, self._seat(seat), self.voice, later[0] if later else len(match.events))

    def moves(self, seat: int) -> Sequence[Move]:
        """The moves on offer, or none if the seat is not to move. Others may be legal too."""
        if self._facing(self._seat(seat)).turn != seat:
            return []
        with blame(self._match.culprit):
            return self.game.moves(self.view(seat))

    def readings(
        self,
        seat: int,
        cards: Iterable[Card] | str = (),
        at: tuple[int, int] | None = None,
        groups: Iterable[Iterable[Card] | str] = (),
        source: tuple[int, int] | None = None,
    ) -> list[Action]:
        """The legal moves that cards picked from the hand could mean, in any order.

        `at` points at the seat's table: a zone's place, and a group's or a spread card's place in
        it, both from 0. `groups` is the hand as its player has arranged it, which may be a layout
        to knock with. With a `source`, the one card comes from that meld and not from the hand.
        If no move fits, an `IllegalMoveError` gives the reason.
        """
        self._expect(seat, "play")
        at, source = _as_a_place("at", at), _as_a_place("source", source)
        picked, arranged = _as_cards(cards), list(map(_as_cards, groups))
        with self._voiced():
            if source is None:
                return readings(self._facing(seat), self.voice, picked, at, arranged)
            if len(picked) != 1:
                raise IllegalMoveError("cards are moved between melds one at a time")
            return [shifting(self._facing(seat), self.voice, picked[0], source, at)]

    def judge(self, seat: int, groups: Iterable[Iterable[Card] | str]) -> Zone:
        """The seat's hand as its player has grouped it, on turn or not.

        Each group says what it is, or why it is no meld. The zone's note says what they count.
        """
        match = self._facing(self._dealt_to(seat))
        return judged(match, seat, list(map(_as_cards, groups)), self.voice)

    @contextmanager
    def _voiced(self) -> Iterator[None]:
        """A refusal names cards as the rest of the table does."""
        try:
            yield
        except IllegalMoveError as error:
            raise IllegalMoveError(self.voice.move(str(error))) from None

    def _facing(self, seat: int | None) -> Match:
        """The match as a seat must answer it."""
        if seat is None or seat not in self.awaited:
            return self._match
        if seat == self.turn:
            return self._draft.position
        return self._match.as_if_asked(seat) if self._match.claimants else self._match

    def _seat(self, seat: int | None) -> int | None:
        if seat is not None and seat not in range(1, len(self.names) + 1):
            raise SetupError(f"the seats are 1 to {len(self.names)}, not {seat!r:.40}")
        return seat

    def _dealt_to(self, seat: int | None) -> int | None:
        if not self.hand:
            raise IllegalMoveError("no hand has been dealt")
        return self._seat(seat)

    def _expect(self, seat: int, stage: Stage) -> None:
        self._seat(seat)
        if self.finished:
            raise IllegalMoveError("the game is already over")
        if stage != self.stage or seat not in self.awaited:
            awaited = self.awaited or [self.turn or 0]
            who = " and ".join(self.voice.name(each) for each in awaited if each)
            due = {"play": "to move", "showdown": "to be ready for the next hand"}
            waiting = f"{who} {due.get(self.stage, 'to add a phrase')}" if who else "the deal"
            raise IllegalMoveError(f"the game is waiting for {waiting}")


def _as_a_place(name: str, given: object) -> Place | None:
    match given:
        case None:
            return None
        case (int(zone), int(place)):
            return zone, place
    raise SetupError(f"{name} is two numbers, a zone's index and a place in it, not {given!r:.60}")


def _as_cards(cards: Iterable[Card] | str) -> Sequence[Card]:
    return parse_cards(cards if isinstance(cards, str) else " ".join(map(str, cards)))
