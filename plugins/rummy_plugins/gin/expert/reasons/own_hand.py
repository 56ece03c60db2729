"""What two ways to play on do for the player's own hand."""

from collections.abc import Iterator

from rummy import counted
from rummy_plugins.gin.expert.reasons.comparing import Comparer
from rummy_plugins.gin.expert.reasons.facts import Fact, Price, percent
from rummy_plugins.gin.expert.reasons.waiting import Waiting

# The least differences that are worth a word: in per cent, and in points.
_NOTICED_CHANCE, _NOTICED_DEADWOOD = 2, 3
_SLIGHT_THREAT, _NOTICED_THREAT, _NEARLY_OUT = 5, 15, 25
_EARLY_STOCK = 23


class OwnHand(Comparer):
    """Melds, gin and deadwood."""

    def facts(self) -> Iterator[Fact | Price]:
        """In the order in which a player would think of them."""
        yield from self._melds()
        yield from Waiting(self.judgement, self.voice, self.ours, self.other, self.weight).facts()
        yield from self._gin()
        yield from self._deadwood()

    def _melds(self) -> Iterator[Fact | Price]:
        own, theirs = (self.solver.layout(each.kept).melds for each in (self.ours, self.other))
        made = [meld for meld in own if meld >> self.kept & 1]
        lost = [meld for meld in theirs if meld >> self.given_up & 1]
        gained = self.other.loose.bit_count() - self.ours.loose.bit_count()
        if made and gained > 0:
            weight = self.weight["melded"] + max(self.weight["deadwood"], 0)
            yield Fact(weight, self._meld_kept(made), leads=True)
        elif made and lost and made != lost and self.ours.deadwood < self.other.deadwood:
            words = f"{self.card(self.kept)} goes into {self.melds(made)}"
            yield Fact(1, f"{words}, a better use of your cards than {self.melds(lost)}", True)
        elif lost and gained < -1 and not self.ours.leaves:
            survives = any((meld & lost[0]).bit_count() > 1 for meld in own)
            words = (
                f"{-gained} more cards in no meld"
                if survives
                else f"breaking up {self.melds(lost)}"
            )
            yield Price(max(-self.weight["melded"], 1), words)

    def _meld_kept(self, made: list[int]) -> str:
        card, meld = self.card(self.kept), self.melds(made)
        if self.other.leaves:
            return f"{card} makes the meld {meld}"
        return f"{card} belongs in the meld {meld}, which throwing it would break up or shorten"

    def _gin(self) -> Iterator[Fact | Price]:
        chances = percent(self.ours.gin_chance), percent(self.other.gin_chance)
        figures = "{}% against {}% on the next draw".format(*chances)
        if chances[0] - chances[1] >= _NOTICED_CHANCE:
            words = f"{self.live(self.ours.gin_outs)} would then give gin, {figures}"
            yield Fact(self.weight["gin"], words)
        elif chances[1] - chances[0] >= _NOTICED_CHANCE and not self.ours.leaves:
            yield Price(-self.weight["gin"], f"a smaller chance of gin ({figures})")

    def _deadwood(self) -> Iterator[Fact | Price]:
        ours, other, weight = self.ours, self.other, self.weight
        figures, gap = f"({ours.deadwood} against {other.deadwood})", other.deadwood - ours.deadwood
        knocks = self._knocks_sooner()
        if gap > 0:
            words = f"it leaves {gap} less deadwood {figures}"
            worth = weight["deadwood"] + max(weight["melded"], 0) + max(weight["knock"], 0)
            why = f", so {knocks}" if knocks else self._why_deadwood_matters()
            yield Fact(worth, words + why, leads=gap >= 2 * _NOTICED_DEADWOOD and worth > 0)
        elif knocks:
            yield Fact(weight["knock"], knocks)
        if gap < 0:
            cost = max(-weight["deadwood"], 1 if -gap >= _NOTICED_DEADWOOD else 0)
            aside = self._knocks_later() or self._why_deadwood_can_wait()
            yield Price(cost, f"{-gap} more deadwood {figures}{aside}")

    def _knocks_later(self) -> str:
        own, theirs = percent(self.ours.knock_chance), percent(self.other.knock_chance)
        if theirs - own < 2 * _NOTICED_CHANCE or not self.observation.limit:
            return ""
        return f", with fewer draws that allow a knock ({own}% against {theirs}%)"

    def _why_deadwood_can_wait(self) -> str:
        if not self.observation.limit:
            return ", which counts for little when only gin can win"
        is_early = (
            self.observation.stock >= _EARLY_STOCK and self.observation.theirs.bit_count() < 2
        )
        if is_early and self.threat() <= _SLIGHT_THREAT:
            return ", which matters little so early in the hand"
        return ""

    def _knocks_sooner(self) -> str:
        own, theirs = percent(self.ours.knock_chance), percent(self.other.knock_chance)
        if own - theirs < 2 * _NOTICED_CHANCE or not self.observation.limit or self.ours.can_knock:
            return ""
        return f"the next draw lets you knock more often ({own}% against {theirs}%)"

    def _why_deadwood_matters(self) -> str:
        if self.observation.their_need <= _NEARLY_OUT:
            need = counted(self.observation.their_need, "point")
            return f", and the opponent needs only {need} to win"
        if (threat := self.threat()) >= _NOTICED_THREAT:
            return f" to be caught with: about {threat}% of the opponent's draws let them go out"
        return ""
