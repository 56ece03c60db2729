"""What the next player is likely to hold, from the cards that they took and threw."""

from functools import lru_cache

from rummy import PACK, Card
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.events import Discarded
from rummy_plugins.melding.hands import Cards, without_any
from rummy_plugins.melding.melds.offers import triples
from rummy_plugins.melding.melds.rules import MeldRules

# How much likelier a card is to be held, beside one that was taken and one that was thrown.
_BESIDE_A_TAKE = 2.0
_BESIDE_A_THROW = 0.45
_THROWS_RECALLED = 5
# Players keep cards that go together, so pairs are commoner than chance makes them.
_PAIRING = 2.0


class LikelyHolding:
    """A guess at one seat's cards. `holds` has, by card, the chance that it has a copy."""

    def __init__(self, know: Knowledge, seat: int) -> None:
        self._know, self.seat = know, seat
        self.taken = know.board.known[seat - 1]
        self.thrown = thrown_by(know, seat)
        share = (know.board.sizes[seat - 1] - len(self.taken)) / know.unseen
        self.holds = [copies * share for copies in know.live]
        for card in self.thrown[-_THROWS_RECALLED:]:
            self._weigh_neighbours(card, _BESIDE_A_THROW)
        for card in self.taken:
            self._weigh_neighbours(card, _BESIDE_A_TAKE)
        for card in self.taken:
            self.holds[card] = 1

    def _weigh_neighbours(self, card: Card, factor: float) -> None:
        for other in neighbours(self._know.rules, card):
            self.holds[other] = min(1, self.holds[other] * factor)

    def chance_to_meld(self, card: Card, sets: bool = True, runs: bool = True) -> float:
        """The chance that the seat holds two cards that meld with this, in the kinds given."""
        chance = 0.0
        for one, other in partners(self._know.rules, card):
            if sets if one.rank == other.rank else runs:
                chance += self.holds[one] * self.holds[other]
        return min(1, _PAIRING * chance)


def thrown_by(know: Knowledge, seat: int) -> list[Card]:
    """A seat's discards in this hand, the latest last."""
    events = know.turn.this_hand()
    return [each.card for each in events if type(each) is Discarded and each.seat == seat]


@lru_cache(maxsize=1 << 12)
def partners(rules: MeldRules, card: Card) -> list[Cards]:
    """Every two natural cards that make a set or three in a row with `card`."""
    pairs = [without_any(meld, [card]) for meld in triples(rules) if card in meld]
    if rules.sets and not rules.different_suits and card.rank:
        pairs += [(card, other) for other in PACK[card.rank - 1 :: 13] if other != card]
    return [pair for pair in pairs if rules.wild.isdisjoint(pair)]


@lru_cache(maxsize=1 << 12)
def neighbours(rules: MeldRules, card: Card) -> frozenset[Card]:
    """The cards that could be in a meld of three with this one."""
    return frozenset(other for pair in partners(rules, card) for other in pair)
