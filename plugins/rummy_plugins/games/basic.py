"""Basic Rummy."""

from rummy import hookimpl
from rummy_plugins.melding import option
from rummy_plugins.released import base as released

__all__ = ["Basic"]


class Basic(released.Basic):
    """Basic Rummy: be the first to get rid of your cards, and score those of the others."""

    name = "basic"
    version = "1"
    summary = "Basic Rummy for two to six: be the first to get rid of your cards."
    seats = (2, 3, 4, 5, 6)
    options = (
        option("target", 100),
        option("one-meld"),
        option("meld-first"),
        option("final-discard"),
        option("aces"),
        option("next-dealer"),
        option("throw-back", "last-card"),
        option("jokers"),
        option("rummy-doubles", True),
    )
    defaults = {"hand-sizes": "7", "empty-stock": "turn-over", "unfinished": "dead"}
    defaults_by_players = {2: {"hand-sizes": "10"}, 5: {"hand-sizes": "6"}, 6: {"hand-sizes": "6"}}


@hookimpl
def register_games() -> list[type[Basic]]:
    """Offers `basic` to the engine."""
    return [Basic]
