"""What two ways to play on may do for the opponent, and the evidence for it."""

from collections.abc import Iterator

from rummy_plugins.gin.expert.endgame import pairs_for
from rummy_plugins.gin.expert.features import Option
from rummy_plugins.gin.expert.hand_features import SURE, numbers_in
from rummy_plugins.gin.expert.next_draw import neighbours_of
from rummy_plugins.gin.expert.reasons.comparing import Comparer
from rummy_plugins.gin.expert.reasons.facts import Fact, Price, percent

DANGEROUS = 0.3 * SURE
# In per cent.
_NOTICED_RISK, _REAL_RISK, _NOTICED_ENDING = 4, 15, 10
_TINY_CARD, _LOW_CARD, _HIGH_CARD = 4, 6, 8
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
            yield self._own_risk(_ALWAYS_TOLD if ours.card_melds >= DANGEROUS else -weight)
        elif theirs - own < _NOTICED_RISK:
            if own >= _REAL_RISK and self._neighbours(ours.card) & self.observation.theirs:
                yield self._own_risk(_ALWAYS_TOLD)
        elif not ours.leaves:
            words = f"{self._danger(other)}; {self._safety()}"
            yield Fact(weight, words, is_about_feeding=True)
        elif other.card_melds >= DANGEROUS:
            yield Fact(weight, self._danger(other), is_about_feeding=True)

    def _own_risk(self, weight: float) -> Price:
        ours, figures = self.ours, f"{self._risk(self.ours)}%"
        if not self.other.leaves:
            figures += f", against {self._risk(self.other)}% for {self.card(self.kept)}"
        words = f"the risk that {self.card(ours.card)} feeds the opponent"
        if taken := self._neighbours(ours.card) & self.observation.theirs:
            words += f", who took {self.named(taken)}"
        return Price(weight, f"{words} ({figures})", self._why_to_risk_it())

    def _why_to_risk_it(self) -> str:
        ours, answers = self.ours, []
        is_tiny = self.solver.values[ours.card] <= _TINY_CARD and self.observation.limit > 0
        is_idle = self.other.loose >> ours.card & 1 and not self.wait_of(ours.card, self.other).outs
        if is_idle and not is_tiny:
            answers.append("you would have to throw it sooner or later")
        elif ours.gin_chance > self.other.gin_chance:
            answers.append("you run that risk once, while your better chance of gin lasts")
        elif is_tiny:
            answers.append("so low a meld takes little off their deadwood")
        if (ending := self._ending(ours)) < _NOTICED_ENDING:
            seldom = f"it lets them go out only about {ending}% of the time"
            answers.append(seldom if ending else "it would hardly ever let them go out")
        return ", and ".join(answers)

    def _ending(self, option: Option) -> int:
        """The per cent of the time that the discard lets the opponent knock or go gin."""
        return percent(max(option.card_knocks if self.observation.limit else 0, option.card_gins))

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
        if any(not pair & ~self.observation.theirs for pair in self._pairs(option.card)):
            words = f"would meld in their hand, and help it about {self._risk(option)}% of the time"
        if percent(option.card_gins) >= _NOTICED_ENDING:
            words += f", and give them gin about {percent(option.card_gins)}%"
        if taken := near & self.observation.theirs:
            return f"the opponent took {self.named(taken)}, so {card} {words}"
        values = self.solver.values
        is_the_low_one = values[option.card] <= min(_LOW_CARD, values[self.given_up])
        if is_the_low_one and self._seems_to_keep_low_cards():
            return f"the opponent is shedding high cards and keeping low ones, so {card} {words}"
        if not (self._neighbours(option.card) | 1 << option.card) & self.observation.thrown:
            return f"the opponent has thrown nothing near {card}, which {words}"
        telling = near & ~self._neighbours(self.given_up)
        named = self.named(telling if telling.bit_count() > 1 else near)
        return f"{card} {words}, as they may hold some of {named}"

    def _seems_to_keep_low_cards(self) -> bool:
        values = self.solver.values
        thrown = [values[card] for card in numbers_in(self.observation.thrown)]
        taken = [values[card] for card in numbers_in(self.observation.theirs)]
        return len(thrown) > 1 and min(thrown) >= _HIGH_CARD > max(taken, default=0)

    def _safety(self) -> str:
        """That our discard is the safer, with what the seat can point to."""
        card, pairs = self.card(self.given_up), self._pairs(self.given_up)
        if not pairs:
            return f"{card} is safe, as they cannot hold two cards that meld with it"
        words, near = f"{card} is safer ({self._risk(self.ours)}%)", self._neighbours(self.given_up)
        # What was thrown near both cards says nothing about which is the safer.
        near &= ~self._neighbours(self.kept)
        thrown, declined = near & self.observation.thrown, near & self.observation.declined
        if self.observation.thrown >> self.given_up & 1:
            return f"{words}, as they threw it themselves"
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
