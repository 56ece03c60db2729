"""What two ways to play on do to the deadwood, and to the chance of a knock."""

from collections.abc import Iterator
from statistics import median_low

from rummy import counted
from rummy_plugins.gin.expert.imagining import their_usual_deadwood
from rummy_plugins.gin.expert.reasons.comparing import Comparer
from rummy_plugins.gin.expert.reasons.facts import Fact, Price, percent

# In per cent.
_NOTICED_CHANCE, _SLIGHT_THREAT, _NOTICED_THREAT = 4, 5, 15
# In points.
_NOTICED_DEADWOOD, _HIGH_KNOCK, _FAR_FROM_A_KNOCK, _NEARLY_OUT = 3, 5, 10, 25
_THIN_MARGIN = 7
# In cards.
_LATE_STOCK = 14


class Deadwood(Comparer):
    """Less deadwood is a fact for the better move, and more is its price."""

    def facts(self) -> Iterator[Fact | Price]:
        """The points first, and then the draws that would allow a knock."""
        ours, other, weight = self.ours, self.other, self.weight
        figures, gap = f"({ours.deadwood} against {other.deadwood})", other.deadwood - ours.deadwood
        knocks = self._knocks_sooner()
        if gap > 0:
            words = f"it leaves {gap} less deadwood {figures}"
            worth = weight["deadwood"] + max(weight["melded"], 0) + max(weight["knock"], 0)
            why = f", so {knocks}" if knocks else self._why_it_matters()
            is_large = gap >= 2 * _NOTICED_DEADWOOD and self.observation.limit > 0
            yield Fact(worth, words + why, leads=is_large and worth > 0)
        elif knocks:
            yield Fact(weight["knock"], knocks)
        if gap < 0:
            cost = max(-weight["deadwood"], 1 if -gap >= _NOTICED_DEADWOOD else 0)
            yield self._price(cost, f"{-gap} more deadwood {figures}")

    def _lead_in_knocks(self) -> int:
        """How many more draws in a hundred would let our hand knock. It is 0 if they are few."""
        lead = percent(self.ours.knock_chance) - percent(self.other.knock_chance)
        may_knock_later = self.observation.limit and self.draws_left(self.ours)
        return lead if may_knock_later and abs(lead) >= _NOTICED_CHANCE else 0

    @property
    def _knock_figures(self) -> str:
        return f"({percent(self.ours.knock_chance)}% against {percent(self.other.knock_chance)}%)"

    def _knocks_sooner(self) -> str:
        if self._lead_in_knocks() <= 0 or self.ours.can_knock:
            return ""
        return f"the next draw lets you knock more often {self._knock_figures}"

    def _why_it_matters(self) -> str:
        if self.observation.their_need <= _NEARLY_OUT:
            need = counted(self.observation.their_need, "point")
            return f" to be caught with, when the opponent needs only {need} to win"
        if (threat := self.threat()) >= _NOTICED_THREAT:
            return f" to be caught with: about {threat}% of the opponent's draws let them go out"
        return "" if self.observation.limit else " to pay for if the opponent goes gin"

    def _price(self, cost: float, words: str) -> Price:
        if not self.observation.limit:
            return Price(cost, words, "with no knocking, points matter only if you lose")
        if self.other.can_knock:
            return Price(cost, words, "you would not knock yet with either hand")
        if self._lead_in_knocks() < 0:
            words += f", with fewer draws that allow a knock {self._knock_figures}"
            return Price(cost, words, self._why_those_knocks_are_poor())
        return Price(cost, words, self._why_it_can_wait())

    def _why_those_knocks_are_poor(self) -> str:
        own, theirs = self.deadwood_by_draw(self.ours), self.deadwood_by_draw(self.other)
        limit = self.observation.limit
        given_up = [theirs[card] for card in own if theirs[card] <= limit < own[card]]
        if not given_up:
            return ""
        shown = median_low(given_up)
        words = f"those would be knocks with about {shown}"
        if self.observation.their_need <= _NEARLY_OUT < self.observation.own_need - _NEARLY_OUT:
            need = self.observation.their_need
            return f"{words}, and with the opponent needing only {need} you must play for a big win"
        expected = round(their_usual_deadwood(self.judgement))
        if expected <= shown + _THIN_MARGIN:
            return f"{words}, and by now the opponent probably has only about {expected}"
        if self.ours.gin_chance > self.other.gin_chance:
            return f"{words}, which miss gin's bonus of {self.observation.gin_bonus}"
        if self.ours.near_gin_chance > self.other.near_gin_chance:
            bonus = self.observation.gin_bonus
            return f"{words}, whereas a meld takes you close to gin and its bonus of {bonus}"
        if shown >= _HIGH_KNOCK:
            return f"{words}, which win less as the opponent's deadwood (about {expected}) falls"
        return ""

    def _why_it_can_wait(self) -> str:
        answers = []
        if self.other.deadwood >= self.observation.limit + _FAR_FROM_A_KNOCK:
            is_waiting = self.wait_of(self.kept, self.ours).outs
            cure = " without another meld" if is_waiting else " either way"
            answers.append(f"you are far from a knock{cure}")
        elif not self._lead_in_knocks():
            answers.append("you can knock about as soon either way")
        threat = max(self.threat(), percent(self.other.card_gins))
        if threat <= _SLIGHT_THREAT and self.observation.stock > _LATE_STOCK:
            answers.insert(0, "the opponent is unlikely to go out soon")
        return ", and ".join(answers)
