"""Gin, as the engine sees it."""

from collections.abc import Sequence
from functools import cached_property, partial

from msgspec.structs import replace

from rummy import (
    JOKER,
    PACK,
    Card,
    Event,
    Game,
    HandEnded,
    Move,
    Places,
    PluginError,
    Rules,
    Table,
    Voice,
)
from rummy_plugins.gin.abilities import (
    GinAnalyst,
    GinChecker,
    GinImporter,
    GinMoveReader,
    GinPresenter,
)
from rummy_plugins.gin.rules import moves
from rummy_plugins.gin.rules.dealing import (
    at_least_zero,
    deal_hand,
    opening_of,
    pack_fault,
    standard_opening,
)
from rummy_plugins.gin.rules.events import EVENTS
from rummy_plugins.gin.rules.hooks import GinHooks, Seating
from rummy_plugins.gin.rules.options import OPTIONS
from rummy_plugins.gin.rules.partnership import has_partners, side_of
from rummy_plugins.gin.rules.referee import Referee
from rummy_plugins.gin.rules.sheet import Win
from rummy_plugins.gin.rules.showdown import settle
from rummy_plugins.gin.rules.state import FOLDS, Board, State, View, places
from rummy_plugins.gin.scorekeeper import GinScorekeeper
from rummy_plugins.gin.showing import description, narration
from rummy_plugins.gin.solving.masks import WHOLE_PACK, mask_of
from rummy_plugins.gin.solving.solver import Solver
from rummy_plugins.gin.solving.wild_solver import WildSolver

JOKER_VALUE = 20


