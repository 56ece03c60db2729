"""Plays a hand of which a history does not name every card. No result may rest on a stand-in."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto

from msgspec import UNSET

from rummy.auditing.trial_hand import NewStockError, SeatAndMove, TrialHand, cards_played
from rummy.auditing.written_moves import (
    check_shown,
    drawn_by,
    located,
    stated_step,
)
from rummy.cards import HIDDEN, parse_cards
from rummy.errors import IllegalMoveError, NotationError, blame
from rummy.model.abilities.importer import Importer
from rummy.model.events import HandEnded, Stated, Unseen
from rummy.model.move import Move
from rummy.model.options import normal_name
from rummy.play.match import Match
from rummy.play.steps import Step
from rummy.records.history import Hand
from rummy.records.recorded_moves import parse_recorded


class _Fate(Enum):
    """What becomes of a written move. Once one is not played, the rest share its fate."""

    PLAYED = auto()
    # It would show stand-ins, so the game's `Importer` checks it with the stated result.
    STATED = auto()
    # Stand-ins cannot follow it, so it is kept as it was written.
    UNCHECKED = auto()


class UnseenHand:
    """Tries a written hand's moves on stand-ins, and then enters what held in the real match."""

    def __init__(self, match: Match, hand: Hand, names: Sequence[str]) -> None:
        self._match = match
        self._game = match.game
        self._hand = hand
        self._names = names
        self._shown = [parse_cards(cards.replace(str(HIDDEN), "")) for cards in hand.shown]
        self._trial = TrialHand(match, hand, lot=hand.dealer or len(names))
        self._stated: list[SeatAndMove] = []
        self._unchecked: list[SeatAndMove] = []

    def play(self, is_over: bool) -> None:
        """Find a deck that fits, and play the hand on it in the match."""
        for number, text in enumerate(self._hand.moves, 1):
            with located(self._match.hand + 1, number, text):
                self._follow(number, text)
        if not (self._stated or self._unchecked):
            self._play_left_out(is_over or any(self._shown))
        if not self._unchecked:
            self._check_shown_cards()
        self._enter_in_the_match()

    def _follow(self, number: int, text: str) -> None:
        seat, move = self._read(text)
        drew_unseen = str(HIDDEN) in text and str(HIDDEN) not in str(move)
        if drew_unseen:
            self._trial.stand_ins.setdefault(seat, [])
        fate = self._try(seat, move, number)
        if fate is _Fate.UNCHECKED:
            self._unchecked.append((seat, move))
        elif fate is _Fate.STATED:
            self._trial.give(seat, cards_played(move))
            self._stated.append((seat, move))
            self._check_ending(list(self._stated))

    def _try(self, seat: int, move: Move, number: int) -> _Fate:
        """Play the move of this number if that can be done, and say what became of it."""
        if self._unchecked:
            return _Fate.UNCHECKED
        if self._stated:
            return _Fate.STATED
        try:
            if self._play_if_possible(seat, move, self._rest_of_the_turn(seat, number)):
                return _Fate.PLAYED
        except NewStockError:
            return _Fate.UNCHECKED
        except (IllegalMoveError, NotationError):
            if not self._may_yet_be_right(seat, move):
                raise
        return _Fate.UNCHECKED if self._may_yet_be_right(seat, move) else _Fate.STATED

    def _may_yet_be_right(self, seat: int, move: Move) -> bool:
        """Whether a move that fails with the stand-ins could succeed with the real cards."""
        trial = self._trial
        if not trial.match.turn:
            return False
        with blame(self._match.culprit):
            return Importer.of(self._game).depends_on_unseen_cards(
                trial.match.state, seat, move, list(trial.stand_ins)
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

    def _play_if_possible(self, seat: int, move: Move, later: Iterable[Move] = ()) -> bool:
        """Make a move, unless it rests on stand-ins even with the cards that were shown.

        A take may be legal only because of the cards that the seat's `later` moves play.
        """
        trial = self._trial
        trial.stack(move.drawn)
        given = trial.give_for(seat, move)
        step = trial.step_for(seat, move)
        for following in later:
            if step is not None:
                break
            trial.give(seat, cards_played(following))
            step = trial.step_for(seat, move)
        if step is None and self._shown:
            step = self._step_with_shown_cards(seat, move)
            given = []
        if step is None:
            return False
        if self._differs_from_what_is_stated(step) and self._may_yet_be_right(seat, move):
            return False
        trial.accept(seat, move, step, given)
        return True

    def _step_with_shown_cards(self, seat: int, move: Move) -> Step | None:
        """Try again with the cards that the seat showed at the end, and then with everyone's."""
        trial = self._trial
        self._check_ending([(seat, move)])
        own = [*self._shown[seat - 1], *cards_played(move)]
        trial.give(seat, own)
        step = trial.step_for(seat, move)
        if step is not None:
            return step
        for holder, cards in enumerate(self._shown, 1):
            trial.give(holder, own if holder == seat else cards)
        return trial.step_for(seat, move)

    def _differs_from_what_is_stated(self, step: Step) -> bool:
        results = [list(event.points) for event in step.events if isinstance(event, HandEnded)]
        return bool(results) and self._hand.points not in (None, *results)

    def _check_ending(self, moves: Sequence[SeatAndMove]) -> None:
        """Have the game refuse last moves that no unseen cards could make legal."""
        trial = self._trial
        seat, move = moves[-1]
        try:
            with blame(self._match.culprit):
                Importer.of(self._game).apply_stated_result(
                    trial.match.state, moves, dict.fromkeys(trial.stand_ins, ()), None
                )
        except IllegalMoveError as error:
            lacking = Counter(cards_played(move)) - trial.known_cards(seat)
            if trial.stand_ins.get(seat) and any(str(card) in str(error) for card in lacking):
                raise IllegalMoveError(f"{error}: it has been seen elsewhere") from error
            raise

    def _play_left_out(self, is_over: bool) -> None:
        """Make the closing moves that a history need not write, short of any draw."""
        trial = self._trial
        left_out = self._game.default_move if is_over else self._game.automatic
        while seat := trial.match.turn:
            move = left_out(trial.match.state)
            may_choose = not is_over and trial.stand_ins.get(seat)
            if not move or may_choose or self._draws(seat, move):
                return
            if not self._play_if_possible(seat, move):
                return

    def _draws(self, seat: int, move: Move) -> bool:
        match = self._trial.match
        return bool(drawn_by(match, match.next_move(seat, move)))

    def _check_shown_cards(self) -> None:
        for seat, cards in enumerate(self._shown, 1):
            self._trial.give(seat, cards)
            check_shown(seat, cards, self._trial.known_cards(seat))

    def _enter_in_the_match(self) -> None:
        match, trial = self._match, self._trial
        points = self._hand.points
        if (self._stated or self._unchecked) and points is None:
            raise IllegalMoveError(
                "its result rests on unseen cards: state its points, or name all those cards"
            )
        if match.secret and trial.match.turn and points is None:
            trial.play_in(match, trial.shuffled_deck(match.secret))
            return
        unseen = Unseen(tuple(trial.stand_ins), trial.unseen_places(), tuple(self._shown))
        trial.play_in(match, trial.deck(), unseen)
        if match.turn and points is not None:
            match.apply(stated_step(match, self._stated_result(points)))

    def _stated_result(self, points: Sequence[int]) -> Stated:
        hand = self._hand
        return Stated(
            outcome=normal_name(hand.outcome),
            points=tuple(points),
            moves=_as_written(self._stated),
            down=UNSET if hand.down is None else tuple(sorted(set(hand.down))),
            out=hand.out or 0,
            later=_as_written(self._unchecked) or UNSET,
        )


def _as_written(moves: Iterable[SeatAndMove]) -> tuple[str, ...]:
    return tuple(f"p{seat} {move}" for seat, move in moves)
