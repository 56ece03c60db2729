"""Rummy 500, and its variant for partners."""

from rummy import Variant, hookimpl
from rummy_plugins.melding import option
from rummy_plugins.released import base as released

__all__ = ["Rummy500"]


class Rummy500(released.Rummy500):
    """Rummy 500: melds score, and any card of the pile may be taken."""

    name = "rummy500"
    version = "1"
    summary = "Rummy 500 for two to eight: melds score, and the whole pile is there to take."
    seats = (2, 3, 4, 5, 6, 7, 8)
    outcomes = ("out",)
    options = (
        option("target", 500),
        option("jokers"),
        option("card-values", "face"),
        option("meld-top-card"),
        option("final-discard"),
        option("hand-size"),
        option("deep-card"),
        option("low-ace"),
        option("call-rummy"),
    )
    defaults = {"hand-sizes": "7", "aces": "high-low", "pile": "any-card", "scoring": "melds"}
    defaults_by_players = {2: {"hand-sizes": "13"}} | {n: {"packs": 2} for n in (5, 6, 7, 8)}


class Partners(Variant):
    """Two sides of two."""

    name = "partners"
    game = "rummy500"
    version = "1"
    summary = "Four players. Those who sit opposite add their scores."
    seats = (4,)

    @hookimpl
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """Seats 1 and 3 against 2 and 4."""
        return (1, 3), (2, 4)


@hookimpl
def register_games() -> list[type[Rummy500]]:
    """Offers `rummy500` to the engine."""
    return [Rummy500]


@hookimpl
def register_variants() -> list[type[Variant]]:
    """Its variant."""
    return [Partners]
