"""Plays a hand of which a history does not name every card.

Stand-ins lie in the deck where cards were not seen. When a seat plays a card, that card takes the
place of one of the seat's stand-ins, and the hand is dealt again. No result may rest on a stand-in.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Literal

from msgspec import UNSET
from msgspec.structs import replace

from rummy.auditing.written_moves import (
    after_any_passes,
    cards_held,
    check_deal,
    check_drawn,
    check_feet,
    check_shown,
    dealt_by,
    drawn_by,
    located,
    stated_step,
    written_cards,
)
from rummy.cards import BY_NAME, HIDDEN, Card, check_in_pack, parse_cards
from rummy.errors import IllegalMoveError, NotationError, blame
from rummy.model import chance
from rummy.model.abilities.importer import Importer
from rummy.model.events import Dealt, HandEnded, Shuffled, Stated, Unseen
from rummy.model.move import Move
from rummy.model.options import normal_name
from rummy.play.match import Match, Step
from rummy.records.history import Hand
from rummy.records.recorded_moves import parse_recorded

_NEW_DEALS = 200


class _NewStockError(IllegalMoveError):
    """A stand-in has a place in the deck, and none in a stock that is shuffled from the pile."""


class UnseenHand:
    def __init__(self, match: Match, hand: Hand, names: Sequence[str]) -> None:
        self._match, self._game, self._hand, self._names = match, match.game, hand, names
        self._number, self._lot = match.hand + 1, hand.dealer or len(names)
        # By place in the deck: the cards that are known, and the places that were seen.
        self._known: dict[int, Card] = {}
        self._seen: set[int] = set()
        # The places of the stand-ins that each seat with unseen cards holds.
        self._stand_ins: dict[int, list[int]] = {}
        # The same for each foot that is still face down.
        self._in_feet: dict[int, list[int]] = {}
        self._played: list[tuple[int, Move]] = []
        self._shown = [parse_cards(cards.replace(str(HIDDEN), "")) for cards in hand.shown]
        self._deal()

    def play(self, is_over: bool) -> None:
        """Find a deck that fits, and play the hand on it in the match."""
        unplayed: list[tuple[int, Move]] = []
        later: list[tuple[int, Move]] = []
        for number, text in enumerate(self._hand.moves, 1):
            with located(self._number, number, text):
                seat, move = self._read(text)
                if str(HIDDEN) in text and str(HIDDEN) not in str(move):
                    self._stand_ins.setdefault(seat, [])
                outcome = "later" if later else "unplayed" if unplayed else self._try(number)
                if outcome == "later":
                    later.append((seat, move))
                elif outcome == "unplayed":
                    self._give(seat, _named_in(move))
                    self._check_ending(unplayed := [*unplayed, (seat, move)])
        if not (unplayed or later):
            self._play_left_out(is_over or any(self._shown))
        if not later:
            self._give_shown()
        self._finish(unplayed, later)

    def _try(self, number: int) -> Literal["played", "unplayed", "later"]:
        """A move is `unplayed` if it shows stand-ins, and for `later` if they cannot follow it."""
        seat, move = self._read(self._hand.moves[number - 1])
        try:
            if self._plays(seat, move, self._rest_of_the_turn(seat, number)):
                return "played"
        except _NewStockError:
            return "later"
        except (IllegalMoveError, NotationError):
            if not self._may_yet_be_right(seat, move):
                raise
        return "later" if self._may_yet_be_right(seat, move) else "unplayed"

    def _may_yet_be_right(self, seat: int, move: Move) -> bool:
        state, unseen = self._trial.state, list(self._stand_ins)
        with blame(self._match.culprit):
            return bool(self._trial.turn) and Importer.of(self._game).depends_on_unseen_cards(
                state, seat, move, unseen
            )

    def _read(self, text: str) -> tuple[int, Move]:
        """A game may have a move with a face-down card. In any other, `??` is a card drawn."""
        with suppress(NotationError):
            return parse_recorded(self._game, text, self._names)
        return parse_recorded(self._game, text.replace(str(HIDDEN), ""), self._names)

    def _rest_of_the_turn(self, seat: int, number: int) -> Iterator[Move]:
        """The seat's moves that follow the one of this number, as far as they can be read."""
        with suppress(NotationError, IllegalMoveError):
            for text in self._hand.moves[number:]:
                mover, move = self._read(text)
                if mover != seat:
                    return
                yield move

    def _deal(self) -> None:
        hand, blank = self._hand, dealt_by(self._match.next_deal(self._deck(), self._lot))
        hands = [written_cards(cards) for cards in hand.dealt or [str(HIDDEN)] * len(blank.hands)]
        hands = [_filled(cards, len(due)) for cards, due in zip(hands, blank.hands, strict=True)]
        upcards = parse_cards(hand.upcard) if hand.dealt else (HIDDEN,) * len(blank.upcards)
        top = [*chain(*hands), *upcards]
        self._known = {place: card for place, card in enumerate(top) if card != HIDDEN}
        self._next_draw, self._stock_end = len(top), len(top) + len(blank.stock)
        self._place_feet(blank)
        self._seen = set(self._known)
        check_deal(
            dealt_by(self._match.next_deal(self._deck(), self._lot)), hand.dealer, hands, upcards
        )
        holders = [seat for seat, cards in enumerate(hands, 1) for _ in cards]
        for place, seat in enumerate(holders):
            if place not in self._known:
                self._stand_ins.setdefault(seat, []).append(place)
        self._replay()

    def _place_feet(self, blank: Dealt) -> None:
        feet = [written_cards(cards) for cards in self._hand.feet] or [[HIDDEN] for _ in blank.feet]
        for cards, due in zip(feet, blank.feet, strict=False):
            cards[:] = _filled(cards, len(due))
        check_feet(blank, feet)
        for seat, (cards, places) in enumerate(zip(feet, blank.places_of_feet, strict=True), 1):
            for card, place in zip(cards, places, strict=True):
                if card == HIDDEN:
                    self._in_feet.setdefault(seat, []).append(place)
                else:
                    self._known[place] = card

    def _face_down(self, state: object) -> set[int]:
        """The seats whose feet have yet to be picked up or shown."""
        with blame(self._match.culprit):
            return {seat for seat, foot in enumerate(self._game.places(state).feet, 1) if foot}

    def _unplaced(self) -> Counter[Card]:
        return check_in_pack(self._known.values(), self._game.pack)

    def _deck(self, stand_ins: Iterable[Card] | None = None) -> list[Card]:
        # Middle ranks come first, since games give low cards and jokers rules of their own.
        rest = iter(stand_ins or sorted(self._unplaced().elements(), key=lambda c: abs(c.rank - 9)))
        places = range(len(self._game.pack))
        return [self._known[place] if place in self._known else next(rest) for place in places]

    def _replay(self) -> None:
        self._trial = self._run(self._match.branch(), self._deck())

    def _run(self, match: Match, deck: Sequence[Card], unseen: Unseen | None = None) -> Match:
        deal = match.next_deal(deck, self._lot)
        match.apply(Step([replace(dealt_by(deal), unseen=unseen), *deal.events[1:]]))
        for seat, move in self._played:
            match.apply(after_any_passes(match, seat, move))
        return match

    def _hidden_in(self, seat: int, state: object) -> Counter[Card]:
        with blame(self._match.culprit):
            return Counter(self._game.places(state).hands[seat - 1])

    def _standing_in(self, seat: int) -> Counter[Card]:
        deck = self._deck()
        return Counter(deck[place] for place in self._stand_ins.get(seat, ()))

    def _held(self, seat: int) -> Counter[Card]:
        """The cards that a seat is known to hold."""
        return cards_held(self._trial, seat) - self._standing_in(seat)

    def _give(self, seat: int, cards: Iterable[Card]) -> list[int]:
        """Put these cards in the place of a seat's stand-ins, as far as can be, and say where."""
        free, given = self._stand_ins.get(seat), []
        for card in ((Counter(cards) - self._held(seat)) & self._unplaced()).elements():
            if free:
                given.append(free.pop())
                self._known[given[-1]] = card
        if given:
            self._replay()
        return given

    def _give_shown(self) -> None:
        for seat, cards in enumerate(self._shown, 1):
            self._give(seat, cards)
            check_shown(seat, cards, self._held(seat))

    def _plays(self, seat: int, move: Move, later: Iterable[Move] = ()) -> bool:
        """Make a move, unless it rests on stand-ins even with the cards that were shown.

        A take may be legal only because of the cards that the seat's `later` moves play.
        """
        self._stack(move.drawn)
        given = self._give_for(seat, move)
        step = self._step(seat, move)
        for following in later:
            if step is not None:
                break
            self._give(seat, _named_in(following))
            step = self._step(seat, move)
        if step is None and self._shown:
            self._check_ending([(seat, move)])
            self._give(seat, [*self._shown[seat - 1], *_named_in(move)])
            step, given = self._step(seat, move), []
        if step is None and self._shown:
            for holder, cards in enumerate(self._shown, 1):
                self._give(holder, [*cards, *(_named_in(move) if holder == seat else ())])
            step, given = self._step(seat, move), []
        if step and self._differs_from_what_is_stated(step) and self._may_yet_be_right(seat, move):
            return False
        if step:
            self._accept(seat, move, step, given)
        return step is not None

    def _give_for(self, seat: int, move: Move) -> list[int]:
        """A move may name cards on the table. If stand-ins are short, its refusal says which."""
        named, free = Counter(_named_in(move)), self._stand_ins.get(seat, ())
        if not free or (named - self._held(seat)).total() <= len(free):
            return self._give(seat, named.elements())
        with blame(self._match.culprit):
            exposed = Counter(self._game.places(self._trial.state).exposed)
        given = self._give(seat, (named - exposed).elements())
        while free and (lacking := self._lacking_for(seat, move) & named):
            if not (more := self._give(seat, (lacking + self._held(seat)).elements())):
                break
            given += more
        return given

    def _lacking_for(self, seat: int, move: Move) -> Counter[Card]:
        """The cards that a move's refusal names, or else the stand-ins that it would play."""
        try:
            after = self._trial.state_after(self._trial.state, self._trial.next_move(seat, move))
        except IllegalMoveError as error:
            return _cards_in(str(error))
        return self._standing_in(seat) - self._hidden_in(seat, after)

    def _differs_from_what_is_stated(self, step: Step) -> bool:
        results = [list(event.points) for event in step.events if isinstance(event, HandEnded)]
        return bool(results) and self._hand.points not in (None, *results)

    def _stack(self, drawn: Sequence[Card]) -> None:
        for place, card in enumerate(drawn, self._next_draw):
            if place < self._stock_end and self._unplaced()[card]:
                self._known[place] = card
                self._seen.add(place)
                self._replay()

    def _step(self, seat: int, move: Move) -> Step | None:
        try:
            step = after_any_passes(self._trial, seat, move)
        except IllegalMoveError:
            if seat == self._trial.turn and self._stand_ins.get(seat):
                return None
            raise
        after = self._trial.state_after(self._trial.state, step)
        shows = (self._standing_in(each) - self._hidden_in(each, after) for each in self._stand_ins)
        ends_the_hand = any(isinstance(event, HandEnded) for event in step.events)
        return None if any(shows) or (ends_the_hand and self._in_feet) else step

    def _accept(self, seat: int, move: Move, step: Step, given: Sequence[int]) -> None:
        if any(isinstance(event, Shuffled) for event in step.events):
            raise _NewStockError("a hand with unseen cards is not followed into a new stock")
        drawn, before = drawn_by(self._trial, step), self._hidden_in(seat, self._trial.state)
        places = range(self._next_draw, self._stock_end)[: len(drawn)]
        if seat in self._stand_ins:
            # It may have shown some of what it drew, such as a red three.
            check_drawn(move, drawn[: len(move.drawn)])
            self._stand_ins[seat] += places[len(move.drawn) :]
        else:
            check_drawn(move, drawn)
        self._next_draw += len(drawn)
        self._trial.apply(step)
        self._played.append((seat, move))
        for holder in self._in_feet.keys() - self._face_down(self._trial.state):
            self._stand_ins.setdefault(holder, []).extend(self._in_feet.pop(holder))
        # A move may have named another copy of a card, such as one on the pile.
        gone = before - self._hidden_in(seat, self._trial.state)
        for place in [place for place in given if not gone[self._known[place]]]:
            self._take_back(seat, place)

    def _take_back(self, seat: int, place: int) -> None:
        """Make a card a stand-in again, unless the moves so far needed it after all."""
        card = self._known.pop(place)
        try:
            self._replay()
        except IllegalMoveError:
            self._known[place] = card
        else:
            self._stand_ins[seat].append(place)

    def _check_ending(self, moves: Sequence[tuple[int, Move]]) -> None:
        seat, move = moves[-1]
        try:
            with blame(self._match.culprit):
                Importer.of(self._game).apply_stated_result(
                    self._trial.state, moves, dict.fromkeys(self._stand_ins, ()), None
                )
        except IllegalMoveError as error:
            lacking = Counter(_named_in(move)) - self._held(seat)
            if self._stand_ins.get(seat) and any(str(card) in str(error) for card in lacking):
                raise IllegalMoveError(f"{error}: it has been seen elsewhere") from error
            raise

    def _play_left_out(self, is_over: bool) -> None:
        left_out = self._game.default_move if is_over else self._game.automatic
        while (seat := self._trial.turn) and (move := left_out(self._trial.state)):
            may_choose = not is_over and self._stand_ins.get(seat)
            if may_choose or self._draws(seat, move) or not self._plays(seat, move):
                return

    def _draws(self, seat: int, move: Move) -> bool:
        return bool(drawn_by(self._trial, self._trial.next_move(seat, move)))

    def _finish(
        self, unplayed: Sequence[tuple[int, Move]], later: Sequence[tuple[int, Move]]
    ) -> None:
        match, hand = self._match, self._hand
        if (unplayed or later) and hand.points is None:
            raise IllegalMoveError(
                "its result rests on unseen cards: state its points, or name all those cards"
            )
        if match.secret and self._trial.turn and hand.points is None:
            self._run(match, self._real_deck(match.secret))
            return
        places = tuple(place for place in range(len(self._game.pack)) if place not in self._seen)
        self._run(match, self._deck(), Unseen(tuple(self._stand_ins), places, tuple(self._shown)))
        if match.turn and hand.points is not None:
            written = tuple(f"p{seat} {move}" for seat, move in unplayed)
            rest = tuple(f"p{seat} {move}" for seat, move in later)
            down = UNSET if hand.down is None else tuple(sorted(set(hand.down)))
            outcome, out = normal_name(hand.outcome), hand.out or 0
            stated = Stated(outcome, tuple(hand.points), written, down, out, rest or UNSET)
            match.apply(stated_step(match, stated))

    def _real_deck(self, secret: bytes) -> list[Card]:
        """For a hand that will be played on, the unseen cards are dealt by chance."""
        for attempt in range(_NEW_DEALS):
            unplaced = list(self._unplaced().elements())
            deck = self._deck(chance.shuffle(unplaced, secret, self._number, attempt))
            with suppress(IllegalMoveError):
                if self._run(self._match.branch(), deck).turn == self._trial.turn:
                    return deck
        raise IllegalMoveError("no deal of the unseen cards was found that fits the moves")


def _filled(cards: Sequence[Card], size: int) -> list[Card]:
    """One `??` may stand for all the rest of a hand."""
    rest = [HIDDEN] * (size - len(cards)) if cards.count(HIDDEN) == 1 else []
    return sorted([*cards, *rest]) if size else [card for card in cards if card != HIDDEN]


def _cards_in(text: str) -> Counter[Card]:
    return Counter(BY_NAME[word] for word in re.findall(r"\w+", text) if word in BY_NAME)


def _named_in(move: Move) -> list[Card]:
    return list((_cards_in(str(move)) - Counter(move.drawn)).elements())
