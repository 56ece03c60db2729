"""One game in progress. Live play, resuming, replay, audit and simulation all fold here."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from msgspec import Struct

from rummy.cards import Card
from rummy.errors import IllegalMoveError, PluginError, blame, plugin_failure
from rummy.model import chance
from rummy.model.abilities.move_reader import MoveReader
from rummy.model.bots import Bot, Turn
from rummy.model.chance import Random
from rummy.model.events import (
    MATCH_EVENTS,
    Absence,
    Component,
    Dealt,
    Event,
    GameEnded,
    HandEnded,
    Hinted,
    PhraseAdded,
    PublicEvent,
    Rejoined,
    Resigned,
    Revealed,
    Shuffled,
)
from rummy.model.game import Game
from rummy.model.move import Move
from rummy.play.placing import not_won_by
from rummy.text import clean_phrase

# Bots that never go out could deal for ever, so a game stops here, unfinished.
MAX_HANDS = 1000
# Where people dealt, a running score may be far longer.
MAX_WRITTEN_HANDS = 5000
MAX_PHRASES = 20


class Step(Struct, frozen=True, gc=False):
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
        self.culprit = f"the game {game.name!r}"
        self.secret = secret
        self.journal = journal
        with blame(self.culprit):
            self.state = game.start()
        self.events: list[Event] = []
        # Where each phrase, deal, move and leaving starts. An unsaved simulation has no moves.
        self.step_starts: list[int] = []
        self.phrases: list[str] = []
        self.results: list[HandEnded] = []
        self.rejoinings: list[Rejoined] = []
        self.ending: GameEnded | None = None
        self.resigned: int | None = None
        self.absences: list[Absence] = []
        # The bots that have people's seats. Those of the `retired` have them for good.
        self.stand_ins: dict[int, Component] = {}
        self.retired: list[int] = []
        self.turn: int | None = None
        self.hand = 0
        self.moves_made = 0
        # While an offer is open: the seats yet to answer, and how many steps came before that.
        self.claimants: Sequence[int] = ()
        self.offered_at = 0
        self.is_a_copy = False
        seats = range(1, game.rules.seats + 1)
        self._seen: dict[int, list[Event]] = {seat: [] for seat in seats}
        self._audience = tuple(self._seen.items())
        self._derive_deals()
        # An audit puts a record's own order here, where there is no secret to give one.
        self.reorder: Callable[[Sequence[Card]], Sequence[Card]] = self.reshuffled
        self._bot_keys = {seat: chance.bot_key(secret or b"", seat) for seat in seats}

    @property
    def totals(self) -> tuple[int, ...]:
        """The final totals, or the hand points so far."""
        if self.ending:
            return self.ending.totals
        rows = [each.points for each in self.results] + [each.points for each in self.rejoinings]
        return tuple(sum(row[index] for row in rows) for index in range(self.game.rules.seats))

    @property
    def hand_start(self) -> int:
        """Where the events of the latest hand start."""
        backwards = reversed(range(len(self.events)))
        return next((at for at in backwards if type(self.events[at]) is Dealt), 0)

    def public_events(self, start: int = 0) -> list[Event]:
        return [seen for event in self.events[start:] if (seen := event.seen_by(None)) is not None]

    def view(self, seat: int | None) -> Any:
        with blame(self.culprit):
            return self.game.view(self.state, seat)

    def next_phrase(self, text: str) -> Step:
        if self.hand or len(self.phrases) >= MAX_PHRASES:
            raise IllegalMoveError(
                f"a game takes up to {MAX_PHRASES} phrases, before its first deal"
            )
        return Step([PhraseAdded(clean_phrase(text))])

    def add_phrase(self, text: str) -> None:
        """Mix a player's own words into every deal, after the commitment and before the first."""
        self.apply(self.next_phrase(text))

    @property
    def was_hinted(self) -> bool:
        return bool(self.events) and type(self.events[-1]) is Hinted

    def next_hint(self, bot: str) -> Step:
        if self.turn is None or self.was_hinted:
            raise IllegalMoveError("a hint is recorded only before a move, and only once")
        return Step([Hinted(self.turn, bot)])

    def shuffled(self, cards: Sequence[Card]) -> list[Card]:
        """`cards` in the order that the secret gives them for the next hand."""
        assert self.secret is not None, "a match without a secret must be given its decks"
        return chance.shuffle(cards, self._deal_key, self.hand + 1)

    def _derive_deals(self) -> None:
        self._deal_key = chance.deal_key(self.secret or b"", self.phrases)
        self.lot = chance.draw_lot(self._deal_key, self.game.rules.seats)

    def next_deal(self, deck: Sequence[Card] | None = None, lot: int | None = None) -> Step:
        """The deal that comes next, from the secret unless a record supplies it."""
        if self.ending:
            raise IllegalMoveError("the game is over, so no more hands are dealt")
        if self.hand >= (most := MAX_HANDS if self.secret else MAX_WRITTEN_HANDS):
            raise IllegalMoveError(f"a game has at most {most:,} hands")
        if self.turn:
            raise IllegalMoveError(f"hand {self.hand} is not over: it is p{self.turn}'s move")
        cards = self.shuffled(self.game.pack) if deck is None else deck
        with blame(self.culprit):
            events = self.game.deal(self.state, cards, self.lot if lot is None else lot)
            return Step(self.with_secret(events))

    @property
    def may_rejoin(self) -> Mapping[int, int]:
        """The seats that may come back before the next deal, with the change to each total."""
        if self.turn or self.ending:
            return {}
        with blame(self.culprit):
            return self.game.may_rejoin(self.state)

    @property
    def out(self) -> Sequence[int]:
        """The seats that will be dealt no more hands."""
        with blame(self.culprit):
            return self.game.out_of_the_game(self.state)

    def next_rejoining(self, seats: Iterable[int]) -> Step:
        changes, wanted = self.may_rejoin, sorted(set(seats))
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

    def _decide(self, state: Any, seat: int, move: Move) -> Step:
        events = self.game.decide(state, move)
        if self.game.reshuffles and type(events[-1]) not in _CLOSING:
            cards = self.game.to_shuffle(self.state_after(state, Step(events)))
            events = [*events, Shuffled(tuple(self.reorder(cards)))] if cards else events
        return Step(self.with_secret(events), seat, move)

    def reshuffled(self, cards: Sequence[Card]) -> list[Card]:
        """`cards` in the order that the secret gives them for this hand's next shuffle."""
        return chance.shuffle(cards, self._deal_key, self.hand, self.shuffles + 1)

    @property
    def shuffles(self) -> int:
        """How many this hand has had since its deal."""
        return sum(type(event) is Shuffled for event in self.events[self.hand_start :])

    def next_live_move(self, move: Move) -> Step:
        """As `next_move`, for a move that the seat on turn is choosing now."""
        if move.drawn:
            raise IllegalMoveError(_NO_CHOICE)
        return self.next_move(self.turn or 0, move)

    def effect(self, move: Move) -> object:
        """What a move by the seat on turn would do, however it is written."""
        events = self.next_move(self.turn or 0, move).events
        with blame(self.culprit):
            return MoveReader.of(self.game).effect_of(
                self.state, [e for e in events if type(e) is not Revealed]
            )

    @property
    def automatic_move(self) -> Move | None:
        """A move that is due without being chosen, as when a history stops before it."""
        with blame(self.culprit):
            return self.game.automatic(self.state) if self.turn else None

    def interpret(self, text: str) -> Move:
        """Read a move as the seat on turn typed it."""
        if self.turn is None:
            raise self.not_in_play()
        with blame(self.culprit):
            return MoveReader.of(self.game).read_typed(self.view(self.turn), text)

    def state_after(self, state: Any, step: Step) -> Any:
        for event in step.events:
            if type(event) not in MATCH_EVENTS:
                state = self.game.evolve(state, event)
        return state

    def apply(self, step: Step, *, and_automatic: bool = False) -> None:
        """Carry out a step, and if asked the automatic moves after it: all of them or none."""
        state, in_play, steps = self.state, self.turn is not None, [step]
        with blame(self.culprit):
            while True:
                state = self.state_after(state, steps[-1])
                for event in steps[-1].events:
                    in_play = _PLAY_AFTER.get(type(event), in_play)
                turn = self.game.turn(state) if in_play else None
                if not (turn and and_automatic) or (forced := self.game.automatic(state)) is None:
                    break
                steps.append(self._decide(state, turn, forced))
            claimants = self.game.claimants(state) if turn else ()
        self._commit(steps, state, turn)
        if claimants and not self.claimants:
            self.offered_at = len(self.step_starts)
        self.claimants = claimants

    def supposing(self, state: Any) -> "Match":
        """A copy in another state, to try moves in and not to play."""
        other = copy(self)
        other.state, other.is_a_copy = state, True
        return other

    def branch(self, secret: bytes | None = None) -> "Match":
        """Between hands, a match that goes on from here unsaved, and recalls no earlier event."""
        other = Match(self.game, secret)
        other.state, other.hand, other.ending = self.state, self.hand, self.ending
        return other

    def going_on_from(self, state: Any, secret: bytes) -> "Match":
        """An unsaved match in a state that the seat on turn cannot tell from this one.

        That seat recalls its own hand so far, and the others only what an onlooker saw of it.
        """
        other = Match(self.game, secret)
        other.state, other.turn, other.claimants = state, self.turn, self.claimants
        other.hand, other.moves_made = self.hand, self.moves_made
        other.events = self.public_events(self.hand_start)
        for seat, seen in other._seen.items():
            seen += self.question().this_hand() if seat == self.turn else other.events
        return other

    def stand_at(self, state: Any) -> None:
        """Go straight to a state in the middle of a hand, of which nobody recalls a move."""
        self._commit([Step([Dealt(0, (), (), ())])], state, self.game.turn(state))

    def as_if_asked(self, seat: int) -> "Match":
        """A copy in which the claimants before `seat` have declined."""
        ahead = self.supposing(self.state)
        while ahead.turn != seat:
            with blame(self.culprit):
                declining = ahead.next_move(ahead.turn or 0, ahead.declining())
                ahead.state = self.state_after(ahead.state, declining)
                ahead.turn = self.game.turn(ahead.state)
        return ahead

    def declining(self) -> Move:
        with blame(self.culprit):
            if (move := self.game.default_move(self.state)) is None:
                raise PluginError(f"{self.culprit} has claimants, but no implied move to decline")
            return move

    def deal(self, step: Step | None = None) -> None:
        if step is None and (seats := self.may_rejoin):
            self.apply(self.next_rejoining(seats))
        self.apply(step or self.next_deal(), and_automatic=True)

    def play(self, move: Move) -> None:
        self.apply(self.next_live_move(move), and_automatic=True)

    def question(self) -> Turn:
        """All that the seat on turn has to go on."""
        if self.turn is None:
            raise self.not_in_play()
        return self.as_seen_by(self.turn)

    def as_seen_by(self, seat: int) -> Turn:
        random = Random(self._bot_keys[seat], self.hand, self.moves_made + 1)
        return Turn(self.game, seat, self.view(seat), self._seen[seat], random)

    def ask(self, bot: Bot) -> Move:
        """What `bot` would play for the seat on turn."""
        question = self.question()
        try:
            move = bot.choose(question)
        except PluginError:
            raise
        except Exception as error:
            raise plugin_failure(f"the bot {bot.title!r}", error) from error
        if not isinstance(move, Move):
            raise PluginError(f"the bot {bot.title!r} returned {move!r}, which is not a Move")
        return move

    def play_bot(self, bot: Bot) -> None:
        self.play_answer(bot, self.ask(bot))

    def play_answer(self, bot: Bot, move: Move) -> None:
        try:
            self.play(move)
        except IllegalMoveError as error:
            raise self._illegal(bot, move, error) from error

    def play_out(self, bots: Mapping[int, Bot], max_hands: int = MAX_HANDS) -> None:
        """Let bots play every seat until the game ends or `max_hands` hands have."""
        while not self.ending:
            if self.turn is None:
                if self.hand >= max_hands:
                    return
                self.deal()
            elif self.journal or self.game.reshuffles:
                self.play_bot(bots[self.turn])
            else:
                self._play_hand_unsaved(self.turn, bots)

    def _play_hand_unsaved(self, seat: int, bots: Mapping[int, Bot]) -> None:
        """What `play_bot` does until the hand ends, without the steps that only a journal needs.

        The simulator needs its speed: docs/analysis/performance.md compares it with `apply`.
        A fault leaves the match unusable.
        """
        game, state, hand, count = self.game, self.state, self.hand, self.moves_made
        decide, evolve, view = game.decide, game.evolve, game.view
        turn, automatic = game.turn, game.automatic
        seen, keys, tell = self._seen, self._bot_keys, self._tell
        everyone = (self.events, *seen.values())
        choosing, move = False, None
        try:
            while True:
                count += 1
                if (move := automatic(state)) is None:
                    given = Turn(
                        game, seat, view(state, seat), seen[seat], Random(keys[seat], hand, count)
                    )
                    choosing = True
                    move = bots[seat].choose(given)
                    if move.drawn:
                        raise IllegalMoveError(_NO_CHOICE)
                    choosing = False
                events = decide(state, move)
                for event in events:
                    state = evolve(state, event)
                if type(event) in _CLOSING:
                    break
                if len(events) == 1 and type(event).seen_by is _SEEN_WHOLE:
                    for told in everyone:
                        told.append(event)
                else:
                    tell(events)
                seat = turn(state)
        except PluginError:
            raise
        except Exception as error:
            if isinstance(error, IllegalMoveError) and move is not None:
                raise self._illegal(bots[seat], move, error) from error
            culprit = f"the bot {bots[seat].title!r}" if choosing else self.culprit
            raise plugin_failure(culprit, error) from error
        self.moves_made = count
        self._commit([Step(self.with_secret(events))], state, None)

    def _illegal(self, bot: Bot, move: Move, error: IllegalMoveError) -> PluginError:
        return PluginError(
            f"the bot {bot.title!r} chose the illegal move '{move}' in hand {self.hand}: {error}"
        )

    def restore(self, event: Event, starts_move: bool) -> None:
        """Fold a recorded event without deciding it again."""
        self.step_starts += [len(self.events)] * starts_move
        self.apply(Step([event]))
        self.moves_made += starts_move

    def not_in_play(self) -> IllegalMoveError:
        """The refusal of a move while no hand is being played."""
        if not self.hand:
            return IllegalMoveError("no hand has been dealt")
        return IllegalMoveError(f"the {'game' if self.ending else 'hand'} is already over")

    def with_secret(self, events: Sequence[Event]) -> Sequence[Event]:
        """If these events end the game: won by nobody who has resigned, and with the secret."""
        ending = events[-1]
        if type(ending) is not GameEnded:
            return events
        if self.retired:
            events = [*events[:-1], not_won_by(self.game, ending, self.retired)]
        return [*events, Revealed(self.secret.hex())] if self.secret else events

    def _commit(self, steps: Sequence[Step], state: Any, turn: int | None) -> None:
        if self.journal:
            self.journal(steps)
        self.state, self.turn = state, turn
        for step in steps:
            if step.move is not None or type(step.events[0]) in _STARTING_A_STEP:
                self.step_starts.append(len(self.events))
            self.moves_made += step.move is not None
            self._tell(step.events)
            for event in step.events:
                if type(event) in _TRACKED:
                    self._track(event)

    def _tell(self, events: Sequence[Event]) -> None:
        self.events += events
        for event in events:
            if type(event) in _KEPT_FROM_BOTS:
                continue
            for seat, seen in self._audience:
                if (version := event.seen_by(seat)) is not None:
                    seen.append(version)

    def _track(self, event: Event) -> None:
        match event:
            case Dealt():
                self.hand += 1
                self.moves_made = 0
            case HandEnded():
                self.results.append(event)
            case Rejoined():
                self.rejoinings.append(event)
            case GameEnded():
                self.ending = event
            case Resigned():
                self.resigned = event.seat
            case Absence():
                self._change_seats(event)
            case PhraseAdded():
                self.phrases.append(event.text)
                self._derive_deals()

    def _change_seats(self, absence: Absence) -> None:
        self.absences.append(absence)
        if absence.bot:
            self.stand_ins.update(dict.fromkeys(absence.seats, absence.bot))
        if absence.what == "return":
            self.stand_ins.pop(absence.by, None)
        elif absence.what == "retire":
            self.retired.append(absence.by)


_NO_CHOICE = "nobody chooses which card the stock gives: leave the card out"
_SEEN_WHOLE = PublicEvent.seen_by
_CLOSING = frozenset({HandEnded, GameEnded})
_TRACKED = frozenset({Dealt, HandEnded, GameEnded, PhraseAdded, Rejoined, Resigned, Absence})
_STARTING_A_STEP = frozenset({Dealt, PhraseAdded, Resigned, Absence})
# So that neither a hint nor a change of players can change how a bot plays.
_KEPT_FROM_BOTS = frozenset({Hinted, Absence})
_PLAY_AFTER: dict[type[Event], bool] = {Dealt: True, HandEnded: False, GameEnded: False}
