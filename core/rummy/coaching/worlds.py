"""Whole positions that fit what one seat knows, in any game.

A game may deal them itself, through its `Analyst`. For any other, the hand is dealt again with
the cards that are still hidden changed round, and the same moves are made. Which cards go where
depends on the set of them alone, never on where they really lie.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from rummy.cards import Card
from rummy.coaching.choices import Choice
from rummy.errors import IllegalMoveError, SetupError, blame
from rummy.model import chance
from rummy.model.abilities.analyst import Analyst
from rummy.play.match import Match

# Which of the hand's decks a card came from, the deal's or a later shuffle's, and its place in it.
_Place = tuple[int, int]
Decks = Sequence[Sequence[Card]]

_ATTEMPTS = 500


class Worlds:
    def __init__(self, choice: Choice) -> None:
        self._choice, self._hand_so_far = choice, choice.hand_so_far
        self._decks: Decks = [self._hand_so_far.dealt.deck, *self._hand_so_far.shuffles]

    def copies(self, number: int, count: int) -> list[Match]:
        """Matches that all stand in one world. The same number gives the same one."""
        match, secret = self._choice.match, chance.new_secret(number)
        with blame(match.culprit):
            state = Analyst.of(match.game).deal_unseen_cards(
                match.view(match.turn), chance.Random(secret, 0, 0)
            )
        if state is not None:
            return [match.going_on_from(state, secret) for _ in range(count)]
        decks = self.imagine(number)
        return [self.reach(decks, number) for _ in range(count)]

    @cached_property
    def _hidden(self) -> dict[int, list[int]]:
        hidden = defaultdict(list)
        for deck, place in self._hidden_places():
            hidden[deck].append(place)
        return hidden

    def imagine(self, number: int) -> Decks:
        """The decks of a world. The same number gives the same one."""
        key, seat = chance.new_secret(f"world {number}"), self._choice.seat
        for attempt in range(_ATTEMPTS):
            decks = [list(deck) for deck in self._decks]
            for deck, places in self._hidden.items():
                cards = chance.shuffle([decks[deck][at] for at in places], key, deck, attempt)
                for at, card in zip(places, cards, strict=True):
                    decks[deck][at] = card
            # Some cards could not have stayed hidden, such as a red three in Canasta.
            with suppress(IllegalMoveError):
                world = self.reach(decks, number)
                if world.turn == seat and world.view(seat) == self._choice.match.view(seat):
                    return decks
        raise SetupError("no other deal was found that fits this position")

    def reach(self, decks: Decks, number: int) -> Match:
        *_, match = self._replay(decks, number)
        return match

    def _replay(self, decks: Decks, number: int) -> Iterator[Match]:
        match, later = self._hand_so_far.start.branch(chance.new_secret(number)), iter(decks[1:])
        match.reorder = lambda cards: next(later, None) or match.reshuffled(cards)
        match.apply(match.next_deal(decks[0], self._hand_so_far.dealt.dealer))
        yield match
        for move in self._hand_so_far.moves:
            match.apply(match.next_move(match.turn or 0, move))
            yield match

    def _hidden_places(self) -> list[_Place]:
        """Where the other seats' unshown cards came from, and then the stock."""
        dealt, replay = self._hand_so_far.dealt, self._replay(self._decks, 0)
        feet = [[(0, at) for at in places] for places in dealt.places_of_feet]
        stock = [(0, at) for at in range(len(dealt.deck) - sum(map(len, feet)))]
        hands = [[stock.pop(0) for _ in cards] for cards in dealt.hands]
        del stock[: len(dealt.upcards)]
        match = next(replay)
        for move in self._hand_so_far.moves:
            hands[(match.turn or 0) - 1] += stock[: len(move.drawn)]
            del stock[: len(move.drawn)]
            shuffles = match.shuffles
            next(replay)
            if match.shuffles > shuffles:
                stock = [(match.shuffles, at) for at in range(len(self._decks[match.shuffles]))]
            self._pick_up(feet, hands, match)
            hands = self._still_held(hands, match)
        hands = self._still_held(hands, match)
        del hands[self._choice.seat - 1]
        return [place for places in (*hands, stock, *feet) for place in places]

    def _pick_up(self, feet: list[list[_Place]], hands: list[list[_Place]], match: Match) -> None:
        """Move each foot that no longer lies face down to its hand."""
        with blame(match.culprit):
            face_down = match.game.places(match.state).feet if feet else ()
        for places, hand, cards in zip(feet, hands, face_down, strict=False):
            if not cards:
                hand += places
                places.clear()

    def _still_held(self, hands: list[list[_Place]], match: Match) -> list[list[_Place]]:
        """Of two like cards, the one that came first is taken to have left."""
        with blame(match.culprit):
            held = [Counter(cards) for cards in match.game.places(match.state).hands]
        kept: list[list[_Place]] = [[] for _ in hands]
        for places, cards, still in zip(hands, held, kept, strict=True):
            for deck, at in reversed(places):
                cards[self._decks[deck][at]] -= 1
                if cards[self._decks[deck][at]] >= 0:
                    still.insert(0, (deck, at))
        return kept
