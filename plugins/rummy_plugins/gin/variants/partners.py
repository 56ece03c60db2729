"""Gin for four, in two sides."""

from rummy import Variant, hookimpl
from rummy_plugins.gin import Seating

_PARTNER = {1: 3, 3: 1, 2: 4, 4: 2}


class Partners(Variant):
    """Seat 1 plays the first hand of each round, and seat 3 the second."""

    name = "partners"
    game = "gin"
    version = "1"
    summary = (
        "Four players, in two sides. Each plays a hand against one opponent, and the side that is "
        "ahead after both hands scores the difference."
    )
    seats = (4,)
    sets = {"target": 125}
    replaces = ("next-dealer",)

    @hookimpl
    def partnerships(self) -> bool:
        """Seats 1 and 3 play against 2 and 4."""
        return True

    @hookimpl
    def seating(self, seating: Seating, previous: Seating | None) -> Seating:
        """The sides take turns to deal both hands of a round."""
        if previous is None:
            return _seat_one_against(2, deals=seating.dealer in (1, 3))
        playing = {previous.first, previous.second}
        if 1 in playing:
            return _dealt_by(_PARTNER[previous.dealer], to=_PARTNER[previous.first])
        (opponent,) = playing - {3}
        return _seat_one_against(opponent, deals=previous.dealer != 3)


def _seat_one_against(opponent: int, deals: bool) -> Seating:
    return _dealt_by(1, to=opponent) if deals else _dealt_by(opponent, to=1)


def _dealt_by(dealer: int, to: int) -> Seating:
    return Seating(dealer, first=to, second=dealer)
