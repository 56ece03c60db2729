"""Reasons at an open table where melds score."""

from collections.abc import Callable, Mapping

from rummy_plugins.melding.bots.coaching.reasons.race import RaceContrast
from rummy_plugins.melding.bots.judges.digging import card_to_dig_for, depth_of_a_layoff
from rummy_plugins.melding.bots.judges.points import Points
from rummy_plugins.melding.bots.reading import neighbours
from rummy_plugins.melding.rulebook.phrases import counted


class PointsContrast(RaceContrast[Points]):
    """Adds facts about scoring and the spread pile to those of any race."""

    def tellers(self) -> Mapping[str, Callable[[], str]]:
        """A race's, and those for the terms that count once the seat is down."""
        return {
            **super().tellers(),
            "prospects": self.prospects,
            "cards to meld": self.more_cards,
            "points in hand": self.loose_points,
            "wild cards": self.wild_card_kept,
            "cards in hand": self.more_cards,
            "melds kept": self.holding_back,
            "a claim": self.claim,
            "layoffs in the pile": self.layoff_in_the_pile,
            "the pile": self.meld_in_the_pile,
        }

    def in_itself(self) -> str:
        """That the move goes out or scores, before anything that a race would say."""
        return self.going_out() or self.scored() or super().in_itself()

    def prospects(self) -> str:
        """That the hand keeps a chance of another meld."""
        ours, theirs = (self.judge.outs(self.kept(each)) for each in (self.ours, self.theirs))
        outs = [card for card in ours.keys() - theirs.keys() if self.know.live[card]]
        if not outs:
            return ""
        return f"{self.any_of(outs)} would then make a meld ({self.know.count_live((*outs,))} live)"

    def more_cards(self) -> str:
        """That a larger hand has more to meld."""
        more = len(self.kept(self.ours)) - len(self.kept(self.theirs))
        return f"it leaves {counted(more, 'more card')} to build melds from" if more > 0 else ""

    def claim(self) -> str:
        """That a card of the pile can be dug for later."""
        ours = self.ours
        pile = ours.then.board.pile
        if ours.thrown is not None:
            pile += (ours.thrown,)
        if (card := card_to_dig_for(self.know, self.kept(ours), pile)) is None:
            return ""
        return f"{self.card(card)} can be dug for later, when more cards lie on it"

    def layoff_in_the_pile(self) -> str:
        """That the worse move leaves a card there which fits a meld."""
        then = self.theirs.then
        if not (depth := depth_of_a_layoff(self.know, then)):
            return ""
        card = self.card(then.board.pile[1 - depth])
        return f"otherwise the next player could take {depth} cards, by laying off {card}"

    def meld_in_the_pile(self) -> str:
        """That the worse move's discard would lie with cards that it melds with."""
        if (card := self.other_discard) is None:
            return ""
        if not (near := neighbours(self.know.rules, card).intersection(self.view.board.pile)):
            return ""
        return f"{self.card(card)} would lie with {self.cards(near)}, for the next player to meld"
