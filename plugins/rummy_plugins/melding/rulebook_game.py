"""The game that a rulebook describes. Each method hands on to the part that has the rule."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from rummy import (
    PACK,
    Card,
    Event,
    Move,
)
from rummy_plugins.melding.events import Counted, Offered, Rearranged, Took
from rummy_plugins.melding.hooks import Opening, Sides
from rummy_plugins.melding.melds.meld import Play
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.moves import Draw, Lay, Pass, Replace, Take, split_verb
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.pad.scorekeeper import RulebookScorekeeper
from rummy_plugins.melding.parts.dealing import bonus_cards
from rummy_plugins.melding.parts.tables.rearranged import moves as rearranging
from rummy_plugins.melding.rulebook_abilities.analyst import RulebookAnalyst
from rummy_plugins.melding.rulebook_abilities.checker import RulebookChecker
from rummy_plugins.melding.rulebook_abilities.importer import RulebookImporter
from rummy_plugins.melding.rulebook_abilities.move_reader import RulebookMoveReader
from rummy_plugins.melding.rulebook_abilities.presenter import RulebookPresenter
from rummy_plugins.melding.shown_game import ShownGame
from rummy_plugins.melding.state import Board, State, View


class RulebookGame(ShownGame):
    """A rummy that takes every option of the rulebook. Override a method for what none can say.

    Left as it is, it deals seven cards, anyone may lay off on any meld, and whoever goes out
    scores the cards that the others hold.
    """

    scorekeeper = RulebookScorekeeper
    abilities = (
        RulebookMoveReader,
        RulebookPresenter,
        RulebookAnalyst,
        RulebookImporter,
        RulebookChecker,
    )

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

    def default_move(self, state: State) -> Move | None:
        # A history that leaves out the passes on an offer has its last one taken for one of them.
        book, is_start = self._rulebook, state.board.phase == "draw"
        if book.call_rummy and book.empty_stock == "ends" and is_start and not state.stock:
            return Pass()
        return super().default_move(state)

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

    def expand_short_form(self, view: View, verb: str, rest: str) -> Move:
        board = view.board
        if verb == "draw" and self._rulebook.has_buying and board.claimants[:1] == (board.resumes,):
            return Pass()
        move = self._parts.table.expand_short_form(view, verb, rest)
        return self._parts.drawing.completed(view, move) if isinstance(move, Take) else move

    def full_moves_for(self, view: View, move: Move) -> Iterable[Move]:
        return self._parts.table.full_moves_for(view, move, as_picked=False)

    def ways_to_play(self, view: View, play: Play) -> list[Play]:
        return self._parts.table.ways_to_play(view, play)

    def recorded_take(self, move: Take, took: Took) -> Take:
        return self._parts.drawing.recorded_take(move, took)

    def notate(self, move: Move, events: Sequence[Event]) -> str:
        if isinstance(move, rearranging.Rearrange) and isinstance(made := events[0], Rearranged):
            return str(replace(move, using=move.using or made.using))
        return super().notate(move, events)
