"""How hard a missing card is to get.

A price of 1 is that of a pair which two cards of a single pack would complete. Several gaps are
waited for at once, so a price grows more slowly than the wait: as its square root.
"""

from rummy_plugins.melding.bots.distance.starts import Gap
from rummy_plugins.melding.bots.knowledge import Knowledge

# A wild card is seldom thrown, so it comes less often than a natural one.
_WILD_SHARE = 0.6
# Even a dead pair may be traded for a live one.
_LEAST_CHANCE = 0.01
_UNIT_CHANCE = 2 / 40 + _LEAST_CHANCE
_USUAL_CHANCE = 1.7 / 40
# What it costs to get a second card toward a meld, against a later one.
_SECOND_CARD = 0.42


class Prices:
    """What gaps cost, by the cards that are live at one decision.

    `usual` is the price of an ordinary gap, and `usual_pure` of one that no wild card fills.
    """

    def __init__(self, know: Knowledge) -> None:
        self._live, self._unseen = know.live, know.unseen
        self._wild_chance = _WILD_SHARE * know.live_wilds / know.unseen
        self.usual = _price(_USUAL_CHANCE + self._wild_chance)
        self.usual_pure = _price(_USUAL_CHANCE)

    def of(self, gap: Gap) -> float:
        """The price of a gap, by how many of its outs are live."""
        live = self._live
        return self.of_outs(sum([live[card] for card in gap.outs]), gap.takes_wild)

    def of_outs(self, count: float, takes_wild: bool = True) -> float:
        """The price of a gap that so many live cards would fill."""
        return _price(count / self._unseen + (self._wild_chance if takes_wild else 0))

    def from_one_card(self, size: int, is_pure: bool = False) -> list[float]:
        """The price of each gap in a meld that has yet to be started."""
        usual = self.usual_pure if is_pure else self.usual
        return [usual] * (size - 2) + [_SECOND_CARD * usual]


def _price(chance: float) -> float:
    return float((_UNIT_CHANCE / (chance + _LEAST_CHANCE)) ** 0.5)
