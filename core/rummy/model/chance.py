"""All chance comes from a game's secret by hashing, so no Python version can change it.

docs/checking/log-format.md specifies each derivation for those who write their own verifier.
"""

import os
import struct
from collections.abc import Sequence
from functools import partial
from hashlib import blake2s, sha256, shake_256
from typing import TypeVar

from msgspec import Struct

from rummy.cards import Card

T = TypeVar("T")


def new_secret(seed: int | str | None = None) -> bytes:
    """32 bytes from the system's randomness, or the same ones for the same `seed`."""
    return os.urandom(32) if seed is None else sha256(f"seed {seed}".encode()).digest()


def commitment(secret: bytes) -> str:
    """The hash that a log states at its start, which binds it to a secret not yet revealed."""
    return sha256(secret).hexdigest()


def deal_key(secret: bytes, phrases: Sequence[str]) -> bytes:
    """The key to every shuffle of a game: its secret, mixed with the players' phrases."""
    mixed = b"".join(sha256(phrase.encode()).digest() for phrase in phrases)
    return sha256(secret + b"deals" + mixed).digest()


def shuffle(cards: Sequence[Card], key: bytes, hand: int, again: int = 0) -> list[Card]:
    """The cards in the order that a key gives them. `again` counts a hand's later shuffles."""
    label = b"hand %d shuffle %d" % (hand, again) if again else b"hand %d" % hand
    stream = shake_256(key + label).digest(8 * len(cards))
    tickets = iter(struct.unpack(f">{len(cards)}Q", stream))
    # sorted() asks for each card's key once, in order, so each card gets the next ticket.
    return sorted(sorted(cards), key=partial(next, tickets))


def draw_lot(key: bytes, seats: int) -> int:
    """The seat that is drawn to deal first."""
    return int.from_bytes(sha256(key + b"lot").digest()) % seats + 1


def bot_key(secret: bytes, seat: int) -> bytes:
    """The key to one seat's `Random`, from which the deals cannot be worked out."""
    return sha256(b"%bbot %d" % (secret, seat)).digest()


class Random(Struct, gc=False):
    """A bot's chance for one move. An audit gets the same numbers again."""

    _key: bytes
    _hand: int
    _move: int
    _draws: int = 0

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`."""
        self._draws += 1
        source = b"%b%d %d %d" % (self._key, self._hand, self._move, self._draws)
        return int.from_bytes(blake2s(source).digest()) % limit

    def choice(self, options: Sequence[T]) -> T:
        """One of the options, each as likely as any other."""
        return options[0] if len(options) == 1 else options[self.below(len(options))]
