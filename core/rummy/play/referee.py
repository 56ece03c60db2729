"""Works out what a deal or a move would lead to, and refuses what the rules do not allow."""

from collections.abc import Iterable, Sequence
from typing import Any

from rummy.cards import Card
from rummy.errors import IllegalMoveError, PluginError, blame
from rummy.model.abilities.move_reader import MoveReader
from rummy.model.events import (
    MATCH_EVENTS,
    Event,
    GameEnded,
    HandEnded,
    Hinted,
    PhraseAdded,
    Rejoined,
    Revealed,
    Shuffled,
)
from rummy.model.move import Move
from rummy.play.match_state import MatchState
from rummy.play.placing import not_won_by
from rummy.play.steps import Step
from rummy.text import clean_phrase

# Bots that never go out could deal for ever, so a game stops here, unfinished.
MAX_HANDS = 1000
# Where people dealt, a running score may be far longer.
MAX_WRITTEN_HANDS = 5000
MAX_PHRASES = 20

CLOSING_EVENTS = frozenset({HandEnded, GameEnded})
NO_CHOICE_OF_CARD = "nobody chooses which card the stock gives: leave the card out"


class Referee(MatchState):
    """The part of a `Match` that decides steps. Nothing here changes the match.

    Each `next_...` method gives a step for `Match.apply`, or raises `IllegalMoveError`.
    """

    def next_phrase(self, text: str) -> Step:
        """The step that mixes a player's words into the deals."""
        if self.hand or len(self.phrases) >= MAX_PHRASES:
            raise IllegalMoveError(
                f"a game takes up to {MAX_PHRASES} phrases, before its first deal"
            )
        return Step([PhraseAdded(clean_phrase(text))])

    def next_hint(self, bot: str) -> Step:
        """The step that records a hint from `bot` to the seat on turn."""
        if self.turn is None or self.was_hinted:
            raise IllegalMoveError("a hint is recorded only before a move, and only once")
        return Step([Hinted(self.turn, bot)])

    def next_deal(self, deck: Sequence[Card] | None = None, lot: int | None = None) -> Step:
        """The deal that comes next, from the secret unless a record supplies it."""
        if self.ending:
            raise IllegalMoveError("the game is over, so no more hands are dealt")
        most = MAX_HANDS if self.secret else MAX_WRITTEN_HANDS
        if self.hand >= most:
            raise IllegalMoveError(f"a game has at most {most:,} hands")
        if self.turn:
            raise IllegalMoveError(f"hand {self.hand} is not over: it is p{self.turn}'s move")
        cards = self.shuffled(self.game.pack) if deck is None else deck
        with blame(self.culprit):
            events = self.game.deal(self.state, cards, self.lot if lot is None else lot)
            return Step(self.with_secret(events))

    def next_rejoining(self, seats: Iterable[int]) -> Step:
        """The step by which these seats come back into the game."""
        changes = self.may_rejoin
        wanted = sorted(set(seats))
        if not wanted or not changes.keys() >= set(wanted):
            who = " and ".join(f"p{seat}" for seat in wanted if seat not in changes)
            raise IllegalMoveError(f"the rules do not let {who or 'anyone'} rejoin now")
        everyone = range(1, self.game.rules.seats + 1)
        points = tuple(changes[seat] if seat in wanted else 0 for seat in everyone)
        return Step([Rejoined(tuple(wanted), points)])

    def next_move(self, seat: int, move: Move) -> Step:
        """What one recorded move leads to. No automatic move follows it."""
        if self.turn is None:
            raise self.not_in_play()
        if seat != self.turn:
            raise IllegalMoveError(f"it is p{self.turn}'s move, not p{seat}'s")
        with blame(self.culprit):
            if not self.is_a_copy and self.game.is_draft(move):
                raise IllegalMoveError(f"'{move}' is a step of a draft, not a whole move")
            return self._decide(self.state, seat, move)

    def next_live_move(self, move: Move) -> Step:
        """As `next_move`, for a move that the seat on turn is choosing now."""
        if move.drawn:
            raise IllegalMoveError(NO_CHOICE_OF_CARD)
        return self.next_move(self.turn or 0, move)

    def _decide(self, state: Any, seat: int, move: Move) -> Step:
        events = self.game.decide(state, move)
        if self.game.reshuffles and type(events[-1]) not in CLOSING_EVENTS:
            cards = self.game.to_shuffle(self.state_after(state, Step(events)))
            if cards:
                events = [*events, Shuffled(tuple(self.reorder(cards)))]
        return Step(self.with_secret(events), seat, move)

    def with_secret(self, events: Sequence[Event]) -> Sequence[Event]:
        """If these events end the game: won by nobody who has resigned, and with the secret."""
        ending = events[-1]
        if type(ending) is not GameEnded:
            return events
        if self.retired:
            events = [*events[:-1], not_won_by(self.game, ending, self.retired)]
        return [*events, Revealed(self.secret.hex())] if self.secret else events

    def state_after(self, state: Any, step: Step) -> Any:
        """The state that a step leads to from `state`. The match is left as it is."""
        for event in step.events:
            if type(event) not in MATCH_EVENTS:
                state = self.game.evolve(state, event)
        return state

    def read_typed_move(self, text: str) -> Move:
        """Read a move as the seat on turn typed it."""
        if self.turn is None:
            raise self.not_in_play()
        with blame(self.culprit):
            return MoveReader.of(self.game).read_typed(self.view(self.turn), text)

    def effect_of(self, move: Move) -> object:
        """What a move by the seat on turn would do, however it is written."""
        events = self.next_move(self.turn or 0, move).events
        without_secret = [event for event in events if type(event) is not Revealed]
        with blame(self.culprit):
            return MoveReader.of(self.game).effect_of(self.state, without_secret)

    def declining(self) -> Move:
        """The move by which the seat on turn turns an offer down."""
        with blame(self.culprit):
            if (move := self.game.default_move(self.state)) is None:
                raise PluginError(f"{self.culprit} has claimants, but no default_move to decline")
            return move
