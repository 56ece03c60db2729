"""One level's way of playing one kind of table."""

from abc import ABC, abstractmethod
from functools import lru_cache

from rummy import Card, Move, Turn
from rummy_plugins.melding.hands import Cards, without_any
from rummy_plugins.melding.melds.offers import triples
from rummy_plugins.melding.melds.rules import MeldRules


class Strategy(ABC):
    """`level` is the name of the bot that plays it."""

    def __init__(self, level: str) -> None:
        self.level = level

    @abstractmethod
    def choose(self, turn: Turn) -> Move:
        """As `Bot.choose`."""


@lru_cache(maxsize=1 << 12)
def partners(rules: MeldRules, card: Card) -> list[Cards]:
    """Every two natural cards that make a set or three in a row with `card`."""
    return [without_any(meld, [card]) for meld in triples(rules) if card in meld]
