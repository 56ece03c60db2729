"""Melds and hands, as groups of cards to be drawn."""

from collections.abc import Callable, Collection
from typing import Literal

from rummy import HIDDEN, Card, Group, Voice, Zone
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import RANKS, Meld, kind_of
from rummy_plugins.melding.rulebook.phrases import PLURALS, SUITS
from rummy_plugins.melding.state import View

KIND_NAMES = {"set": "Set", "run": "Run", "suit": "One suit", "wild": "Wild cards", None: ""}


def rank_name(rank: int) -> str:
    """As a card shows it."""
    return RANKS[rank - 1].replace("T", "10")


def stood_for(meld: Meld, cards: Cards = ()) -> tuple[str, ...]:
    """The rank that each wild card of a meld stands for, as `Group.stands_for` has it.

    `cards` are the meld's own, if they lie in another order.
    """
    if not kind_of(meld):
        return ()
    placed = list(zip(meld.cards, meld.ranks, strict=True))
    found = []
    for card in cards or meld.cards:
        _, rank = placed.pop([each for each, _ in placed].index(card))
        found.append("" if rank == card.rank else rank_name(rank))
    return tuple(found) if any(found) else ()


def as_group(meld: Meld, label: str = "") -> Group:
    """A meld, which is called by its kind unless it has a `label`."""
    kind = kind_of(meld)
    standing: Literal["meld", "broken"] = "meld" if kind else "broken"
    label = label or KIND_NAMES[kind] or "Broken"
    return Group(meld.cards, label, standing=standing, stands_for=stood_for(meld))


def called(meld: Meld, wild: Collection[Card]) -> str:
    """As in `the sevens`, or `the 4 to 6 of hearts`."""
    suits = {card.suit for card in meld.cards if card not in wild}
    suit = SUITS[suits.pop()] if len(suits) == 1 else ""
    if meld.rank:
        return f"the {PLURALS[meld.rank]}"
    if not meld.start:
        return f"the {suit or 'wild cards'}"
    ranks = f"{rank_name(meld.ranks[0])} to {rank_name(meld.ranks[-1])}"
    return f"the {ranks} of {suit}" if suit else f"the run from {ranks}"


def other_hands(view: View, voice: Voice, shown: Callable[[View], tuple[Group, ...]]) -> list[Zone]:
    """A zone for each other hand: face down, unless play has stopped or it was declared."""

    def groups(seat: int, size: int) -> tuple[Group, ...]:
        if view.shown:
            return shown(View(seat, view.board, view.shown[seat - 1]))
        if (out := view.board.went_out) and out.seat == seat and out.cards:
            return shown(View(seat, view.board, out.cards))
        return (Group((HIDDEN,) * size),)

    return [
        Zone("hand", voice.name(seat), groups(seat, size), seat)
        for seat, size in enumerate(view.board.sizes, 1)
        if seat != view.seat and seat not in view.board.absent
    ]
