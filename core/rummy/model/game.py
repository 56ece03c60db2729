"""What a game implements."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import sub
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from msgspec import Struct

from rummy.cards import PACK, Card
from rummy.errors import IllegalMoveError, SetupError
from rummy.model.chance import Random
from rummy.model.events import Event, GameEnded, HandEnded, Rejoined, Stated
from rummy.model.game_file import GameFile
from rummy.model.options import Value
from rummy.model.positions import Position
from rummy.model.rules import RuledPart, Rules
from rummy.model.scorekeeping import Scorekeeper
from rummy.model.table import Action, ScoreColumn, ScoreRow, Table, Voice, Zone

State = TypeVar("State")
View = TypeVar("View")


class Move(Struct, frozen=True, gc=False):
    """What a seat asks to do. `str(move)` is its notation, which `Game.parse_move` reads back.

    A `standing` answer to an offer holds for the whole hand, even if it was given too early to be
    played.
    """

    standing: ClassVar[bool] = False

    if TYPE_CHECKING:

        @property
        def drawn(self) -> tuple[Card, ...]:
            """The stock cards that a recorded move says it drew. A live move names none."""

    else:
        drawn = ()  # Read on every move, and quicker so than as a property.


class Places(Struct, frozen=True):
    """Where every card of the pack lies. `exposed` is all that anyone may see or has seen.

    In a game that deals `feet`, each seat's is here until it is picked up or shown.
    """

    stock: Sequence[Card]
    hands: Sequence[Sequence[Card]]
    exposed: Sequence[Card]
    feet: Sequence[Sequence[Card]] = ()


class Solution(Struct, frozen=True):
    deadwood: int
    melds: tuple[tuple[Card, ...], ...]
    loose: tuple[Card, ...]
    discard: Card | None = None
    layoffs: tuple[Card, ...] = ()


class Doubt(Struct, frozen=True):
    """Something wrong with a table that can be set: a fault if it `is_certain`, else a warning."""

    message: str
    is_certain: bool = False


class Game(RuledPart, ABC, Generic[State, View]):
    """A game under one table's rules. Seats count from 1.

    An instance holds no position: states are immutable values, passed in and returned. That is
    why bots may be handed the game, and why one instance serves any number of matches.

    The first of `seats` is the usual number of players. `outcomes` are the ways to win a hand,
    for which statistics give a rate even while it is zero. When a rule is corrected, list the old
    `version` in `earlier_versions`, and keep the old rule wherever `rules.version` names it.
    A base class may have a `family`, which bots name as their game to play all its subclasses.
    `primer` teaches a newcomer the game in a few short steps, with any cards written as in `7h`.
    A file that starts from this game may also seat any of its `possible_seats`.
    The `scorekeeper` reads the results of hands that are played with real cards.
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
    _kind = "game"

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

    def doubts(self) -> Iterable[Doubt]:
        """For `check`: what may spoil play at this table, although `check_setup` allows it."""
        return ()

    def happenings(self, state: State, events: Sequence[Event]) -> Mapping[str, bool]:
        """For `check`: each move or score that a finished hand could have had, and whether it did.

        The keys follow "nobody", as in "took the pile". Any hand with a winner counts as one in
        which somebody "went out", unless that key says otherwise.
        """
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

    def narrate_in(self, view: View, event: Event, voice: Voice) -> Sequence[str]:
        """`narrate`, given an onlooker's view of the same hand, from the event or from later."""
        return self.narrate(event, voice)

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
        offer. Choose them by public facts alone. `implied` must give the move that declines.
        """
        return ()

    def implied(self, state: State) -> Move | None:
        """The move that a history left out, when it goes on as if an offer or a hand were over."""
        return self.automatic(state)

    def notate(self, move: Move, events: Sequence[Event]) -> str:
        """The move as logs and histories record it, with any cards that it drew."""
        return str(move)

    def interpret(self, view: View, text: str) -> Move:
        """Read a move typed at the table, where the position may explain a short form."""
        return self.parse_move(text)

    def readings(self, view: View, text: str) -> Iterable[Move]:
        """Each move that a form could mean, once it is filled with the cards that a player picked.

        The engine leaves out those that are illegal.
        """
        return [self.interpret(view, text)]

    def as_arranged(
        self, view: View, groups: Sequence[Sequence[Card]], voice: Voice
    ) -> Iterable[Action]:
        """Moves that lay the hand down as its player has grouped it, where that is their choice.

        The engine leaves out those that are illegal.
        """
        return ()

    def action_for(self, view: View, move: Move, voice: Voice) -> Action | None:
        """Any legal move in a player's words, with its cost. With None, its notation is shown."""
        return None

    def judge_groups(self, view: View, hand: Zone, voice: Voice) -> Zone:
        """A hand that its player has grouped, with what each group is and what they all count."""
        return hand

    def lessons(self, view: View, move: Move) -> Sequence[str]:
        """The rules that a newcomer needs before this move. Each is told only once."""
        return self.primer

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

    def effect(self, state: State, events: Sequence[Event]) -> object:
        """What a move's events do, less how the move was written. Equal effects are one move."""
        return list(events)

    def score_sheet(self, events: Sequence[Event]) -> Sequence[ScoreColumn]:
        """The sheet after these public events. Its last column adds up to the game's totals."""
        rows, hands = [], 0
        for event in events:
            if isinstance(event, HandEnded):
                hands += 1
                rows.append(ScoreRow(f"{hands} {event.outcome}", event.points))
            elif isinstance(event, Rejoined):
                rows.append(ScoreRow("Rejoining", event.points))
        played = ScoreColumn.adding_up("", rows, self.rules.seats)
        for ending in events:
            if isinstance(ending, GameEnded) and ending.totals != played.totals:
                rows.append(ScoreRow("Game's end", tuple(map(sub, ending.totals, played.totals))))
        return [ScoreColumn.adding_up("", rows, self.rules.seats)]

    def working(self, events: Sequence[Event]) -> Sequence[ScoreRow]:
        """Rows that add up to a hand's points, from its public events."""
        return ()

    def solve(self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()) -> Solution:
        """The best layout of `cards`, with layoffs on the melds `against`."""
        raise SetupError(f"{self.name} has no solver")

    def solve_opening(
        self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()
    ) -> Solution:
        """As `solve`, for a player who has yet to make an opening or a contract."""
        raise SetupError(f"{self.name} has no opening to make")

    def imagine(self, view: View, random: Random) -> State | None:
        """A state that fits all that a seat knows, with the other cards dealt by chance.

        With None, the engine deals the hand again until the same moves lead to that view.
        """
        return None

    def lead(self, result: HandEnded, seat: int) -> float:
        """What a hand gained a seat over its opponents. Override it where points are penalties."""
        own = result.points[seat - 1]
        return own - (sum(result.points) - own) / max(1, len(result.points) - 1)

    def holding(self, state: State, seat: int) -> tuple[int, int | None]:
        """For the table of moves: how many cards a seat holds, and their deadwood if it counts."""
        return len(self.places(state).hands[seat - 1]), None

    def enter(
        self,
        state: State,
        moves: Sequence[tuple[int, Move]],
        unseen: Mapping[int, Sequence[Card]],
        result: Stated | None,
    ) -> Sequence[Event]:
        """End a hand with the `result` that a history states, unless that is impossible.

        `unseen` maps each seat that holds stand-ins to any cards that it showed. `moves` are the
        hand's last, with their seats, which could not be played. With no `result`, only check them.
        """
        for _, move in moves[:1]:
            self.decide(state, move)
        if moves[1:]:
            raise IllegalMoveError("that move follows one that showed unseen cards")
        if result:
            raise IllegalMoveError(f"{self.name} takes no result as stated: name every card")
        return ()

    def turns_on_unseen_cards(
        self, state: State, seat: int, move: Move, unseen: Collection[int]
    ) -> bool:
        """Whether a move that fails with the stand-ins of the `unseen` seats may yet be right.

        If so, the history's moves from there on are taken as written, and its result as stated.
        """
        return False

    def set_up(self, position: Position) -> State | None:
        """The state of a typed position. With None, the game is asked to `reach` it."""
        return None

    def reach(
        self,
        cards: Sequence[Card],
        pile: Sequence[Card],
        taken: Sequence[Card],
        score: Sequence[int],
    ) -> tuple[State, Sequence[Card], int, Sequence[Move]]:
        """A way to a typed position, with seat 1 to move: a state, a deck, a lot and the moves."""
        raise SetupError(f"a position of {self.name} cannot be typed in; analyse a saved game")
