"""Plays hands to their end from a state, with no log."""

from collections.abc import Callable, Sequence

from rummy import Card, Event, HandEnded, IllegalMoveError, Move, Random, Shuffled, Turn
from rummy_plugins.melding.bots.player import chosen_by, judge_of
from rummy_plugins.melding.bots.reflexes.habits import Habits
from rummy_plugins.melding.bots.reflexes.race import ConcealedHabits, OpenHabits
from rummy_plugins.melding.bots.reflexes.rearranged import RearrangedHabits
from rummy_plugins.melding.bots.reflexes.sides import SideHabits
from rummy_plugins.melding.bots.skill import QUICK
from rummy_plugins.melding.game import MeldingGame
from rummy_plugins.melding.parts.assembly import MOVE_OPTIONS
from rummy_plugins.melding.rulebook_game import RulebookGame
from rummy_plugins.melding.sampling import shuffled
from rummy_plugins.melding.state import Board, State, View

# Bots may never end a hand, which then counts as one without a score.
_MOST_MOVES = 2000

_HABITS: dict[str, type[Habits]] = {
    "open": OpenHabits,
    "concealed": ConcealedHabits,
    "sides": SideHabits,
    "rearranged": RearrangedHabits,
}

Chooser = Callable[[Turn], Move]


def habits_of(game: MeldingGame, board: Board) -> Habits | None:
    """A game that has added a move, or decides moves in its own way, has none."""
    if not isinstance(game, RulebookGame) or type(game).decide is not RulebookGame.decide:
        return None
    if not all(issubclass(kind, tuple(MOVE_OPTIONS)) for kind in game._own_moves.values()):
        return None
    return _HABITS[game._rulebook.table](game, game.meld_rules_at(board))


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
        self.add(self._game.decide(self._state, move))
        self._refill_the_stock()

    def _refill_the_stock(self) -> None:
        game = self._game
        due: Sequence[Card] = game.to_shuffle(self._state) if game.reshuffles else ()
        if due and not self._result:
            self.add([Shuffled(tuple(shuffled(due, self._random)))])

    def _plays_by_reflex(self, habits: Habits, view: View) -> bool:
        """Such a move is not told to the seats, since the player of rollouts recalls none."""
        for move in habits.moves(view):
            try:
                events, self._state, following = self._game._decided(self._state, view, move)
            except IllegalMoveError:
                continue
            if self._state.board.phase == "over":
                following = [event for event in events if isinstance(event, HandEnded)]
            self.add(following)
            self._refill_the_stock()
            return True
        return False

    def play_out(self, choose: Chooser, habits: Habits | None = None) -> HandEnded:
        """Its result, with one chooser in every seat. With `habits`, it is asked only in doubt."""
        game = self._game
        for _ in range(_MOST_MOVES):
            if self._result:
                return self._result
            seat = game.turn(self._state)
            view = game.view(self._state, seat)
            if forced := game.automatic(self._state):
                self.play(forced)
            elif not (habits and self._plays_by_reflex(habits, view)):
                self.play(choose(Turn(game, seat, view, self._events, self._random)))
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
            result = hand.play_out(quickly, habits_of(game, state.board))
            row.append((game.lead(result, turn.seat), result))
    return rows
