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
    """A hand as its player lays it down, or an `IllegalMoveError` that says why not.

    `against` has the knocker's melds, on which the `layoffs` must fit.
    """
    loose, masks = hand, []
    for cards in (*melds, layoffs):
        masks.append(_mask_from_unused(cards, loose, hand))
        loose ^= masks[-1]
    laid = masks.pop()
    for meld in melds:
        meld_mask(solver, meld)
    if laid:
        _check_layoffs(solver, laid, against)
    return Layout(solver.points(loose), tuple(masks), loose, laid)


def _check_layoffs(solver: Solver, laid: int, against: tuple[int, ...]) -> None:
    choices = solver.layoffs(against, laid)
    if laid not in choices:
        misfits = cards_of(laid ^ max(choices, key=int.bit_count))
        raise IllegalMoveError(f"{format_cards(misfits)} cannot be laid off on the knocker's melds")


def _mask_from_unused(cards: Iterable[Card], unused: int, hand: int) -> int:
    used = 0
    for card in cards:
        copies = JOKERS if card == JOKER else 1 << card
        if not hand & copies:
            raise IllegalMoveError(f"{card} is not in the hand that is shown")
        left = copies & unused & ~used
        if not left:
            raise IllegalMoveError(f"{card} is used twice, and no card serves in two melds")
        used |= left & -left
    return used


def meld_mask(solver: Solver, cards: Sequence[Card]) -> int:
    """The mask of cards that make a meld, or an `IllegalMoveError` that says why they do not."""
    mask = mask_of(cards)
    if solver.is_meld(mask):
        return mask
    reason = why_no_meld(solver, mask)
    if reason == _SHAPES:
        reason += " (put a comma between melds)"
    raise IllegalMoveError(f"{format_cards(cards)} is not a meld: {reason}")


def why_no_meld(solver: Solver, mask: int) -> str:
    """The rule that keeps these cards from being a meld."""
    if not mask & ~solver.wild:
        return "a meld needs a natural card"
    if mask in melds_for("wrap").cards:
        return "aces are low" if solver.melds.aces == "low" else "no run goes round the corner"
    return _SHAPES
