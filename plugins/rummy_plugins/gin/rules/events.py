"""Gin's events. docs/checking/log-format.md lists their stored form."""

from typing import Literal

from msgspec import Struct

from rummy import HIDDEN, Card, Event, PublicEvent
from rummy_plugins.gin.rules.sheet import Sheet


class Opened(PublicEvent, frozen=True, tag="opened", omit_defaults=True):
    """Follows a deal: the two seats that play it, and the hand's knock limit.

    `start` is the first phase, unless that is an offer of the upcard or, with none, a discard.
    """

    first: int
    second: int
    knock_limit: int
    start: Literal["", "offer", "draw", "stock", "discard"] = ""
    throw_is_upcard: bool = False


class LimitSet(PublicEvent, frozen=True, tag="limit-set"):
    """The first card thrown does the upcard's work."""

    card: Card
    knock_limit: int


class Passed(PublicEvent, frozen=True, tag="passed"):
    """A seat declined `card`, which was the first upcard or the hand's last discard."""

    seat: int
    card: Card


class Took(PublicEvent, frozen=True, tag="took"):
    """A seat took `card` from the top of the pile."""

    seat: int
    card: Card


class Drew(Event, frozen=True, tag="drew"):
    """A seat drew `card` from the stock."""

    seat: int
    card: Card

    def seen_by(self, seat: int | None) -> Event:
        """The event as a seat is told it: the card is `HIDDEN` from all but the drawer."""
        return self if seat == self.seat else Drew(self.seat, HIDDEN)


class Discarded(PublicEvent, frozen=True, tag="discarded"):
    """A seat ended its turn by throwing `card` on the pile."""

    seat: int
    card: Card


class Knocked(PublicEvent, frozen=True, tag="knocked"):
    """A seat laid its hand down. `card` is the one thrown, and None for big gin."""

    seat: int
    card: Card | None
    melds: tuple[tuple[Card, ...], ...]
    loose: tuple[Card, ...]
    deadwood: int


class Showed(PublicEvent, frozen=True, tag="showed"):
    """The defender's answer to a knock. `deadwood` is what the `loose` cards count."""

    seat: int
    melds: tuple[tuple[Card, ...], ...]
    layoffs: tuple[Card, ...]
    loose: tuple[Card, ...]
    deadwood: int


class Adjustment(Struct, frozen=True, forbid_unknown_fields=True):
    """A hand's score as a variant left it."""

    variant: str
    points: int


class Scored(PublicEvent, frozen=True, tag="scored"):
    """The winner gets the loser's deadwood, less their own, plus `bonus`; then the adjustments."""

    seat: int
    outcome: str
    winner_deadwood: int
    loser_deadwood: int
    bonus: int
    adjustments: tuple[Adjustment, ...]
    points: int


class Entered(PublicEvent, frozen=True, tag="entered"):
    """A win that a history states, and that unseen cards keep from being counted."""

    seat: int
    outcome: str
    points: int


class Died(PublicEvent, frozen=True, tag="died"):
    """The hand ended with no score. `reason` is `stock`, `takes`, `tie` or `stated`."""

    reason: str


class RoundScored(PublicEvent, frozen=True, tag="round-scored"):
    """Between partners, after each hand: the `points` of each side in this round so far."""

    number: int
    points: tuple[int, int]
    is_over: bool


class Tallied(PublicEvent, frozen=True, tag="tallied"):
    """The score sheet as it stands after a scored hand, or after a round between partners."""

    sheet: Sheet


EVENTS = (
    Opened,
    LimitSet,
    Passed,
    Took,
    Drew,
    Discarded,
    Knocked,
    Showed,
    Scored,
    Entered,
    Died,
    RoundScored,
    Tallied,
)
