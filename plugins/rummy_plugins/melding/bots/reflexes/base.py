"""What the reflexes of every kind of table have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from rummy import Move
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.rulebook_game import RulebookGame
from rummy_plugins.melding.state import View


class Reflexes(ABC):
    """Quick rules of play for every seat in one hand, whose melds follow the `rules`."""

    def __init__(self, game: RulebookGame, rules: MeldRules) -> None:
        self.game, self.book, self.rules = game, game._rulebook, rules

    @abstractmethod
    def moves(self, view: View) -> Iterator[Move]:
        """Moves to try, in order. If none is legal, the turn needs thought."""
