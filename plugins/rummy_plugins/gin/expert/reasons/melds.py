"""The melds that one of two ways to play on has, and the other lacks."""

from collections.abc import Iterator, Sequence

from rummy_plugins.gin.expert.reasons.comparing import Comparer
from rummy_plugins.gin.expert.reasons.facts import Fact, Price


def missing_melds(held: Sequence[int], others: Sequence[int]) -> list[int]:
    """Those of the `others` of which no longer or shorter form is `held`."""
    return [other for other in others if all((meld & other).bit_count() <= 1 for meld in held)]


class Melds(Comparer):
    """A meld that is kept, broken up, or swapped for another."""

    def facts(self) -> Iterator[Fact | Price]:
        """There is one at most."""
        own, theirs = (self.solver.layout(each.kept).melds for each in (self.ours, self.other))
        made = [meld for meld in own if meld >> self.kept & 1]
        new, broken = missing_melds(theirs, own), missing_melds(own, theirs)
        gained = self.other.loose.bit_count() - self.ours.loose.bit_count()
        cost = max(-self.weight["melded"], 1)
        if made and gained > 0:
            weight = self.weight["melded"] + max(self.weight["deadwood"], 0)
            yield Fact(weight, self._meld_kept(made), leads=True)
        elif self.ours.leaves:
            return
        elif new and broken:
            yield from self._swap(new, broken)
        elif broken:
            yield Price(cost, f"breaking up {self.melds(broken)}")
        elif gained < -1:
            yield Price(cost, f"{-gained} more cards in no meld")

    def _meld_kept(self, made: list[int]) -> str:
        card, meld = self.card(self.kept), self.melds(made)
        if self.other.leaves:
            return f"{card} makes the meld {meld}"
        return f"{card} belongs in the meld {meld}, which throwing it would break up or shorten"

    def _swap(self, new: list[int], broken: list[int]) -> Iterator[Fact]:
        own, theirs = (self.solver.outs(sum(each)) & self.view.unseen for each in (new, broken))
        if own.bit_count() > theirs.bit_count() and own & ~self.other.meld_outs:
            words = f"{self.live(own)} would lengthen {self.melds(new)}"
            rival = f"{self.melds(broken)}, which it replaces, has {self.live(theirs)}"
            yield Fact(max(self.weight["outs"], 1), f"{words}, while {rival}", leads=True)
