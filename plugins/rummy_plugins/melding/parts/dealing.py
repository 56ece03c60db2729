"""Who deals, who gets how many cards, and what is turned up, cut or set aside."""

from collections.abc import Sequence

from msgspec.structs import replace

from rummy import Card, Event, SetupError
from rummy_plugins.melding.events import Cut, SetAside, TookFoot
from rummy_plugins.melding.hooks import Opening
from rummy_plugins.melding.parts.cards import RED_THREES, CardsInPlay
from rummy_plugins.melding.parts.going_down import GoingDown
from rummy_plugins.melding.parts.part import Host, Part
from rummy_plugins.melding.parts.winning import Winning
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.notation import for_hand
from rummy_plugins.melding.state import Board, State

# Contracts are made by drawing, so they need this much of a stock.
_LEAST_STOCK = 10


def bonus_cards(book: Rulebook) -> frozenset[Card]:
    """The cards that go straight on the table, and are replaced."""
    return RED_THREES if book.red_threes else frozenset()


class Dealing(Part):
    """All that comes before the first draw."""

    def __init__(
        self,
        game: Host,
        book: Rulebook,
        cards: CardsInPlay,
        going_down: GoingDown,
        winning: Winning,
    ) -> None:
        super().__init__(game, book)
        self._cards, self._going_down, self._winning = cards, going_down, winning

    def hand_size(self, number: int) -> int:
        """The cards that each player gets in the hand of this number."""
        if self.game.hand_size != self.book.hand_sizes[0]:
            return self.game.hand_size
        contracts = self._going_down.contracts
        if number <= len(contracts):
            return contracts[number - 1].hand_size
        return for_hand(self.book.hand_sizes, number)

    def require_enough_cards(self) -> None:
        """Refuse a table at which some hand could not be dealt."""
        last = max(len(self.book.hand_sizes), len(self._going_down.contracts))
        most = max(self.hand_size(number) for number in range(1, last + 1))
        seats = self.book.seats
        cards = len(self.game.pack)
        upcards = max(map(self._upcards, range(1, len(self.book.wild) + 1)))
        if self.book.foot and (most + self.book.foot) * seats + upcards >= cards:
            raise SetupError(
                f"dealing {seats} hands of {most}, each with a foot of {self.book.foot}, from "
                f"{cards} cards leaves no stock: that needs more packs, or smaller hand-sizes"
            )
        if self.book.contracts and most * seats > cards - _LEAST_STOCK:
            raise SetupError(f"{seats} hands of {most} leave too few of the {cards} cards")
        if most * seats + upcards >= cards:
            raise SetupError(
                f"dealing {seats} hands of {most} from {cards} cards leaves no stock: "
                "that needs more packs, or smaller hand-sizes"
            )

    def next_deal(self, board: Board, lot: int) -> Opening:
        """How the next hand is dealt. `lot` deals the first."""
        playing = self._winning.still_in(board.scores)
        number = board.hand_number + 1

        def after(seat: int) -> int:
            return next((each for each in playing if each > seat), playing[0])

        dealer = after(board.dealer) if board.dealer else lot
        if self.book.next_dealer == "winner" and board.last_winner in playing:
            dealer = board.last_winner or dealer
        size = self.hand_size(number)
        seats = range(1, self.book.seats + 1)
        sizes = tuple(size if seat in playing else 0 for seat in seats)
        return Opening(dealer, after(dealer), sizes, self._upcards(number))

    def feet(self, opening: Opening) -> list[int]:
        """The size of the foot of each seat that is dealt in. It is empty if nobody gets one."""
        if not self.book.foot:
            return []
        return [self.book.foot if size else 0 for size in opening.sizes]

    def picking_up(self, state: State, seat: int) -> list[Event]:
        """A foot becomes the hand. Its bonus cards are set aside, to be replaced."""
        foot = state.feet[seat - 1]
        bonuses = bonus_cards(self.book)
        aside = [SetAside(seat, card, True) for card in foot if card in bonuses]
        return [TookFoot(seat, foot), *aside]

    def _upcards(self, number: int) -> int:
        starting_the_pile = 1 if self.book.has_pile else 0
        return starting_the_pile + 1 if self._cards.is_cut_for(number) else starting_the_pile

    def deal(self, state: State, deck: Sequence[Card], lot: int) -> list[Event]:
        """The events that open a hand."""
        opening = self.game.next_opening(state.board, lot)
        if self.book.pile == "whole-pile" or self.book.red_threes:
            turned = deck[sum(opening.sizes) : len(deck) - sum(self.feet(opening))]
            opening = replace(opening, upcards=self._covering(state.board, turned, opening.upcards))
        return self.game.open_hand(state, deck, opening)

    def _covering(self, board: Board, turned: Sequence[Card], least: int) -> int:
        """How many cards are turned up until the top one is neither wild nor a bonus."""
        number = board.hand_number + 1
        cut = turned[0] if self._cards.is_cut_for(number) else None
        wild = self.game.meld_rules_at(replace(board, hand_number=number, cut=cut)).wild
        covered = wild | bonus_cards(self.book)
        counts = range(least or 1, len(turned))
        return next((count for count in counts if turned[count - 1] not in covered), least or 1)

    def after_deal(self, state: State) -> list[Event]:
        """The cut, and the bonus cards that were dealt."""
        board = state.board
        bonuses = bonus_cards(self.book)
        events: list[Event] = []
        if self._cards.is_cut_for(board.hand_number) and board.pile:
            events.append(Cut(board.pile[0]))
        for seat, hand in enumerate(state.hands, 1):
            events += [SetAside(seat, card, True) for card in hand if card in bonuses]
        return events

    def replacing(self, board: Board) -> int | None:
        """The seat that is next to draw for the bonus cards in its hand or foot, if any is."""
        if not (self.book.red_threes and any(board.due)):
            return None
        in_order = [board.turn, *board.seats_after(board.turn)]
        return next(seat for seat in in_order if board.due[seat - 1])
