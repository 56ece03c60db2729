"""Canasta. The names listed here are its public API, for bots and variants."""

from rummy import hookimpl
from rummy_plugins.melding import option
from rummy_plugins.released import canasta as released
from rummy_plugins.released.canasta import WILD, Side, Terms

__all__ = ["WILD", "Canasta", "Side", "Terms"]


class Canasta(released.Canasta):
    """Classic Canasta: each side builds sets of seven, and fights for the pile."""

    name = "canasta"
    version = "2"
    earlier_versions = ("1",)
    summary = "Classic Canasta, for two partnerships of two or three, or for two or three players."
    seats = (4, 2, 3, 6)
    options = (
        option("target", 5000),
        option("red-threes-need"),
        option(
            "cards-drawn", 0, limits=(0, 3), zero="A draw is one card, or two with two players."
        ),
        option(
            "canastas-to-go-out",
            0,
            zero="Going out needs a canasta, or two with two or six players.",
        ),
        option("wilds-outnumber"),
    )
    defaults = {
        "packs": 2,
        "jokers-per-pack": 2,
        "card-values": "A=20 2=20 3-7=5 8-K=10 Jk=50",
        "table": "sides",
        "sets": "any-suits",
        "runs": "none",
        "wild": "2",
        "least-naturals": 2,
        "most-wilds": 3,
        "cards-drawn": 1,
        "pile": "whole-pile",
        "opening-by-score": "15, 50 from 0, 90 from 1500, 120 from 3000",
        "canastas-to-go-out": 1,
        "red-threes": True,
        "black-threes": "stop",
        "scoring": "melds",
        "going-out-points": 100,
        "hand-sizes": "11",
    }
    defaults_by_players = {
        2: {"hand-sizes": "15", "cards-drawn": 2, "canastas-to-go-out": 2},
        3: {"hand-sizes": "13"},
        4: {"partners": "opposite"},
        6: {
            "packs": 3,
            "hand-sizes": "13",
            "partners": "alternate",
            "opening-by-score": "15, 50 from 0, 90 from 1500, 120 from 3000, 150 from 7000",
            "canastas-to-go-out": 2,
            "red-threes-doubled": 5,
            "target": 10_000,
        },
    }


@hookimpl
def register_games() -> list[type[Canasta]]:
    """Offers `canasta` to the engine."""
    return [Canasta]
