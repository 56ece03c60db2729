"""Contract Rummy."""

from rummy import hookimpl
from rummy_plugins.melding import option
from rummy_plugins.released import contract as released

__all__ = ["ContractRummy"]


class ContractRummy(released.ContractRummy):
    """Contract Rummy: each deal asks for more, and discards can be bought."""

    name = "contract"
    version = "1"
    summary = (
        "Contract Rummy for two to eight: each deal asks for more, and discards can be bought."
    )
    seats = (4, 2, 3, 5, 6, 7, 8)
    outcomes = ("out",)
    options = (
        option("contracts", "S3 S3, S3 R4, R4 R4, S3 S3 S3, S3 S3 R4, S3 R4 R4, R4 R4 R4"),
        option("hand-sizes", "10 10 10 10 12"),
        option("last-deal", "whole-hand"),
        option("wild-twos"),
        option("buys", 99),
        option("buy-penalty"),
    )
    defaults = {
        "packs": 2,
        "jokers-per-pack": 2,
        "card-values": "A=15 wild=15 Jk=15",
        "sets": "any-suits",
        "aces": "high-low",
        "most-wilds": 13,
        "wild-limit": "under-half",
        "swap-wilds": "runs",
        "deep-card": "this-turn",
        "throw-back": "always",
        "empty-stock": "shuffle",
        "runs-apart": True,
        "after-opening": "next-turn",
        "more-melds": False,
        "scoring": "penalty",
        "target": 0,
        "ties": "share",
    }
    defaults_by_players = {players: {"packs": 3} for players in (5, 6, 7, 8)}


@hookimpl
def register_games() -> list[type[ContractRummy]]:
    """Offers `contract` to the engine."""
    return [ContractRummy]
