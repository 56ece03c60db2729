"""Judges a move that a game has added, by making it in deals that fit what the seat knows."""

from collections.abc import Sequence

from rummy import Event, HandEnded, Turn
from rummy_plugins.melding.events import Laid
from rummy_plugins.melding.game import MeldingGame
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.solver import lay_out
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.sampling import possible_state
from rummy_plugins.melding.state import State, View

# For each level: the deals that it tries, and in how many of them a move must win the hand.
# Real opponents hold better cards than random ones, so more than half is needed.
_CARE = {"easy": (4, 3), "normal": (12, 11), "hard": (24, 23)}
_MOST_JUDGED = 15


def worthwhile_own_move(
    turn: Turn, level: str, known: tuple[type[OwnMove], ...] = ()
) -> OwnMove | None:
    """One that is likely to win the hand, or else the one that most lightens it, if any does.

    Those of the `known` kinds are left to the caller.
    """
    game: MeldingGame = turn.game
    if all(issubclass(kind, known) for kind in game._own_in(turn.view.board.phase)):
        return None
    moves = [move for move in game.own_offers(turn.view) if not isinstance(move, known)]
    advice = {move: move.is_wise(game, turn.view) for move in moves}
    if wise := [move for move in moves if advice[move]]:
        return wise[0]
    if not (moves := [move for move in moves if advice[move] is None][:_MOST_JUDGED]):
        return None
    tries, needed = _CARE[level]
    deals = [possible_state(game, turn.view, turn.random) for _ in range(tries)]

    def worth(move: OwnMove) -> int:
        results = [game.decide(state, move) for state in deals[:1]]
        if not _ending(results[0]):
            # A final move that leaves the others a last turn is a way to go out.
            return 1000 * move.final + _relief(game, turn.seat, deals[0], results[0])
        results += [game.decide(state, move) for state in deals[1:]]
        endings = [ending for events in results if (ending := _ending(events))]
        wins = sum(turn.seat in ending.winners for ending in endings)
        return 1000 + wins if wins >= needed else 0

    best = max(moves, key=(worths := {move: worth(move) for move in moves}).__getitem__)
    return best if worths[best] > 0 else None


def loose_cards(game: MeldingGame, view: View) -> Cards:
    """What the best layout leaves over."""
    return lay_out(game.meld_rules_at(view.board), view.hand, game.value).loose


def _ending(events: Sequence[Event]) -> HandEnded | None:
    return next((event for event in events if isinstance(event, HandEnded)), None)


def _relief(game: MeldingGame, seat: int, before: State, events: Sequence[Event]) -> int:
    """The points that a move lays on the table, and the loose ones that it takes from the hand."""
    after = before
    for event in events:
        after = game.evolve(after, event)

    def loose(state: State) -> int:
        return sum(map(game.value, loose_cards(game, game.view(state, seat))))

    laid = sum(game.value(card) for each in events if isinstance(each, Laid) for card in each.cards)
    return laid + loose(before) - loose(after)
