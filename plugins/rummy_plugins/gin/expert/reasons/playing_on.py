"""What separates two ways to play on: two discards, or a take and a draw."""

from collections.abc import Iterator

from rummy import Card, Voice
from rummy_plugins.gin.expert.features import Option
from rummy_plugins.gin.expert.judgement import Judgement
from rummy_plugins.gin.expert.reasons.comparing import Comparer, weights_of_topics
from rummy_plugins.gin.expert.reasons.facts import Fact, Price, percent
from rummy_plugins.gin.expert.reasons.opponent import Opponent
from rummy_plugins.gin.expert.reasons.own_hand import OwnHand

# In per cent.
_NOTICED_CHANCE, _POOR_DRAW = 4, 25


def playing_on(
    judgement: Judgement, voice: Voice, ours: Option, other: Option
) -> Iterator[Fact | Price]:
    """The facts for `ours`, and its prices."""
    compared = judgement, voice, ours, other, weights_of_topics(judgement, ours, other)
    if ours.leaves:
        yield _Drawing(*compared).fact()
    yield from OwnHand(*compared).facts()
    if other.leaves:
        yield from _Drawing(*compared).against_a_draw()
    yield from Opponent(*compared).facts()


class _Drawing(Comparer):
    def against_a_draw(self) -> Iterator[Fact]:
        """How little the draw is worth that a take gives up, if the card taken does not meld."""
        chance = self.chance_to_draw(self.outs(self.other))
        if self.ours.loose >> self.kept & 1 and chance <= _POOR_DRAW:
            words = f"a blind draw would meld only {chance}% of the time"
            yield Fact(0, words if chance else "no draw from the stock would meld", leads=True)

    def fact(self) -> Fact:
        """Why to leave the card on the pile."""
        top, weight = self.card(self.ours.card), self.weight["draw"]
        take = f"taking {top} means throwing {self.card(self.other.card)}"
        if not self.solver.melds_with(self.ours.kept, Card(self.ours.card)):
            take += ", and makes no meld"
        elif self.other.loose.bit_count() >= self.ours.loose.bit_count():
            take += ", and leaves as many cards unmelded as before"
        else:
            take = f"{top} would meld, but {take}"
        if self.view.board.phase == "offer":
            return Fact(weight, f"{take}, and it shows the opponent a card of yours", leads=True)
        outs = self.outs(self.ours)
        if (chance := self.chance_to_draw(outs)) < _NOTICED_CHANCE:
            words = "a draw may bring a better card, and shows the opponent nothing"
        else:
            words = f"a draw melds {chance}% of the time, with {self.live(outs)}"
        if gin := percent(self.ours.gin_chance):
            words += f", and gives gin {gin}%"
        return Fact(weight, f"{take}; {words}", leads=True)
