"""The rule hooks that a gin variant may implement, and what they are given.

Each hook's first argument is the value so far: gin's own, as earlier variants left it. Return a
new value, or None to leave it. An implementation names only the arguments it needs.
"""

from collections.abc import Sequence

from msgspec import Struct

from rummy import Card, hookspec
from rummy_plugins.gin.rules.events import Knocked, Showed
from rummy_plugins.gin.rules.sheet import Sheet, Win


class Seating(Struct, frozen=True):
    """Who deals, and the two who play; `first` is offered the upcard first."""

    dealer: int
    first: int
    second: int


class Deal(Struct, frozen=True):
    """A hand as it opens. `number` counts from 1, dead hands included.

    Without an upcard, `upcard` is None and `upcard_value` is 0. `wild` is true of a wild one.
    """

    number: int
    seating: Seating
    upcard: Card | None
    upcard_value: int
    wild: bool = False


class Opening(Struct, frozen=True):
    """How a hand is dealt and begun.

    - `sizes` has the number of cards that each seat holds between turns: 3 to 13, or 0 to sit out.
    - `upcards` is the number of cards that are turned face up to start the pile.
    - `first` is the seat that starts.
    - `start` is what that seat does first. With `offer`, it takes the upcard or passes. With
      `draw`, it has an ordinary turn. With `stock`, it must draw from the stock. With `discard`,
      it is dealt one more card and throws one.
    - `throw_is_upcard`, if true when `start` is `discard`, makes the first card thrown count as
      the upcard. The hook `knock_limit` is then asked again.
    """

    sizes: tuple[int, ...]
    upcards: int
    first: int
    start: str
    throw_is_upcard: bool = False


class Showdown(Struct, frozen=True):
    """A hand that someone has won. `turn` counts the knocker's own turns from 1."""

    outcome: str
    winner: int
    knock: Knocked
    defence: Showed
    turn: int
    deal: Deal


class GinHooks:
    """The questions that gin puts to its variants."""

    @hookspec
    def pack(self, pack: tuple[Card, ...]) -> tuple[Card, ...] | None:
        """The cards in play: any of the 52, once each, and up to four `JOKER`s. Asked once."""

    @hookspec
    def wild_cards(self, wild: frozenset[Card]) -> frozenset[Card] | None:
        """The cards that stand for any other, as in `wild | set(parse_cards("Jh Js"))`.

        A joker always does. Asked once, so they are the same in every hand.
        """

    @hookspec
    def card_value(self, value: int, card: Card) -> int | None:
        """What `card` counts as deadwood, 0 or more. Asked once for each card, before play."""

    @hookspec
    def partnerships(self, are_partners: bool) -> bool | None:
        """Whether seats 1 and 3 play against 2 and 4, in rounds of two hands.

        If they do, a dead hand (one that nobody wins) is not played again. Each round reaches
        `settlement` as one win, worth the difference between the two sides' points.
        """

    @hookspec
    def seating(
        self, seating: Seating, previous: Seating | None, winner: int | None
    ) -> Seating | None:
        """Who plays the next hand. `previous` and `winner` are None before the first.

        It is not asked after a dead hand, which is played again, unless there are partnerships.
        """

    @hookspec
    def opening(
        self, opening: Opening, seating: Seating, number: int, wins: Sequence[Win]
    ) -> Opening | None:
        """How a hand is dealt and begun.

        `number` counts the hands from 1, and `wins` has the hands scored so far.
        """

    @hookspec
    def knock_limit(self, limit: int, deal: Deal) -> int | None:
        """The most deadwood that may knock in this hand; 0 allows only gin."""

    @hookspec
    def deal_facts(self, facts: tuple[str, ...], deal: Deal) -> tuple[str, ...] | None:
        """The short sentences above the table, such as the knock limit."""

    @hookspec
    def hand_score(self, points: int, showdown: Showdown) -> int | None:
        """What the winner of a hand scores, its gin or undercut bonus included."""

    @hookspec
    def settlement(self, sheet: Sheet, wins: Sequence[Win]) -> Sheet | None:
        """The score sheet, given every scored hand so far. Naming a winner ends the game."""
