"""Indian Rummy, and its variants."""

from rummy import Variant, hookimpl
from rummy_plugins.melding import option
from rummy_plugins.released import indian as released

__all__ = ["Indian"]


class Indian(released.Indian):
    """Indian Rummy: thirteen cards that stay in the hand, a wild rank, and drops."""

    name = "indian"
    version = "1"
    summary = "Indian Rummy for two to nine: thirteen cards, a wild rank, and drops."
    seats = (2, 3, 4, 5, 6, 7, 8, 9)
    options = (
        option(
            "target",
            101,
            says="The game is played to {} points. "
            "When points are penalties, the aim is to stay below that.",
        ),
        option("first-drop", 20),
        option("middle-drop", 40),
        option("wild", "cut"),
    )
    defaults = {
        "packs": 2,
        "jokers-per-pack": 1,
        "card-values": "A=10 wild=0 Jk=0",
        "hand-sizes": "13",
        "table": "concealed",
        "aces": "high-low",
        "wild-as-itself": True,
        "most-wilds": 13,
        "take-wild": "upcard",
        "empty-stock": "shuffle",
        "sequences": 2,
        "pure-sequences": 1,
        "drops": True,
        "unfinished": "dead",
        "scoring": "penalty",
        "most-points": 80,
        "knock-out": True,
    }
    defaults_by_players = {players: {"packs": 3} for players in (7, 8, 9)}


class Pool201(Variant):
    """Out at 201."""

    name = "pool-201"
    game = "indian"
    version = "1"
    summary = "A longer game, with dearer drops."
    sets = {"target": 201, "first-drop": 25, "middle-drop": 50}


class Deals(Variant):
    """A fixed number of hands."""

    name = "deals"
    game = "indian"
    version = "1"
    summary = "Nobody is knocked out: the lowest total after a fixed number of hands wins."
    replaces = ("target",)
    options = (option("hands", 3, limits=(1, 100)),)


@hookimpl
def register_games() -> list[type[Indian]]:
    """Offers `indian` to the engine."""
    return [Indian]


@hookimpl
def register_variants() -> list[type[Variant]]:
    """Its variants."""
    return [Pool201, Deals]
