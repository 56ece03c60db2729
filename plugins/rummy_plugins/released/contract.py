"""Contract Rummy, as it was released."""

from collections.abc import Sequence

from msgspec import Struct

from rummy import Event
from rummy_plugins.melding import Board
from rummy_plugins.melding.melds.contracts import Contract
from rummy_plugins.melding.parts.assembly import Parts
from rummy_plugins.released.amendments import Amended


class Top(Struct, frozen=True):
    """Who threw the top discard, and whether the player on turn has declined it."""

    thrower: int | None = None
    is_declined: bool = False


class ContractRummy(Amended):
    """Contract Rummy as released, with `contracts`, `contract`, `require_being_down`, `track`."""

    _members_once_ignored = frozenset({"packs", "meld_rules", "hand_size"})

    def _assembled(self, parts: Parts) -> Parts:
        parts.going_down.contract = self.contract
        parts.going_down.require_being_down = self.require_being_down
        return parts

    @property
    def contracts(self) -> list[Contract]:
        """What each deal asks for, in order. The last one repeats."""
        return self._parts.going_down.contracts

    @contracts.setter
    def contracts(self, contracts: Sequence[Contract]) -> None:
        self._parts.going_down.contracts = list(contracts)
        if self._parts.winning.hands and not self._rulebook.hands:
            self._parts.winning.hands = len(contracts)

    def contract(self, board: Board) -> Contract:
        """What this deal asks for."""
        return self._parts.going_down.listed_contract(board)

    def require_being_down(self, board: Board) -> None:
        """Refuse a layoff or a swap by a seat that may not use the table yet."""
        self._parts.going_down.require_an_earlier_turn(board)

    def track(self, own: Top, event: Event, board: Board) -> Top:
        """Keeps `board.own` as who threw the top discard, and whether it was declined."""
        now = Top(board.thrower, board.passes > 0)
        return own if now == own else now
