"""The table as each seat left it, so that what has changed since can be marked."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from rummy.display.changes import with_changes
from rummy.display.scenes import describe
from rummy.model.table import Table, Voice
from rummy.play.match import Match
from rummy.records.record import Record


class LastMoves:
    """The state that each seat left with its last move.

    An answer to an offer is no move here, as a player gives it without looking round.
    """

    def __init__(self) -> None:
        # By seat: the hand of its last move, and the state after that.
        self._left: dict[int, tuple[int, Any]] = {}

    def restoring(self, record: Record, secret: bytes) -> Match:
        """The match at the end of a log, whose moves are noted on the way."""
        match = Match(record.game, secret)
        mover = None
        due = None
        for entry in record.fold(match):
            if entry.move:
                mover = due
            elif not match.turn:
                mover = None
            if mover:
                self._left[mover] = match.hand, match.state
            due = None if match.claimants else match.turn
        return match

    @contextmanager
    def noting(self, match: Match) -> Iterator[None]:
        """Note any move that the seat on turn makes meanwhile."""
        mover = None if match.claimants else match.turn
        before = match.state
        yield
        if mover and match.state is not before:
            self._left[mover] = match.hand, match.state

    def marked(self, table: Table, match: Match, seat: int, voice: Voice) -> Table:
        """The seat's table, with the cards that others have laid since its last move marked."""
        if not match.turn or all(zone.kind != "melds" for zone in table.zones):
            return table
        hand, state = self._left.get(seat, (0, None))
        if hand != match.hand:
            return with_changes(table, _without_melds(table))
        if state is match.state:
            return table
        return with_changes(table, describe(match.game, state, None, voice))


def _without_melds(table: Table) -> Table:
    """The table as it was dealt, as far as marks go."""
    zones = [replace(zone, groups=()) for zone in table.zones if zone.kind == "melds"]
    return replace(table, zones=tuple(zones))
