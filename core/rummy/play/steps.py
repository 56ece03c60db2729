"""The unit in which a match moves on, and in which it is saved."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from rummy.model.events import (
    Event,
)
from rummy.model.move import Move


class Step(Struct, frozen=True, gc=False):
    """Events that happen together, with the seat and move that caused them, if any."""

    events: Sequence[Event]
    seat: int | None = None
    move: Move | None = None


# It is given the steps of one move, and saves them or raises.
Journal = Callable[[Sequence[Step]], None]
