"""The melds that a pack could give one player, if every card fell their way."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence

from rummy import JOKER, Card
from rummy_plugins.melding.melds.contracts import MeldDue
from rummy_plugins.melding.melds.rules import MeldRules


class Supply:
    """The melds that a pack could make. It errs toward the possible, so a refusal is certain.

    If the wild rank `is_cut`, the most plentiful rank is counted as both natural and wild.
    """

    def __init__(self, pack: Sequence[Card], rules: MeldRules, is_cut: bool) -> None:
        self.rules = rules
        self._naturals = [card for card in pack if self._may_be_natural(card)]
        self.wilds = len([card for card in pack if card in rules.wild])
        if is_cut:
            self.wilds += _commonest(card.rank for card in self._naturals)

    def _may_be_natural(self, card: Card) -> bool:
        return card not in self.rules.wild or (self.rules.wild_as_itself and card != JOKER)

    def most_naturals(self, need: MeldDue) -> int:
        """The natural cards that such a meld could have."""
        if need.kind == "run":
            return self._most_in_a_run(need.size)
        if need.kind == "suit":
            return min(need.size, _commonest(card.suit for card in self._naturals))
        cards = set(self._naturals) if self.rules.different_suits else self._naturals
        return min(need.size, _commonest(card.rank for card in cards))

    def _most_in_a_run(self, size: int) -> int:
        by_suit: dict[str, set[int]] = {}
        for card in self._naturals:
            by_suit.setdefault("" if self.rules.mixed_runs else card.suit, set()).add(card.rank)
        most = 0
        for start in self.rules.starts(size):
            wanted = {self.rules.rank_at(place) for place in range(start, start + size)}
            for ranks in by_suit.values():
                most = max(most, len(ranks & wanted))
        return most

    def fewest_naturals(self, need: MeldDue) -> int:
        """The natural cards that such a meld cannot do without."""
        size = need.size
        if need.kind == "run" and not self.rules.wild_runs:
            return size
        for naturals in range(self.rules.least_naturals, size):
            if size - naturals <= min(self.wilds, self.rules.wilds_allowed(naturals)):
                return naturals
        return max(size, self.rules.least_naturals)

    def lack(self, needs: Sequence[MeldDue]) -> str:
        """Why these melds cannot all be made at once, or nothing if perhaps they can."""
        for need in needs:
            if reason := self._lack_for_one(need):
                return reason
        wilds = sum(need.size - self.most_naturals(need) for need in needs)
        if wilds > self.wilds:
            return f"that takes {wilds} wild cards, and the pack has {self.wilds}"
        sets = [self.fewest_naturals(need) for need in needs if need.kind == "set"]
        for naturals in sorted(set(sets) - {0}):
            possible = self._sets_with(naturals)
            if len([each for each in sets if each >= naturals]) > possible:
                return f"the pack has the natural cards for only {possible} such sets"
        return ""

    def lack_for_canastas(self, due: Mapping[str, int], size: int) -> str:
        """The same for `Rulebook.canastas_due`."""
        wilds = due.get("wild", 0) * size + due.get("mixed", 0)
        if wilds > self.wilds:
            return f"that takes {wilds} wild cards, and the pack has {self.wilds}"
        natural = due.get("natural", 0) + due.get("special", 0)
        possible = self._sets_with(size)
        if natural > possible:
            return f"the pack has the cards for only {possible} sets of {size} with no wild card"
        sets = natural + due.get("mixed", 0)
        if self.rules.aces is None and not self.rules.wild_melds:
            sets += due.get("", 0)
        runs = [MeldDue("run", size)] * due.get("run", 0)
        return self.lack([MeldDue("set", size)] * sets + runs)

    def _sets_with(self, naturals: int) -> int:
        copies = Counter(card.rank for card in self._naturals).values()
        return sum(count // naturals for count in copies)

    def _lack_for_one(self, need: MeldDue) -> str:
        most = self.most_naturals(need)
        fewest = self.fewest_naturals(need)
        if fewest > need.size:
            return f"a meld needs {fewest} natural cards"
        if fewest <= most:
            return ""
        where = {"set": "of a rank", "run": "for any such run", "suit": "of a suit"}[need.kind]
        if need.kind == "run" and not self.rules.wild_runs:
            return f"a run has no wild cards, and the pack has only {most} cards {where}"
        if not self.wilds:
            return f"the pack has only {most} cards {where}, and no wild card"
        return (
            f"with all the wild cards that it can have, a meld of {need.size} needs {fewest} "
            f"natural cards, and the pack has only {most} {where}"
        )


def _commonest(items: Iterable[Hashable]) -> int:
    """How often the commonest item comes."""
    return max(Counter(items).values(), default=0)
