"""The reflexes of a table that is rearranged."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from rummy import Card, Move
from rummy_plugins.melding.bots.distance.glance import glance, pairs_for
from rummy_plugins.melding.bots.reflexes.base import Reflexes
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.melds.offers import fitting, new_melds
from rummy_plugins.melding.melds.rules import SMALLEST_SET, MeldRules
from rummy_plugins.melding.moves import Draw, Pass
from rummy_plugins.melding.parts.tables.rearranged.moves import Rearrange
from rummy_plugins.melding.parts.tables.rearranged.table import RearrangedTable
from rummy_plugins.melding.state import View


class RearrangedReflexes(Reflexes):
    """Make one small play a turn, since any play saves the draw."""

    def moves(self, view: View) -> Iterator[Move]:
        """Each small play that may be legal, and last the draw or the pass."""
        board = view.board
        if self.game._parts.going_down.may_use_the_table(board, board.turn):
            yield from self._plays(board.melds, view.hand)
        elif len(glance(self.rules, (), True, view.hand).loose) < len(view.hand):
            yield from RearrangedTable.of(self.game).plays_from_the_hand(view)
        yield Draw() if board.stock_size else Pass()

    def _plays(self, melds: tuple[Meld, ...], hand: Cards) -> Iterator[Rearrange]:
        held = set(hand)
        if not held.isdisjoint(self.rules.wild) or self._has_a_meld(held):
            plays = new_melds(self.rules, hand)
            if plays:
                yield Rearrange((plays[0].cards,))
        for number, meld in enumerate(melds, 1):
            uses = _uses_of(self.rules, meld)
            for cards in filter(held.issuperset, uses):
                yield Rearrange(uses[cards], (number,))
        for wild in sorted(held & self.rules.wild):
            for number, meld in enumerate(melds, 1):
                yield Rearrange(((*meld.cards, wild),), (number,))

    def _has_a_meld(self, held: set[Card]) -> bool:
        pairs = pairs_for(self.rules)
        return any(map(held.issuperset, chain(*[pairs[card] for card in held])))


@lru_cache(1 << 12)
def _uses_of(rules: MeldRules, meld: Meld) -> dict[frozenset[Card], tuple[Cards, ...]]:
    """The cards that one meld lets a player lay, each with the melds that it would become."""
    cards = meld.cards
    uses: dict[frozenset[Card], tuple[Cards, ...]] = {}
    for card in sorted(fitting(rules, meld)):
        uses[frozenset([card])] = ((*cards, card),)
    if meld.start:
        # A second copy of a card splits a long run in two.
        for at in range(rules.shortest_run - 1, len(cards) - rules.shortest_run + 1):
            uses[frozenset([cards[at]])] = (cards[: at + 1], cards[at:])
    if len(cards) > (rules.shortest_run if meld.start else SMALLEST_SET):
        spare = (cards[0], cards[-1]) if meld.start else cards
        for card in (card for card in spare if card not in rules.wild):
            for pair in pairs_for(rules)[card]:
                uses[pair] = (without(cards, [card]), (card, *sorted(pair)))
    return uses
