"""The best layout of a hand that may also lay cards off on melds that are down."""

from collections.abc import Callable, Sequence
from functools import cache

from msgspec.structs import replace

from rummy import Card
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.layouts import Layout
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.melds.solver import THOROUGH, lay_out

_MOST_TRIED = 5000


def with_layoffs(
    rules: MeldRules, hand: Cards, table: Sequence[Meld], value: Callable[[Card], int]
) -> tuple[Layout, Cards]:
    """The layout of the cards that are not laid off, and those that are."""

    @cache
    def best(at: int, cards: Cards) -> Layout:
        if at == len(table):
            return lay_out(rules, cards, value, THOROUGH)
        found = best(at + 1, cards)
        for added in _additions(rules, table[at], cards):
            if not found.loose:
                break
            if best.cache_info().currsize > _MOST_TRIED:
                return replace(found, is_exact=False)
            other = best(at + 1, without(cards, added))
            is_exact = found.is_exact and other.is_exact
            found = replace(min(found, other, key=_cost), is_exact=is_exact)
        return found

    layout = best(0, tuple(sorted(hand)))
    kept = [card for meld in layout.melds for card in meld.cards]
    return layout, without(hand, [*kept, *layout.loose])


def _cost(layout: Layout) -> tuple[int, int]:
    return layout.points, len(layout.loose)


def _additions(rules: MeldRules, meld: Meld, hand: Cards) -> list[Cards]:
    """Each choice of cards that the meld takes, the most first."""
    # A wild card may be one too many until the natural card beyond it has joined too.
    lenient = replace(
        rules,
        most_wilds=len(hand) + len(meld.cards),
        wilds_outnumber=True,
        naturals_outnumber=False,
    )
    found: dict[Cards, None] = {}
    growing: list[Cards] = [()]
    while growing and len(found) < _MOST_TRIED:
        added = growing.pop()
        for card in dict.fromkeys(without(hand, added)):
            more = tuple(sorted((*added, card)))
            if more not in found and lenient.ways(meld, 0, [(each, 0) for each in more]):
                found[more] = None
                growing.append(more)
    legal = [cards for cards in found if rules.ways(meld, 0, [(card, 0) for card in cards])]
    return sorted(legal, key=len, reverse=True)
