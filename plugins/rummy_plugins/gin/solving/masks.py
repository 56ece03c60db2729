"""A set of cards as one integer: bit `n` stands for card `n`, 13 bits to a suit.

Jokers have the bits from 52 up, and a hand's jokers fill them in order.
"""

from collections.abc import Iterable, Iterator

from rummy import JOKER, PACK, Card

WHOLE_PACK = (1 << 52) - 1
WHOLE_SUIT = (1 << 13) - 1
# Multiplying a 13-bit set of ranks by this gives those ranks in every suit.
EVERY_SUIT = 1 | 1 << 13 | 1 << 26 | 1 << 39
MOST_JOKERS = 4
JOKERS = (1 << MOST_JOKERS) - 1 << JOKER
_CARD_AT = (*PACK, *[JOKER] * MOST_JOKERS)
BIT = [1 << place for place in range(len(_CARD_AT))]


def mask_of(cards: Iterable[Card]) -> int:
    """Cards as one integer, in which bit `n` stands for card `n` and each joker has a bit."""
    mask = 0
    for card in cards:
        mask |= BIT[card] if card < 52 else next_joker(mask)
    return mask


def next_joker(hand: int) -> int:
    """The bit for a joker that joins `hand`."""
    return BIT[JOKER] << (hand >> JOKER).bit_length()


def cards_of(mask: int) -> list[Card]:
    """The cards in a mask, by suit and then by rank."""
    cards = []
    while mask:
        highest = mask.bit_length() - 1
        cards.append(_CARD_AT[highest])
        mask ^= BIT[highest]
    cards.reverse()
    return cards


def bits_of(mask: int) -> Iterator[int]:
    """Each card of a mask as a mask of its own, the lowest first."""
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


def by_rank(mask: int) -> tuple[Card, ...]:
    """The cards in a mask, by rank and then by suit."""
    return tuple(sorted(cards_of(mask), key=_RANK_ORDER.__getitem__)) if mask else ()


_RANK_ORDER = [card.rank for card in (*PACK, JOKER)]
