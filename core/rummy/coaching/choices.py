"""The points in a saved game at which a seat had to move."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from rummy.auditing.sources import audit
from rummy.cards import Card
from rummy.errors import FileError, SetupError
from rummy.model.events import Dealt, Shuffled
from rummy.model.move import Move
from rummy.play.match import Match
from rummy.records.record import Record
from rummy.records.recorded_moves import parse_recorded
from rummy.text import counted


class HandSoFar(Struct):
    """How a hand came to its position. `start` is the match before the deal."""

    start: Match
    dealt: Dealt
    moves: list[Move] = []
    shuffles: list[tuple[Card, ...]] = []


class MovePlace(NamedTuple):
    """Where a move comes in a game. Both numbers count from 1."""

    hand: int
    move: int


class Choice(Struct, frozen=True):
    """A position in which a seat had to move, and what it `played`.

    `played` is None at the end of an unfinished game. `lines` of the log come before it.
    """

    match: Match
    hand_so_far: HandSoFar
    played: Move | None = None
    lines: int = 0

    @property
    def seat(self) -> int:
        """The seat that had to move."""
        return self.match.turn or 0

    @property
    def place(self) -> MovePlace:
        """The hand and the number of the move that was due."""
        return MovePlace(self.match.hand, self.match.moves_made + 1)

    @property
    def is_seen(self) -> bool:
        """Whether the seat's cards are known."""
        return self.seat not in self.hand_so_far.dealt.unseen_seats


def choices(record: Record) -> Iterator[Choice]:
    """Every choice in a game, in order. Each holds only until the next is asked for."""
    match = Match(record.game)
    hand_so_far = HandSoFar(match, Dealt(0, (), (), ()))
    for lines, entry in enumerate(record.entries[1:], 1):
        if entry.move:
            _, played = parse_recorded(record.game, entry.move)
            yield Choice(match, hand_so_far, played, lines)
            hand_so_far.moves.append(played)
        if isinstance(entry.event, Dealt):
            hand_so_far = HandSoFar(match.branch(), entry.event)
        elif isinstance(entry.event, Shuffled):
            hand_so_far.shuffles.append(entry.event.cards)
        match.restore(entry.event, entry.move is not None)
    if match.turn:
        yield Choice(match, hand_so_far, None, len(record.lines))


def choice_at(record: Record, hand: int | None, move: int | None) -> Choice:
    """The choice before one move of a game, which must pass its audit.

    Without `hand`, it is in the last one. Without `move`, it is the move that is now due.
    """
    require_audit(record)
    wanted = require_hand(record, record.hands if hand is None else hand)
    last = 0
    for choice in choices(record):
        if choice.place.hand == wanted:
            last = choice.place.move
            if move == last or (move is None and choice.played is None):
                if not choice.is_seen:
                    raise SetupError(f"that move is p{choice.seat}'s, whose cards are not known")
                return choice
    if move is None:
        raise SetupError(f"no move is due in hand {wanted}: name a hand and a move")
    raise SetupError(f"there is no move {move!r:.20}: hand {wanted} has {counted(last, 'move')}")


def require_audit(record: Record) -> None:
    """Refuse anything but a `Record` whose every line passes the audit."""
    if not isinstance(record, Record):
        raise SetupError(f"that takes a Record, such as session.record, not {record!r:.60}")
    verdict = audit(record)
    if verdict.record is None or len(verdict.record.lines) < len(record.lines):
        raise FileError(f"game {record.id} fails its audit: {verdict.problem}")


def require_hand(record: Record, hand: int) -> int:
    """The number of a hand, or a `SetupError` if the game has no such hand."""
    if hand not in range(1, record.hands + 1):
        raise SetupError(f"game {record.id} has no hand {hand!r:.20}")
    return hand
