"""Checks on the melds and layoffs that a player declares."""

from collections.abc import Iterable, Sequence

from rummy import JOKER, Card, IllegalMoveError, format_cards
from rummy_plugins.gin.solving.masks import JOKERS, cards_of, mask_of
from rummy_plugins.gin.solving.melds import melds_for
from rummy_plugins.gin.solving.solver import Layout, Solver

_SHAPES = "a meld is three or four of a rank, or three or more in sequence in one suit"


def declared_layout(
    solver: Solver,
    hand: int,
    melds: Sequence[Sequence[Card]],
    layoffs: Sequence[Card] = (),
    against: tuple[int, ...] = (),
) -> Layout:
    loose, masks = hand, []
    for cards in (*melds, layoffs):
        masks.append(_use(cards, loose, hand))
        loose ^= masks[-1]
    laid = masks.pop()
    for meld in melds:
        meld_mask(solver, meld)
    if laid and laid not in (choices := solver.layoffs(against, laid)):
        misfits = cards_of(laid ^ max(choices, key=int.bit_count))
        raise IllegalMoveError(f"{format_cards(misfits)} cannot be laid off on the knocker's melds")
    return Layout(solver.points(loose), tuple(masks), loose, laid)


def _use(cards: Iterable[Card], unused: int, hand: int) -> int:
    used = 0
    for card in cards:
        if not hand & (copies := JOKERS if card == JOKER else 1 << card):
            raise IllegalMoveError(f"{card} is not in the hand that is shown")
        if not (left := copies & unused & ~used):
            raise IllegalMoveError(f"{card} is used twice, and no card serves in two melds")
        used |= left & -left
    return used


def meld_mask(solver: Solver, cards: Sequence[Card]) -> int:
    mask = mask_of(cards)
    if solver.is_meld(mask):
        return mask
    reason = why_no_meld(solver, mask)
    if reason == _SHAPES:
        reason += " (put a comma between melds)"
    raise IllegalMoveError(f"{format_cards(cards)} is not a meld: {reason}")


def why_no_meld(solver: Solver, mask: int) -> str:
    """For cards that are none."""
    if not mask & ~solver.wild:
        return "a meld needs a natural card"
    if mask in melds_for("wrap").cards:
        return "aces are low" if solver.melds.aces == "low" else "no run goes round the corner"
    return _SHAPES
