"""What separates two ways to play on: two discards, or a take and a draw."""

from collections.abc import Iterator

from rummy import Card, Voice
from rummy_plugins.gin.expert.features import Option
from rummy_plugins.gin.expert.judgement import Judgement
from rummy_plugins.gin.expert.reasons.comparing import Comparer, weights_of_topics
from rummy_plugins.gin.expert.reasons.facts import DECISIVE, Fact, Price, percent
from rummy_plugins.gin.expert.reasons.opponent import Opponent
from rummy_plugins.gin.expert.reasons.own_hand import OwnHand

# In per cent.
_NOTICED_CHANCE = 4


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
    def against_a_draw(self) -> Iterator[Fact | Price]:
        """What the draw is worth that a take gives up, if the card taken does not meld."""
        if not self.ours.loose >> self.kept & 1 or self.view.board.phase == "offer":
            return
        later, now = (self.chance_to_draw(self.outs(each)) for each in (self.ours, self.other))
        if not now:
            yield Fact(0, "no draw from the stock would meld", leads=True)
            return
        if later > now:
            answer = f"each later draw then melds {later}% of the time"
        else:
            answer = "the gain from the pile is certain"
        yield Price(DECISIVE, f"this turn's draw, which would meld {now}% of the time", answer)

    def fact(self) -> Fact:
        """Why to leave the card on the pile."""
        top, thrown = self.card(self.ours.card), self.card(self.other.card)
        weight = self.weight["draw"]
        take = f"{top} {self._use_of_the_top_card()}, and you would throw {thrown} for it"
        if self.view.board.phase == "offer":
            return Fact(weight, f"{take}; taking it shows the opponent a card of yours", leads=True)
        outs = self.outs(self.ours)
        if (chance := self.chance_to_draw(outs)) < _NOTICED_CHANCE:
            words = "a draw may bring a better card, and shows the opponent nothing"
        else:
            words = f"a draw melds {chance}% of the time, with {self.live(outs)}"
        if gin := percent(self.ours.gin_chance):
            words += f", and gives gin at once {gin}%"
        return Fact(weight, f"{take}, whereas {words}", leads=True)

    def _use_of_the_top_card(self) -> str:
        hand, top = self.ours.kept, self.ours.card
        if not self.solver.melds_with(hand, Card(top)):
            return "makes no meld"
        before, after = self.solver.layout(hand), self.solver.layout(hand | 1 << top)
        if len(after.melds) > len(before.melds):
            return "would meld"
        if after.loose.bit_count() <= before.loose.bit_count():
            return "only lengthens a meld that you already have"
        return "melds only by taking cards from another meld"
