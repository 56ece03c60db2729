"""The fight for a pile that is taken whole: what a discard risks, and what a pair may win."""

from collections import Counter
from functools import cached_property
from math import exp

from rummy import Card
from rummy_plugins.melding.bots.judges.canastas import Prospects
from rummy_plugins.melding.bots.judges.judge import Terms
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.bots.reading import thrown_by
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.parts.tables.sides.side import Side

# What each card of a pile is worth to its taker, against a mixed canasta's bonus.
_A_CARD = 0.12
# How likely the next player is to hold a rank, against chance, if they threw one or have melded it.
_ONCE_THROWN = 0.45
_ONCE_MELDED = 0.6
# Players keep pairs, so their ranks are more bunched than chance makes them.
_BUNCHING = 1.4
# Someone who had no pair of a rank is this much likelier to have one with each turn.
_EACH_TURN_SINCE = 0.17


class PileFight:
    """`worth` is the pile's, with one more card on it."""

    def __init__(self, know: Knowledge, theirs: Side, prospects: Prospects) -> None:
        self._know, self._theirs, self._prospects = know, theirs, prospects
        self._turns = prospects.turns
        self._next = (know.opponents or [know.seat])[0]
        book, cards = know.book, len(know.board.pile) + 1
        self.cards = min(cards, book.cards_taken or cards) if book.pile == "whole-pile" else 2
        self._card = _A_CARD * prospects.unit
        self.worth = self._card * max(0.5, self.cards - book.cards_drawn)
        self._chances: dict[int, float] = {}

    def throwing(self, card: Card) -> Terms:
        """The terms for a discard."""
        theirs = self._theirs
        if card in theirs.wild:
            freezes = not theirs.frozen and self._know.skill.reads_others
            return {"freezing": self.worth * freezes}
        if theirs.is_stop(card.rank):
            return {}
        gift = self._prospects.of_rank(theirs, card.rank, 1) if card.rank in theirs.melds else 0
        gift -= self._prospects.of_rank(theirs, card.rank, 0) if gift else 0
        return {"feeding": -self.chance_of_a_take(card) * (self.worth + max(0, gift))}

    def chance_of_a_take(self, card: Card) -> float:
        """That the next player takes the pile with a discard."""
        theirs = self._theirs
        if theirs.takes_alone(card.rank) or (not theirs.frozen and theirs.runs_for(card)):
            return 1
        if not self._know.skill.reads_others:
            return 0
        if card.rank not in self._chances:
            self._chances[card.rank] = self._chance_of_a_pair(card.rank)
        return self._chances[card.rank]

    def _chance_of_a_pair(self, rank: int) -> float:
        know, theirs = self._know, self._theirs
        seen = know.board.known[self._next - 1]
        known = sum([card.rank == rank for card in seen])
        unknown = know.board.sizes[self._next - 1] - len(seen)
        expected = _BUNCHING * sum(know.live[rank - 1 : 52 : 13]) * unknown / know.unseen
        expected *= _ONCE_THROWN if rank in self._thrown_ranks else 1
        expected *= _ONCE_MELDED if rank in theirs.melds else 1
        one = 1 if known else 1 - exp(-expected)
        two = 1 if known > 1 else 1 - exp(-expected) * (1 if known else 1 + expected)
        if rank in self._declined:
            two *= min(1, _EACH_TURN_SINCE * self._declined[rank])
        if not theirs.all_melds:
            return two * min(1, 4 * know.pack.average_value / max(1, theirs.minimum))
        with_a_wild_card = not theirs.frozen and know.book.take_with_wild
        return two + (0.3 * (one - two) if with_a_wild_card else 0)

    def has_been_let_go(self, rank: int) -> bool:
        """Whether the next player has lately thrown a rank, or left one in the pile."""
        return rank in self._thrown_ranks or rank in self._declined

    @cached_property
    def _thrown_ranks(self) -> set[int]:
        return {card.rank for card in thrown_by(self._know, self._next)[-4:]}

    @cached_property
    def _declined(self) -> dict[int, int]:
        """The ranks that the next player has left in the pile, and how many turns ago."""
        thrown = thrown_by(self._know, self._know.seat)
        lying = [card for card in thrown if card in self._know.board.pile]
        return {card.rank: len(lying) - at for at, card in enumerate(lying)}

    def keeping(self, side: Side, hand: Cards) -> Terms:
        """The terms for the cards that could take a later pile, or be thrown safely."""
        held = Counter([card.rank for card in hand if card not in side.wild])
        chance = 0.0
        for rank in {*held, *side.melds}:
            if rank and not side.is_stop(rank):
                chance += self._use_for_a_take(side, rank, held[rank]) * self._likelihood(rank)
        later = (self.worth + 2 * self._card) * min(1, self._turns / 3)
        stops = sum([count for rank, count in held.items() if side.is_stop(rank)])
        cards = min(1, len(hand) / 8) ** 0.5 + 0.3 * min(stops, 2)
        chance = min(1.5, chance) * (1 if side.all_melds else 0.5)
        return {"pairs": later * chance, "cards in hand": later * cards}

    def _use_for_a_take(self, side: Side, rank: int, held: int) -> float:
        return 1 if held > 1 or side.takes_alone(rank) else 0.25 * held

    def _likelihood(self, rank: int) -> float:
        """That a rank is thrown to the seat in the next few turns."""
        return 2.5 * sum(self._know.live[rank - 1 : 52 : 13]) / self._know.unseen
