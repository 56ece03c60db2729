"""One game in progress. Live play, resuming, replay, audit and simulation all fold here."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from rummy import chance
from rummy.bots import Bot, Turn
from rummy.cards import Card
from rummy.errors import IllegalMoveError, PluginError, RummyError, blame, plugin_failure
from rummy.events import (
    MATCH_EVENTS,
    Dealt,
    Event,
    GameEnded,
    HandEnded,
    PhraseAdded,
    Revealed,
)
from rummy.game import Game, Move
from rummy.names import clean_phrase

# Bots that never go out could deal for ever, so a game with no person in it stops here.
MAX_HANDS = 1000


class Step(Struct, frozen=True):
    """Events that happen together, with the seat and move that caused them, if any."""

    events: Sequence[Event]
    seat: int | None = None
    move: Move | None = None


Journal = Callable[[Sequence[Step]], None]


class Match:
    """The referee's side of a game: it holds the state and the secret.

    `journal` is called with each move's steps before they take effect, so nobody sees a move
    that was not saved. `turn` is None between hands and after the game.
    """

    def __init__(
        self, game: Game[Any, Any], secret: bytes | None = None, journal: Journal | None = None
    ) -> None:
        self.game = game
        self.secret = secret
        self.journal = journal
        with blame(self._culprit):
            self.state = game.start()
        self.events: list[Event] = []
        self.phrases: list[str] = []
        self.results: list[HandEnded] = []
        self.ending: GameEnded | None = None
        self.turn: int | None = None
        self.hand = 0
        self.moves_made = 0
        seats = range(1, game.rules.seats + 1)
        self._seen: dict[int | None, list[Event]] = {seat: [] for seat in (None, *seats)}
        self._shown = dict.fromkeys(self._seen, 0)
        self._bot_keys = {seat: chance.bot_key(secret or b"", seat) for seat in seats}

    @property
    def _culprit(self) -> str:
        return f"the game {self.game.name!r}"

    @property
    def totals(self) -> tuple[int, ...]:
        """The final totals, or the hand points so far."""
        if self.ending:
            return self.ending.totals
        seats = range(self.game.rules.seats)
        return tuple(sum(result.points[index] for result in self.results) for index in seats)

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.state, seat)

    def seen_by(self, seat: int | None) -> Sequence[Event]:
        """The game so far as `seat` saw it."""
        seen = self._seen[seat]
        for event in self.events[self._shown[seat] :]:
            if (version := event.seen_by(seat)) is not None:
                seen.append(version)
        self._shown[seat] = len(self.events)
        return seen

    def add_phrase(self, text: str) -> None:
        """Mix a player's own words into every deal, after the commitment and before the first."""
        if self.hand:
            raise IllegalMoveError("a phrase can only be added before the first deal")
        self._commit([Step([PhraseAdded(clean_phrase(text))])], self.state)

    def shuffled(self, cards: Sequence[Card]) -> list[Card]:
        """`cards` in the order that the secret gives them for the next hand."""
        return chance.shuffle(cards, self._deal_key(), self.hand + 1)

    def lot(self) -> int:
        return chance.draw_lot(self._deal_key(), self.game.rules.seats)

    def _deal_key(self) -> bytes:
        assert self.secret is not None, "a match without a secret must be given its decks"
        return chance.deal_key(self.secret, self.phrases)

    def next_deal(self, deck: Sequence[Card] | None = None, lot: int | None = None) -> Step:
        """The deal that comes next, from the secret unless a record supplies it."""
        if self.ending:
            raise IllegalMoveError("the game is over, so no more hands are dealt")
        if self.turn:
            raise IllegalMoveError(f"hand {self.hand} is not over: it is p{self.turn}'s move")
        cards = self.shuffled(self.game.pack) if deck is None else deck
        with blame(self._culprit):
            return Step(self.game.deal(self.state, cards, self.lot() if lot is None else lot))

    def next_move(self, seat: int, move: Move) -> Step:
        """What one recorded move leads to. No automatic move follows it."""
        if self.turn is None:
            raise self._not_in_play()
        if seat != self.turn:
            raise IllegalMoveError(f"it is p{self.turn}'s move, not p{seat}'s")
        with blame(self._culprit):
            return self._decide(self.state, seat, move)

    def apply(self, step: Step) -> None:
        """Carry out a step from `next_deal` or `next_move`."""
        with blame(self._culprit):
            state = self._evolve(self.state, step.events)
        self._commit([step], state)

    def deal(self) -> None:
        self.apply(self.next_deal())

    def play(self, move: Move) -> None:
        """Make a live move for the seat on turn, with the automatic moves that follow it."""
        game, state, seat = self.game, self.state, self.turn
        if seat is None:
            raise self._not_in_play()
        if move.drawn:
            raise IllegalMoveError("nobody chooses which card the stock gives: leave the card out")
        steps = []
        try:
            while True:
                step = self._decide(state, seat, move)
                steps.append(step)
                state = self._evolve(state, step.events)
                if type(step.events[-1]) in _CLOSING or (forced := game.automatic(state)) is None:
                    break
                seat, move = game.turn(state), forced
        except RummyError:
            raise
        except Exception as error:
            raise plugin_failure(self._culprit, error) from error
        self._commit(steps, state)

    def ask(self, bot: Bot) -> Move:
        """What `bot` would play for the seat on turn."""
        seat = self.turn
        if seat is None:
            raise self._not_in_play()
        random = chance.Random(self._bot_keys[seat], self.hand, self.moves_made + 1)
        turn = Turn(self.game, seat, self.game.view(self.state, seat), self.seen_by(seat), random)
        try:
            move = bot.choose(turn)
        except PluginError:
            raise
        except Exception as error:
            raise plugin_failure(f"the bot {bot.title!r}", error) from error
        if not isinstance(move, Move):
            raise PluginError(f"the bot {bot.title!r} returned {move!r}, which is not a move")
        return move

    def play_bot(self, bot: Bot) -> None:
        move = self.ask(bot)
        try:
            self.play(move)
        except IllegalMoveError as error:
            raise PluginError(
                f"the bot {bot.title!r} chose the illegal move '{move}' "
                f"in hand {self.hand}: {error}"
            ) from error

    def play_out(self, bots: Mapping[int, Bot], max_hands: int = MAX_HANDS) -> None:
        """Let bots play every seat until the game ends or `max_hands` hands have."""
        while not self.ending:
            if self.turn:
                self.play_bot(bots[self.turn])
            elif self.hand < max_hands:
                self.deal()
            else:
                return

    def restore(self, event: Event, starts_move: bool) -> None:
        """Fold a recorded event without deciding it again."""
        self.state = self._evolve(self.state, [event])
        self.moves_made += starts_move
        self._note([event])

    def _not_in_play(self) -> IllegalMoveError:
        if not self.hand:
            return IllegalMoveError("no hand has been dealt")
        return IllegalMoveError(f"the {'game' if self.ending else 'hand'} is already over")

    def _decide(self, state: Any, seat: int, move: Move) -> Step:
        events = self.game.decide(state, move)
        if type(events[-1]) is GameEnded and self.secret:
            events = [*events, Revealed(self.secret.hex())]
        return Step(events, seat, move)

    def _evolve(self, state: Any, events: Iterable[Event]) -> Any:
        for event in events:
            if type(event) not in _NOT_THE_GAMES:
                state = self.game.evolve(state, event)
        return state

    def _commit(self, steps: Sequence[Step], state: Any) -> None:
        if self.journal:
            self.journal(steps)
        self.state = state
        for step in steps:
            self.moves_made += step.move is not None
            self._note(step.events)

    def _note(self, events: Sequence[Event]) -> None:
        self.events += events
        for event in events:
            if type(event) in _TRACKED:
                self._track(event)
        self.turn = self.game.turn(self.state) if self.hand > len(self.results) else None

    def _track(self, event: Event) -> None:
        match event:
            case Dealt():
                self.hand += 1
                self.moves_made = 0
            case HandEnded():
                self.results.append(event)
            case GameEnded():
                self.ending = event
            case PhraseAdded():
                self.phrases.append(event.text)


_CLOSING = frozenset({HandEnded, GameEnded, Revealed})
_TRACKED = frozenset({Dealt, HandEnded, GameEnded, PhraseAdded})
_NOT_THE_GAMES = frozenset(MATCH_EVENTS)
