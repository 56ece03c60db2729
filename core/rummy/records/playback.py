"""A saved game as moments to step through."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rummy.display.narration import story
from rummy.display.scenes import describe
from rummy.errors import SetupError
from rummy.model.events import Dealt, Event
from rummy.model.table import Table, Voice, Zone
from rummy.play.match import Match
from rummy.records.record import Record
from rummy.records.redactor import Redactor


class Moment(Struct, frozen=True):
    """The position after a move, or after the deal if `move` is 0."""

    hand: int
    move: int


class Playback:
    """A saved game that can be shown at any of its `moments`: each deal and each move.

    In its methods, `at` is an index into `moments`, and seat None sees every card.
    """

    def __init__(self, record: Record, voice: Voice | None = None) -> None:
        self.moments: list[Moment] = []
        self._game = record.game
        self._voice = voice or Voice(record.header.names)
        self._states: list[Any] = []
        self._events: list[list[Event]] = []
        self._deals = [event for event in record.outline if isinstance(event, Dealt)]
        match = Match(record.game)
        for entry in record.fold(match):
            if entry.move or isinstance(entry.event, Dealt):
                self.moments.append(Moment(match.hand, match.moves_made))
                self._states.append(None)
                self._events.append([])
            if self.moments:
                self._states[-1] = match.state
                self._events[-1].append(entry.event)

    def start_of(self, hand: int) -> int:
        """The index of a hand's deal, or of the last moment if the game has no such hand."""
        last = len(self.moments) - 1
        return next((at for at, each in enumerate(self.moments) if each.hand >= hand), last)

    def table(self, at: int, seat: int | None = None) -> Table:
        """The table at that moment, with no moves on offer."""
        if seat not in (None, *range(1, self._game.rules.seats + 1)):
            raise SetupError(f"the seats are 1 to {self._game.rules.seats}, not {seat!r:.40}")
        state = self._states[at]
        dealt = self._deal_of(at)

        def opened(zone: Zone) -> Zone:
            if seat or zone.kind != "hand" or zone.seat in dealt.unseen_seats:
                return zone
            return describe(self._game, state, zone.seat, self._voice).hand_of(zone.seat) or zone

        viewer = None if seat in dealt.unseen_seats else seat
        table = describe(self._game, state, viewer, self._voice)
        if dealt.is_blank:
            return Table((), table.scores)
        return replace(
            table, zones=tuple(map(opened, table.zones)), prompt="", actions=(), forms=()
        )

    def lines(self, at: int, seat: int | None = None) -> list[str]:
        """What happened at that moment, in words."""
        moment = self.moments[at]
        redactor = Redactor(seat)
        redactor.sees(self._deal_of(at))
        events = [redactor.sees(event) for event in self._events[at]]
        earlier_hands = moment.hand if moment.move else moment.hand - 1
        return story(self._game, events, self._voice, earlier_hands, self._states[at])

    def _deal_of(self, at: int) -> Dealt:
        return self._deals[self.moments[at].hand - 1]
