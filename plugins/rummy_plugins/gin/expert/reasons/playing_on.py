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
        if not self.ours.loose >> self.kept & 1:
            return
        with_it, without = self.outs(self.ours), self.outs(self.other)
        if with_it.bit_count() > without.bit_count():
            words = f"in all you would wait for {self.live(with_it)}"
            yield Fact(0, f"{words}, instead of {without.bit_count() or 'none'}", leads=True)
        if self.view.board.phase == "offer":
            return
        later, now = self.chance_to_draw(with_it), self.chance_to_draw(without)
        if not now:
            yield Fact(0, "no draw from the stock would meld", leads=True)
            return
        if later > now:
            answer = f"each later draw then melds {later}% of the time"
        elif self.ours.gin_chance > self.other.gin_chance:
            answer = "you give up one draw, while your better chance of gin lasts"
        else:
            answer = "the gain from the pile is certain"
        yield Price(DECISIVE, f"this turn's draw, which would meld {now}% of the time", answer)

    def fact(self) -> Fact:
        """Why to leave the card on the pile."""
        top, thrown = self.card(self.ours.card), self.card(self.other.card)
        weight = self.weight["draw"]
        take = f"{top} {self._use_of_the_top_card()} you would throw {thrown} for it"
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
        """It ends with the word that leads on to what the card would cost."""
        hand, top = self.ours.kept, self.ours.card
        if not self.solver.melds_with(hand, Card(top)):
            return "makes no meld, and"
        before, after = self.solver.layout(hand), self.solver.layout(hand | 1 << top)
        if len(after.melds) > len(before.melds):
            made = [meld for meld in after.melds if meld >> top & 1]
            return f"would give you {self.melds(made or list(after.melds))}, but"
        if after.loose.bit_count() <= before.loose.bit_count():
            return "only lengthens a meld that you already have, and"
        return "melds only by taking cards from another meld, and"
