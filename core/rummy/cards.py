"""Cards and their notation."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from rummy.errors import IllegalMoveError, NotationError

RANKS = "A23456789TJQK"
SUITS = "cdhs"


class Card(int):
    """A card, numbered `13 * suit + rank - 1` so that it can index tables and bit sets.

    Copies of a card from different packs are equal.
    """

    __slots__ = ()

    def __new__(cls, number: int | str = 0) -> Self:
        """The card of a number. To read a name such as `7h`, use `parse_card`."""
        if not 0 <= int(number) < len(_NAMES):
            raise ValueError(f"a card's number is 0 to 51, or 52 for a joker, not {number!r:.20}")
        return super().__new__(cls, number)

    @property
    def rank(self) -> int:
        """1 for an ace up to 13 for a king; 0 for a joker or a hidden card."""
        return self % 13 + 1 if self < 52 else 0

    @property
    def suit(self) -> str:
        """One of `c`, `d`, `h` and `s`; empty for a joker or a hidden card."""
        return SUITS[self // 13] if self < 52 else ""

    def with_symbol(self) -> str:
        """Its name for display, as in `10♦` for `Td`."""
        if not self.suit:
            return "Joker" if self == JOKER else str(self)
        return RANKS[self.rank - 1].replace("T", "10") + "♣♦♥♠"[self // 13]

    def __repr__(self) -> str:
        return _NAMES[self]

    def __format__(self, spec: str) -> str:
        return format(_NAMES[self], spec)

    def __bool__(self) -> bool:
        # The ace of clubs is number 0, and `if upcard:` must not miss it.
        return True


_NAMES = (*(rank + suit for suit in SUITS for rank in RANKS), "Jk", "??")

PACK = tuple(Card(number) for number in range(52))
JOKER = Card(52)
HIDDEN = Card(53)

BY_NAME = {str(card): card for card in (*PACK, JOKER)}
_BY_SPELLING = {name.lower(): card for name, card in BY_NAME.items()} | {"joker": JOKER}
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


def parse_card(text: str) -> Card:
    """Read `Td`, `10d`, `tD` or `10♦`."""
    spelling = text.strip().lower().translate(_SUIT_SYMBOLS).replace("10", "t")
    if spelling not in _BY_SPELLING:
        raise NotationError(
            f"{text.strip()[:20]!r} is not a card; write a rank (A, 2-9, T or 10, J, Q, K) "
            "and a suit (c, d, h, s), as in 7h"
        )
    return _BY_SPELLING[spelling]


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards separated by spaces or commas."""
    return tuple(parse_card(word) for word in text.replace(",", " ").split())


def parse_melds(text: str) -> tuple[tuple[Card, ...], ...]:
    """Read groups of cards: `2s 3s 4s, 6c 6d 6h`, or `2s,3s,4s 6c,6d,6h`."""
    for separator in (r"[,;]", r"[;\s]", r";"):
        groups = tuple(filter(None, map(parse_cards, re.split(separator, text))))
        if all(len(group) > 1 for group in groups):
            break
    return groups


def by_rank(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards in order of rank, jokers and then aces first, and by suit within a rank."""
    return tuple(sorted(cards, key=lambda card: (card.rank, card)))


def format_cards(cards: Iterable[Card]) -> str:
    """Cards in notation, with spaces between, as in `7h 8h 9h`."""
    return " ".join([_NAMES[card] for card in cards])


def format_melds(melds: Iterable[Iterable[Card]]) -> str:
    """Groups of cards in notation, with commas between, as in `2s 3s 4s, 6c 6d 6h`."""
    return ", ".join(map(format_cards, melds))


def check_in_pack(cards: Iterable[Card], pack: Sequence[Card]) -> Counter[Card]:
    """The cards that dealing `cards` leaves, if the pack has them all."""
    left = Counter(pack)
    for card in cards:
        if not left[card]:
            fault = (
                "is dealt more often than the pack has it" if card in pack else "is not in the pack"
            )
            raise IllegalMoveError(f"{card} {fault}")
        left[card] -= 1
    return left
