"""What all parts have: the rulebook, and the game whose methods a subclass may have changed."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, Self

from rummy import Event
from rummy_plugins.melding.events import Counted
from rummy_plugins.melding.game import MeldingGame
from rummy_plugins.melding.melds.meld import Play
from rummy_plugins.melding.moves import Draw, Lay, Pass, Take
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.state import State, View


class Host(MeldingGame):
    """The methods of a `RulebookGame` that its parts call, so that an override is obeyed."""

    @abstractmethod
    def check_start(self, view: View, move: Draw | Take | Pass) -> list[Event]:
        """`check` for the moves that start a turn."""

    @abstractmethod
    def check_play(self, view: View, play: Play) -> None:
        """Refuse a meld or a layoff for a reason of the game's own."""

    @abstractmethod
    def may_throw_back(self, view: View) -> bool:
        """Whether the card just taken from the pile may be discarded."""

    @abstractmethod
    def may_put_off(self, view: View) -> bool:
        """Whether other melds may come before a card that must be played."""

    @abstractmethod
    def lays(self, view: View) -> Iterator[Lay]:
        """The melds and layoffs worth offering. Some may be illegal."""

    @abstractmethod
    def ways_to_play(self, view: View, play: Play) -> list[Play]:
        """The play with its meld and its wild cards' ranks stated, in each way that fits."""

    @abstractmethod
    def counts(self, state: State, out: int | None) -> list[Counted]:
        """The score of a hand. `out` is the seat that won it, if any did."""


class Part:
    """A part holds no position, only the rules of one table.

    Some keep a method in an attribute, as in `self.settle = self.show_and_score`. The package
    `released` puts a game's own method there, which a subclass may override, and which calls the
    part's.
    """

    def __init__(self, game: Host, book: Rulebook) -> None:
        self.game, self.book = game, book

    @classmethod
    def of(cls, game: Any) -> Self:
        """A game's part of this kind."""
        return next(part for part in vars(game._parts).values() if isinstance(part, cls))

    def verbs_of(self, kind: type[OwnMove]) -> set[str]:
        """What this table calls one of the kit's moves. A subclass may have renamed it."""
        listed = self.game._own_moves.values() if self.game.rules.is_amended else ()
        return {kind.verb, *(each.verb for each in listed if issubclass(each, kind))}
