"""Two ways for three to play a game for two."""

from rummy import Variant, hookimpl
from rummy_plugins.gin import Seating


class _ThreePlayers(Variant):
    game = "gin"
    version = "1"
    seats = (3,)
    replaces = ("next-dealer",)


class WinnerStays(_ThreePlayers):
    """The winner of each hand plays the next against whoever sat out."""

    name = "winner-stays"
    summary = (
        "Three players. The loser of a hand sits out the next, and the player who comes in deals."
    )

    @hookimpl
    def seating(self, previous: Seating | None, winner: int | None) -> Seating | None:
        """Bring in the third player as dealer. The first hand is seated as usual."""
        if previous is None or winner is None:
            return None
        (newcomer,) = {1, 2, 3} - {previous.first, previous.second}
        return Seating(dealer=newcomer, first=winner, second=newcomer)


class DealerSitsOut(_ThreePlayers):
    """Each player in turn deals a hand and takes no part in it."""

    name = "dealer-sits-out"
    summary = "Three players. The dealer deals to the other two, and the deal then moves on."

    @hookimpl
    def seating(self, seating: Seating) -> Seating:
        """The two seats after the dealer play."""
        return Seating(seating.dealer, seating.first, second=seating.first % 3 + 1)
