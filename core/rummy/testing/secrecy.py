"""Checks that a seat learns nothing about the cards hidden from it.

A hand is dealt again with those cards changed round, and the same moves are made. Whatever the
seat is given must then be the same.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

from rummy.cards import Card
from rummy.errors import IllegalMoveError
from rummy.model.chance import Random
from rummy.model.events import Event, HandEnded, Shuffled
from rummy.model.game import Game
from rummy.play.steps import Step
from rummy.testing.checks import ConformanceError

ATTEMPTS = 3


def check_secrecy(
    game: Game[Any, Any],
    before: Any,
    deck: Sequence[Card],
    lot: int,
    steps: Sequence[Step],
    random: Random,
) -> dict[int | None, bool]:
    """Raise `ConformanceError` if any seat, or an onlooker, can tell hidden cards apart.

    `steps` are a hand's moves so far, and `before` is the state that it was dealt from. The result
    says, for each seat, whether the hand could be played again with other hands too.
    """
    moves = [step for step in steps if step.move is not None]
    states, events = _play(game, before, deck, lot, moves)
    if _play(game, before, deck, lot, moves) != (states, events):
        raise ConformanceError("replay", "the same deck and moves lead to another state")
    places = [game.places(state) for state in states]
    public = set(chain.from_iterable(each.exposed for each in places))
    # A move may name a card that is never shown, such as one thrown face down.
    named = {card for move in moves for card in deck if re.search(rf"\b{card}\b", str(move.move))}
    compared = dict.fromkeys((None, *range(1, game.rules.seats + 1)), False)
    for seat in compared:
        held = chain.from_iterable(each.hands[seat - 1] for each in places) if seat else ()
        known = public | named | set(held)
        hidden = [at for at, card in enumerate(deck) if card not in known]
        undrawn = Counter(places[-1].stock)
        in_stock = [at for at in hidden if undrawn[deck[at]] == deck.count(deck[at])]
        # If the moves need the other hands as they were, only the stock is changed round.
        for positions in (*[hidden] * ATTEMPTS, in_stock):
            other = _changed_round(deck, positions, random)
            try:
                other_states, other_events = _play(game, before, other, lot, moves)
            except (IllegalMoveError, _EndedEarlyError):
                continue
            # Other cards may rightly be shown or drawn, as when a hand is laid down at the end.
            if not _same_cards_seen(game, seat, states, other_states):
                continue
            _require_same_views(game, seat, states, other_states)
            _require_same_events(seat, events, other_events)
            compared[seat] = positions is hidden
            break
    return compared


def _require_same_views(
    game: Game[Any, Any], seat: int | None, states: Sequence[Any], others: Sequence[Any]
) -> None:
    for state, other in zip(states, others, strict=True):
        view = game.view(state, seat)
        if view != game.view(other, seat):
            message = f"the view of {_who(seat)} depends on hidden cards: {view}"
            raise ConformanceError("no leak", message)


def _require_same_events(
    seat: int | None, events: Sequence[Event], others: Sequence[Event]
) -> None:
    for seen, other in zip(_seen(events, seat), _seen(others, seat), strict=False):
        if seen != other:
            raise ConformanceError("no leak", f"{_who(seat)} is shown hidden cards in {seen}")


def _who(seat: int | None) -> str:
    return f"p{seat}" if seat else "an onlooker"


class _EndedEarlyError(Exception):
    """With other cards, the hand ended before all its moves were made."""


def _play(
    game: Game[Any, Any], state: Any, deck: Sequence[Card], lot: int, moves: Sequence[Step]
) -> tuple[list[Any], list[Event]]:
    states: list[Any] = []
    told: list[Event] = []
    for step in (Step(()), *moves):
        if any(type(event) is HandEnded for event in told[-2:]):
            raise _EndedEarlyError
        events = list(game.decide(state, step.move) if step.move else game.deal(state, deck, lot))
        events += [event for event in step.events if isinstance(event, Shuffled)]
        for event in events:
            state = game.evolve(state, event)
        states.append(state)
        told += events
    return states, told


def _changed_round(deck: Sequence[Card], positions: Sequence[int], random: Random) -> list[Card]:
    changed = list(deck)
    cards = [deck[at] for at in positions]
    for at in positions:
        changed[at] = cards.pop(random.below(len(cards)))
    return changed


def _same_cards_seen(
    game: Game[Any, Any], seat: int | None, states: Sequence[Any], others: Sequence[Any]
) -> bool:
    def seen(state: Any) -> object:
        places = game.places(state)
        return sorted(places.exposed), sorted(places.hands[seat - 1] if seat else ())

    return list(map(seen, states)) == list(map(seen, others))


def _seen(events: Sequence[Event], seat: int | None) -> list[Event | None]:
    return [*(seen for event in events if (seen := event.seen_by(seat)) is not None), None]
