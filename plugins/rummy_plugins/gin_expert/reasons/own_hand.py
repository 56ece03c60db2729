"""What two ways to play on do for the player's own hand."""

from collections.abc import Iterator

from rummy import counted
from rummy_plugins.gin_expert.features import Option
from rummy_plugins.gin_expert.reasons.comparing import Comparer
from rummy_plugins.gin_expert.reasons.facts import Fact, Price, percent
from rummy_plugins.gin_expert.survey import numbers_in, uses_and_needs

# The least differences that are worth a word: in per cent, and in points.
_NOTICED_CHANCE, _NOTICED_DEADWOOD = 2, 3
_NOTICED_THREAT, _NEARLY_OUT = 15, 25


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
        elif lost and gained < 0 and not self.ours.leaves:
            is_spare = lost[0].bit_count() > 3
            deed = f"taking {self.card(self.given_up)} out of" if is_spare else "breaking up"
            yield Price(max(-self.weight["melded"], 1), f"{deed} {self.melds(lost)}")

    def _meld_kept(self, made: list[int]) -> str:
        card, meld = self.card(self.kept), self.melds(made)
        if self.other.leaves:
            return f"{card} makes the meld {meld}"
        return f"{card} belongs in the meld {meld}, which throwing it would break up or shorten"

    def _only_outs(self, option: Option, without: Option) -> int:
        return self.outs(option) & ~self.outs(without)

    def _waits(self) -> Iterator[Fact | Price]:
        own, theirs = self._only_outs(self.ours, self.other), self._only_outs(self.other, self.ours)
        weight = self.weight["outs"] + max(self.weight["fed"], 0) + max(self.weight["room"], 0)
        if own.bit_count() > theirs.bit_count():
            words = f"{self._waiting(self.kept, self.ours, own)}, while {self._idle(theirs)}"
            yield Fact(weight, words, leads=weight > 0)
        elif own and (why := self._why_better(own, theirs)):
            words = f"{self._waiting(self.kept, self.ours, own)}, and {why}"
            yield Fact(weight, words)
        elif theirs.bit_count() > own.bit_count() and not self.ours.leaves:
            words = f"giving up {self.live(theirs)} that would have melded"
            yield Price(-self.weight["outs"], words)

    def _mates(self, card: int, option: Option, outs: int) -> int:
        """The cards that `card` would meld with, if one of the `outs` came."""
        mates = 0
        for out in numbers_in(outs):
            for pair in self.solver.partners(out):
                if pair >> card & 1 and pair & option.kept == pair:
                    mates |= pair
        return mates & ~(1 << card)

    def _waiting(self, card: int, option: Option, outs: int) -> str:
        mates = self._mates(card, option, outs)
        if not mates & option.loose:
            return f"with {self.card(card)} in the hand, {self.live(outs)} would meld more of it"
        together = self.named(mates | 1 << card)
        if mates.bit_count() > 1:
            shape = f"{self.card(card)} works with {self.named(mates)}"
        elif numbers_in(mates)[0] % 13 == card % 13:
            shape = f"{together} are a pair"
        else:
            shape = f"{together} are two thirds of a run"
        return f"{shape}: {self.live(outs)} would make a meld of that"

    def _idle(self, outs: int) -> str:
        """How little is lost with the card that is given up."""
        card, hand = self.card(self.given_up), self.other.kept
        if outs:
            return f"{card} waits for only {self.live(outs)}"
        if not self.other.loose >> self.given_up & 1:
            return f"{card} waits for nothing more"
        waited_for = [
            out
            for out in numbers_in(self.solver.outs(hand))
            if uses_and_needs(self.solver, hand, out)[0] >> self.given_up & 1
        ]
        if not waited_for:
            return f"{card} goes with nothing"
        if any(self.view.unseen >> out & 1 for out in waited_for):
            return f"the hand has as many cards to wait for without {card}"
        return f"the cards that {card} needs are gone"

    def _why_better(self, own: int, theirs: int) -> str:
        """Why some outs are better than as many others, or more."""
        ours, other = self.ours, self.other
        rivals = f"{self.named(theirs)}, which {self.card(self.given_up)} waits for"
        if self.chance_to_draw(own) - self.chance_to_draw(theirs) >= _NOTICED_CHANCE:
            return f"the opponent is likelier to be holding {rivals}"
        if ours.new_meld_chance > 1.2 * other.new_meld_chance:
            return f"it would take in more of your loose cards than would {rivals}"
        if ours.meld_gain > 1.1 * other.meld_gain:
            return f"it would take off more deadwood than would {rivals}"
        if ours.fed_outs > other.fed_outs:
            return f"the opponent is likelier to throw you that than {rivals}"
        return ""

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
            aside = "" if self.sight.limit else ", which counts for little when only gin can win"
            yield Price(cost, f"{-gap} more deadwood {figures}{aside}")

    def _knocks_sooner(self) -> str:
        own, theirs = percent(self.ours.knock_chance), percent(self.other.knock_chance)
        if own - theirs < 2 * _NOTICED_CHANCE or not self.sight.limit:
            return ""
        return f"the next draw lets you knock more often ({own}% against {theirs}%)"

    def _why_deadwood_matters(self) -> str:
        if self.sight.their_need <= _NEARLY_OUT:
            return f", and the opponent needs only {counted(self.sight.their_need, 'point')} to win"
        if (threat := self.threat()) >= _NOTICED_THREAT:
            return f" to be caught with: about {threat}% of the opponent's draws let them go out"
        return ""

    def _room(self) -> Iterator[Fact]:
        is_either_melded = not (
            self.ours.loose >> self.kept & self.other.loose >> self.given_up & 1
        )
        if is_either_melded or self._only_outs(self.ours, self.other):
            return
        own, theirs = self._ways(self.kept, self.ours), self._ways(self.given_up, self.other)
        if own > theirs:
            kept, given_up = self.card(self.kept), self.card(self.given_up)
            words = f"{kept} has more ways left to meld than {given_up} ({own} against {theirs})"
            yield Fact(self.weight["room"], words)

    def _ways(self, card: int, option: Option) -> int:
        possible = self.view.unseen | option.kept
        return sum(not pair & ~possible for pair in self.solver.partners(card) if pair)
