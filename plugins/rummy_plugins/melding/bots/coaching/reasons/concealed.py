"""Reasons for a concealed hand: its drops, its declaration and its last turn."""

from collections.abc import Callable, Mapping

from rummy_plugins.melding.bots.coaching.reasons.race import RaceContrast
from rummy_plugins.melding.bots.judges.concealed import Concealed
from rummy_plugins.melding.bots.judges.dropping import chance_of_going_out_first, price_of_a_drop
from rummy_plugins.melding.parts.ending import Declare, Drop


class ConcealedContrast(RaceContrast[Concealed]):
    """Adds facts about drops and counted points to those of any race."""

    def tellers(self) -> Mapping[str, Callable[[], str]]:
        """A race's, and those for a drop and for the points of a last turn."""
        return {**super().tellers(), "dropping": self.dropping, "points": self.points_counted}

    def in_itself(self) -> str:
        """A drop is explained by the hand's chances. A last turn has no remark."""
        if isinstance(self.better, Drop):
            return self.dropping()
        return "" if self.view.board.went_out else super().in_itself()

    def going_out(self) -> str:
        """That the better move lets the hand be declared."""
        return "every card then melds, so the hand can be declared" if super().going_out() else ""

    def dropping(self) -> str:
        """The case for a drop or against one, by the hand's chances and the score."""
        know, prospect = self.know, self.judge.playing_on
        price, target = price_of_a_drop(know), know.book.target
        chance = chance_of_going_out_first(know, self.judge.prices, prospect)
        wins = f"wins about {max(1, round(10 * chance))} in 10" if chance > 0.05 else "seldom wins"
        if isinstance(self.worse, Drop):
            if know.book.knock_out and know.board.scores[know.seat - 1] + price >= target:
                return f"the {price} points of a drop would put you out of the game"
            return f"a drop costs {price} for certain, and a hand like this {wins}"
        has_no_pure = any(each.need and each.need.is_pure for each in prospect.plan.waiting)
        lack = "the hand has no pure sequence, and one" if has_no_pure else "a hand"
        return f"{lack} like this {wins}; losing it is likely to cost more than the drop's {price}"

    def points_counted(self) -> str:
        """The points that each move leaves on a last turn, or a wrong declaration's cost."""
        ours, theirs = (round(-each.terms.get("points", 0)) for each in (self.ours, self.theirs))
        if isinstance(self.worse, Declare):
            return f"the cards do not all meld, so declaring costs {theirs}"
        about = "about " if self.view.board.phase == "draw" else ""
        return f"this is the last turn, and it leaves {about}{ours} points against {theirs}"
