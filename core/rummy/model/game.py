"""What a game implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from rummy.cards import PACK, Card
from rummy.model.abilities.ability import Ability
from rummy.model.events import Event, HandEnded
from rummy.model.game_file import GameFile
from rummy.model.move import Move
from rummy.model.options import Value
from rummy.model.released_names import ReleasedNames
from rummy.model.rules import RuledPart, Rules
from rummy.model.scorekeeping import Scorekeeper
from rummy.model.table import Table, Voice

State = TypeVar("State")
View = TypeVar("View")


class Places(Struct, frozen=True):
    """Where every card of the pack lies. `exposed` is all that anyone may see or has seen.

    In a game that deals `feet`, each seat's is here until it is picked up or shown.
    """

    stock: Sequence[Card]
    hands: Sequence[Sequence[Card]]
    exposed: Sequence[Card]
    feet: Sequence[Sequence[Card]] = ()


class Game(RuledPart, ReleasedNames, ABC, Generic[State, View]):
    """A game under one table's rules. Seats count from 1.

    An instance holds no position: states are immutable values, passed in and returned. That is
    why bots may be handed the game, and why one instance serves any number of matches.

    The first of `seats` is the usual number of players. `outcomes` are the ways to win a hand,
    for which statistics give a rate even while it is zero. When a rule is corrected, list the old
    `version` in `earlier_versions`, and keep the old rule wherever `rules.version` names it.
    A base class may have a `family`, which bots name as their game to play all its subclasses.
    `primer` teaches a newcomer the game in a few short steps, with any cards written as in `7h`.
    A file that starts from this game may also seat any of its `possible_seats`.

    The abstract methods are enough to play, save, audit and simulate a game. All else is optional:
    `abilities` may list a `MoveReader`, a `Presenter`, an `Analyst`, an `Importer` and a `Checker`,
    and the `scorekeeper` reads the results of hands that are played with real cards.
    """

    seats: ClassVar[Sequence[int]] = (2,)
    possible_seats: ClassVar[Sequence[int]] = ()
    events: ClassVar[Sequence[type[Event]]] = ()
    outcomes: ClassVar[Sequence[str]] = ()
    earlier_versions: ClassVar[Sequence[str]] = ()
    reshuffles: ClassVar[bool] = False
    family: ClassVar[str] = ""
    overview: ClassVar[str] = ""
    primer: ClassVar[Sequence[str]] = ()
    move_help: ClassVar[str] = ""
    scorekeeper: ClassVar[type[Scorekeeper]] = Scorekeeper
    abilities: ClassVar[Sequence[type[Ability[Any]]]] = ()
    _kind = "game"

    @cached_property
    def _abilities_in_use(self) -> dict[type, Any]:
        return {}

    @classmethod
    def lineage(cls) -> list[str]:
        """The names whose variants and bots serve this game: its own, then its base classes'."""
        owners = (vars(each) for each in cls.__mro__)
        return [own[key] for own in owners for key in ("name", "family") if own.get(key)]

    @classmethod
    def as_defaults(cls, rules: Rules) -> Mapping[str, Value]:
        """What a table's variants and house rules come to, as the defaults of a game in a file."""
        return rules.changed()

    @property
    def reference(self) -> str | GameFile:
        """What stands for this game in `rummy.start` and the like: its file, or else its name."""
        return self.game_file or self.name

    def check_setup(self) -> None:
        """Refuse a table that cannot be played, with a `SetupError`. Asked once it is built."""

    def idle_options(self) -> Mapping[str, str]:
        """The options that decide nothing at this table, each with a sentence that says why."""
        return {}

    @property
    def is_amended(self) -> bool:
        """Whether this table follows a hook or an attribute that the same `version` once ignored.

        Its log says so. The game of a log that does not has `rules.is_amended` false.
        """
        return False

    @property
    def pack(self) -> Sequence[Card]:
        """Every card that is shuffled for a hand."""
        return PACK

    @abstractmethod
    def start(self) -> State:
        """The state before the first deal."""

    @abstractmethod
    def deal(self, state: State, deck: Sequence[Card], lot: int) -> Sequence[Event]:
        """Open a hand, with `Dealt.from_deck` first. `lot` is a seat drawn to deal first."""

    @abstractmethod
    def turn(self, state: State) -> int:
        """The seat to move while a hand is in play."""

    @abstractmethod
    def decide(self, state: State, move: Move) -> Sequence[Event]:
        """What follows from a move by the seat on turn, or an `IllegalMoveError` with the reason.

        The last events of a hand are `HandEnded` and, if that settles the game, `GameEnded`.
        """

    @abstractmethod
    def evolve(self, state: State, event: Event) -> State:
        """Fold one event into the state, with no checks, hooks or chance."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """All that `seat` may know, and nothing else. Seat None is an onlooker."""

    @abstractmethod
    def moves(self, view: View) -> Sequence[Move]:
        """Legal moves for the seat on turn: at least one, and enough to play well."""

    @abstractmethod
    def parse_move(self, text: str) -> Move:
        """Read a move's notation, or raise `NotationError`."""

    @abstractmethod
    def describe(self, view: View, voice: Voice) -> Table:
        """The seat's table."""

    @abstractmethod
    def narrate(self, event: Event, voice: Voice) -> Sequence[str]:
        """Lines that tell an event, whose cards may be `HIDDEN`. The engine tells `Dealt`."""

    @abstractmethod
    def places(self, state: State) -> Places:
        """Where the cards are, for a replay with open hands and for the test kit."""

    def automatic(self, state: State) -> Move | None:
        """A move that is made for the seat on turn, and that a history may leave out."""
        return None

    def is_draft(self, move: Move) -> bool:
        """Whether a move is only a step in preparing a turn, which nobody else sees.

        A session decides and folds it in a copy of the state, and logs nothing.
        """
        return False

    def to_shuffle(self, state: State) -> Sequence[Card]:
        """Cards to shuffle into a new stock now, if `reshuffles` is set. Asked after every move.

        The engine adds a `Shuffled` event, in an order that comes from the game's secret.
        """
        return ()

    def claimants(self, state: State) -> Sequence[int]:
        """The seats that have yet to answer an offer made to several, the one on turn first.

        They are asked at once, and their answers are played in this order until one ends the
        offer. Choose them by public facts alone. `default_move` must give the move that declines.
        """
        return ()

    def default_move(self, state: State) -> Move | None:
        """The move that declines an offer, or that a history leaves out when it moves on."""
        return self.automatic(state)

    def notate(self, move: Move, events: Sequence[Event]) -> str:
        """The move as logs and histories record it, with any cards that it drew."""
        return str(move)

    def out_of_the_game(self, state: State) -> Sequence[int]:
        """The seats that will be dealt no more hands."""
        return ()

    def partners_of(self, seat: int) -> Sequence[int]:
        """The other seats that win and lose with this one."""
        return ()

    def may_rejoin(self, state: State) -> Mapping[int, int]:
        """Between hands: each seat that is out and may come back, with the change to its total.

        `evolve` is then given a `Rejoined`. Where the engine deals, all who may do so come back.
        """
        return {}

    def lead(self, result: HandEnded, seat: int) -> float:
        """What a hand gained a seat over its opponents. Override it where points are penalties."""
        own = result.points[seat - 1]
        return own - (sum(result.points) - own) / max(1, len(result.points) - 1)
