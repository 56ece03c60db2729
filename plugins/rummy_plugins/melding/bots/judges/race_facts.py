"""What the judge of a race works out about the hand, before it weighs any move."""

from functools import cached_property
from math import pow

from rummy import Card, Move
from rummy_plugins.melding.bots.distance.aims import Aim, aim_of
from rummy_plugins.melding.bots.distance.outlook import HandOutlook, Prospect
from rummy_plugins.melding.bots.distance.prices import Prices
from rummy_plugins.melding.bots.judges.danger import danger
from rummy_plugins.melding.bots.judges.turn_ends import TurnEnds
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.bots.reading import LikelyHolding
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.parts.claims import Buy
from rummy_plugins.melding.state import View

# The distance at which a step counts half as much as the last one does.
_FAR = 4
# How fast the worth of a step falls as opponents grow in number.
_CROWDING = 0.3


class RaceFacts(TurnEnds):
    """The hand's distance from going out, and the time that is left. Each is found only once."""

    def __init__(self, know: Knowledge) -> None:
        super().__init__(know)
        self.prices = Prices(know)
        self._outlooks: dict[object, HandOutlook] = {}
        self._aims: dict[object, Aim] = {}

    def value(self, card: Card) -> int:
        """What a card counts in this hand."""
        return self.know.pack.values[card]

    @cached_property
    def danger(self) -> float:
        """The chance that the hand ends before the seat's next turn."""
        return danger(self.know, self.prices)

    @cached_property
    def stake(self) -> float:
        """What a step toward going out is measured in. On a last turn it gains nothing."""
        if self.view.board.went_out:
            return 0
        return self.know.pack.average_value / pow(len(self.know.opponents) or 1, _CROWDING)

    @cached_property
    def pace(self) -> float:
        """The `stake`, reduced for a hand that is far behind."""
        is_drawing = self.view.board.phase != "play"
        outlook = self._with_the_top_card if is_drawing else self.outlook(self.view)
        return self.stake * _FAR / (_FAR + outlook.plans[0].distance)

    @cached_property
    def next_player(self) -> LikelyHolding:
        """A guess at the cards of the next opponent to play."""
        return LikelyHolding(self.know, self.know.opponents[0])

    def aim(self, then: View) -> Aim:
        """What the seat has yet to meld, at some point of the turn."""
        if (melds := then.board.melds) not in self._aims:
            self._aims[melds] = aim_of(self.know, then.board, self.know.seat)
        return self._aims[melds]

    def outlook(self, then: View) -> HandOutlook:
        """The plans for a hand that has yet to discard."""
        return self._outlook(then, then.hand, len(then.hand) - 1)

    def _outlook(self, then: View, hand: Cards, kept: int) -> HandOutlook:
        if (key := (hand, then.board.melds, kept)) not in self._outlooks:
            self._outlooks[key] = HandOutlook(self.know, self.prices, hand, self.aim(then), kept)
        return self._outlooks[key]

    @cached_property
    def _with_the_top_card(self) -> HandOutlook:
        """It serves for the take and, with that card thrown again, for the hand as it is."""
        view = self.view
        return self._outlook(view, tuple(sorted(view.hand + view.board.pile[-1:])), len(view.hand))

    @cached_property
    def as_it_stands(self) -> Prospect:
        """The prospect of the hand before its draw."""
        pile, outlook = self.view.board.pile, self._with_the_top_card
        if pile and outlook.has_spare(pile[-1]):
            return outlook.after(pile[-1])
        return self._outlook(self.view, self.view.hand, len(self.view.hand)).after(None)

    def prospect_after(self, move: Move) -> Prospect | None:
        """The hand's prospect at the end of the turn, or None if the move goes out."""
        verdict = self.verdict(move)
        if isinstance(move, Buy):
            return self._with_the_top_card.after(None)
        if "going out" in verdict.terms:
            return None
        if verdict.thrown is None:
            return self.as_it_stands
        return self.outlook(verdict.then).after(verdict.thrown)
