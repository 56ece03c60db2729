"""The answer to `rummy solve`, in any game on the kit."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain

from rummy import Card, NotationError, Solution, by_rank
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.laying_off import with_layoffs
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.melds.rules import MeldRules

_TOO_HARD = "there are too many ways to lay out those cards to be sure of the best"


def require_in_pack(
    pack: Sequence[Card], cards: Sequence[Card], against: Sequence[Sequence[Card]]
) -> None:
    """Refuse cards that no deal could give."""
    if extra := Counter(chain(cards, *against)) - Counter(pack):
        card = next(iter(extra))
        fault = "is given more often than the pack has it" if card in pack else "is not in the pack"
        raise NotationError(f"{card} {fault}")


def require_exact(is_exact: bool) -> None:
    """Refuse to pass off a guess as the best layout."""
    if not is_exact:
        raise NotationError(_TOO_HARD)


def best_solution(
    rules: MeldRules,
    value: Callable[[Card], int],
    cards: Cards,
    against: Sequence[Sequence[Card]],
    throws: Sequence[Card | None] = (None,),
) -> Solution:
    """The least points left, after the best of some discards, with layoffs on melds `against`."""
    table = [rules.lay(Meld(0), 0, meld) for meld in against]
    found = []
    for thrown in throws:
        kept = cards if thrown is None else without(cards, [thrown])
        layout, layoffs = with_layoffs(rules, kept, table, value)
        require_exact(layout.is_exact)
        melds = tuple(meld.cards for meld in layout.melds)
        found.append(
            Solution(layout.points, melds, by_rank(layout.loose), thrown, by_rank(layoffs))
        )
    return min(found, key=lambda solution: solution.deadwood)
