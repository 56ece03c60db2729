"""A hand's cards as groups to be drawn: melds, layoffs and deadwood."""

from collections.abc import Sequence

from msgspec.structs import replace

from rummy import Card, Group, Zone
from rummy_plugins.gin.rules.layouts import why_no_meld
from rummy_plugins.gin.solving.masks import WHOLE_PACK, cards_of, mask_of
from rummy_plugins.gin.solving.solver import Solver

Cards = tuple[Card, ...]

_RANK_NAMES = ("A", *map(str, range(2, 11)), "J", "Q", "K")


def laid_out(solver: Solver, melds: Sequence[Cards], loose: Cards) -> tuple[Group, ...]:
    """A group for each meld, and one for any deadwood."""
    groups = [as_meld(solver, meld) for meld in melds]
    return (*groups, Group(loose, "Loose")) if loose else tuple(groups)


def as_meld(solver: Solver, cards: Cards) -> Group:
    """A legal meld, with what each wild card in it stands for."""
    (in_order,) = solver.cards_in([mask_of(cards)])
    naturals = [(at, card) for at, card in enumerate(in_order) if not solver.wild >> card & 1]
    place, first = naturals[0]
    ranks = {card.rank for _, card in naturals}
    if len(naturals) == 1:
        return Group(cards, "Meld", standing="meld")
    step = 1 if len(ranks) > 1 else 0
    stood_for = [
        _RANK_NAMES[(first.rank - 1 + step * (at - place)) % 13]
        for at, card in enumerate(in_order)
        if solver.wild >> card & 1
    ]
    group = Group(cards, "Run" if step else "Set", standing="meld")
    if not stood_for:
        return group
    marks = [stood_for.pop(0) if solver.wild >> card & 1 else "" for card in cards]
    return replace(group, stands_for=tuple(marks))


def where_laid(solver: Solver, melds: Sequence[Cards], layoffs: Cards) -> list[tuple[Cards, Cards]]:
    """Each of the knocker's melds that was laid off on, with the cards that went there."""
    shares = _shared_out(solver, melds, layoffs) or [()] * len(melds)
    return [(meld, added) for meld, added in zip(melds, shares, strict=True) if added]


def _shared_out(solver: Solver, melds: Sequence[Cards], layoffs: Cards) -> list[Cards] | None:
    """For each meld its layoffs, or None if they cannot all be placed."""
    if not melds:
        return None if layoffs else []
    for mask in solver.layoffs((mask_of(melds[0]),), mask_of(layoffs)):
        rest = _shared_out(solver, melds[1:], tuple(cards_of(mask_of(layoffs) ^ mask)))
        if rest is not None:
            return [tuple(cards_of(mask)), *rest]
    return None


def judged(solver: Solver, hand: Zone) -> Zone:
    """A hand in its player's own groups, and the deadwood that those leave."""
    groups = tuple(_judged_group(solver, group.cards) for group in hand.groups)
    loose = [card for group in groups if group.standing != "meld" for card in group.cards]
    deadwood, least = solver.points(mask_of(loose)), solver.deadwood(mask_of(hand.cards))
    note = f"deadwood {deadwood}"
    if least < deadwood:
        note += f" as grouped, {least} at best"
    return replace(hand, groups=groups, note=note)


def _judged_group(solver: Solver, cards: Cards) -> Group:
    mask = mask_of(cards)
    if solver.is_meld(mask):
        return as_meld(solver, cards)
    if len(cards) > 2:
        return Group(cards, "No meld", standing="broken", note=why_no_meld(solver, mask))
    is_a_start = len(cards) == 2 and solver.outs(mask) & WHOLE_PACK
    return Group(cards, "One short" if is_a_start else "Loose")
