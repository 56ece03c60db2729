"""Basic Rummy, Rummy 500 and Manipulation, as they were released."""

from msgspec import Struct

from rummy import Event
from rummy_plugins.melding import Board
from rummy_plugins.melding.parts.assembly import Parts
from rummy_plugins.released.amendments import OPEN_TABLE_METHODS, Amended


class Basic(Amended):
    """Basic Rummy as it was released, which had no methods but the kit's."""

    _members_once_ignored = frozenset({"meld_rules", "jokers"})


class Rummy500(Amended):
    """Rummy 500 as it was released, with `table_points`."""

    _members_once_ignored = frozenset({"packs", "jokers", "own_moves"})

    def _assembled(self, parts: Parts) -> Parts:
        parts.scoring.table_points = self.table_points
        return parts

    def table_points(self, board: Board, seat: int) -> int:
        """What the cards that a seat has played count."""
        return self._parts.scoring.points_played(board, seat)


class Opened(Struct, frozen=True):
    """The seats that have made a first play, and the passes in a row."""

    opened: frozenset[int] = frozenset()
    passes: int = 0


class Manipulation(Amended):
    """Manipulation as it was released, with `board.own`."""

    _members_once_ignored = OPEN_TABLE_METHODS | {"meld_rules", "usual_meld_rules", "meld_rules_at"}
    _hooks_once_ignored = frozenset({"meld_rules", "meld_objection"})

    def track(self, own: Opened, event: Event, board: Board) -> Opened:
        """Keeps `board.own` as the seats that have opened, and the passes in a row."""
        now = Opened(board.laid_before, board.passes)
        return own if now == own else now
