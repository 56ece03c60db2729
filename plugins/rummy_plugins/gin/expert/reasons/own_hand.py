"""What two ways to play on do for the player's own hand."""

from collections.abc import Iterator

from rummy import counted
from rummy_plugins.gin.expert.reasons.comparing import Comparer
from rummy_plugins.gin.expert.reasons.deadwood import Deadwood
from rummy_plugins.gin.expert.reasons.facts import Fact, Price, percent
from rummy_plugins.gin.expert.reasons.melds import Melds
from rummy_plugins.gin.expert.reasons.waiting import Waiting

# In per cent: the least difference that is worth a word, and the least chance.
_NOTICED_CHANCE, _REAL_CHANCE = 2, 4
_FEW_DRAWS = 4


class OwnHand(Comparer):
    """The melds, the cards waited for, gin and deadwood."""

    def facts(self) -> Iterator[Fact | Price]:
        """In the order in which a player would think of them."""
        compared = self.judgement, self.voice, self.ours, self.other, self.weight
        yield from Melds(*compared).facts()
        yield from Waiting(*compared).facts()
        yield from self._gin()
        yield from Deadwood(*compared).facts()

    def _gin(self) -> Iterator[Fact | Price]:
        if not self.draws_left(self.ours):
            return
        chances = percent(self.ours.gin_chance), percent(self.other.gin_chance)
        figures = "{}% against {}% on each draw".format(*chances)
        if chances[0] - chances[1] >= _NOTICED_CHANCE:
            yield Fact(self.weight["gin"], f"{self._cards_for_gin()} ({figures})", leads=True)
        elif chances[1] - chances[0] >= _NOTICED_CHANCE and not self.ours.leaves:
            words = f"a smaller chance of gin ({figures})"
            yield Price(-self.weight["gin"], words, self._what_is_left_of_gin())
        elif min(chances) >= _REAL_CHANCE and self.weight["feeding"] > 1:
            words = f"your chance of gin is about {chances[0]}% a draw either way"
            yield Fact(0, words, leads=True)

    def _what_is_left_of_gin(self) -> str:
        if self.ours.gin_outs & self.view.unseen:
            return f"{self.live(self.ours.gin_outs)} would still give it"
        if (draws := self.draws_left(self.ours)) <= _FEW_DRAWS:
            return f"you have only {counted(draws, 'draw')} left"
        return ""

    def _cards_for_gin(self) -> str:
        own, theirs = (each.gin_outs & self.view.unseen for each in (self.ours, self.other))
        words = f"{self.live(own)} would then give gin"
        if not theirs:
            return f"{words}, and none would the other way"
        if own.bit_count() > theirs.bit_count():
            return f"{words}, where the other way only {self.named(theirs)} would"
        if held := self.named(theirs & ~own):
            return f"{words}; the other way needs {held}, which the opponent is likelier to hold"
        return words
