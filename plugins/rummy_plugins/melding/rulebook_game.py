"""The game that a rulebook describes. Each method hands on to the part that has the rule."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from rummy import (
    PACK,
    Card,
    Doubt,
    Event,
    HandEnded,
    Move,
    Position,
    SetupError,
    Solution,
    Stated,
)
from rummy_plugins.melding import solving
from rummy_plugins.melding.checking.doubts import doubts
from rummy_plugins.melding.checking.happenings import happenings
from rummy_plugins.melding.declaring.overrides import own_members
from rummy_plugins.melding.events import Counted, Offered, Rearranged, Took
from rummy_plugins.melding.hooks import Opening, Sides
from rummy_plugins.melding.melds.meld import Play
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.moves import Draw, Lay, Pass, Replace, Take, split_verb
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.pad.possible import PossibleScores
from rummy_plugins.melding.pad.scorekeeper import RulebookScorekeeper
from rummy_plugins.melding.parts.assembly import MOVE_OPTIONS
from rummy_plugins.melding.parts.dealing import bonus_cards
from rummy_plugins.melding.parts.tables.rearranged import moves as rearranging
from rummy_plugins.melding.positions import TypedPosition
from rummy_plugins.melding.shown_game import ShownGame
from rummy_plugins.melding.state import Board, State, View
from rummy_plugins.melding.stated import Judgement

# So near its end, a stock may be longer or shorter than the written draws make it.
_STOCK_FOR_EACH_RED_THREE = 3


class RulebookGame(ShownGame):
    """A rummy that takes every option of the rulebook. Override a method for what none can say.

    Left as it is, it deals seven cards, anyone may lay off on any meld, and whoever goes out
    scores the cards that the others hold.
    """

    scorekeeper = RulebookScorekeeper

    # The cards and the deal.

    def _plain_cards(self) -> Sequence[Card]:
        return [card for card in PACK if card.rank in self._rulebook.ranks]

    def value(self, card: Card) -> int:
        return self._parts.cards.value(card)

    def usual_sides(self) -> Sides:
        return self._rulebook.sides

    def usual_meld_rules(self, number: int) -> MeldRules:
        return self._parts.cards.usual_meld_rules(number)

    def meld_rules_at(self, board: Board) -> MeldRules:
        return self._parts.cards.meld_rules_at(board)

    def usual_opening(self, board: Board, lot: int) -> Opening:
        return self._parts.dealing.next_deal(board, lot)

    def start(self) -> State:
        state = super().start()
        if not self._rulebook.has_own_contracts:
            return state
        return replace(state, board=replace(state.board, contracts_made=(0,) * self.rules.seats))

    def _feet(self, opening: Opening) -> Sequence[int]:
        return self._parts.dealing.feet(opening)

    def _picking_up(self, state: State, seat: int) -> list[Event]:
        return self._parts.dealing.picking_up(state, seat)

    def _never_held(self) -> Collection[Card]:
        return bonus_cards(self._rulebook)

    def deal(self, state: State, deck: Sequence[Card], lot: int) -> Sequence[Event]:
        return self._parts.dealing.deal(state, deck, lot)

    def after_deal(self, state: State) -> list[Event]:
        events = self._parts.dealing.after_deal(state)
        if self._rulebook.has_buying and (
            seats := self.offered_to(self._folded(state, events).board)
        ):
            events.append(Offered(tuple(seats)))
        return events

    # Whose move it is.

    def turn(self, state: State) -> int:
        return self._parts.dealing.replacing(state.board) or state.board.turn

    def automatic(self, state: State) -> Move | None:
        if self._parts.dealing.replacing(state.board):
            return Replace()
        return Draw() if self._parts.claims.is_draw_due(state.board) else None

    def implied(self, state: State) -> Move | None:
        # A history that leaves out the passes on an offer has its last one taken for one of them.
        book, is_start = self._rulebook, state.board.phase == "draw"
        if book.call_rummy and book.empty_stock == "ends" and is_start and not state.stock:
            return Pass()
        return super().implied(state)

    def offered_to(self, board: Board) -> Sequence[int]:
        return self._parts.claims.offered_to(board)

    # A turn.

    def check(self, view: View, move: Move) -> list[Event]:
        return self._parts.turns.check(view, move)

    def events_of(self, view: View, move: Move) -> list[Event]:
        events = super().events_of(view, move)
        return self._parts.turns.playable(view, events) if isinstance(move, OwnMove) else events

    def check_start(self, view: View, move: Draw | Take | Pass) -> list[Event]:
        return self._parts.drawing.check_start(view, move)

    def draw(self, state: State) -> list[Event]:
        return self._parts.turns.draw(state)

    def check_play(self, view: View, play: Play) -> None:
        self._parts.table.check_play(view, play)

    def may_throw_back(self, view: View) -> bool:
        return self._parts.turns.may_throw_back(view)

    def may_put_off(self, view: View) -> bool:
        return self._rulebook.deep_card == "this-turn"

    def is_draft(self, move: Move) -> bool:
        steps = Lay | rearranging.Lift | rearranging.Shift
        return not self._rulebook.has_pile and isinstance(move, steps)

    def lays(self, view: View) -> Iterator[Lay]:
        return self._parts.table.lays(view)

    def candidates(self, view: View) -> Iterable[Move]:
        return self._parts.turns.candidates(view)

    # The end of a hand, and of the game.

    def after(self, state: State, seat: int, move: Move) -> list[Event]:
        return self._parts.ending.after(state, seat, move)

    def counts(self, state: State, out: int | None) -> list[Counted]:
        return self._parts.scoring.counts(state, out)

    def end_hand(
        self, state: State, outcome: str, out: int | None, counts: Sequence[Counted]
    ) -> list[Event]:
        advances = self._parts.going_down.advances(state.board)
        return advances + super().end_hand(self._folded(state, advances), outcome, out, counts)

    def _stated_advances(self, board: Board, result: Stated) -> list[Event]:
        if not self._rulebook.has_own_contracts:
            return super()._stated_advances(board, result)
        later = [text.split()[:2] for text in result.later or ()]
        melding = [int(seat.removeprefix("p")) for seat, verb in later if verb == "meld"]
        if melding and not isinstance(result.down, tuple):
            result = replace(result, down=tuple(melding))
        return self._parts.going_down.stated_advances(board, result)

    def turns_on_unseen_cards(
        self, state: State, seat: int, move: Move, unseen: Collection[int]
    ) -> bool:
        if self._rests_on_unseen_cards(state, seat, move, unseen):
            return self._rulebook.last_turn or (self._rulebook.wrong_show > 0)
        red_threes = len(bonus_cards(self._rulebook)) * self._rulebook.packs
        if not (red_threes and unseen):
            return False
        # Red threes that were not written down change the score, and the length of the stock.
        if isinstance(move, Replace):
            return seat in unseen or any(state.board.due)
        if state.board.stock_size <= _STOCK_FOR_EACH_RED_THREE * red_threes or any(state.board.due):
            return True
        if sum(map(len, state.board.aside)) == red_threes:
            return False
        is_legal = seat == self.turn(state) and self.is_legal(self.view(state, seat), move)
        return is_legal and any(isinstance(each, HandEnded) for each in self.decide(state, move))

    @cached_property
    def _scores_by_the_book(self) -> bool:
        """Not where a variant, a subclass or a move of the game's own has a say in a score."""
        has_own_code = not {"counts", "end_hand", "after"}.isdisjoint(own_members(type(self)))
        has_own_moves = any(kind not in MOVE_OPTIONS for kind in self._own_moves.values())
        return not (has_own_code or has_own_moves or "hand_counts" in self.rules.hooks)

    def _judge_of_scores(self, board: Board) -> Judgement:
        if not self._scores_by_the_book:
            return super()._judge_of_scores(board)
        # A card that was cut may be only a stand-in, so any card may count as a wild one.
        values = list(map(self._parts.cards.value_at(replace(board, cut=None)), self.pack))
        if board.cut is not None and (wild := self._rulebook.card_values.wild) is not None:
            values += [wild] * len(PACK[::13]) * self._rulebook.packs
        return PossibleScores(self._rulebook, values).winner

    def may_rejoin(self, state: State) -> Mapping[int, int]:
        return self._parts.winning.rejoining(state.board.scores)

    def out_of_the_game(self, state: State) -> Sequence[int]:
        return self._parts.winning.out(state.board)

    def game_winners(self, board: Board, scores: tuple[int, ...]) -> tuple[int, ...]:
        return self._parts.winning.winners(board, scores)

    # Moves as they are typed and recorded.

    def parse_move(self, text: str) -> Move:
        move = None if self._rulebook.has_pile else rearranging.parse(*split_verb(text))
        return move or super().parse_move(text)

    def complete(self, view: View, verb: str, rest: str) -> Move:
        board = view.board
        if verb == "draw" and self._rulebook.has_buying and board.claimants[:1] == (board.resumes,):
            return Pass()
        move = self._parts.table.complete(view, verb, rest)
        return self._parts.drawing.completed(view, move) if isinstance(move, Take) else move

    def meanings(self, view: View, move: Move) -> Iterable[Move]:
        return self._parts.table.meanings(view, move, as_picked=False)

    def readings(self, view: View, text: str) -> Iterable[Move]:
        if self._rulebook.table == "sides" and isinstance(
            move := self.parse_move(text), Lay | Take
        ):
            return self._meanings_as_picked(view, move)
        return super().readings(view, text)

    def _meanings_as_picked(self, view: View, move: Move) -> Iterable[Move]:
        return self._parts.table.meanings(view, move, as_picked=True)

    def ways_to_play(self, view: View, play: Play) -> list[Play]:
        return self._parts.table.ways_to_play(view, play)

    def recorded_take(self, move: Take, took: Took) -> Take:
        return self._parts.drawing.recorded_take(move, took)

    def notate(self, move: Move, events: Sequence[Event]) -> str:
        if isinstance(move, rearranging.Rearrange) and isinstance(made := events[0], Rearranged):
            return str(replace(move, using=move.using or made.using))
        return super().notate(move, events)

    # What `rummy check` asks.

    def doubts(self) -> Iterable[Doubt]:
        return doubts(self, self._rulebook, self._parts)

    def happenings(self, state: State, events: Sequence[Event]) -> Mapping[str, bool]:
        return happenings(self, self._rulebook, self._parts, state.board, events)

    # A typed hand.

    def set_up(self, position: Position) -> State:
        return TypedPosition(self, self._rulebook, self._parts, position).state(self.start())

    def solve(self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()) -> Solution:
        solving.require_in_pack(self.pack, cards, against)
        melds = list(map(tuple, against))
        return self._parts.table.solve(self._first_turn(len(cards)), tuple(cards), melds)

    def solve_opening(
        self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()
    ) -> Solution:
        if not self._rulebook.must_go_down:
            raise SetupError(f"under these rules, {self.name} has no opening or contract to make")
        solving.require_in_pack(self.pack, cards, against)
        melds = list(map(tuple, against))
        return self._parts.table.solve_opening(self._first_turn(len(cards)), tuple(cards), melds)

    def _first_turn(self, held: int) -> Board:
        """The board of seat 1 in the first hand, after its draw."""
        seats = self.rules.seats
        return replace(
            self.start().board,
            turn=1,
            phase="play",
            hand_number=1,
            sizes=(held,) * seats,
            known=((),) * seats,
            aside=((),) * seats,
            due=(0,) * seats,
        )
