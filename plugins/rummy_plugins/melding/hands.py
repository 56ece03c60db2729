"""Hands that may hold copies of a card, as sorted tuples."""

from collections.abc import Iterable

from rummy import Card, IllegalMoveError

Cards = tuple[Card, ...]


def without(hand: Iterable[Card], cards: Iterable[Card]) -> Cards:
    """`hand` less one copy of each of `cards`, which it must hold."""
    whole = list(hand)
    left = whole.copy()
    for card in cards:
        if card not in left:
            fault = "is named more often than it is held" if card in whole else "is not in the hand"
            raise IllegalMoveError(f"{card} {fault}")
        left.remove(card)
    return tuple(left)


def without_any(hand: Iterable[Card], cards: Iterable[Card]) -> Cards:
    """`hand` less one copy of each of `cards` that it holds."""
    left = list(hand)
    for card in cards:
        if card in left:
            left.remove(card)
    return tuple(left)
