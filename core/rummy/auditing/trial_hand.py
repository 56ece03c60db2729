"""A hand that is played on trial, from a deck of which only some cards are known.

Stand-ins lie in the deck where cards were not seen. When a seat plays a card, that card takes the
place of one of the seat's stand-ins, and the hand is dealt and played again. A place is an index
into the deck.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from rummy.auditing.written_moves import (
    after_any_passes,
    cards_held,
    check_deal,
    check_drawn,
    check_feet,
    dealt_by,
    drawn_by,
    written_cards,
)
from rummy.cards import BY_NAME, HIDDEN, Card, check_in_pack, parse_cards
from rummy.errors import IllegalMoveError, blame
from rummy.model import chance
from rummy.model.events import Dealt, HandEnded, Shuffled, Unseen
from rummy.model.game import Places
from rummy.model.move import Move
from rummy.play.match import Match
from rummy.play.steps import Step
from rummy.records.history import Hand

_NEW_DEALS = 200

SeatAndMove = tuple[int, Move]


class NewStockError(IllegalMoveError):
    """A stand-in has a place in the deck, and none in a stock that is shuffled from the pile."""


class TrialHand:
    """A written hand's deck as far as it is known, and the moves that it has borne so far.

    `match` is a copy in which those moves were made. It is replaced whenever the deck changes.
    """

    def __init__(self, before: Match, hand: Hand, lot: int) -> None:
        self._before = before
        self._game = before.game
        self._lot = lot
        self._known: dict[int, Card] = {}
        # The places whose cards the writer saw. Those of other known cards are only supposed.
        self._seen: set[int] = set()
        # The places of the stand-ins that each seat with unseen cards holds.
        self.stand_ins: dict[int, list[int]] = {}
        # The same for each foot that is still face down.
        self._in_feet: dict[int, list[int]] = {}
        self._played: list[SeatAndMove] = []
        self._place_dealt_cards(hand)
        self.match = self.play_in(before.branch(), self.deck())

    # The deal.

    def _place_dealt_cards(self, hand: Hand) -> None:
        blank = self._deal()
        written = hand.dealt or [str(HIDDEN)] * len(blank.hands)
        hands = [written_cards(cards) for cards in written]
        hands = [_filled(cards, len(due)) for cards, due in zip(hands, blank.hands, strict=True)]
        upcards = parse_cards(hand.upcard) if hand.dealt else (HIDDEN,) * len(blank.upcards)
        top = [*chain(*hands), *upcards]
        self._known = {place: card for place, card in enumerate(top) if card != HIDDEN}
        self._next_draw = len(top)
        self._stock_end = len(top) + len(blank.stock)
        self._place_feet(hand, blank)
        self._seen = set(self._known)
        check_deal(self._deal(), hand.dealer, hands, upcards)
        holders = [seat for seat, cards in enumerate(hands, 1) for _ in cards]
        for place, seat in enumerate(holders):
            if place not in self._known:
                self.stand_ins.setdefault(seat, []).append(place)

    def _place_feet(self, hand: Hand, blank: Dealt) -> None:
        feet = [written_cards(cards) for cards in hand.feet] or [[HIDDEN] for _ in blank.feet]
        for cards, due in zip(feet, blank.feet, strict=False):
            cards[:] = _filled(cards, len(due))
        check_feet(blank, feet)
        for seat, (cards, places) in enumerate(zip(feet, blank.places_of_feet, strict=True), 1):
            for card, place in zip(cards, places, strict=True):
                if card == HIDDEN:
                    self._in_feet.setdefault(seat, []).append(place)
                else:
                    self._known[place] = card

    def _deal(self) -> Dealt:
        return dealt_by(self._before.next_deal(self.deck(), self._lot))

    # The deck.

    def deck(self, stand_ins: Iterable[Card] | None = None) -> list[Card]:
        """The known cards in their places, with the rest of the pack, or `stand_ins`, between."""
        # Middle ranks come first, since games give low cards and jokers rules of their own.
        rest = iter(stand_ins or sorted(self._unplaced().elements(), key=lambda c: abs(c.rank - 9)))
        places = range(len(self._game.pack))
        return [self._known[place] if place in self._known else next(rest) for place in places]

    def shuffled_deck(self, secret: bytes) -> list[Card]:
        """For a hand that will be played on: a deck with the unseen cards dealt by chance."""
        unplaced = list(self._unplaced().elements())
        for attempt in range(_NEW_DEALS):
            deck = self.deck(chance.shuffle(unplaced, secret, self._before.hand + 1, attempt))
            with suppress(IllegalMoveError):
                if self.play_in(self._before.branch(), deck).turn == self.match.turn:
                    return deck
        raise IllegalMoveError("no deal of the unseen cards was found that fits the moves")

    def unseen_places(self) -> tuple[int, ...]:
        """The places whose cards the writer did not see."""
        return tuple(place for place in range(len(self._game.pack)) if place not in self._seen)

    def play_in(self, match: Match, deck: Sequence[Card], unseen: Unseen | None = None) -> Match:
        """Deal a deck in a match, and make the moves that were accepted so far."""
        deal = match.next_deal(deck, self._lot)
        match.apply(Step([replace(dealt_by(deal), unseen=unseen), *deal.events[1:]]))
        for seat, move in self._played:
            match.apply(after_any_passes(match, seat, move))
        return match

    def _replay(self) -> None:
        self.match = self.play_in(self._before.branch(), self.deck())

    def _unplaced(self) -> Counter[Card]:
        return check_in_pack(self._known.values(), self._game.pack)

    # What the seats hold.

    def known_cards(self, seat: int) -> Counter[Card]:
        """The cards that a seat holds, less its stand-ins."""
        return cards_held(self.match, seat) - self._stand_in_cards(seat)

    def _stand_in_cards(self, seat: int) -> Counter[Card]:
        deck = self.deck()
        return Counter(deck[place] for place in self.stand_ins.get(seat, ()))

    def _hidden_cards(self, seat: int, state: object) -> Counter[Card]:
        return Counter(self._places(state).hands[seat - 1])

    def _stand_ins_shown(self, seat: int, after: object) -> Counter[Card]:
        """Those of a seat's stand-ins that a later state no longer hides in its hand."""
        return self._stand_in_cards(seat) - self._hidden_cards(seat, after)

    def _places(self, state: object) -> Places:
        with blame(self._before.culprit):
            return self._game.places(state)

    # Putting real cards in the place of stand-ins.

    def stack(self, drawn: Sequence[Card]) -> None:
        """Put the cards that a move says it drew on top of the stock, as far as can be."""
        for place, card in enumerate(drawn, self._next_draw):
            if place < self._stock_end and self._unplaced()[card]:
                self._known[place] = card
                self._seen.add(place)
                self._replay()

    def give(self, seat: int, cards: Iterable[Card]) -> list[int]:
        """Put these cards in the place of a seat's stand-ins, as far as can be, and say where."""
        free = self.stand_ins.get(seat)
        wanted = (Counter(cards) - self.known_cards(seat)) & self._unplaced()
        given = []
        for card in wanted.elements():
            if not free:
                break
            place = free.pop()
            self._known[place] = card
            given.append(place)
        if given:
            self._replay()
        return given

    def give_for(self, seat: int, move: Move) -> list[int]:
        """Give a seat the cards that its move needs, and say where they went.

        A move may also name cards on the table. If the seat has too few stand-ins for all that is
        named, the move's refusal says which cards must come from the hand.
        """
        named = Counter(cards_played(move))
        free = len(self.stand_ins.get(seat, ()))
        if not free or (named - self.known_cards(seat)).total() <= free:
            return self.give(seat, named.elements())
        exposed = Counter(self._places(self.match.state).exposed)
        given = self.give(seat, (named - exposed).elements())
        while self.stand_ins[seat]:
            lacking = self._lacking_for(seat, move) & named
            if not lacking:
                break
            more = self.give(seat, (lacking + self.known_cards(seat)).elements())
            if not more:
                break
            given += more
        return given

    def _lacking_for(self, seat: int, move: Move) -> Counter[Card]:
        """The cards that a move's refusal names, or else the stand-ins that it would play."""
        try:
            after = self.match.state_after(self.match.state, self.match.next_move(seat, move))
        except IllegalMoveError as error:
            return _cards_in(str(error))
        return self._stand_ins_shown(seat, after)

    def _take_back(self, seat: int, place: int) -> None:
        """Make a card a stand-in again, unless the moves so far needed it after all."""
        card = self._known.pop(place)
        try:
            self._replay()
        except IllegalMoveError:
            self._known[place] = card
        else:
            self.stand_ins[seat].append(place)

    # Moves.

    def step_for(self, seat: int, move: Move) -> Step | None:
        """What a move leads to, or None if it shows stand-ins or may be refused because of them."""
        try:
            step = after_any_passes(self.match, seat, move)
        except IllegalMoveError:
            if seat == self.match.turn and self.stand_ins.get(seat):
                return None
            raise
        after = self.match.state_after(self.match.state, step)
        if any(self._stand_ins_shown(holder, after) for holder in self.stand_ins):
            return None
        ends_the_hand = any(isinstance(event, HandEnded) for event in step.events)
        return None if ends_the_hand and self._in_feet else step

    def accept(self, seat: int, move: Move, step: Step, given: Sequence[int]) -> None:
        """Make a move. `given` has the places of the cards that the seat was given for it."""
        if any(isinstance(event, Shuffled) for event in step.events):
            raise NewStockError("a hand with unseen cards is not followed into a new stock")
        held = self._hidden_cards(seat, self.match.state)
        self._draw(seat, move, drawn_by(self.match, step))
        self.match.apply(step)
        self._played.append((seat, move))
        self._pick_up_feet()
        # A move may have named another copy of a card, such as one on the pile.
        gone = held - self._hidden_cards(seat, self.match.state)
        unused = [place for place in given if not gone[self._known[place]]]
        for place in unused:
            self._take_back(seat, place)

    def _draw(self, seat: int, move: Move, drawn: Sequence[Card]) -> None:
        if seat in self.stand_ins:
            # It may have shown some of what it drew, such as a red three.
            named = len(move.drawn)
            check_drawn(move, drawn[:named])
            places = range(self._next_draw, self._stock_end)[: len(drawn)]
            self.stand_ins[seat] += places[named:]
        else:
            check_drawn(move, drawn)
        self._next_draw += len(drawn)

    def _pick_up_feet(self) -> None:
        feet = self._places(self.match.state).feet
        face_down = {seat for seat, foot in enumerate(feet, 1) if foot}
        for seat in self._in_feet.keys() - face_down:
            self.stand_ins.setdefault(seat, []).extend(self._in_feet.pop(seat))


def cards_played(move: Move) -> list[Card]:
    """The cards that a move names, other than those that it drew."""
    return list((_cards_in(str(move)) - Counter(move.drawn)).elements())


def _cards_in(text: str) -> Counter[Card]:
    return Counter(BY_NAME[word] for word in re.findall(r"\w+", text) if word in BY_NAME)


def _filled(cards: Sequence[Card], size: int) -> list[Card]:
    """One `??` may stand for all the rest of a hand."""
    rest = [HIDDEN] * (size - len(cards)) if cards.count(HIDDEN) == 1 else []
    return sorted([*cards, *rest]) if size else [card for card in cards if card != HIDDEN]
