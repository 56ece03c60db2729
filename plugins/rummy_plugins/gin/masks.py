"""A set of cards as one integer: bit `n` stands for card `n`, 13 bits to a suit."""

from collections.abc import Iterable

from rummy import PACK, Card

WHOLE_PACK = (1 << 52) - 1
WHOLE_SUIT = (1 << 13) - 1
# Multiplying a 13-bit set of ranks by this gives those ranks in every suit.
EVERY_SUIT = 1 | 1 << 13 | 1 << 26 | 1 << 39
BIT = [1 << card for card in PACK]


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= BIT[card]
    return mask


def cards_of(mask: int) -> list[Card]:
    """The cards in a mask, by suit and then by rank."""
    cards = []
    while mask:
        highest = mask.bit_length() - 1
        cards.append(PACK[highest])
        mask ^= BIT[highest]
    cards.reverse()
    return cards


def by_rank(mask: int) -> tuple[Card, ...]:
    return tuple(sorted(cards_of(mask), key=_RANK_ORDER.__getitem__)) if mask else ()


_RANK_ORDER = [card.rank for card in PACK]
