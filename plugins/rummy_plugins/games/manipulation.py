"""Manipulation."""

from rummy import hookimpl
from rummy_plugins.melding import option
from rummy_plugins.released import base as released

__all__ = ["Manipulation"]


class Manipulation(released.Manipulation):
    """Manipulation: a turn may remake the whole table to play its cards."""

    name = "manipulation"
    version = "1"
    summary = "Manipulation for two to six: rearrange the whole table to play your cards."
    seats = (2, 3, 4, 5, 6)
    options = (option("opening", 30), option("hands"))
    defaults = {
        "packs": 2,
        "jokers-per-pack": 1,
        "card-values": "J=11 Q=12 K=13 Jk=30",
        "hand-sizes": "14",
        "table": "rearranged",
        "opening-counts": "rank",
        "meld-first": True,
        "after-opening": "next-turn",
        "scoring": "transfer",
        "target": 0,
    }
    defaults_by_players = {5: {"packs": 3}, 6: {"packs": 3}}


@hookimpl
def register_games() -> list[type[Manipulation]]:
    """Offers `manipulation` to the engine."""
    return [Manipulation]
