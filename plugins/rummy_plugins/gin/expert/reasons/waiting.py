"""The cards that each of two ways to play on is waiting for."""

from collections.abc import Iterator

from rummy import Card, counted
from rummy_plugins.gin.expert.features import Option
from rummy_plugins.gin.expert.hand_features import (
    IN_STOCK,
    LOOSE,
    MELDS,
    SURE,
    numbers_in,
    uses_and_needs,
)
from rummy_plugins.gin.expert.next_draw import neighbours_of
from rummy_plugins.gin.expert.reasons.comparing import Comparer
from rummy_plugins.gin.expert.reasons.facts import Fact, Price, Wait

_NOTICED_POINTS, _LOW_CARD, _HIGH_CARD = 4, 4, 9
_SEVERAL_DRAWS = 5
_OF_LITTLE_USE = 0.25 * SURE
_CLEARLY_MORE = 1.1


class Waiting(Comparer):
    """What the card that is kept may become, against the card that is given up."""

    def facts(self) -> Iterator[Fact | Price]:
        """The cards that would meld at once, or failing any, those that could help later."""
        own, theirs = self.wait_of(self.kept, self.ours), self.wait_of(self.given_up, self.other)
        weight = self.weight["outs"] + max(self.weight["fed"], 0) + max(self.weight["room"], 0)
        if own.outs and (contrast := self._contrast(own, theirs)):
            words = (
                f"{self._prospect(own)}, while {contrast}"
                if self._is_loose
                else self._prospect(own)
            )
            yield Fact(weight, words, leads=True)
            if self.ours.loose >> self.kept & 1:
                yield from self._thrown_by_them(own)
        elif theirs.outs and self._is_loose and not self.ours.leaves:
            if own.outs & ~theirs.outs and own.outs.bit_count() >= theirs.outs.bit_count():
                yield Fact(max(weight, 0), self._prospect(own), leads=True)
            yield self._price(own, theirs)
        if not own.outs and self._is_loose and self.ours.loose >> self.kept & 1:
            yield from self._later()

    def _price(self, own: Wait, theirs: Wait) -> Price:
        card, weight = self.card(self.given_up), max(-self.weight["outs"], 1)
        words = f"giving up {card}, which waits for {self.live(theirs.outs)}"
        if own.outs:
            kept = self.card(self.kept)
            return Price(weight, words, f"{kept} waits for {self.live(own.outs)} in its place")
        chance = self.chance_to_draw(theirs.outs & ~own.outs)
        if not chance:
            return Price(weight, words, "the opponent is very likely holding what it needs")
        return Price(weight, words, f"a draw would meld it only {chance}% of the time")

    @property
    def _is_loose(self) -> bool:
        """Whether the card that is given up would have been in no meld."""
        return bool(self.other.loose >> self.given_up & 1)

    def _prospect(self, wait: Wait) -> str:
        card, outs = self.card(self.kept), self.live(wait.outs)
        together = wait.mates | 1 << self.kept
        if together & ~self.ours.loose:
            words = f"with {card} you can use {outs}{self._regrouping(wait)}"
        elif wait.mates.bit_count() > 1:
            words = f"{card} goes with {self.named(wait.mates)}, and {outs} would meld it"
        elif Card(wait.mates.bit_length() - 1).rank == Card(self.kept).rank:
            words = f"{self.named(together)} are {self._pair()}, and {outs} would make it a set"
        else:
            words = f"{self.named(together)} are the start of a run, and {outs} would finish it"
        would_meld_anyway = not wait.outs & ~self.outs(self.other)
        return words if would_meld_anyway else words + self._reward(wait)

    def _pair(self) -> str:
        """A third card of the rank can be in the hand, if a run has the better use for it."""
        rank = Card(self.kept).rank
        melded = numbers_in(self.ours.kept ^ self.ours.loose)
        third = [self.card(card) for card in melded if Card(card).rank == rank]
        return f"a pair, with {third[0]} in a run" if third else "a pair"

    def _regrouping(self, wait: Wait) -> str:
        """The melds after the best of the outs, for a card whose mates are already melded."""
        hand, together = self.ours.kept, wait.mates | 1 << self.kept
        best = min(numbers_in(wait.outs), key=lambda out: self.solver.deadwood(hand | 1 << out))
        melds = [meld for meld in self.solver.layout(hand | 1 << best).melds if meld & together]
        return f": {self.card(best)} would give you {self.melds(melds)}"

    def _reward(self, wait: Wait) -> str:
        """What the outs would do to the deadwood. It is empty if they give gin, which says more."""
        if not wait.outs & ~self.ours.gin_outs:
            return ""
        if not self.observation.limit or max(wait.cleared) < _NOTICED_POINTS:
            return ""
        most = counted(max(wait.cleared), "point")
        words = f", clearing {most if len(set(wait.cleared)) == 1 else f'up to {most}'}"
        after = self.deadwood_by_draw(self.ours)
        worst = max(after[out] for out in numbers_in(wait.outs))
        if 0 < worst <= self.observation.limit and not self.ours.can_knock:
            words += f" and letting you knock with no more than {worst}"
        return words

    def _contrast(self, own: Wait, theirs: Wait) -> str:
        """How the card that is given up has less to wait for. It is empty if that is not so."""
        card, outs = self.card(self.given_up), self.live(theirs.outs)
        if not theirs.outs:
            return self._idle()
        has_more_outs = own.outs.bit_count() > theirs.outs.bit_count()
        if has_more_outs:
            return f"{card} waits for only {outs}{self._wanted_elsewhere(theirs)}"
        clears_more = sum(own.cleared) > sum(theirs.cleared) and max(own.cleared) > max(
            theirs.cleared
        )
        if clears_more and self.observation.limit:
            return f"{card} waits for {outs} and would clear only {max(theirs.cleared)}"
        if self._reach(own.outs) > _CLEARLY_MORE * self._reach(theirs.outs):
            return f"{card} waits for {outs}, which the opponent is likelier to hold and to keep"
        needs_more = own.outs.bit_count() == theirs.outs.bit_count() and not self.ours.gin_chance
        if needs_more and self._growth(own, self.ours) > self._growth(theirs, self.other):
            return f"{card} waits for as many, but fewer cards could lengthen its meld"
        return ""

    def _wanted_elsewhere(self, wait: Wait) -> str:
        """The live cards that fit the card given up, and yet are not among its outs."""
        others = self._fitting(self.given_up, self.other) & self.view.unseen & ~wait.outs
        if not others:
            return ""
        named = self.named(others)
        if used := self._melds_in_the_way(others):
            return f", since melding it with {named} would take a card from {self.melds(used)}"
        return f", since {named} would meld without it"

    def _fitting(self, card: int, option: Option) -> int:
        """The cards that would make a meld with `card` and another of the hand."""
        outs = numbers_in(self.solver.outs(option.kept))
        uses = {out: uses_and_needs(self.solver, option.kept, out)[0] for out in outs}
        return sum(1 << out for out in outs if uses[out] >> card & 1)

    def _thrown_by_them(self, wait: Wait) -> Iterator[Fact]:
        """Why a high card's outs are worth more than their number."""
        values, they_meld = self.solver.values, self.judgement.belief[MELDS]
        is_dearer = values[self.kept] >= values[self.given_up] + _NOTICED_POINTS
        unasked_for = wait.outs & ~neighbours_of(self.solver, self.observation.theirs)
        spare = [out for out in numbers_in(unasked_for) if they_meld[out] < _OF_LITTLE_USE]
        high = sum(1 << out for out in spare if values[out] >= _HIGH_CARD)
        if is_dearer and high and self.draws_left(self.ours) >= _SEVERAL_DRAWS:
            words = f"the opponent is likely to throw you {self.named(high)} if they draw "
            words += "it" if high.bit_count() == 1 else "one"
            yield Fact(0, f"{words}, which could nearly double your chances", leads=True)

    def _reach(self, outs: int) -> float:
        """How many of these cards are likely to be drawn, or to be thrown by the opponent."""
        belief = self.judgement.belief
        return sum(
            belief[IN_STOCK][out] * (1 - belief[MELDS][out] / SURE / 2) + belief[LOOSE][out] / 2
            for out in numbers_in(outs)
        )

    def _growth(self, wait: Wait, option: Option) -> int:
        """The live cards that would lengthen a meld, added up over the hands that the outs make."""
        hands = [option.kept | 1 << out for out in numbers_in(wait.outs)]
        melded = [sum(self.solver.layout(hand).melds) for hand in hands]
        return sum((self.solver.outs(cards) & self.view.unseen).bit_count() for cards in melded)

    def _idle(self) -> str:
        card, needed = self.card(self.given_up), self._fitting(self.given_up, self.other)
        is_beside_kept = neighbours_of(self.solver, 1 << self.given_up) >> self.kept & 1
        if is_beside_kept:
            return f"{card} is of little use once {self.card(self.kept)} is gone"
        if live := needed & self.view.unseen:
            return self._tied_up(live)
        if needed:
            return f"the cards that would meld {card} at once are gone"
        return f"no single draw would meld {card}"

    def _tied_up(self, outs: int) -> str:
        """Why the card that is given up gains nothing from outs that seem to fit it."""
        card = self.card(self.given_up)
        if used := self._melds_in_the_way(outs):
            return f"{card} could meld only by taking a card from {self.melds(used)}"
        return f"{card} adds nothing, as {self.named(outs)} would meld anyway"

    def _melds_in_the_way(self, outs: int) -> list[int]:
        """The melds that would lose a card, if the card given up were melded with one of `outs`."""
        hand, mates = self.other.kept, 0
        for pair in self.solver.partners(self.given_up):
            if pair & outs:
                mates |= pair & hand
        return [meld for meld in self.solver.layout(hand).melds if meld & mates]

    def _later(self) -> Iterator[Fact]:
        own, theirs = self._helpers(self.kept, self.ours), self._helpers(self.given_up, self.other)
        kept, given_up = self.card(self.kept), self.card(self.given_up)
        if own.bit_count() > theirs.bit_count():
            rival = f"{given_up} has {'only ' if theirs else ''}{self.live(theirs)}"
            words = f"{self.live(own)} could still build a new meld around {kept}, while {rival}"
            yield Fact(self.weight["room"], words)
        elif self.ours.room > self.other.room and self._reach(own) > self._reach(theirs):
            words = f"{self.live(own)} could still build a new meld around {kept}"
            rival = f"the opponent is likelier to be holding those that {given_up} needs"
            if self.solver.values[self.given_up] <= _LOW_CARD < self.solver.values[self.kept]:
                rival += ", since players keep low cards"
            yield Fact(self.weight["room"], f"{words}, while {rival}")
        elif not self._fitting(self.given_up, self.other) & self.view.unseen:
            yield from self._second_arrangement()

    def _second_arrangement(self) -> Iterator[Fact]:
        """For a card that could meld only with cards that are melded already."""
        if fitting := self._fitting(self.kept, self.ours) & self.view.unseen:
            words = f"{self.live(fitting)} would meld it, for a second way to arrange your hand"
            kept = f"{self.card(self.kept)} lies beside your melds"
            yield Fact(0, f"{kept}, and {words}, while {self._idle()}")

    def _helpers(self, card: int, option: Option) -> int:
        """The live cards of every meld that could yet be made with it."""
        possible, helpers = self.view.unseen | option.loose, 0
        for pair in self.solver.partners(card):
            if not pair & ~possible:
                helpers |= pair
        return helpers & self.view.unseen
