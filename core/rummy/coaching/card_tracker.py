"""Follows each face-down card of a hand from its place in a deck to where it lies now."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rummy.cards import Card
from rummy.errors import blame
from rummy.model.events import Dealt
from rummy.play.match import Match

# The deck of a hand's deal, and then that of each later shuffle.
Decks = Sequence[Sequence[Card]]


class Origin(NamedTuple):
    """Where a card came from: which of the hand's `Decks`, and its `place` in that one."""

    deck: int
    place: int


class CardTracker:
    """The origin of each card in the hands, the feet and the stock, as a hand is replayed."""

    def __init__(self, dealt: Dealt, decks: Decks) -> None:
        self._decks = decks
        self._feet = [[Origin(0, place) for place in foot] for foot in dealt.places_of_feet]
        above_the_feet = len(dealt.deck) - sum(map(len, self._feet))
        self._stock = [Origin(0, place) for place in range(above_the_feet)]
        self._hands = [self._take_from_stock(len(cards)) for cards in dealt.hands]
        self._take_from_stock(len(dealt.upcards))

    def draw(self, seat: int, count: int) -> None:
        """Move so many cards from the top of the stock to a seat's hand."""
        self._hands[seat - 1] += self._take_from_stock(count)

    def replace_stock(self, deck: int) -> None:
        """Make the deck of a later shuffle the stock."""
        self._stock = [Origin(deck, place) for place in range(len(self._decks[deck]))]

    def pick_up_feet(self, match: Match) -> None:
        """Move each foot that no longer lies face down to its hand."""
        if not self._feet:
            return
        with blame(match.culprit):
            face_down = match.game.places(match.state).feet
        for foot, hand, cards in zip(self._feet, self._hands, face_down, strict=False):
            if not cards:
                hand += foot
                foot.clear()

    def forget_shown_cards(self, match: Match) -> None:
        """Stop following the cards that no longer lie hidden in a hand."""
        with blame(match.culprit):
            held = match.game.places(match.state).hands
        pairs = zip(self._hands, held, strict=True)
        self._hands = [self._still_held(origins, cards) for origins, cards in pairs]

    def hidden_from(self, seat: int) -> list[Origin]:
        """The cards in the other seats' hands, then the stock, then the feet."""
        others = [hand for holder, hand in enumerate(self._hands, 1) if holder != seat]
        return [origin for heap in (*others, self._stock, *self._feet) for origin in heap]

    def _take_from_stock(self, count: int) -> list[Origin]:
        taken = self._stock[:count]
        del self._stock[:count]
        return taken

    def _still_held(self, origins: list[Origin], held: Sequence[Card]) -> list[Origin]:
        """Of two like cards, the one that came first is taken to have left."""
        unmatched = Counter(held)
        kept: list[Origin] = []
        for origin in reversed(origins):
            card = self._decks[origin.deck][origin.place]
            if unmatched[card]:
                unmatched[card] -= 1
                kept.insert(0, origin)
        return kept
