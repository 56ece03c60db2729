"""Which cards are wild in a hand, and what each card counts."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from rummy import JOKER, PACK, Card
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.parts.part import Host, Part
from rummy_plugins.melding.rulebook.book import Rulebook, wild_cards
from rummy_plugins.melding.rulebook.notation import CUT, for_hand
from rummy_plugins.melding.state import Board

Valuer = Callable[[Card], int]

RED_THREES = frozenset(card for card in PACK if card.rank == 3 and card.suit in "dh")
_ACE = 1


class CardsInPlay(Part):
    """The meld rules and card values of each hand, which change if its wild rank does."""

    def __init__(self, game: Host, book: Rulebook) -> None:
        super().__init__(game, book)
        self._meld_rules: dict[tuple[int, Card | None], MeldRules] = {}
        self.rules_with = cache(self._rules_with)
        self._valuer_for = cache(self._valuer)
        self._table_of = cache(_as_a_table)
        # In a concealed hand, a wild card is only ever counted as part of a layout.
        is_fixed = len(set(book.wild)) == 1 and CUT not in book.wild and book.table != "concealed"
        self._wild_value_is_fixed = is_fixed or book.card_values.wild is None

    def value(self, card: Card) -> int:
        """What a card counts, unless it is wild for one hand alone."""
        if self.book.red_three_penalty and card in RED_THREES:
            return self.book.red_three_penalty
        by_rank, wild, by_card = self.book.card_values
        is_of_the_wild_rank = card != JOKER and card in self.game.meld_rules.wild
        if wild is not None and is_of_the_wild_rank and self._wild_value_is_fixed:
            return wild
        return dict(by_card).get(card, by_rank[card.rank]) if by_card else by_rank[card.rank]

    def value_at(self, board: Board) -> Valuer:
        """What cards count in this hand."""
        if self._wild_value_is_fixed:
            return self.game.value
        return self._valuer_for(self.game.meld_rules_at(board).wild)

    def values_at(self, board: Board) -> tuple[int, ...]:
        """The same, as a table that goes by card."""
        return self._table_of(self.value_at(board))

    def _valuer(self, wild: frozenset[Card]) -> Valuer:
        of_the_rank = wild - {JOKER}
        worth = self.book.card_values.wild or 0
        return cache(lambda card: worth if card in of_the_rank else self.game.value(card))

    def as_placed(self, board: Board, meld: Meld, at: int, card: Card) -> int:
        """What a card counts at some place in a meld."""
        if self.book.low_ace == 1 and (meld.start, at, card.rank) == (1, 0, _ACE):
            ace, two = self.book.card_values.by_rank[1:3]
            return min(ace, 5 if two == 5 else 1)
        return self.value_at(board)(card)

    def stood_for(self, board: Board, meld: Meld) -> int:
        """What a meld counts, with each wild card as the card that it stands for."""
        total = 0
        for at, (card, rank) in enumerate(zip(meld.cards, meld.ranks, strict=True)):
            face = card if card.rank == rank else self._plain_card(rank)
            total += self.as_placed(board, meld, at, face)
        return total

    def _plain_card(self, rank: int) -> Card:
        """One that counts as its rank does, if any does."""
        special = dict(self.book.card_values.by_card)
        of_the_rank = PACK[rank - 1 :: 13]
        return next((card for card in of_the_rank if card not in special), of_the_rank[0])

    def is_cut_for(self, number: int) -> bool:
        """Whether a card is cut for the hand of this number."""
        return for_hand(self.book.wild, number) == CUT

    def usual_meld_rules(self, number: int) -> MeldRules:
        """The rules for melds in the hand of this number, before the cut and any variant."""
        rules = self.game.meld_rules
        rank = for_hand(self.book.wild, number)
        return rules if rank == self.book.wild[0] else replace(rules, wild=wild_cards(rank))

    def wild_before_variants(self, board: Board) -> frozenset[Card]:
        """The cards that are wild in this hand, before any variant."""
        wild = self.game.usual_meld_rules(max(board.hand_number, 1)).wild
        return wild if board.cut is None else wild | wild_cards(board.cut.rank or _ACE)

    def meld_rules_at(self, board: Board) -> MeldRules:
        """The rules for melds in this hand, with its cut and any variants."""
        key = board.hand_number, board.cut
        if (rules := self._meld_rules.get(key)) is None:
            rules = self._meld_rules[key] = self.rules_with(
                board.hand_number, self.wild_before_variants(board)
            )
        return rules

    def _rules_with(self, hand_number: int, wild: frozenset[Card]) -> MeldRules:
        number = max(hand_number, 1)
        usual = replace(self.game.usual_meld_rules(number), wild=wild)
        asked = {"meld_rules": usual, "number": number}
        rules: MeldRules = self.game.rules.hooks.apply("meld_rules", asked)
        return rules


def _as_a_table(value: Valuer) -> tuple[int, ...]:
    return tuple(map(value, (*PACK, JOKER)))
