"""What a bot implements, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from rummy.cards import Card
from rummy.model.chance import Random
from rummy.model.events import Dealt, Event, HandEnded
from rummy.model.game import Game
from rummy.model.move import Move
from rummy.model.part import Part
from rummy.model.table import Voice

LEVELS = ("easy", "normal", "hard", "expert")


class Turn(Struct, frozen=True, gc=False):
    """All that a seat has when it must move. Nothing here leads to a hidden card or the secret.

    `game` and `view` have the types that the bot's game gives them. `events` is the whole
    game so far, as this seat saw it.
    """

    game: Any
    seat: int
    view: Any
    events: Sequence[Event]
    random: Random

    def moves(self) -> Sequence[Move]:
        """The legal moves that the game offers this seat."""
        game: Game[Any, Any] = self.game
        return game.moves(self.view)

    def this_hand(self) -> Sequence[Event]:
        """The events since the latest deal, that one included."""
        start = len(self.events) - 1
        while type(self.events[start]) is not Dealt:
            start -= 1
        return self.events[start:]


class Bot(Part, ABC):
    """A computer player for `game`, or for every game if that is empty.

    A move must depend on the `Turn` alone, chance included: a resumed game and an audit both
    ask a fresh instance and expect the same answer.
    """

    game: ClassVar[str] = ""
    _kind = "bot"

    @classmethod
    def cannot_play(cls, game: Any) -> str:
        """Why this bot cannot play a game under its table's rules, or else nothing."""
        return ""

    @abstractmethod
    def choose(self, turn: Turn) -> Move:
        """The legal move to make, such as one of `turn.moves()`."""

    @property
    def title(self) -> str:
        """How an error message names this bot."""
        return self.name


class Coach(Bot):
    """A bot that can explain its move and put a cost on another. Hints and reviews prefer one.

    A cost of `noise` points or less is not called a mistake. `scale` anchors ratings: it has
    each level's name, loss per decision and rating, the weakest first. `usual_rollouts` is how
    often a move is played out unless someone says otherwise. `habits` has, for each
    `kind_of_mistake`, what a review calls that habit and a sentence of advice.
    """

    noise: ClassVar[float] = 0
    scale: ClassVar[Sequence[tuple[str, float, int]]] = ()
    usual_rollouts: ClassVar[int] = 1000
    habits: ClassVar[Mapping[str, tuple[str, str]]] = {}

    def noise_in(self, game: Any) -> float:
        """The greatest cost that is no mistake in a game. Override it if `noise` varies."""
        return self.noise

    def scale_in(self, game: Any) -> Sequence[tuple[str, float, int]]:
        """The levels that anchor ratings in a game. Override it if `scale` varies."""
        return self.scale

    @abstractmethod
    def cost(self, turn: Turn, move: Move) -> float:
        """The points that a legal `move` is expected to lose against this bot's own."""

    @abstractmethod
    def reason(self, turn: Turn, voice: Voice, instead_of: Move | None = None) -> str:
        """Why it chooses as it does, in clauses that are true of the position."""

    def chance_of_winning(self, turn: Turn) -> float | None:
        """The seat's chance of winning the game against an equal, if this coach can tell."""
        return None

    def kind_of_mistake(self, turn: Turn, move: Move) -> str:
        """A word or two, by which a player's mistakes are grouped."""
        return str(move).split()[0]

    def opponents_cards(self, turn: Turn) -> Mapping[Card, float]:
        """The chance that an opponent holds each card, for those that one may."""
        return {}

    def rollouts(
        self, turn: Turn, moves: Sequence[Move], count: int, seed: int
    ) -> Sequence[Sequence[tuple[float, HandEnded]]] | None:
        """For each move, on the same `count` deals: the hand's worth to the seat, and its result.

        None leaves it to the engine, which deals the unseen cards evenly.
        """
        return None
