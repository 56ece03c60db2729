"""Whole positions that fit what one seat knows, in any game.

A game may deal them itself, through its `Analyst`. For any other, the hand is dealt again with
the cards that are still hidden changed round, and the same moves are made. Which cards go where
depends on the set of them alone, never on where they really lie.
"""

from collections import defaultdict
from contextlib import suppress
from functools import cached_property

from rummy.coaching.card_tracker import CardTracker, Decks, Origin
from rummy.coaching.choices import Choice
from rummy.errors import IllegalMoveError, SetupError, blame
from rummy.model import chance
from rummy.model.abilities.analyst import Analyst
from rummy.play.match import Match

_ATTEMPTS = 500


class Worlds:
    """The positions that the seat at a `Choice` cannot tell from the real one, by number."""

    def __init__(self, choice: Choice) -> None:
        self._choice = choice
        self._hand_so_far = choice.hand_so_far
        self._decks: Decks = [self._hand_so_far.dealt.deck, *self._hand_so_far.shuffles]

    def copies(self, number: int, count: int) -> list[Match]:
        """`count` matches that stand in the world of this number, which is always the same."""
        match = self._choice.match
        secret = chance.new_secret(number)
        with blame(match.culprit):
            state = Analyst.of(match.game).deal_unseen_cards(
                match.view(match.turn), chance.Random(secret, 0, 0)
            )
        if state is not None:
            return [match.going_on_from(state, secret) for _ in range(count)]
        decks = self.decks_for(number)
        return [self.replay_on(decks, number) for _ in range(count)]

    def decks_for(self, number: int) -> Decks:
        """The decks of the world of this number: the real ones, with hidden cards changed round."""
        key = chance.new_secret(f"world {number}")
        seat = self._choice.seat
        for attempt in range(_ATTEMPTS):
            decks = [list(deck) for deck in self._decks]
            for deck, places in self._hidden_places.items():
                cards = chance.shuffle([decks[deck][at] for at in places], key, deck, attempt)
                for at, card in zip(places, cards, strict=True):
                    decks[deck][at] = card
            # Some cards could not have stayed hidden, such as a red three in Canasta.
            with suppress(IllegalMoveError):
                world = self.replay_on(decks, number)
                if world.turn == seat and world.view(seat) == self._choice.match.view(seat):
                    return decks
        raise SetupError("no other deal was found that fits this position")

    def replay_on(self, decks: Decks, number: int) -> Match:
        """The match that the hand's moves lead to when it is dealt from these decks."""
        match = self._dealt_from(decks, number)
        for move in self._hand_so_far.moves:
            match.apply(match.next_move(match.turn or 0, move))
        return match

    def _dealt_from(self, decks: Decks, number: int) -> Match:
        """A match just after its deal. Its shuffles give the later decks, while those last."""
        match = self._hand_so_far.start.branch(chance.new_secret(number))
        later = iter(decks[1:])
        match.reorder = lambda cards: next(later, None) or match.reshuffled(cards)
        match.apply(match.next_deal(decks[0], self._hand_so_far.dealt.dealer))
        return match

    @cached_property
    def _hidden_places(self) -> dict[int, list[int]]:
        """For each deck, the places of the cards that the seat has not seen."""
        hidden = defaultdict(list)
        for origin in self._trace_hidden_cards():
            hidden[origin.deck].append(origin.place)
        return hidden

    def _trace_hidden_cards(self) -> list[Origin]:
        """Replay the real hand, to find where each card that is still hidden came from."""
        tracker = CardTracker(self._hand_so_far.dealt, self._decks)
        match = self._dealt_from(self._decks, 0)
        for move in self._hand_so_far.moves:
            seat = match.turn or 0
            shuffles_before = match.shuffles
            match.apply(match.next_move(seat, move))
            tracker.draw(seat, len(move.drawn))
            if match.shuffles > shuffles_before:
                tracker.replace_stock(match.shuffles)
            tracker.pick_up_feet(match)
            tracker.forget_shown_cards(match)
        # The deal itself may have shown cards, and no move need have followed it.
        tracker.forget_shown_cards(match)
        return tracker.hidden_from(self._choice.seat)
