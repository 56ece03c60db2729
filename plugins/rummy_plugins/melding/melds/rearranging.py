"""The best play where a turn may remake the whole table."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from rummy import JOKER, PACK, Card
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.meld import Meld, kind_of
from rummy_plugins.melding.melds.rank_by_rank import RankByRank
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.melds.solver import QUICK, Goal, Solver

# With more wild cards, going rank by rank is no longer quick.
_MOST_WILDS = 4


def as_meld(rules: MeldRules, cards: Sequence[Card]) -> Meld:
    """The reading that counts most. If there is none, a broken meld: one of no kind."""
    return _as_meld(rules, tuple(sorted(cards)))


@lru_cache(maxsize=4096)
def _as_meld(rules: MeldRules, cards: Cards) -> Meld:
    ways = rules.ways(Meld(0), 0, [(card, 0) for card in cards])
    return max(ways, key=lambda way: sum(way.ranks), default=Meld(0, cards, (0,) * len(cards)))


class _Found(NamedTuple):
    """The best `melds`, or None if none will do, and whether that is sure."""

    melds: list[Cards] | None
    is_exact: bool


class Rearranger:
    """Finds tables under one hand's rules. `is_exact` turns false once it has had to settle."""

    def __init__(
        self,
        rules: MeldRules,
        values: Sequence[int],
        allows: Callable[[Meld], bool] | None = None,
        effort: int = QUICK,
    ) -> None:
        self.rules, self._values, self._allows, self._effort = rules, values, allows, effort
        self._is_plain = _are_plain(rules, tuple(values))
        self.is_exact = True

    def is_whole(self, cards: Sequence[Card]) -> bool:
        """Whether these cards may lie on the table as a meld."""
        meld = as_meld(self.rules, cards)
        return kind_of(meld) is not None and (self._allows is None or self._allows(meld))

    def best_table(self, hand: Cards, table: Sequence[Cards]) -> list[Cards]:
        """The whole table after the best play. Melds that need not change are kept as they are."""
        found, is_exact = self._melds(list(chain(*table)), hand)
        if not is_exact:
            self.is_exact = False
            own = self._melds((), hand).melds or []
            patched = self.meld_by_meld(without(hand, chain(*own)), [*table, *own])
            found = max(found or patched, patched, key=self._points)
        if found is None or self._points(found) <= self._points(table):
            return list(table)
        return self._keeping(table, found)

    def meld_by_meld(self, hand: Cards, table: Sequence[Cards]) -> list[Cards]:
        """The table after the best play on each of its melds in turn."""
        after = list(table)
        for meld in table:
            found = self._melds(meld, hand).melds if hand else None
            if found and self._points(found) > self._points([meld]):
                hand = without((*hand, *meld), chain(*found))
                after.remove(meld)
                after += found
        return after

    def fits(self, hand: Cards, table: Sequence[Cards]) -> Iterator[tuple[Card, int]]:
        """Each card that can join a meld as it lies, with that meld's place from 0."""
        wild, is_free = self.rules.wild, self.rules.mixed_runs
        anchors = [next((card for card in meld if card not in wild), None) for meld in table]
        for card in hand:
            for at, anchor in enumerate(anchors):
                # Most cards are ruled out by having neither the meld's rank nor its suit.
                is_near = anchor is None or card % 13 == anchor % 13 or card // 13 == anchor // 13
                if (is_near or is_free or card in wild) and self.is_whole((*table[at], card)):
                    yield card, at

    def _points(self, melds: Sequence[Cards]) -> int:
        """Of equal points, more cards."""
        return sum(256 * self._values[card] + 1 for meld in melds for card in meld)

    def _keeping(self, table: Sequence[Cards], found: list[Cards]) -> list[Cards]:
        """The cards of the melds `found`, laid so that as much of the `table` as can be stays."""
        kept: list[Cards] = []
        for meld in table:
            if same := next((each for each in found if sorted(each) == sorted(meld)), None):
                found.remove(same)
                kept.append(meld)
        if not self.is_exact:
            return kept + found
        for meld in (Counter(table) - Counter(kept)).elements():
            others = self._melds(without(chain(*found), meld), ()).melds
            if others is not None:
                found = others
                kept.append(meld)
        return kept + found

    def _melds(self, required: Sequence[Card], optional: Cards) -> _Found:
        """The best melds with all the required cards, and whether that is sure.

        It may give None for melds that would have no optional card.
        """
        if self._goes_by_ranks([*required, *optional]):
            search = RankByRank(required, optional, self.rules.wild, self._values)
            found = search.layout()
            # It knows no limit on wild cards, so its answer stands only if the authority agrees.
            if found is None or all(map(self.is_whole, found)):
                return _Found(found, True)
        goal = Goal(required=tuple(required), allows=self._allows)
        value = self._values.__getitem__
        solver = Solver(self.rules, [*required, *optional], value, goal, self._effort)
        if layout := solver.best():
            return _Found([meld.cards for meld in layout.melds], layout.is_exact)
        return _Found(None, False)

    def _goes_by_ranks(self, cards: Sequence[Card]) -> bool:
        wilds = [card for card in cards if card in self.rules.wild]
        has_wild_rank = any(card != JOKER for card in wilds)
        if len(wilds) > _MOST_WILDS or (has_wild_rank and self.rules.wild_as_itself):
            return False
        return self._is_plain


@lru_cache(maxsize=64)
def _are_plain(rules: MeldRules, values: tuple[int, ...]) -> bool:
    """Whether these are the sets and runs that `RankByRank` knows, and suits count alike."""
    has_plain_sets = rules.sets and rules.different_suits
    has_plain_runs = (rules.aces, rules.mixed_runs, rules.shortest_run) == ("low", False, 3)
    has_plain_runs = has_plain_runs and rules.wild_runs
    is_even = all(values[card] == values[card % 13] > 0 for card in PACK)
    return has_plain_sets and has_plain_runs and is_even and JOKER in rules.wild and not rules.skips
