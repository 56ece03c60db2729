"""The cards that each of two ways to play on is waiting for."""

from collections.abc import Iterator
from typing import NamedTuple

from rummy import Card, counted
from rummy_plugins.gin.expert.features import Option
from rummy_plugins.gin.expert.hand_features import numbers_in, uses_and_needs
from rummy_plugins.gin.expert.next_draw import neighbours_of
from rummy_plugins.gin.expert.reasons.comparing import Comparer
from rummy_plugins.gin.expert.reasons.facts import Fact, Price

# In per cent.
_NOTICED_CHANCE = 2


class Wait(NamedTuple):
    """Each of the `outs` would meld one card of the hand, with some of its `mates`.

    Those two are masks. `cleared` has the deadwood that each out would take off.
    """

    outs: int
    mates: int
    cleared: list[int]


class Waiting(Comparer):
    """What the card that is kept may become, against the card that is given up."""

    def facts(self) -> Iterator[Fact | Price]:
        """The cards that would meld at once, or failing any, those that could help later."""
        own, theirs = self._wait(self.kept, self.ours), self._wait(self.given_up, self.other)
        weight = self.weight["outs"] + max(self.weight["fed"], 0) + max(self.weight["room"], 0)
        if own.outs and (contrast := self._contrast(own, theirs)):
            words = (
                f"{self._prospect(own)}, while {contrast}"
                if self._is_loose
                else self._prospect(own)
            )
            yield Fact(weight, words, leads=True)
        elif theirs.outs and self._is_loose and not self.ours.leaves:
            if own.outs:
                yield Fact(max(weight, 0), self._prospect(own), leads=True)
            words = (
                f"giving up {self.card(self.given_up)}, which waits for {self.live(theirs.outs)}"
            )
            yield Price(max(-self.weight["outs"], 1), words)
        if not own.outs and self._is_loose and self.ours.loose >> self.kept & 1:
            yield from self._later()

    @property
    def _is_loose(self) -> bool:
        """Whether the card that is given up would have been in no meld."""
        return bool(self.other.loose >> self.given_up & 1)

    def _wait(self, card: int, option: Option) -> Wait:
        outs = mates = 0
        cleared = []
        for out in numbers_in(self.solver.outs(option.kept) & self.view.unseen):
            layout = self.solver.layout(option.kept | 1 << out)
            meld = next((meld for meld in layout.melds if meld >> out & meld >> card & 1), 0)
            if meld and layout.deadwood < option.deadwood:
                outs |= 1 << out
                mates |= meld & ~(1 << out | 1 << card)
                cleared.append(option.deadwood - layout.deadwood)
        return Wait(outs, mates, cleared)

    def _prospect(self, wait: Wait) -> str:
        card, outs = self.card(self.kept), self.live(wait.outs)
        together = self.named(wait.mates | 1 << self.kept)
        is_plain = (wait.mates | 1 << self.kept) & ~self.ours.loose == 0
        if wait.mates.bit_count() > 1 or not is_plain:
            words = f"{outs} would meld {card} with cards that you hold ({self.named(wait.mates)})"
        elif Card(wait.mates.bit_length() - 1).rank == Card(self.kept).rank:
            words = f"{together} are a pair, and {outs} would make it a set"
        else:
            words = f"{together} are the start of a run, and {outs} would finish it"
        if self.observation.limit:
            most = counted(max(wait.cleared), "point")
            words += f", clearing {most if len(set(wait.cleared)) == 1 else f'up to {most}'}"
        return words

    def _contrast(self, own: Wait, theirs: Wait) -> str:
        """How the card that is given up has less to wait for. It is empty if that is not so."""
        card, outs = self.card(self.given_up), self.live(theirs.outs)
        if not theirs.outs:
            return self._idle()
        has_more_outs = own.outs.bit_count() > theirs.outs.bit_count()
        if has_more_outs:
            return f"{card} waits for only {outs}"
        clears_more = sum(own.cleared) > sum(theirs.cleared) and max(own.cleared) > max(
            theirs.cleared
        )
        if clears_more and self.observation.limit:
            return f"{card} waits for {outs} to clear no more than {max(theirs.cleared)}"
        if self.chance_to_draw(own.outs) - self.chance_to_draw(theirs.outs) >= _NOTICED_CHANCE:
            return f"{card} waits for {outs}, which the opponent is likelier to be holding"
        return ""

    def _idle(self) -> str:
        card, hand = self.card(self.given_up), self.other.kept
        needed = [
            out
            for out in numbers_in(self.solver.outs(hand))
            if uses_and_needs(self.solver, hand, out)[0] >> self.given_up & 1
        ]
        if any(self.view.unseen >> out & 1 for out in needed):
            return f"{card} waits only for cards that you can use as well without it"
        if needed:
            return f"the cards that {card} needs are gone"
        if neighbours_of(self.solver, 1 << self.given_up) >> self.kept & 1:
            return f"{card} goes with nothing but {self.card(self.kept)}"
        return f"{card} goes with nothing"

    def _later(self) -> Iterator[Fact]:
        own, theirs = self._helpers(self.kept, self.ours), self._helpers(self.given_up, self.other)
        if own.bit_count() > theirs.bit_count():
            words = f"{self.live(own)} could still build a meld around {self.card(self.kept)}"
            rival = f"{self.card(self.given_up)} has {'only ' if theirs else ''}{self.live(theirs)}"
            yield Fact(self.weight["room"], f"{words}, while {rival}")

    def _helpers(self, card: int, option: Option) -> int:
        """The live cards of every meld that could yet be made with it."""
        possible, helpers = self.view.unseen | option.loose, 0
        for pair in self.solver.partners(card):
            if not pair & ~possible:
                helpers |= pair
        return helpers & self.view.unseen
