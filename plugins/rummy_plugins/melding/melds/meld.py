"""A meld as it lies, and cards as they are played to one."""

from functools import cache
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from rummy import Card
from rummy_plugins.melding.hands import Cards

RANKS = "A23456789TJQK"
SMALLEST_SET = 3

Kind = Literal["set", "run", "suit", "wild"]
# A card, and the rank that it is declared to stand for, or 0.
Wanted = tuple[Card, int]


class Meld(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """A set, a run, or another kind of meld.

    - `owner` is the seat that began the meld, and `by` has the seat that played each card.
    - `rank` is the rank of a set.
    - `start` is the place of a run's first card, where 1 is a low ace and 14 a high one.
    - `skips` has the ranks that a run passes over, if there are any.
    - `kind` is `suit` for cards of one suit, or `wild` for wild cards alone. To require one kind
      of meld, as a contract does, start from an empty `Meld` whose `kind` is `set`, `run` or
      `suit`, and lay the cards on it.
    """

    owner: int
    cards: Cards = ()
    by: tuple[int, ...] = ()
    rank: int = 0
    start: int = 0
    skips: tuple[int, ...] | UnsetType = UNSET
    kind: Kind | UnsetType = UNSET

    @property
    def ranks(self) -> list[int]:
        """The rank that each card has or stands for."""
        if self.kind:
            return [card.rank for card in self.cards]
        places = range(self.start, self.start + len(self.cards))
        return [self.rank or rank_at(place, self.skips or ()) for place in places]


class Play(Struct, frozen=True):
    """Cards for a new meld, or for the one named `on`. `declared` has wild cards' ranks, or 0."""

    cards: Cards
    on: str = ""
    declared: tuple[int, ...] = ()

    def __str__(self) -> str:
        words = [f"{card}={RANKS[rank - 1]}" if rank else str(card) for card, rank in wanted(self)]
        return " ".join([*words, "on", self.on] if self.on else words)


def wanted(play: Play) -> list[Wanted]:
    """Each card of a play, with the rank that is declared for it."""
    return list(zip(play.cards, play.declared or [0] * len(play.cards), strict=True))


def kind_of(meld: Meld) -> Kind | None:
    """None for cards that make no meld, as in a draft, and for a meld that may yet be anything."""
    if meld.rank:
        return "set"
    if meld.start:
        return "run"
    return meld.kind or None


def in_order(meld: Meld) -> Meld:
    """With its cards sorted, so that equal melds compare equal. A run is in order already."""
    if meld.start:
        return meld
    cards, by = zip(*sorted(zip(meld.cards, meld.by, strict=True)), strict=True)
    return Meld(meld.owner, cards, by, meld.rank, kind=meld.kind)


@cache
def rank_at(place: int, skips: tuple[int, ...] = ()) -> int:
    """The rank at a place along a suit. The places go round and round."""
    line = [rank for rank in range(1, 14) if rank not in skips]
    return line[(place - 1) % len(line)]
