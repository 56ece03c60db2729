"""How every game on the kit deals, decides a move and folds its events."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, ClassVar

from msgspec.structs import replace

from rummy import Card, Dealt, Event, IllegalMoveError, Move, Places, PluginError, Random
from rummy_plugins.melding import objections, own_moves
from rummy_plugins.melding.events import EVENTS, Drew, Made, Offered, Passed, TookFoot, TurnBegan
from rummy_plugins.melding.evolving import evolve
from rummy_plugins.melding.hooks import Opening
from rummy_plugins.melding.moves import Discard, Draw, Lay, Pass, Take
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.sampling import possible_state
from rummy_plugins.melding.scored_game import ScoredGame
from rummy_plugins.melding.state import Board, State, View


class Referee(ScoredGame):
    """Deals, decides moves and folds events, for every game on the kit.

    A subclass gives the rules: `check` for all that a seat's own view settles, `draw` for the
    stock, and `after` for the end of a hand.
    """

    events: ClassVar[Sequence[type[Event]]] = EVENTS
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

    def start(self) -> State:
        """The state before the first deal: no scores, and the whole pack as the stock."""
        board = Board((0,) * self.rules.seats, sides=self._sides)
        return State(board, ((),) * self.rules.seats, tuple(self.pack))

    def deal(self, state: State, deck: Sequence[Card], lot: int) -> Sequence[Event]:
        """The events that open a hand from a shuffled `deck`. `lot` is drawn to deal first."""
        return self.open_hand(state, deck, self.next_opening(state.board, lot))

    def open_hand(self, state: State, deck: Sequence[Card], opening: Opening) -> list[Event]:
        """The events that deal a `deck` as `opening` says, and all that `after_deal` adds."""
        feet = self._feet(opening)
        events: list[Event] = [
            Dealt.from_deck(deck, opening.dealer, opening.sizes, opening.upcards, feet)
        ]
        if opening.first != opening.dealer % self.rules.seats + 1:
            events.append(TurnBegan(opening.first))
        return events + list(self.after_deal(self._folded(state, events)) or ())

    def dealt(self, state: State, deck: Sequence[Card], lot: int, upcards: int) -> Dealt:
        """The next hand's `Dealt` event alone, with so many cards turned up and no feet."""
        opening = self.next_opening(state.board, lot)
        return Dealt.from_deck(deck, opening.dealer, opening.sizes, upcards)

    def turn(self, state: State) -> int:
        """The seat to move, which during an offer is the next one to answer."""
        return state.board.turn

    def to_shuffle(self, state: State) -> Sequence[Card]:
        """The cards for a new stock: between turns, all under the top discard, if it is empty."""
        return () if state.stock or state.board.phase == "play" else state.board.pile[:-1]

    def claimants(self, state: State) -> Sequence[int]:
        """The seats that have yet to answer an offer of the top discard, in order."""
        return state.board.claimants

    def default_move(self, state: State) -> Move | None:
        """The move that a history may leave out: a pass on an offer, or an automatic one."""
        return Pass() if state.board.claimants else self.automatic(state)

    def decide(self, state: State, move: Move) -> Sequence[Event]:
        """All the events that follow from a move, or an `IllegalMoveError` with the reason."""
        events, _, following = self._decided(state, self.view(state, self.turn(state)), move)
        return events + following

    def _decided(
        self, state: State, view: View, move: Move
    ) -> tuple[list[Event], State, list[Event]]:
        """A move's own events, the state after them, and the events that follow from that."""
        seat = self.turn(state)
        events = self.events_of(view, move)
        if state.board.claimants and isinstance(move, Pass):
            return events, self._folded(state, events), []
        if isinstance(move, Draw) and not events:
            events = self.draw(state)
        state = self._folded(state, events)
        if isinstance(move, OwnMove):
            more = list(move.then(self, state) or ())
            events = events + more
            state = self._folded(state, more)
        if state.board.phase == "over":
            return events, state, []
        if state.board.has_foot(seat) and not state.hands[seat - 1]:
            more = self._picking_up(state, seat)
            events = events + more
            state = self._folded(state, more)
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
        """The state after an event, with `board.own` as `track` leaves it."""
        state = evolve(state, event)
        if type(self).track is Referee.track:
            return state
        if (seen := event.seen_by(None)) is not None:
            own = self.track(state.board.own, seen, state.board)
            if own is not state.board.own:
                return replace(state, board=replace(state.board, own=own))
        return state

    def _folded(self, state: State, events: Iterable[Event]) -> State:
        for event in events:
            state = self.evolve(state, event)
        return state

    def view(self, state: State, seat: int | None) -> View:
        """All that a seat may know. None is an onlooker, who sees hands only once play stops."""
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
        """Whether the game and its variants allow a move by the seat whose view this is."""
        try:
            self.events_of(view, move)
        except IllegalMoveError:
            return False
        return True

    def moves(self, view: View) -> Sequence[Move]:
        """The legal ones among `candidates`, and then those of the game's own moves."""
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
        """Refuse a move that is not a usual one, or is on the wrong side of the turn's draw."""
        if type(move) not in (Draw, Take, Pass, Lay, Discard):
            raise IllegalMoveError(f"'{move}' is not a move that can be made now")
        if board.phase == "draw" and isinstance(move, Lay | Discard):
            raise IllegalMoveError("a turn starts with a draw from the stock, or with the pile")
        if board.phase != "draw" and not isinstance(move, Lay | Discard):
            raise IllegalMoveError("this turn has had its draw")

    def places(self, state: State) -> Places:
        """Where every card is: in the stock, a hand or a foot, or face up."""
        board = state.board
        exposed = [*board.pile, *chain(*board.aside, *(meld.cards for meld in board.melds))]
        if board.cut is not None:
            exposed.append(board.cut)
        hands = list(state.hands)
        for seat in _seats_face_up(board):
            exposed += hands[seat - 1]
            hands[seat - 1] = ()
        return Places(state.stock, hands, exposed, state.feet)

    def _dealt_by_chance(self, view: View, random: Random) -> State | None:
        """As `Analyst.deal_unseen_cards`, but forgetting which cards went into a new stock."""
        if type(self).evolve is not Referee.evolve or type(self).view is not Referee.view:
            return None
        return possible_state(self, view, random, self._never_held())

    def _never_held(self) -> Collection[Card]:
        """The cards that leave a hand as soon as they come."""
        return ()


def _seats_face_up(board: Board) -> Sequence[int]:
    if board.phase == "over":
        return range(1, len(board.scores) + 1)
    if board.went_out:
        return [*board.wrong_shows, board.went_out.seat]
    return board.wrong_shows
