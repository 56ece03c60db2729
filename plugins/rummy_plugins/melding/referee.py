"""How every game on the kit deals, decides a move, folds its events and ends a hand."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Any, ClassVar

from msgspec.structs import replace

from rummy import (
    Card,
    Dealt,
    Event,
    GameEnded,
    HandEnded,
    IllegalMoveError,
    Move,
    Places,
    PluginError,
    Random,
)
from rummy_plugins.melding import objections, own_moves, scoring
from rummy_plugins.melding.events import (
    EVENTS,
    Counted,
    Drew,
    Made,
    Offered,
    Passed,
    Showed,
    Stopped,
    Tallied,
    TookFoot,
    TurnBegan,
)
from rummy_plugins.melding.hooks import Ending, Opening
from rummy_plugins.melding.moves import (
    Discard,
    Draw,
    Lay,
    Pass,
    Take,
)
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.sampling import possible_state
from rummy_plugins.melding.settings import TableSettings
from rummy_plugins.melding.state import Board, State, View, evolve


class Referee(TableSettings):
    """A subclass gives the rules: `check` for all that a seat's own view settles, `draw` for the
    stock, and `after` for the end of a hand.
    """

    events: ClassVar[Sequence[type[Event]]] = EVENTS
    lowest_wins: ClassVar[bool] = False
    offers_the_take: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        """A game lists only the events that it adds."""
        super().__init_subclass__()
        for name, member in vars(cls).items():
            if hasattr(member, "rummy_impl"):
                raise TypeError(f"{name} is marked @hookimpl, but only a Variant's hooks are asked")
        listed: Sequence[type[Event]] = (
            *EVENTS,
            *chain(*(vars(each).get("events", ()) for each in cls.__mro__[::-1])),
        )
        cls.events = tuple({event.__struct_config__.tag: event for event in listed}.values())

    @abstractmethod
    def check(self, view: View, move: Move) -> list[Event]:
        """The events of a usual move, or an `IllegalMoveError`. A legal draw gives none here."""

    @abstractmethod
    def after(self, state: State, seat: int, move: Move) -> list[Event]:
        """`end_hand` if the move that led to `state` ends the hand, and otherwise nothing."""

    @abstractmethod
    def candidates(self, view: View) -> Iterable[Move]:
        """A bounded number of usual moves worth offering. Illegal ones are left out afterwards."""

    def draw(self, state: State) -> list[Event]:
        """The events of a legal draw."""
        return [Drew(state.board.turn, state.stock[0])]

    def after_deal(self, state: State) -> list[Event]:
        """What follows from the cards dealt, such as `end_hand` for a hand that is won at once."""
        return []

    def offered_to(self, board: Board) -> Sequence[int]:
        """The seats that may claim the card just thrown, by an own move of the phase `claim`."""
        return ()

    def track(self, own: Any, event: Event, board: Board) -> Any:
        """`board.own` after an event as an onlooker sees it. It is None before the first."""
        return own

    def game_winners(self, board: Board, scores: tuple[int, ...]) -> tuple[int, ...]:
        """Who has won the game. A score must reach the option `target`, and a tie plays on."""
        if "target" not in self.rules:
            raise PluginError(f"the game {self.name!r} needs an option `target`, or `game_winners`")
        if max(scores) < self.rules["target"]:
            return ()
        return scoring.sole_leaders(scores, board.sides, (min if self.lowest_wins else max)(scores))

    def start(self) -> State:
        board = Board((0,) * self.rules.seats, sides=self._sides)
        return State(board, ((),) * self.rules.seats, tuple(self.pack))

    def deal(self, state: State, deck: Sequence[Card], lot: int) -> Sequence[Event]:
        return self.open_hand(state, deck, self.next_opening(state.board, lot))

    def open_hand(self, state: State, deck: Sequence[Card], opening: Opening) -> list[Event]:
        feet = self._feet(opening)
        events: list[Event] = [
            Dealt.from_deck(deck, opening.dealer, opening.sizes, opening.upcards, feet)
        ]
        if opening.first != opening.dealer % self.rules.seats + 1:
            events.append(TurnBegan(opening.first))
        return events + list(self.after_deal(self._folded(state, events)) or ())

    def dealt(self, state: State, deck: Sequence[Card], lot: int, upcards: int) -> Dealt:
        opening = self.next_opening(state.board, lot)
        return Dealt.from_deck(deck, opening.dealer, opening.sizes, upcards)

    def turn(self, state: State) -> int:
        return state.board.turn

    def to_shuffle(self, state: State) -> Sequence[Card]:
        """An empty stock is refilled between turns, from under the top discard."""
        return () if state.stock or state.board.phase == "play" else state.board.pile[:-1]

    def claimants(self, state: State) -> Sequence[int]:
        return state.board.claimants

    def default_move(self, state: State) -> Move | None:
        return Pass() if state.board.claimants else self.automatic(state)

    def decide(self, state: State, move: Move) -> Sequence[Event]:
        events, _, following = self._decided(state, self.view(state, self.turn(state)), move)
        return events + following

    def _decided(
        self, state: State, view: View, move: Move
    ) -> tuple[list[Event], State, list[Event]]:
        """A move's own events, the state after them, and the events that follow from that."""
        seat, events = self.turn(state), self.events_of(view, move)
        if state.board.claimants and isinstance(move, Pass):
            return events, self._folded(state, events), []
        if isinstance(move, Draw) and not events:
            events = self.draw(state)
        state = self._folded(state, events)
        if isinstance(move, OwnMove):
            more = list(move.then(self, state) or ())
            events, state = events + more, self._folded(state, more)
        if state.board.phase == "over":
            return events, state, []
        if state.board.has_foot(seat) and not state.hands[seat - 1]:
            more = self._picking_up(state, seat)
            events, state = events + more, self._folded(state, more)
        if ending := self.after(state, seat, move):
            return events, state, ending
        if isinstance(move, Discard) and (seats := self.offered_to(state.board)):
            return events, state, [Offered(tuple(seats))]
        if not events:
            raise PluginError(f"the game {self.name!r} allows '{move}', but gives it no event")
        return events, state, []

    def _picking_up(self, state: State, seat: int) -> list[Event]:
        """The events for a seat whose hand is gone, and whose foot is still face down."""
        return [TookFoot(seat, state.feet[seat - 1])]

    def events_of(self, view: View, move: Move) -> list[Event]:
        """`check` for any move, the game's own too, once the variants have had their say."""
        board = view.board
        if isinstance(move, OwnMove):
            if type(move) not in self._own_moves.values():
                raise IllegalMoveError(f"these rules have no {move.verb}")
            own_moves.require_in_place(move, self, view)
            events = [Made(board.turn, move.verb, move.cards), *(move.check(self, view) or ())]
        elif not board.claimants:
            events = list(self.check(view, move))
        elif isinstance(move, Pass):
            return [Passed(board.turn)]
        elif isinstance(move, Take) and board.turn == board.resumes and self.offers_the_take:
            events = self.check(replace(view, board=replace(board, phase="draw")), move)
        else:
            raise IllegalMoveError(f"{board.pile[-1]} is on offer: claim it, or pass")
        if events and self._hears_objections:
            self._hear_objections(view, move, events)
        return events

    @cached_property
    def _hears_objections(self) -> bool:
        return any(hook in self.rules.hooks for hook in objections.HOOKS)

    def _hear_objections(self, view: View, move: Move, events: Sequence[Event]) -> None:
        def may_throw(card: Card) -> bool:
            try:
                return bool(self.check(view, Discard(card)))
            except IllegalMoveError:
                return False

        then = self.foresee(view, events)
        objections.hear_objections(self.rules, view, move, events, then, may_throw)
        may_be_stuck = then.board.phase == "play" and (len(then.hand) == 1 or then.board.owed)
        if may_be_stuck and then != view and not self.moves(then):
            raise IllegalMoveError("under these rules the turn could not be finished after that")

    def evolve(self, state: State, event: Event) -> State:
        state = evolve(state, event)
        if type(self).track is not Referee.track and (seen := event.seen_by(None)) is not None:
            own = self.track(state.board.own, seen, state.board)
            if own is not state.board.own:
                return replace(state, board=replace(state.board, own=own))
        return state

    def _folded(self, state: State, events: Iterable[Event]) -> State:
        for event in events:
            state = self.evolve(state, event)
        return state

    def view(self, state: State, seat: int | None) -> View:
        board = state.board
        shown = state.hands if board.phase == "over" else ()
        if seat is None:
            return View(None, board, shown=shown)
        if seat != board.turn:
            return View(seat, board, state.hands[seat - 1], None, shown)
        return View(seat, board, state.hands[seat - 1], state.drawn, shown, state.fresh)

    def foresee(self, view: View, events: Iterable[Event]) -> View:
        """The view that the public events of the seat's own move would lead to."""
        state = replace(self._blank, board=view.board, hands=(view.hand,) * self.rules.seats)
        state = self._folded(state, events)
        return View(view.seat, state.board, state.hands[view.board.turn - 1])

    @cached_property
    def _blank(self) -> State:
        return replace(self.start(), stock=())

    def is_legal(self, view: View, move: Move) -> bool:
        try:
            self.events_of(view, move)
        except IllegalMoveError:
            return False
        return True

    def moves(self, view: View) -> Sequence[Move]:
        usual = [Take(), Pass()] if view.board.claimants else self.candidates(view)
        legal = [move for move in dict.fromkeys(usual) if self.is_legal(view, move)]
        return [*legal, *self.own_offers(view)]

    def own_offers(self, view: View) -> list[OwnMove]:
        """Those of `moves` that are the game's own."""
        offered = chain(*(kind.offers(self, view) for kind in self._own_in(view.board.phase)))
        return [move for move in dict.fromkeys(offered) if self.is_legal(view, move)]

    def _own_in(self, phase: str) -> list[type[OwnMove]]:
        return [kind for kind in self._own_moves.values() if kind.phase == phase]

    def require_phase(self, board: Board, move: Move) -> None:
        if type(move) not in (Draw, Take, Pass, Lay, Discard):
            raise IllegalMoveError(f"'{move}' is not a move that can be made now")
        if board.phase == "draw" and isinstance(move, Lay | Discard):
            raise IllegalMoveError("a turn starts with a draw from the stock, or with the pile")
        if board.phase != "draw" and not isinstance(move, Lay | Discard):
            raise IllegalMoveError("this turn has had its draw")

    def end_hand(
        self, state: State, outcome: str, out: int | None, counts: Sequence[Counted]
    ) -> list[Event]:
        """Show the hands and score them. `out` is the seat that won the hand, if any did."""
        board, hooks, seats = state.board, self.rules.hooks, range(1, self.rules.seats + 1)
        fault = partial(scoring.counts_fault, seats=len(seats))
        if reason := fault(counts):
            raise PluginError(f"the game {self.name!r} gave end_hand {counts}, but {reason}")
        given = {"counts": tuple(counts), "ending": Ending(outcome, out, state.hands, board)}
        counts = hooks.apply("hand_counts", given, fault)
        if "hand_counts" in hooks or len(board.sides) < len(seats):
            counts = scoring.by_side(counts, board.sides)
        # Seats that are counted together are partners.
        sides = (*(each.seats for each in counts if len(each.seats) > 1), *board.sides)
        points = tuple(sum(each.points for each in counts if seat in each.seats) for seat in seats)
        return [
            Stopped(outcome, out),
            *(Showed(seat, hand) for seat, hand in enumerate(state.hands, 1) if hand),
            *counts,
            *self._tally(replace(board, sides=sides), outcome, out, points),
        ]

    def _tally(
        self, board: Board, outcome: str, out: int | None, points: tuple[int, ...]
    ) -> list[Event]:
        scores = tuple(map(sum, zip(board.scores, points, strict=True)))
        seats, winners = set(range(1, len(scores) + 1)), tuple(self.game_winners(board, scores))
        asked = {"winners": winners, "scores": scores, "number": board.hand_number}
        winners = self.rules.hooks.apply(
            "winners", asked, lambda won: None if seats.issuperset(won) else "not seats"
        )
        hand_winners = next((side for side in board.sides if out in side), ())
        events: list[Event] = [Tallied(scores), HandEnded(outcome, points, hand_winners)]
        if winners:
            events.append(GameEnded(scores, winners))
        return events

    def partners_of(self, seat: int) -> Sequence[int]:
        return [each for side in self._sides if seat in side for each in side if each != seat]

    def lead(self, result: HandEnded, seat: int) -> float:
        side = (seat, *self.partners_of(seat))
        others = [points for each, points in enumerate(result.points, 1) if each not in side]
        lead = result.points[seat - 1] - sum(others) / max(1, len(others))
        return -lead if self.lowest_wins else lead

    def places(self, state: State) -> Places:
        board = state.board
        exposed = [*board.pile, *chain(*board.aside, *(meld.cards for meld in board.melds))]
        if board.cut is not None:
            exposed.append(board.cut)
        hands = list(state.hands)
        shown = [*board.wrong_shows, board.went_out.seat] if board.went_out else board.wrong_shows
        for seat in range(1, len(hands) + 1) if board.phase == "over" else shown:
            exposed += hands[seat - 1]
            hands[seat - 1] = ()
        return Places(state.stock, hands, exposed, state.feet)

    def _dealt_by_chance(self, view: View, random: Random) -> State | None:
        """As `imagine`, but forgetting which cards went into a new stock."""
        if type(self).evolve is not Referee.evolve or type(self).view is not Referee.view:
            return None
        return possible_state(self, view, random, self._never_held())

    def _never_held(self) -> Collection[Card]:
        """The cards that leave a hand as soon as they come."""
        return ()
