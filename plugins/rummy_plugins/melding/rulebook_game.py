"""The game that a rulebook describes. Each method hands on to the part that has the rule."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from rummy import PACK, Card, Event, Move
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
        """What a card counts in hand, by the option `card-values`."""
        return self._parts.cards.value(card)

    def usual_sides(self) -> Sides:
        """The seats that score together by the option `partners`, before any variant."""
        return self._rulebook.sides

    def usual_meld_rules(self, number: int) -> MeldRules:
        """The rules for melds in the hand of this number, before the cut and any variant."""
        return self._parts.cards.usual_meld_rules(number)

    def meld_rules_at(self, board: Board) -> MeldRules:
        """The rules for melds in the hand on the board, with its cut and any variants."""
        return self._parts.cards.meld_rules_at(board)

    def usual_opening(self, board: Board, lot: int) -> Opening:
        """How the next hand is dealt, before any variant. `lot` deals the first."""
        return self._parts.dealing.next_deal(board, lot)

    def start(self) -> State:
        """The state before the first deal, with a count of contracts if each has their own."""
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
        """The events that open a hand. Where the rules ask, a wild upcard is covered."""
        return self._parts.dealing.deal(state, deck, lot)

    def after_deal(self, state: State) -> list[Event]:
        """The cut, any red threes that were dealt, and an offer to buy the upcard."""
        events = self._parts.dealing.after_deal(state)
        if not self._rulebook.has_buying:
            return events
        if seats := self.offered_to(self._folded(state, events).board):
            events.append(Offered(tuple(seats)))
        return events

    # Whose move it is.

    def turn(self, state: State) -> int:
        """The seat to move. One that has a red three to replace comes first."""
        return self._parts.dealing.replacing(state.board) or state.board.turn

    def automatic(self, state: State) -> Move | None:
        """The move that needs no choice: replacing a red three, or drawing after an offer."""
        if self._parts.dealing.replacing(state.board):
            return Replace()
        return Draw() if self._parts.claims.is_draw_due(state.board) else None

    def default_move(self, state: State) -> Move | None:
        """The move that a history may leave out, such as a pass on an offer."""
        # A history that leaves out the passes on an offer has its last one taken for one of them.
        book = self._rulebook
        is_start = state.board.phase == "draw"
        if book.call_rummy and book.empty_stock == "ends" and is_start and not state.stock:
            return Pass()
        return super().default_move(state)

    def offered_to(self, board: Board) -> Sequence[int]:
        """The seats that may buy the top discard or call rummy on it, in the order to ask."""
        return self._parts.claims.offered_to(board)

    # A turn.

    def check(self, view: View, move: Move) -> list[Event]:
        """The events of a usual move, or an `IllegalMoveError`. A legal draw gives none here."""
        return self._parts.turns.check(view, move)

    def events_of(self, view: View, move: Move) -> list[Event]:
        """`check` for any move, the game's own too, once the variants have had their say."""
        events = super().events_of(view, move)
        return self._parts.turns.playable(view, events) if isinstance(move, OwnMove) else events

    def check_start(self, view: View, move: Draw | Take | Pass) -> list[Event]:
        """`check` for a move that starts a turn. A legal draw gives no events."""
        return self._parts.drawing.check_start(view, move)

    def draw(self, state: State) -> list[Event]:
        """The events of a legal draw, with any turn of the pile and any red threes replaced."""
        return self._parts.turns.draw(state)

    def check_play(self, view: View, play: Play) -> None:
        """Raise an `IllegalMoveError` to refuse one meld or layoff, whatever its cards make."""
        self._parts.table.check_play(view, play)

    def may_throw_back(self, view: View) -> bool:
        """Whether the card just taken from the pile may be discarded, by `throw-back`."""
        return self._parts.turns.may_throw_back(view)

    def may_put_off(self, view: View) -> bool:
        """Whether other melds may come before a card that must be played, by `deep-card`."""
        return self._rulebook.deep_card == "this-turn"

    def is_draft(self, move: Move) -> bool:
        """Whether a move is only a step in rearranging the table, which nobody else sees."""
        steps = Lay | rearranging.Lift | rearranging.Shift
        return not self._rulebook.has_pile and isinstance(move, steps)

    def lays(self, view: View) -> Iterator[Lay]:
        """A bounded number of melds and layoffs worth offering. Some may be illegal."""
        return self._parts.table.lays(view)

    def candidates(self, view: View) -> Iterable[Move]:
        """The usual moves worth offering at this point of the turn. Some may be illegal."""
        return self._parts.turns.candidates(view)

    # The end of a hand, and of the game.

    def after(self, state: State, seat: int, move: Move) -> list[Event]:
        """The events that end the hand, if the seat's move led to a `state` that ends it."""
        return self._parts.ending.after(state, seat, move)

    def counts(self, state: State, out: int | None) -> list[Counted]:
        """The score of a hand, item by item. `out` is the seat that won it, if any did."""
        return self._parts.scoring.counts(state, out)

    def end_hand(
        self, state: State, outcome: str, out: int | None, counts: Sequence[Counted]
    ) -> list[Event]:
        """The events that show the hands, score the `counts`, and advance any contracts.

        `out` is the seat that won the hand, if any did.
        """
        advances = self._parts.going_down.advances(state.board)
        return advances + super().end_hand(self._folded(state, advances), outcome, out, counts)

    def may_rejoin(self, state: State) -> Mapping[int, int]:
        """Each seat that is out and may come back, with the change to its total."""
        return self._parts.winning.rejoining(state.board.scores)

    def out_of_the_game(self, state: State) -> Sequence[int]:
        """The seats that will be dealt no more hands."""
        return self._parts.winning.out(state.board)

    def game_winners(self, board: Board, scores: tuple[int, ...]) -> tuple[int, ...]:
        """The seats that have won the game with these scores, or none if it goes on."""
        return self._parts.winning.winners(board, scores)

    # Moves as they are typed and recorded.

    def parse_move(self, text: str) -> Move:
        """Read a move's notation, or raise `NotationError`."""
        move = None if self._rulebook.has_pile else rearranging.parse(*split_verb(text))
        return move or super().parse_move(text)

    def expand_short_form(self, view: View, verb: str, rest: str) -> Move:
        """Read a typed move, filling in what the position makes plain."""
        board = view.board
        is_asked_in_turn = bool(board.claimants) and board.claimants[0] == board.resumes
        if verb == "draw" and self._rulebook.has_buying and is_asked_in_turn:
            return Pass()
        move = self._parts.table.expand_short_form(view, verb, rest)
        return self._parts.drawing.completed(view, move) if isinstance(move, Take) else move

    def full_moves_for(self, view: View, move: Move) -> Iterable[Move]:
        """At least one move that says all that this one leaves open, such as a joker's rank."""
        return self._parts.table.full_moves_for(view, move, as_picked=False)

    def ways_to_play(self, view: View, play: Play) -> list[Play]:
        """The play with its meld and its wild cards' ranks stated, in each way that fits."""
        return self._parts.table.ways_to_play(view, play)

    def recorded_take(self, move: Take, took: Took) -> Take:
        """A take as it is written in a log, given the event that it led to."""
        return self._parts.drawing.recorded_take(move, took)

    def notate(self, move: Move, events: Sequence[Event]) -> str:
        """A move as logs and histories record it, with any cards drawn and melds replaced."""
        if isinstance(move, rearranging.Rearrange) and isinstance(made := events[0], Rearranged):
            return str(replace(move, using=move.using or made.using))
        return super().notate(move, events)
