"""The fight for a pile that is taken whole: what a discard risks, and what a pair may win."""

from collections import Counter
from functools import cached_property
from math import exp

from rummy import Card
from rummy_plugins.melding.bots.judges.canastas import CanastaProspects
from rummy_plugins.melding.bots.judges.judge import Terms
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.bots.reading import thrown_by
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.parts.tables.sides.side import Side

# What each card of a pile is worth to its taker, against a mixed canasta's bonus.
_A_CARD = 0.12
# How likely the next player is to hold a rank, against chance, if they threw one or have melded it.
_ONCE_THROWN = 0.75
_ONCE_MELDED = 0.75
# Players keep pairs, so their ranks are more bunched than chance makes them.
_BUNCHING = 1.7
# Someone who had no pair of a rank is this much likelier to have one with each turn.
_EACH_TURN_SINCE = 0.15
# What a single card, and a meld that the others can see, do toward a take, against a pair.
_A_SINGLE_CARD, _A_MELD = 0.4, 0.1
# A side that has not melded takes the pile only if it can open too.
_BEFORE_OPENING = 0.15
# So many more melds on the other side are as good a reason to freeze as having all the cards.
_MELDS_TO_FREEZE = 4


class PileFight:
    """Values cards by what they do to win the pile. `worth` is its own, with one more card."""

    def __init__(
        self, know: Knowledge, ours: Side, theirs: Side, prospects: CanastaProspects
    ) -> None:
        self._know, self._ours, self._theirs, self._prospects = know, ours, theirs, prospects
        self._turns = prospects.turns
        self._next = (know.opponents or [know.seat])[0]
        book, cards = know.book, len(know.board.pile) + 1
        self.cards = min(cards, book.cards_taken or cards) if book.pile == "whole-pile" else 2
        self._card = _A_CARD * prospects.unit
        self.worth = self._card * max(0.5, self.cards + 1 - book.cards_drawn)
        self._chances: dict[int, float] = {}

    def throwing(self, card: Card) -> Terms:
        """The terms for a discard."""
        return {"a card that the side needs": -self._need_for(card), **self._for_the_pile(card)}

    def _need_for(self, card: Card) -> float:
        """A safe discard only puts the risk off, which is worth less than a card of a canasta."""
        ours, unit = self._ours, self._prospects.unit
        if card in ours.wild:
            return 2 * unit if self._theirs.frozen and ours.canastas_needed else 0
        return unit if card.rank in ours.melds else 0

    def _for_the_pile(self, card: Card) -> Terms:
        theirs = self._theirs
        if card in theirs.wild:
            freezes = not theirs.frozen and self._know.skill.reads_others
            return {"freezing": self.worth * self._lead_in_a_frozen_fight if freezes else 0}
        if theirs.is_stop(card.rank):
            return {}
        gift = self._prospects.of_rank(theirs, card.rank, 1) if card.rank in theirs.melds else 0
        if gift:
            gift -= self._prospects.of_rank(theirs, card.rank, 0)
        return {"feeding": -self.chance_of_a_take(card) * (self.worth + max(0, gift) / 2)}

    @property
    def _lead_in_a_frozen_fight(self) -> float:
        """A frozen pile favours the side with more cards in hand, and fewer melds to be fed."""
        sizes, sides = self._know.board.sizes, (self._ours, self._theirs)
        ours, theirs = (sum(sizes[seat - 1] for seat in side.seats) for side in sides)
        more_melds = len(self._theirs.melds) - len(self._ours.melds)
        return 2 * (ours - theirs) / (ours + theirs) + more_melds / _MELDS_TO_FREEZE

    def chance_of_a_take(self, card: Card) -> float:
        """The chance that the next player takes the pile if this card is thrown."""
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
        if rank in self._thrown_ranks:
            expected *= _ONCE_THROWN
        if rank in theirs.melds:
            expected *= _ONCE_MELDED
        one, two = _chances_of_one_and_two(known, expected)
        if rank in self._declined:
            two *= min(1, _EACH_TURN_SINCE * self._declined[rank])
        if not theirs.all_melds:
            return two * min(1, 2.8 * know.pack.average_value / max(1, theirs.minimum))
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
        cards = min(1, len(hand) / 8) ** 0.5 + 0.13 * min(stops, 2)
        chance = min(1.5, chance) * (1 if side.all_melds else _BEFORE_OPENING)
        return {"pairs": later * chance, "cards in hand": later * cards}

    def _use_for_a_take(self, side: Side, rank: int, held: int) -> float:
        if side.takes_alone(rank):
            return _A_MELD
        return 1 if held > 1 else _A_SINGLE_CARD * held

    def _likelihood(self, rank: int) -> float:
        """That a rank is thrown to the seat in the next few turns."""
        return 2.5 * sum(self._know.live[rank - 1 : 52 : 13]) / self._know.unseen


def _chances_of_one_and_two(known: int, expected: float) -> tuple[float, float]:
    """That a hand has at least one card of a rank, and at least two.

    It is `known` to have so many, and the others are a Poisson count with the `expected` mean.
    """
    if known > 1:
        return 1, 1
    none_more = exp(-expected)
    if known:
        return 1, 1 - none_more
    return 1 - none_more, 1 - none_more * (1 + expected)
