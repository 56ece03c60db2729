"""What has happened in a match so far, and what each seat has seen of it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rummy.cards import Card
from rummy.errors import IllegalMoveError, blame
from rummy.model import chance
from rummy.model.bots import Turn
from rummy.model.chance import Random
from rummy.model.events import (
    Absence,
    Dealt,
    Event,
    GameEnded,
    HandEnded,
    Hinted,
    PhraseAdded,
    Rejoined,
    Resigned,
    Shuffled,
)
from rummy.model.game import Game
from rummy.model.header_parts import Component
from rummy.model.move import Move
from rummy.play.steps import Journal, Step

_TRACKED_EVENTS = frozenset({Dealt, HandEnded, GameEnded, PhraseAdded, Rejoined, Resigned, Absence})
_STARTING_A_STEP = frozenset({Dealt, PhraseAdded, Resigned, Absence})
# So that neither a hint nor a change of players can change how a bot plays.
_KEPT_FROM_BOTS = frozenset({Hinted, Absence})


class MatchState:
    """The part of a `Match` that holds the game's state, its events and its secret.

    `turn` is None between hands and after the game. `culprit` names the game in an error.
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

    # Where the match stands.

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

    @property
    def shuffles(self) -> int:
        """How many times the stock has been shuffled since this hand's deal."""
        return sum(type(event) is Shuffled for event in self.events[self.hand_start :])

    @property
    def was_hinted(self) -> bool:
        """Whether the seat on turn has had a hint for this move."""
        return bool(self.events) and type(self.events[-1]) is Hinted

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

    @property
    def automatic_move(self) -> Move | None:
        """A move that is due without being chosen, as when a history stops before it."""
        with blame(self.culprit):
            return self.game.automatic(self.state) if self.turn else None

    def not_in_play(self) -> IllegalMoveError:
        """The refusal of a move while no hand is being played."""
        if not self.hand:
            return IllegalMoveError("no hand has been dealt")
        return IllegalMoveError(f"the {'game' if self.ending else 'hand'} is already over")

    # What a seat may know.

    def public_events(self, start: int = 0) -> list[Event]:
        """The events from `start` on, as an onlooker saw them."""
        return [seen for event in self.events[start:] if (seen := event.seen_by(None)) is not None]

    def view(self, seat: int | None) -> Any:
        """What a seat may know, in the game's own terms. Seat None is an onlooker."""
        with blame(self.culprit):
            return self.game.view(self.state, seat)

    def question(self) -> Turn:
        """All that the seat on turn has to go on."""
        if self.turn is None:
            raise self.not_in_play()
        return self.as_seen_by(self.turn)

    def as_seen_by(self, seat: int) -> Turn:
        """All that a seat has to go on, whether or not it is on turn."""
        random = Random(self._bot_keys[seat], self.hand, self.moves_made + 1)
        return Turn(self.game, seat, self.view(seat), self._seen[seat], random)

    # What the secret decides.

    def shuffled(self, cards: Sequence[Card]) -> list[Card]:
        """`cards` in the order that the secret gives them for the next hand."""
        assert self.secret is not None, "a match without a secret must be given its decks"
        return chance.shuffle(cards, self._deal_key, self.hand + 1)

    def reshuffled(self, cards: Sequence[Card]) -> list[Card]:
        """`cards` in the order that the secret gives them for this hand's next shuffle."""
        return chance.shuffle(cards, self._deal_key, self.hand, self.shuffles + 1)

    def _derive_deals(self) -> None:
        self._deal_key = chance.deal_key(self.secret or b"", self.phrases)
        self.lot = chance.draw_lot(self._deal_key, self.game.rules.seats)

    # Recording steps.

    def _commit(self, steps: Sequence[Step], state: Any, turn: int | None) -> None:
        if self.journal:
            self.journal(steps)
        self.state = state
        self.turn = turn
        for step in steps:
            if step.move is not None or type(step.events[0]) in _STARTING_A_STEP:
                self.step_starts.append(len(self.events))
            if step.move is not None:
                self.moves_made += 1
            self._tell(step.events)
            for event in step.events:
                if type(event) in _TRACKED_EVENTS:
                    self._track(event)

    def _tell(self, events: Sequence[Event]) -> None:
        """Add events to the match's own list, and to each seat's as that seat sees them."""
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
                self._track_absence(event)
            case PhraseAdded():
                self.phrases.append(event.text)
                self._derive_deals()

    def _track_absence(self, absence: Absence) -> None:
        self.absences.append(absence)
        if absence.bot:
            self.stand_ins.update(dict.fromkeys(absence.seats, absence.bot))
        if absence.what == "return":
            self.stand_ins.pop(absence.by, None)
        elif absence.what == "retire":
            self.retired.append(absence.by)
