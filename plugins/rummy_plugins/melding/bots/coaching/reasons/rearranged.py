"""Reasons at a table that is rearranged."""

from collections.abc import Callable, Mapping

from rummy_plugins.melding.bots.coaching.reasons.contrast import Contrast
from rummy_plugins.melding.bots.judges.rearranged import Rearranged
from rummy_plugins.melding.hands import without_any


class RearrangedContrast(Contrast[Rearranged]):
    """Compares two moves by which cards are played, and which can wait."""

    def tellers(self) -> Mapping[str, Callable[[], str]]:
        """The usual ones, and those for playing cards or holding them back."""
        return {
            **super().tellers(),
            "cards given": self.holding_back,
            "wild cards given": self.wild_card_kept,
            "drawing": self.playing,
            "going down": lambda: "it makes the opening, after which the table can be used",
            "waiting": self.waiting,
        }

    def in_itself(self) -> str:
        """Only that the move goes out, if it does."""
        return self.going_out()

    def playing(self) -> str:
        """That a play saves a draw."""
        laid = self.laid(self.ours)
        return f"playing {self.cards(laid)} saves drawing a card" if laid else ""

    def holding_back(self) -> str:
        """That cards on the table are of use to the others."""
        if not (held := without_any(self.laid(self.theirs), self.laid(self.ours))):
            return ""
        return f"{self.cards(held)} can be played later, and meanwhile nobody else can use them"

    def waiting(self) -> str:
        """That there is time to gather cards."""
        return "nobody is near going out, and a larger hand has more ways to go down all at once"
