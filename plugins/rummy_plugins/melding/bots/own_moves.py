"""Judges a move that a game has added, by making it in deals that fit what the seat knows."""

from collections.abc import Sequence

from rummy import Event, HandEnded, Move
from rummy_plugins.melding.bots.judges.judge import Judge
from rummy_plugins.melding.events import Laid
from rummy_plugins.melding.game import MeldingGame
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.solver import lay_out
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.parts.claims import NoBuys
from rummy_plugins.melding.sampling import possible_state
from rummy_plugins.melding.state import State, View

# A move must win the hand in all of the deals that are tried but one, since real opponents hold
# better cards than random ones.
_DEALS_FOR_EACH_PLAN = 6
_MOST_DEALS = 24
_MOST_JUDGED = 15
# More than a move can be worth in points.
_GOING_OUT = 1000


def worthwhile_own_move(judge: Judge) -> OwnMove | None:
    """An added move that is likely to win the hand, or else most lightens it, if any.

    Those that the judge can weigh are left to it.
    """
    game, turn = judge.game, judge.know.turn
    known: tuple[type[Move], ...] = (*judge.known_moves, NoBuys)
    if all(issubclass(kind, known) for kind in game._own_in(turn.view.board.phase)):
        return None
    moves = [move for move in game.own_offers(turn.view) if not isinstance(move, known)]
    advice = {move: move.is_wise(game, turn.view) for move in moves}
    if wise := [move for move in moves if advice[move]]:
        return wise[0]
    moves = [move for move in moves if advice[move] is None][:_MOST_JUDGED]
    if not moves:
        return None
    tries = min(_MOST_DEALS, _DEALS_FOR_EACH_PLAN * judge.skill.breadth)
    deals = [possible_state(game, turn.view, turn.random) for _ in range(tries)]
    worths = {move: _worth(game, turn.seat, move, deals) for move in moves}
    best = max(moves, key=worths.__getitem__)
    return best if worths[best] > 0 else None


def _worth(game: MeldingGame, seat: int, move: OwnMove, deals: Sequence[State]) -> int:
    """A move that ends the hand is tried in every deal, and any other only in the first."""
    first, *others = deals
    events = game.decide(first, move)
    if not _ending(events):
        relief = _relief(game, seat, first, events)
        # A final move that leaves the others a last turn is a way to go out.
        return _GOING_OUT + relief if move.final else relief
    results = [events, *(game.decide(state, move) for state in others)]
    endings = filter(None, map(_ending, results))
    wins = sum(seat in ending.winners for ending in endings)
    return _GOING_OUT + wins if wins >= len(deals) - 1 else 0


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
