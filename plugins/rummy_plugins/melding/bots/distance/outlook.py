"""How a hand stands, as it is or after each discard."""

from functools import reduce
from operator import attrgetter, or_

from msgspec import Struct

from rummy import Card
from rummy_plugins.melding.bots.distance.aims import Aim
from rummy_plugins.melding.bots.distance.plans import HandPlan, HandPlanner
from rummy_plugins.melding.bots.distance.prices import Prices
from rummy_plugins.melding.bots.distance.search import PRIORITY, Search
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.groups import FIELD, ONE

# The price of a wild card that is thrown, and of a card that every plan uses, in usual gaps.
_A_WILD_CARD = 2.2
_A_CARD_IN_USE = 1.1
_NEARLY_AS_GOOD = 0.8


class Prospect(Struct, frozen=True, gc=False):
    """How near a hand is to going out.

    `distance` is that of the best `plan`, and `gains` has what each card would take off it.

    `progress` is what a draw takes off on average. `loose_points` are those that no meld saves.
    """

    distance: float
    to_go_down: float
    progress: float
    loose_points: float
    plan: HandPlan
    gains: dict[Card, float]


class HandOutlook:
    """The `plans` for a hand of which `kept` cards are to stay, the nearest first."""

    def __init__(self, know: Knowledge, prices: Prices, hand: Cards, aim: Aim, kept: int) -> None:
        self._know, self._prices, self._hand = know, prices, hand
        self._points = know.points(hand)
        planner = HandPlanner(know, prices, aim, kept)
        sharings = Search(know, prices, hand, aim).best(planner.room)
        self.plans = sorted(map(planner.plan, sharings), key=attrgetter("distance"))

    def spare_cards(self) -> set[Card]:
        """The cards that some good plan does without."""
        limit = self.plans[0].distance + _NEARLY_AS_GOOD
        spare = reduce(or_, [plan.spare for plan in self.plans if plan.distance <= limit])
        return {card for card in self._hand if spare & FIELD * ONE[card]}

    def has_spare(self, card: Card) -> bool:
        """Whether the best plan does without a natural card."""
        return card not in self._know.rules.wild and bool(self.plans[0].spare & FIELD * ONE[card])

    def after(self, thrown: Card | None) -> Prospect:
        """How the hand stands once a card is thrown, or as it is for None."""
        know, plans = self._know, self.plans
        points = self._points - (0 if thrown is None else know.pack.values[thrown])
        if thrown is not None:
            mask = FIELD * ONE[thrown]
            plans = [plan for plan in plans if plan.spare & mask]
            broken = self._broken_by(thrown, points)
            if not plans or thrown in know.rules.wild or broken.distance < plans[0].distance:
                return broken
        best = plans[0]
        gains = _gains(plans) if len(plans) > 1 else best.gains
        loose = points - max([plan.safe_points for plan in plans])
        return Prospect(best.distance, best.to_go_down, self._progress(gains), loose, best, gains)

    def _broken_by(self, thrown: Card, points: int) -> Prospect:
        """The best plan, less a card that it uses."""
        best, know = self.plans[0], self._know
        piece = next((each for each in best.pieces if thrown in each.start.cards), None)
        price = self._prices.usual * (_A_WILD_CARD if thrown in know.rules.wild else _A_CARD_IN_USE)
        needed = PRIORITY * price if piece and piece.need else 0
        lost = know.points(piece.start.cards) if piece else know.pack.values[thrown]
        loose = points - best.safe_points + lost
        distance = best.distance + (needed or price)
        progress = self._progress(best.gains)
        return Prospect(distance, best.to_go_down + needed, progress, loose, best, best.gains)

    def _progress(self, gains: dict[Card, float]) -> float:
        live = self._know.live
        return sum([live[card] * gain for card, gain in gains.items()]) / self._know.unseen


def _gains(plans: list[HandPlan]) -> dict[Card, float]:
    """A card may help more by another plan than by the first, which is the best."""
    gains = dict(plans[0].gains)
    for plan in plans[1:]:
        behind = plan.distance - plans[0].distance
        for card, gain in plan.gains.items():
            if gain - behind > gains.get(card, 0):
                gains[card] = gain - behind
    return gains
