"""What a seat asks to do."""

from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from rummy.cards import Card


class Move(Struct, frozen=True, gc=False):
    """What a seat asks to do. `str(move)` is its notation, which `Game.parse_move` reads back.

    A `standing` answer to an offer holds for the whole hand, even if it was given too early to be
    played.
    """

    standing: ClassVar[bool] = False

    if TYPE_CHECKING:

        @property
        def drawn(self) -> tuple[Card, ...]:
            """The stock cards that a recorded move says it drew. A live move names none."""

    else:
        drawn = ()  # Read on every move, and quicker so than as a property.
