"""Plays hands to their end from a state, with no log."""

from collections.abc import Callable, Sequence

from rummy import Card, Event, HandEnded, IllegalMoveError, Move, Random, Shuffled, Turn
from rummy_plugins.melding.bots.player import chosen_by, judge_of
from rummy_plugins.melding.bots.reflexes.base import Reflexes
from rummy_plugins.melding.bots.reflexes.race import ConcealedReflexes, OpenReflexes
from rummy_plugins.melding.bots.reflexes.rearranged import RearrangedReflexes
from rummy_plugins.melding.bots.reflexes.sides import SideReflexes
from rummy_plugins.melding.bots.skill import QUICK
from rummy_plugins.melding.game import MeldingGame
from rummy_plugins.melding.parts.assembly import MOVE_OPTIONS
from rummy_plugins.melding.rulebook_game import RulebookGame
from rummy_plugins.melding.sampling import shuffled
from rummy_plugins.melding.state import Board, State, View

# Bots may never end a hand, which then counts as one without a score.
_MOST_MOVES = 2000

_REFLEXES: dict[str, type[Reflexes]] = {
    "open": OpenReflexes,
    "concealed": ConcealedReflexes,
    "sides": SideReflexes,
    "rearranged": RearrangedReflexes,
}

Chooser = Callable[[Turn], Move]


def reflexes_of(game: MeldingGame, board: Board) -> Reflexes | None:
    """The quick rules for a table. A game with moves or rulings of its own has none."""
    if not isinstance(game, RulebookGame) or type(game).decide is not RulebookGame.decide:
        return None
    if not all(issubclass(kind, tuple(MOVE_OPTIONS)) for kind in game._own_moves.values()):
        return None
    return _REFLEXES[game._rulebook.table](game, game.meld_rules_at(board))


def quickly(turn: Turn) -> Move:
    """The move of the player that plays hands out."""
    return chosen_by(judge_of(turn, QUICK))


class TrialHand:
    """A hand played with no log. Every seat is told the `events` as an onlooker saw them."""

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

    def _plays_by_reflex(self, reflexes: Reflexes, view: View) -> bool:
        """Make the first legal move that the reflexes offer, and say whether there was one.

        Such a move is not told to the seats, since the player of rollouts recalls none.
        """
        for move in reflexes.moves(view):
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

    def play_out(self, choose: Chooser, reflexes: Reflexes | None = None) -> HandEnded:
        """Play to the end of the hand, with one chooser in every seat.

        With `reflexes`, the chooser is asked only when they have no legal move.
        """
        game = self._game
        for _ in range(_MOST_MOVES):
            if self._result:
                return self._result
            seat = game.turn(self._state)
            view = game.view(self._state, seat)
            if forced := game.automatic(self._state):
                self.play(forced)
            elif not (reflexes and self._plays_by_reflex(reflexes, view)):
                self.play(choose(Turn(game, seat, view, self._events, self._random)))
        return HandEnded("unfinished", (0,) * game.rules.seats, ())


def rollouts(
    turn: Turn, moves: Sequence[Move], count: int, seed: int
) -> list[list[tuple[float, HandEnded]]] | None:
    """Each move's lead and result in `count` deals, as `Coach.rollouts` gives them.

    It is None for a game that moves cards in a way of its own.
    """
    game: MeldingGame = turn.game
    rows: list[list[tuple[float, HandEnded]]] = [[] for _ in moves]
    for number in range(seed, seed + count):
        state = game._dealt_by_chance(turn.view, Random(b"deals", number, 0))
        if state is None:
            return None
        for row, move in zip(rows, moves, strict=True):
            hand = TrialHand(game, state, turn.this_hand(), Random(b"shuffles", number, 0))
            hand.play(move)
            result = hand.play_out(quickly, reflexes_of(game, state.board))
            row.append((game.lead(result, turn.seat), result))
    return rows
