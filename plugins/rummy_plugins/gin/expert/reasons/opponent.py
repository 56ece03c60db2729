"""What two ways to play on may do for the opponent, and the evidence for it."""

from collections.abc import Iterator

from rummy_plugins.gin.expert.endgame import pairs_for
from rummy_plugins.gin.expert.features import Option
from rummy_plugins.gin.expert.hand_features import SURE
from rummy_plugins.gin.expert.next_draw import neighbours_of
from rummy_plugins.gin.expert.reasons.comparing import Comparer
from rummy_plugins.gin.expert.reasons.facts import Fact, Price, percent

DANGEROUS = 0.3 * SURE
# In per cent.
_NOTICED_RISK, _NOTICED_ENDING = 4, 10
_LOW_CARD, _HIGH_CARD = 6, 8
_ALWAYS_TOLD = 9


class Opponent(Comparer):
    """The danger of each discard, and the layoffs that each hand would have."""

    def facts(self) -> Iterator[Fact | Price]:
        """Feeding first."""
        yield from self._feeding()
        own, theirs = (round(each.own_layoffs / SURE) for each in (self.ours, self.other))
        if (
            own > theirs
            and self.observation.limit
            and self._neighbours(self.kept) & self.observation.theirs
        ):
            words = f"if the opponent knocks, {self.card(self.kept)} may be laid off on their melds"
            yield Fact(self.weight["layoffs"], words)

    def _feeding(self) -> Iterator[Fact | Price]:
        ours, other, weight = self.ours, self.other, self.weight["feeding"]
        own, theirs = self._risk(ours), self._risk(other)
        if own - theirs >= _NOTICED_RISK:
            yield Price(_ALWAYS_TOLD if ours.card_melds >= DANGEROUS else -weight, self._own_risk())
        elif theirs - own < _NOTICED_RISK:
            if own and self._neighbours(ours.card) & self.observation.theirs:
                yield Price(_ALWAYS_TOLD, self._own_risk())
        elif not ours.leaves:
            words = f"{self._danger(other)}; {self._safety()}"
            yield Fact(weight, words, is_about_feeding=True)
        elif other.card_melds >= DANGEROUS:
            yield Fact(weight, self._danger(other), is_about_feeding=True)

    def _own_risk(self) -> str:
        ours, figures = self.ours, f"{self._risk(self.ours)}%"
        if not self.other.leaves:
            figures += f", against {self._risk(self.other)}% for {self.card(self.kept)}"
        words = f"the risk that {self.card(ours.card)} feeds the opponent"
        if taken := self._neighbours(ours.card) & self.observation.theirs:
            words += f", who took {self.named(taken)}"
        if percent(max(ours.card_knocks, ours.card_gins)) < _NOTICED_ENDING:
            figures += "; even so it would seldom let them go out"
        return f"{words} ({figures})"

    def _risk(self, option: Option) -> int:
        if option.leaves or not self._pairs(option.card):
            return 0
        return percent(option.card_melds)

    def _pairs(self, card: int) -> list[int]:
        return [pair for pair in pairs_for(card, self.view, self.observation, self.solver) if pair]

    def _neighbours(self, card: int) -> int:
        return neighbours_of(self.solver, 1 << card)

    def _danger(self, option: Option) -> str:
        card, near = self.card(option.card), 0
        for pair in self._pairs(option.card):
            near |= pair
        words = f"would meld in their hand about {self._risk(option)}% of the time"
        if percent(option.card_gins) >= _NOTICED_ENDING:
            words += f" and give them gin about {percent(option.card_gins)}%"
        if taken := near & self.observation.theirs:
            return f"the opponent took {self.named(taken)}, so {card} {words}"
        if not self._neighbours(option.card) & self.observation.thrown:
            return f"the opponent has thrown nothing near {card}, which {words}"
        telling = near & ~self._neighbours(self.given_up)
        named = self.named(telling if telling.bit_count() > 1 else near)
        return f"{card} {words}, as they may hold some of {named}"

    def _safety(self) -> str:
        """That our discard is the safer, with what the seat can point to."""
        card, pairs = self.card(self.given_up), self._pairs(self.given_up)
        if not pairs:
            return f"{card} is safe, as every meld with it needs a card of yours or from the pile"
        words, near = f"{card} is safer ({self._risk(self.ours)}%)", self._neighbours(self.given_up)
        thrown, declined = near & self.observation.thrown, near & self.observation.declined
        if thrown and declined & ~thrown:
            passed = self.named(declined & ~thrown)
            return f"{words}, as they threw {self.named(thrown)} and passed up {passed}"
        if thrown:
            return f"{words}, as they threw {self.named(thrown)}"
        if declined:
            return f"{words}, as they passed up {self.named(declined)}"
        if len(pairs) < (ways := len(self._pairs(self.kept))):
            return f"{words}, with fewer ways for them to meld it ({len(pairs)} against {ways})"
        values = self.solver.values
        if values[self.given_up] >= _HIGH_CARD and values[self.kept] <= _LOW_CARD:
            return f"{words}, as players shed high cards and collect low ones"
        return words
