"""The levels `easy`, `normal` and `hard` for every melding game. The rulebook picks their play."""

from types import ModuleType
from typing import Any

from rummy import Bot, Move, Turn, hookimpl
from rummy_plugins.melding.bots import (
    any_game,
    books,
    concealed,
    contracts,
    open_table,
    openings,
    rearranged,
    whole_pile,
)
from rummy_plugins.melding.bots.strategy import Strategy
from rummy_plugins.melding.rulebook_game import RulebookGame

__all__: list[str] = []


def _strategies_for(game: Any) -> ModuleType:
    if not isinstance(game, RulebookGame):
        return any_game
    book = game._rulebook
    if book.table == "concealed":
        return concealed
    if book.table == "rearranged":
        return rearranged
    if book.pile == "whole-pile":
        is_beyond_canasta = book.foot or any(book.canastas_due) or book.runs != "none"
        return books if is_beyond_canasta or book.full_canasta != "grows" else whole_pile
    if book.contracts:
        return contracts
    if book.table == "open" and book.has_opening and game.defaults:
        return openings
    # A game with no defaults has its rules in methods, so only its moves on offer can be trusted.
    return open_table if book.table == "open" and game.defaults else any_game


class Level(Bot):
    """It plays the class of its own name from the module that suits the table."""

    game = "melding"
    version = "2"

    def choose(self, turn: Turn) -> Move:
        strategy: type[Strategy] = getattr(_strategies_for(turn.game), self.name.title())
        return strategy(self.name).choose(turn)


class Easy(Level):
    """The weakest."""

    name = "easy"
    summary = "Plays all it can, but discards carelessly and overlooks chances."


class Normal(Level):
    """The usual opponent."""

    name = "normal"
    summary = "Keeps cards that go together, and takes a discard that it can use."


class Hard(Level):
    """The strongest."""

    name = "hard"
    summary = "Counts the live cards, plans ahead, and holds back what others want."


@hookimpl
def register_bots() -> list[type[Bot]]:
    """The three levels."""
    return [Easy, Normal, Hard]
