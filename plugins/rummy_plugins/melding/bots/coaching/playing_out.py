"""Plays hands to their end from a state, with no log."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from rummy import Card, Event, HandEnded, IllegalMoveError, Move, Random, Shuffled, Turn
from rummy_plugins.melding.bots.coaching.reflexes import reflexes
from rummy_plugins.melding.bots.player import chosen_by, judge_of
from rummy_plugins.melding.bots.skill import QUICK
from rummy_plugins.melding.game import MeldingGame
from rummy_plugins.melding.sampling import shuffled
from rummy_plugins.melding.state import State, View

# Bots may never end a hand, which then counts as one without a score.
_MOST_MOVES = 2000

Chooser = Callable[[Turn], Move]


def quickly(turn: Turn) -> Move:
    """The move of the player that plays hands out."""
    return chosen_by(judge_of(turn, QUICK))


class Hand:
    """One in progress. Every seat is told the `events` so far, as an onlooker saw them."""

    def __init__(
        self, game: MeldingGame, state: State, events: Sequence[Event], random: Random
    ) -> None:
        self._game, self._state, self._random = game, state, random
        self._events = list(events)
        self._result: HandEnded | None = None

    def add(self, events: Sequence[Event]) -> None:
        """Let some events happen."""
        for event in events:
            if isinstance(event, HandEnded):
                self._result = event
                return
            self._state = self._game.evolve(self._state, event)
            if (seen := event.seen_by(None)) is not None:
                self._events.append(seen)

    def play(self, move: Move) -> None:
        """Make a move, and shuffle a new stock if one is due."""
        game = self._game
        self.add(game.decide(self._state, move))
        due: Sequence[Card] = game.to_shuffle(self._state) if game.reshuffles else ()
        if due and not self._result:
            self.add([Shuffled(tuple(shuffled(due, self._random)))])

    def _plays_by_reflex(self, view: View) -> bool:
        for move in reflexes(self._game, view):
            with suppress(IllegalMoveError):
                self.play(move)
                return True
        return False

    def play_out(self, choose: Chooser, by_reflex: bool = False) -> HandEnded:
        """Its result, with one chooser in every seat. `by_reflex` asks it only when in doubt."""
        game = self._game
        for _ in range(_MOST_MOVES):
            if self._result:
                return self._result
            seat = game.turn(self._state)
            turn = Turn(game, seat, game.view(self._state, seat), self._events, self._random)
            if forced := game.automatic(self._state):
                self.play(forced)
            elif not (by_reflex and self._plays_by_reflex(turn.view)):
                self.play(choose(turn))
        return HandEnded("unfinished", (0,) * game.rules.seats, ())


def rollouts(
    turn: Turn, moves: Sequence[Move], count: int, seed: int
) -> list[list[tuple[float, HandEnded]]] | None:
    """As `Coach.rollouts`. It is None for a game that moves cards in a way of its own."""
    game: MeldingGame = turn.game
    rows: list[list[tuple[float, HandEnded]]] = [[] for _ in moves]
    for number in range(seed, seed + count):
        if (state := game._dealt_by_chance(turn.view, Random(b"deals", number, 0))) is None:
            return None
        for row, move in zip(rows, moves, strict=True):
            hand = Hand(game, state, turn.this_hand(), Random(b"shuffles", number, 0))
            hand.play(move)
            result = hand.play_out(quickly, by_reflex=True)
            row.append((game.lead(result, turn.seat), result))
    return rows
