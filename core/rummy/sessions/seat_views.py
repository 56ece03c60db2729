"""What each seat may see of a game in play, and could do in it. Nothing here changes it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from rummy.cards import Card, parse_cards
from rummy.display.own_groups import judged
from rummy.display.places import Place
from rummy.display.readings import move_between_melds, readings
from rummy.display.scenes import Scene, describe, scene_of, score_sheet, told
from rummy.errors import IllegalMoveError, SetupError, blame
from rummy.model.events import Event
from rummy.model.move import Move
from rummy.model.table import Action, ScoreColumn, Table, Zone
from rummy.play.match import Match
from rummy.records.record import Record
from rummy.sessions.settings import SessionSettings
from rummy.sessions.status import SessionStatus


class SeatViews(SessionStatus):
    """The part of a `Session` that answers one seat, and tells it nothing that it may not know."""

    def __init__(self, record: Record, secret: bytes, settings: SessionSettings) -> None:
        super().__init__(record, secret, settings)
        # The latest score sheet, by the number of hands on it.
        self._sheets: dict[int, Sequence[ScoreColumn]] = {}

    def view(self, seat: int | None) -> Any:
        """The seat's knowledge in the game's own terms, as a bot gets it."""
        return self._match_for(self._checked_seat_in_a_hand(seat)).view(seat)

    def events(self, seat: int) -> Sequence[Event]:
        """The whole game so far as the seat saw it, as a bot gets it."""
        self._checked_seat_in_a_hand(seat)
        return tuple(self._match.as_seen_by(seat).events)

    def table(self, seat: int | None) -> Table:
        """The table as a seat sees it, with its moves if it is awaited. It needs a first deal."""
        match = self._match_for(self._checked_seat_in_a_hand(seat))
        table = describe(self.game, match.state, seat, self.voice)
        if match.ending or seat in match.stand_ins:
            table = replace(table, prompt="", actions=(), forms=())
        table = self._draft.offering_undo(table)
        if seat is None or table.is_draft:
            return table
        return self._last_moves.marked(table, self._match, seat, self.voice)

    def scene(self, seat: int | None) -> Scene:
        """All that a front end draws for a seat: its table, the hand's story and the scores."""
        match = self._match_for(self._checked_seat(seat))
        hands = len(match.results)
        if hands not in self._sheets:
            self._sheets = {hands: score_sheet(match)}
        sheet = self._sheets[hands]
        if not self.hand:
            return Scene(None, [], [], sheet)
        return scene_of(match, seat, self.voice, self.table(seat), sheet)

    def story(self, seat: int | None, since: int | None = None) -> list[str]:
        """The hand so far in words, or all that has happened since `seq` had that value."""
        match = self._match
        if since is None:
            return told(match, self._checked_seat(seat), self.voice, match.hand_start)
        later = match.step_starts[max(since, 1) - 1 :]
        start = later[0] if later else len(match.events)
        return told(match, self._checked_seat(seat), self.voice, start)

    def moves(self, seat: int) -> Sequence[Move]:
        """The moves on offer, or none if the seat is not to move. Others may be legal too."""
        if self._match_for(self._checked_seat(seat)).turn != seat:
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
        self._require_awaited(seat, "play")
        at = _as_a_place("at", at)
        source = _as_a_place("source", source)
        picked = _as_cards(cards)
        arranged = list(map(_as_cards, groups))
        with self._voicing_refusals():
            if source is None:
                return readings(self._match_for(seat), self.voice, picked, at, arranged)
            if len(picked) != 1:
                raise IllegalMoveError("cards are moved between melds one at a time")
            return [move_between_melds(self._match_for(seat), self.voice, picked[0], source, at)]

    def judge(self, seat: int, groups: Iterable[Iterable[Card] | str]) -> Zone:
        """The seat's hand as its player has grouped it, on turn or not.

        Each group says what it is, or why it is no meld. The zone's note says what they count.
        """
        match = self._match_for(self._checked_seat_in_a_hand(seat))
        return judged(match, seat, list(map(_as_cards, groups)), self.voice)

    @contextmanager
    def _voicing_refusals(self) -> Iterator[None]:
        """A refusal names cards as the rest of the table does."""
        try:
            yield
        except IllegalMoveError as error:
            raise IllegalMoveError(self.voice.move(str(error))) from None

    def _match_for(self, seat: int | None) -> Match:
        """The match as a seat must answer it: with its draft, or as if asked first in an offer."""
        if seat is None or seat not in self.awaited:
            return self._match
        if seat == self.turn:
            return self._draft.position
        return self._match.as_if_asked(seat) if self._match.claimants else self._match


def _as_a_place(name: str, given: object) -> Place | None:
    match given:
        case None:
            return None
        case (int(zone), int(place)):
            return zone, place
    raise SetupError(f"{name} is two numbers, a zone's index and a place in it, not {given!r:.60}")


def _as_cards(cards: Iterable[Card] | str) -> Sequence[Card]:
    return parse_cards(cards if isinstance(cards, str) else " ".join(map(str, cards)))