class Gin(Game[State, View]):
    """The game of gin rummy, under one table's rules.

    `solver` answers questions about a hand under those rules.
    """

    name = "gin"
    version = "1"
    summary = "Gin rummy for two, with knocks, undercuts and layoffs."
    overview = (
        "Arrange your hand into melds: three or four of a rank, or three or more in sequence in "
        "one suit. Other cards are deadwood; court cards count 10 and the rest their number. On "
        "a turn, draw from the stock or take the top discard, then discard or knock. After a "
        "knock the defender melds and lays off on the knocker's melds, and the lower deadwood "
        "scores the difference. A knock with no deadwood is gin, and allows no layoffs."
    )
    primer = (
        "Turn your cards into melds: sets such as 7c 7d 7h, and runs such as 4s 5s 6s.",
        "Each turn, draw from the stock or take the top discard. Then discard one card.",
        "Cards outside melds are deadwood. Court cards count 10, and the rest their number.",
        "When your deadwood is down to the knock limit, you may knock. The lower deadwood scores "
        "the difference. With none at all it is gin, which earns a bonus.",
    )
    move_help = description.MOVE_HELP
    options = OPTIONS
    events = EVENTS
    scorekeeper = GinScorekeeper
    abilities = (GinMoveReader, GinPresenter, GinAnalyst, GinImporter, GinChecker)
    outcomes = ("knock", "undercut", "gin", "big-gin")
    hooks = GinHooks

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        pack = self.pack
        if fault := pack_fault(pack, rules["hand-size"]):
            raise PluginError(f"the game {self.name!r} has a pack that will not do: {fault}")
        arguments = {"wild": frozenset(pack) & {JOKER}}
        wild = mask_of(rules.hooks.apply("wild_cards", arguments, _cards_only) & frozenset(pack))
        self.solver: Solver
        if wild or JOKER in pack:
            self.solver = WildSolver(rules["aces"], list(map(self._value, (*PACK, JOKER))), wild)
        else:
            self.solver = Solver(rules["aces"], list(map(self._value, PACK)))
        self._referee = Referee(rules, self.solver)
        self._deciders = self._referee.deciders
        self._has_partners = has_partners(rules)

    @cached_property
    def pack(self) -> Sequence[Card]:
        """Every card that is shuffled for a hand: the usual 52, unless a variant changes them."""
        fault = partial(pack_fault, hand_size=self.rules["hand-size"])
        pack: Sequence[Card] = self.rules.hooks.apply("pack", {"pack": PACK}, fault)
        return pack

    @cached_property
    def departure(self) -> str:
        """How this table's cards or deal differ from standard gin's, in a few words, if they do."""
        if self.solver.wild:
            return "wild cards"
        if len(self.pack) != len(PACK):
            return "a short pack"
        for number, seating in enumerate((Seating(1, 2, 1), Seating(2, 1, 2)) * 5, 1):
            usual = standard_opening(self.rules, seating)
            wins = [Win(seating.first, 10, "knock")] * (number - 1)
            opening = opening_of(self.rules, seating, number, len(PACK), wins)
            if replace(opening, first=usual.first, throw_is_upcard=False) != usual:
                return "a deal of another kind"
        return ""

    def _value(self, card: Card) -> int:
        if card == JOKER:
            standard = JOKER_VALUE
        elif card.rank == 1:
            standard = self.rules["ace-value"]
        else:
            standard = min(card.rank, 10)
        arguments = {"value": standard, "card": card}
        value: int = self.rules.hooks.apply("card_value", arguments, at_least_zero)
        return value

    def start(self) -> State:
        """The state before the first deal, with a blank score sheet."""
        board = Board(settle(self.rules, ()), pack=self._pack_mask)
        return State(board, (0,) * self.rules.seats, tuple(self.pack))

    @cached_property
    def _pack_mask(self) -> int:
        return mask_of(self.pack) & WHOLE_PACK

    def deal(self, state: State, deck: Sequence[Card], lot: int) -> Sequence[Event]:
        """Seat two players and deal to them. `lot` is the seat that deals the first hand."""
        return deal_hand(self.rules, self.solver, state.board, deck, lot)

    def turn(self, state: State) -> int:
        """The seat to move. After a knock, that is the defender."""
        return state.board.turn

    def decide(self, state: State, move: Move) -> Sequence[Event]:
        """The events that follow from a move, or an `IllegalMoveError` with the reason."""
        decider = self._deciders[state.board.phase].get(type(move))
        if decider is None:
            raise self._referee.refusal(state.board)
        return decider(state, move)

    def evolve(self, state: State, event: Event) -> State:
        """The state after one more event. Nothing is checked."""
        return FOLDS[type(event)](state, event)

    def view(self, state: State, seat: int | None) -> View:
        """The board, and the seat's own cards. Seat None is an onlooker, who has no cards."""
        board = state.board
        if seat is None:
            return View(None, board)
        return View(seat, board, state.hands[seat - 1], state.drawn if seat == board.turn else None)

    def moves(self, view: View) -> Sequence[Move]:
        """The legal moves. A knock or a show is listed only with its best layout."""
        return self._referee.moves(view)

    def automatic(self, state: State) -> Move | None:
        """The defender's best show, or a pass on a last discard that gives no knock."""
        board = state.board
        if board.phase == "show":
            return moves.ShowBest()
        if board.phase == "last-card":
            usable = self._referee.can_use_last_card(board, state.hands[board.turn - 1])
            return None if usable else moves.Pass()
        return None

    def default_move(self, state: State) -> Move | None:
        """What a history may leave out: an automatic move, or any pass on a last discard."""
        return moves.Pass() if state.board.phase == "last-card" else self.automatic(state)

    def parse_move(self, text: str) -> Move:
        """Read a move such as `discard 7h`, or raise `NotationError`."""
        return moves.parse_move(text)

    def notate(self, move: Move, events: Sequence[Event]) -> str:
        """The move as it is recorded, with the card that it gained or the melds that it showed."""
        return moves.notate(move, events)

    def describe(self, view: View, voice: Voice) -> Table:
        """The seat's table for a front end: the cards, the score and the moves on offer."""
        return description.describe(self._referee, view, voice)

    def narrate(self, event: Event, voice: Voice) -> Sequence[str]:
        """The lines that tell an event to a player."""
        return narration.narrate(event, voice, self.rules)

    def places(self, state: State) -> Places:
        """Where every card is: in the stock, hidden in a hand, or seen by all."""
        return places(state)

    def lead(self, result: HandEnded, seat: int) -> float:
        """The points that a hand gave the seat's side, less those that it gave the others."""
        own = sum(result.points[each - 1] for each in (seat, *self.partners_of(seat)))
        return 2 * own - sum(result.points)

    def partners_of(self, seat: int) -> Sequence[int]:
        """The seat's partner, at a table that has partners. Otherwise it is empty."""
        return [each for each in side_of(seat) if each != seat] if self._has_partners else ()


def _cards_only(wild: frozenset[Card]) -> str | None:
    if all(type(card) is Card for card in wild):
        return None
    return "it must hold Cards: see parse_cards"
