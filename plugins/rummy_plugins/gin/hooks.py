"""The rule hooks that a gin variant may implement, and what they are given.

Each hook's first argument is the value so far: gin's own, as earlier variants left it. Return a
new value, or None to leave it. An implementation names only the arguments it needs.
"""

from collections.abc import Sequence

from msgspec import Struct

from rummy import Card, hookspec
from rummy_plugins.gin.events import Knocked, Showed
from rummy_plugins.gin.sheet import Sheet, Win


class Seating(Struct, frozen=True):
    """Who deals, and the two who play; `first` is offered the upcard first."""

    dealer: int
    first: int
    second: int


class Deal(Struct, frozen=True):
    """A hand as it opens. `number` counts from 1, dead hands included.

    Without an upcard, `upcard` is None and `upcard_value` is 0.
    """

    number: int
    seating: Seating
    upcard: Card | None
    upcard_value: int


class Showdown(Struct, frozen=True):
    """A hand that someone has won. `turn` counts the knocker's own turns from 1."""

    outcome: str
    winner: int
    knock: Knocked
    defence: Showed
    turn: int
    deal: Deal


class GinHooks:
    @hookspec
    def card_value(self, value: int, card: Card) -> int | None:
        """What `card` counts as deadwood, 0 or more. Asked once for each card, before play."""

    @hookspec
    def seating(
        self, seating: Seating, previous: Seating | None, winner: int | None
    ) -> Seating | None:
        """Who plays the next hand. `previous` and `winner` are None before the first.

        Not asked after a dead hand, which the same seats play again.
        """

    @hookspec
    def knock_limit(self, limit: int, deal: Deal) -> int | None:
        """The most deadwood that may knock in this hand; 0 allows only gin."""

    @hookspec
    def hand_score(self, points: int, showdown: Showdown) -> int | None:
        """What the winner of a hand scores, its gin or undercut bonus included."""

    @hookspec
    def settlement(self, sheet: Sheet, wins: Sequence[Win]) -> Sheet | None:
        """The score sheet, given every scored hand so far. Naming a winner ends the game."""
