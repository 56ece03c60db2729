"""What two ways to play on do for the player's own hand."""

from collections.abc import Iterator

from rummy import Card, counted
from rummy_plugins.gin.expert.features import Option
from rummy_plugins.gin.expert.hand_features import numbers_in, uses_and_needs
from rummy_plugins.gin.expert.reasons.comparing import Comparer
from rummy_plugins.gin.expert.reasons.facts import Fact, Price, percent
from rummy_plugins.gin.expert.reasons.waiting import Wait, wait_of

# The least differences that are worth a word: in per cent, and in points.
_NOTICED_CHANCE, _NOTICED_DEADWOOD = 2, 3
_SLIGHT_THREAT, _NOTICED_THREAT, _NEARLY_OUT = 5, 15, 25


class OwnHand(Comparer):
    """Melds, the cards that would complete more of them, gin and deadwood."""

    def facts(self) -> Iterator[Fact | Price]:
        """In the order in which a player would think of them."""
        yield from self._melds()
        yield from self._waits()
        yield from self._gin()
        yield from self._deadwood()
        yield from self._room()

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
            yield Price(max(-self.weight["melded"], 1), f"breaking up {self.melds(lost)}")

    def _meld_kept(self, made: list[int]) -> str:
        card, meld = self.card(self.kept), self.melds(made)
        if self.other.leaves:
            return f"{card} makes the meld {meld}"
        return f"{card} belongs in the meld {meld}, which throwing it would break up or shorten"

    def _wait(self, card: int, option: Option) -> Wait:
        return wait_of(self.solver, card, option, self.view.unseen)

    def _waits(self) -> Iterator[Fact | Price]:
        own, theirs = self._wait(self.kept, self.ours), self._wait(self.given_up, self.other)
        weight = self.weight["outs"] + max(self.weight["fed"], 0) + max(self.weight["room"], 0)
        if own.outs and (contrast := self._contrast(own, theirs)):
            yield Fact(weight, f"{self._waiting(own)}, while {contrast}", leads=True)
        elif any(theirs.cleared) and not self.ours.leaves:
            cards = self.named(theirs.mates | 1 << self.given_up)
            words = f"breaking up {cards}, which wait for {self.live(theirs.outs)}"
            yield Price(max(-self.weight["outs"], 1), words)

    def _waiting(self, wait: Wait) -> str:
        """What the card that is kept may become."""
        card, outs = self.card(self.kept), self.live(wait.outs)
        together = self.named(wait.mates | 1 << self.kept)
        if not self.ours.loose >> self.kept & 1:
            words = f"{outs} would join {card} in a meld"
        elif wait.mates.bit_count() > 1:
            words = f"{outs} would meld {card} with cards that you hold ({self.named(wait.mates)})"
        elif Card(wait.mates.bit_length() - 1).rank == Card(self.kept).rank:
            words = f"{together} are a pair, which {outs} would make a set"
        else:
            words = f"{together} are the start of a run, which {outs} would finish"
        return f"{words}, clearing {_points_cleared(wait)}" if any(wait.cleared) else words

    def _contrast(self, own: Wait, theirs: Wait) -> str:
        """How the card that is given up has less to wait for. It is empty if that is not so."""
        card, outs = self.card(self.given_up), self.live(theirs.outs)
        if not theirs.outs:
            return self._idle()
        if sum(own.cleared) > sum(theirs.cleared):
            if own.outs.bit_count() > theirs.outs.bit_count():
                return f"{card} waits for only {outs}"
            if max(own.cleared) > max(theirs.cleared):
                return f"{card} waits for {outs} to clear no more than {max(theirs.cleared)}"
        if self.chance_to_draw(own.outs) - self.chance_to_draw(theirs.outs) >= _NOTICED_CHANCE:
            is_as_many = own.outs.bit_count() <= theirs.outs.bit_count()
            why = ", which the opponent is likelier to be holding" if is_as_many else ""
            return f"{card} waits for {'' if is_as_many else 'only '}{outs}{why}"
        return ""

    def _idle(self) -> str:
        card, hand = self.card(self.given_up), self.other.kept
        if not self.other.loose >> self.given_up & 1:
            return f"{card} has nothing more to wait for"
        needed = [
            out
            for out in numbers_in(self.solver.outs(hand))
            if uses_and_needs(self.solver, hand, out)[0] >> self.given_up & 1
        ]
        if not needed:
            is_a_mate = any(pair >> self.kept & 1 for pair in self.solver.partners(self.given_up))
            return f"{card} goes with nothing{f' but {self.card(self.kept)}' if is_a_mate else ''}"
        if any(self.view.unseen >> out & 1 for out in needed):
            return f"{card} could meld only by spoiling a better meld"
        return f"the cards that {card} needs are gone"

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
            yield Price(cost, f"{-gap} more deadwood {figures}{self._why_deadwood_can_wait()}")

    def _why_deadwood_can_wait(self) -> str:
        if not self.observation.limit:
            return ", which counts for little when only gin can win"
        if self.threat() <= _SLIGHT_THREAT:
            return ", which costs little while the opponent is far from a knock"
        return ""

    def _knocks_sooner(self) -> str:
        own, theirs = percent(self.ours.knock_chance), percent(self.other.knock_chance)
        if own - theirs < 2 * _NOTICED_CHANCE or not self.observation.limit or self.ours.can_knock:
            return ""
        return f"the next draw lets you knock more often ({own}% against {theirs}%)"

    def _why_deadwood_matters(self) -> str:
        if self.observation.their_need <= _NEARLY_OUT:
            return f", and the opponent needs only {counted(self.observation.their_need, 'point')} to win"
        if (threat := self.threat()) >= _NOTICED_THREAT:
            return f" to be caught with: about {threat}% of the opponent's draws let them go out"
        return ""

    def _room(self) -> Iterator[Fact]:
        is_either_melded = not (
            self.ours.loose >> self.kept & self.other.loose >> self.given_up & 1
        )
        if is_either_melded or self._wait(self.kept, self.ours).outs:
            return
        own, theirs = self._ways(self.kept, self.ours), self._ways(self.given_up, self.other)
        if own > theirs:
            kept, given_up = self.card(self.kept), self.card(self.given_up)
            words = f"for you, {kept} has more ways left to meld than {given_up}"
            words += f" ({own} pairs of live or held cards against {theirs})"
            yield Fact(self.weight["room"], words)

    def _ways(self, card: int, option: Option) -> int:
        possible = self.view.unseen | option.kept
        return sum(not pair & ~possible for pair in self.solver.partners(card) if pair)


def _points_cleared(wait: Wait) -> str:
    points = counted(max(wait.cleared), "point")
    return points if min(wait.cleared) == max(wait.cleared) else f"up to {points}"
