"""A position as it is typed in."""

from msgspec import Struct

from rummy.cards import Card

Cards = tuple[Card, ...]


class Position(Struct, frozen=True):
    """A position that was typed in, for an `Analyst` to set up.

    Seat 1 is to move, and holds the `cards`. The `pile` ends with its top card. The next player
    holds those `taken`. Each of the `melds` is the seat's, and `their_melds` are the next player's.
    `cut` is the card that sets the wild rank in the hand of this `number`. Whether the seat
    `has_drawn` is None if the count of its cards is to tell.
    """

    cards: Cards
    pile: Cards = ()
    taken: Cards = ()
    score: tuple[int, ...] = ()
    melds: tuple[Cards, ...] = ()
    their_melds: tuple[Cards, ...] = ()
    cut: Card | None = None
    number: int = 1
    has_drawn: bool | None = None
