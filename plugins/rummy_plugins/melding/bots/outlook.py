"""How far a hand is from being all melds."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import chain, combinations

from rummy import Card
from rummy_plugins.melding.bots.strategy import partners
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.groups import (
    ONE,
    Group,
    copies,
    first_of,
    groups_under,
    holds,
    mask_of,
    packed,
)
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.melds.solver import Solver
from rummy_plugins.melding.rulebook.book import Rulebook

# The costs of a hand's parts, in hundredths of a card that is still to come.
SINGLE = 100
NO_PURE_DRAW = 330
PURE_DRAW = 230
NO_SECOND_SEQUENCE = 60
# The gaps that a run worth counting on may have.
_FEW_GAPS = 2


@lru_cache(maxsize=1 << 14)
def outs_of(rules: MeldRules, one: Card, other: Card) -> Cards:
    """The cards that make a natural meld of three with two."""
    pairs = (pair for pair in partners(rules, one) if other in pair)
    return tuple(card for pair in pairs for card in without(pair, [other]))


def _by_lowest_card(rules: MeldRules, cards: int, wilds: int) -> dict[Card, list[Group]]:
    groups, found = groups_under(rules, _FEW_GAPS), {}
    while cards:
        card = first_of(cards)
        found[card] = list(groups.holding(card, cards, wilds))
        cards -= ONE[card] * copies(cards, card)
    return found


class Outlook:
    """`pair_cost` is given the cards that would complete a pair, and `burden` a loose card."""

    def __init__(
        self,
        book: Rulebook,
        rules: MeldRules,
        hand: Cards,
        pair_cost: Callable[[Cards], int],
        burden: Callable[[Card], int],
    ) -> None:
        naturals = [card for card in hand if card not in rules.wild]
        self._wild = rules.wild
        self._cards, self._wilds = packed(naturals), len(hand) - len(naturals)
        self._pure, self._runs = book.pure_sequences, max(0, book.sequences - book.pure_sequences)
        self._pure_runs = [
            (run.cards & mask_of(naturals), run.as_themselves)
            for run in Solver(rules, hand, burden).pure_runs
        ]
        self._single = {card: SINGLE + burden(card) for card in naturals}
        # By their lower card: the packed cards, their cost, and whether they start a run.
        self._pairs: dict[Card, list[tuple[int, int, bool]]] = {card: [] for card in naturals}
        for one, other in combinations(sorted(self._single, key=ONE.__getitem__), 2):
            if outs := outs_of(rules, one, other):
                cost = pair_cost(outs) + (burden(one) + burden(other)) // 2
                self._pairs[one].append((ONE[one] + ONE[other], cost, one.rank != other.rank))
        self._groups = _by_lowest_card(rules, self._cards, self._wilds)
        self._rest = cache(self._search)

    def distance(self, thrown: Card | None = None) -> int:
        """Of all the cards, or of all but one."""
        if thrown in self._wild:
            return self._least(self._cards, self._wilds - 1, self._pure)
        cards = self._cards if thrown is None else self._cards - ONE[thrown]
        return self._least(cards, self._wilds, self._pure)

    def _least(self, cards: int, wilds: int, pure: int) -> int:
        if not pure:
            return self._rest(cards, wilds, self._runs)
        return min(self._with_each_pure_run(cards, wilds, pure - 1))

    def _with_each_pure_run(self, cards: int, wilds: int, later: int) -> Iterator[int]:
        """One that is held, or else two cards toward one, or else none."""
        held = [(run, own) for run, own in self._pure_runs if holds(cards, run) and own <= wilds]
        for run, own in held:
            yield self._least(cards - run, wilds - own, later)
        yield NO_PURE_DRAW + self._least(cards, wilds, later)
        for pair, cost, starts_a_run in () if held else chain(*self._pairs.values()):
            if starts_a_run and holds(cards, pair):
                yield PURE_DRAW + 2 * (cost - SINGLE) + self._least(cards - pair, wilds, later)

    def _search(self, cards: int, wilds: int, runs: int) -> int:
        if not cards:
            return NO_SECOND_SEQUENCE * runs
        first, rest = first_of(cards), self._rest
        best = self._single[first] + rest(cards - ONE[first], wilds, runs)
        for pair, cost, _ in self._pairs[first]:
            if cost < best and holds(cards, pair):
                cost += rest(cards - pair, wilds, runs)
                best = cost if cost < best else best
        for some, least, _, _, is_run in self._groups[first]:
            if least <= wilds and holds(cards, some):
                cost = rest(cards - some, wilds - least, runs - 1 if runs and is_run else runs)
                best = cost if cost < best else best
        return best
