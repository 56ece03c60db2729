"""Gin, as the engine sees it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain

from msgspec.structs import replace

from rummy import (
    JOKER,
    PACK,
    Action,
    Card,
    Event,
    Game,
    HandEnded,
    Move,
    NotationError,
    Places,
    PluginError,
    Rules,
    ScoreColumn,
    ScoreRow,
    SetupError,
    Solution,
    Stated,
    Table,
    Voice,
    Zone,
)
from rummy_plugins.gin import actions, description, moves, narration
from rummy_plugins.gin.dealing import (
    at_least_zero,
    deal_hand,
    opening_of,
    pack_fault,
    standard_opening,
)
from rummy_plugins.gin.events import EVENTS
from rummy_plugins.gin.groups import judged
from rummy_plugins.gin.happenings import happenings
from rummy_plugins.gin.hooks import GinHooks, Seating
from rummy_plugins.gin.layouts import meld_mask
from rummy_plugins.gin.lessons import lessons
from rummy_plugins.gin.masks import WHOLE_PACK, by_rank, mask_of
from rummy_plugins.gin.options import OPTIONS
from rummy_plugins.gin.partnership import has_partners, side_of
from rummy_plugins.gin.referee import Referee
from rummy_plugins.gin.score_sheet import score_sheet, working
from rummy_plugins.gin.scorekeeper import GinScorekeeper
from rummy_plugins.gin.sheet import Win, target_of
from rummy_plugins.gin.showdown import settle
from rummy_plugins.gin.solver import Solver
from rummy_plugins.gin.state import FOLDS, Board, State, View, places
from rummy_plugins.gin.stated_results import UnseenShowdown
from rummy_plugins.gin.typed_positions import way_to
from rummy_plugins.gin.wild_solver import WildSolver

JOKER_VALUE = 20


class Gin(Game[State, View]):
    """`solver` answers questions about a hand under this table's rules."""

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
        self._has_partners = has_partners(rules)

    @cached_property
    def pack(self) -> Sequence[Card]:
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
        standard = {0: JOKER_VALUE, 1: self.rules["ace-value"]}.get(card.rank, min(card.rank, 10))
        arguments = {"value": standard, "card": card}
        value: int = self.rules.hooks.apply("card_value", arguments, at_least_zero)
        return value

    def start(self) -> State:
        board = Board(settle(self.rules, ()), pack=self._pack_mask)
        return State(board, (0,) * self.rules.seats, tuple(self.pack))

    @cached_property
    def _pack_mask(self) -> int:
        return mask_of(self.pack) & WHOLE_PACK

    def deal(self, state: State, deck: Sequence[Card], lot: int) -> Sequence[Event]:
        return deal_hand(self.rules, self.solver, state.board, deck, lot)

    def turn(self, state: State) -> int:
        return state.board.turn

    def decide(self, state: State, move: Move) -> Sequence[Event]:
        decider = self._referee.deciders[state.board.phase].get(type(move))
        if decider is None:
            raise self._referee.refusal(state.board)
        return decider(state, move)

    def evolve(self, state: State, event: Event) -> State:
        return FOLDS[type(event)](state, event)

    def view(self, state: State, seat: int | None) -> View:
        board = state.board
        if seat is None:
            return View(None, board)
        return View(seat, board, state.hands[seat - 1], state.drawn if seat == board.turn else None)

    def moves(self, view: View) -> Sequence[Move]:
        return self._referee.moves(view)

    def automatic(self, state: State) -> Move | None:
        board = state.board
        if board.phase == "show":
            return moves.ShowBest()
        if board.phase == "last-card":
            usable = self._referee.can_use_last_card(board, state.hands[board.turn - 1])
            return None if usable else moves.Pass()
        return None

    def implied(self, state: State) -> Move | None:
        return moves.Pass() if state.board.phase == "last-card" else self.automatic(state)

    def parse_move(self, text: str) -> Move:
        return moves.parse_move(text)

    def notate(self, move: Move, events: Sequence[Event]) -> str:
        return moves.notate(move, events)

    def interpret(self, view: View, text: str) -> Move:
        return description.interpret(self._referee, view, text)

    def describe(self, view: View, voice: Voice) -> Table:
        return description.describe(self._referee, view, voice)

    def as_arranged(
        self, view: View, groups: Sequence[Sequence[Card]], voice: Voice
    ) -> Iterable[Action]:
        return actions.as_arranged(self._referee, view, groups, voice)

    def action_for(self, view: View, move: Move, voice: Voice) -> Action | None:
        is_gins = isinstance(move, moves.Knock | moves.Discard | moves.Take | moves.Draw)
        return actions.action_for(self._referee, view, move, voice) if is_gins else None

    def judge_groups(self, view: View, hand: Zone, voice: Voice) -> Zone:
        return judged(self.solver, hand)

    def lessons(self, view: View, move: Move) -> Sequence[str]:
        can_knock = any(isinstance(each, moves.Knock) for each in self.moves(view))
        return lessons(self.rules, view, move, can_knock, bool(self.solver.wild))

    def narrate(self, event: Event, voice: Voice) -> Sequence[str]:
        return narration.narrate(event, voice, self.rules)

    def score_sheet(self, events: Sequence[Event]) -> Sequence[ScoreColumn]:
        return score_sheet(settle(self.rules, ()), events, self.rules.seats)

    def working(self, events: Sequence[Event]) -> Sequence[ScoreRow]:
        return working(events, self.rules.seats)

    def happenings(self, state: State, events: Sequence[Event]) -> Mapping[str, bool]:
        return happenings(self.rules, events)

    def places(self, state: State) -> Places:
        return places(state)

    def holding(self, state: State, seat: int) -> tuple[int, int | None]:
        hand, board = state.hands[seat - 1], state.board
        for shown in (board.knock, board.defence):
            if shown and shown.seat == seat:
                return hand.bit_count(), shown.deadwood
        return hand.bit_count(), self.solver.deadwood(hand)

    def lead(self, result: HandEnded, seat: int) -> float:
        own = sum(result.points[each - 1] for each in (seat, *self.partners_of(seat)))
        return 2 * own - sum(result.points)

    def partners_of(self, seat: int) -> Sequence[int]:
        return [each for each in side_of(seat) if each != seat] if self._has_partners else ()

    def enter(
        self,
        state: State,
        moves: Sequence[tuple[int, Move]],
        unseen: Mapping[int, Sequence[Card]],
        result: Stated | None,
    ) -> Sequence[Event]:
        showdown = UnseenShowdown(self._referee, state, moves, unseen)
        return showdown.enter(result) if result else ()

    def reach(
        self,
        cards: Sequence[Card],
        pile: Sequence[Card],
        taken: Sequence[Card],
        score: Sequence[int],
    ) -> tuple[State, Sequence[Card], int, Sequence[Move]]:
        rules, start = self.rules, self.start()
        if rules.seats != 2 or rules["opening"] != "upcard":
            raise SetupError("a typed position is for two players, who start with an upcard")
        if len(score) != 2 or not all(0 <= points < target_of(rules) for points in score):
            raise SetupError(
                f"the score is two numbers from 0 to {target_of(rules) - 1}, yours first"
            )
        _refuse_strays([*cards, *pile, *taken], self.pack)
        wins = tuple(Win(seat, points, "knock") for seat, points in enumerate(score, 1) if points)
        board = replace(start.board, sheet=settle(rules, wins), wins=wins)
        return replace(start, board=board), *way_to(
            self.pack, rules["hand-size"], cards, pile, taken
        )

    def solve(self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()) -> Solution:
        solver, size = self.solver, self.rules["hand-size"]
        most = size if against else size + 1
        if not 0 < len(cards) <= most:
            whose = "a defender's hand" if against else "a hand"
            raise NotationError(f"{whose} has 1 to {most} cards, not {len(cards)}")
        _refuse_strays([*cards, *chain(*against)], self.pack)
        hand, discard = mask_of(cards), None
        if len(cards) > size:
            discard = solver.best_discard(hand)[1]
            hand ^= 1 << discard
        layout = solver.defence(hand, tuple(meld_mask(solver, meld) for meld in against))
        melds, loose = solver.cards_in(layout.melds), by_rank(layout.loose)
        return Solution(layout.deadwood, melds, loose, discard, by_rank(layout.layoffs))


def _cards_only(wild: frozenset[Card]) -> str | None:
    return (
        None if all(type(card) is Card for card in wild) else "it must hold Cards: see parse_cards"
    )


def _refuse_strays(cards: Sequence[Card], pack: Sequence[Card]) -> None:
    for card in Counter(cards) - Counter(pack):
        if card not in pack:
            raise NotationError("gin has no jokers" if card == JOKER else f"{card} is not in play")
        raise NotationError(f"{card} is given {'too often' if card == JOKER else 'twice'}")
