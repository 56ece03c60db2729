"""Two ways to play on, and how much each thing that separates them is worth.

To weigh a topic, the judge values each option again with the other's figures for that topic alone.
"""

from rummy import Voice
from rummy_plugins.gin.expert.features import Option
from rummy_plugins.gin.expert.judgement import Judgement
from rummy_plugins.gin.expert.reasons.facts import Teller

_TOPICS = {
    "deadwood": "deadwood over_limit can_knock is_gin highest second_highest value swap_gain",
    "melded": "loose_count fewest_loose one_loose two_loose",
    "outs": "meld_chance new_meld_chance longer_meld_chance meld_gain loose_gain near_gin_chance "
    "out_points wanted_outs",
    "gin": "gin_chance fed_gin gin_out_points",
    "knock": "knock_chance low_knock_chance",
    "room": "room least_room lone_count lone_points",
    "feeding": "card_melds card_fits card_knocks card_gins "
    "danger least_danger most_danger gin_danger least_gin_danger",
    "layoffs": "own_layoffs their_layoffs their_layoff_count",
    "fed": "fed_outs fed_gain fed_points bait",
    "draw": "leaves takes telegraphed_outs shown_count draws_last",
}


def weights_of_topics(judgement: Judgement, ours: Option, other: Option) -> dict[str, float]:
    """The points by which each topic favours `ours`."""
    weights = {}
    own, theirs = judgement.played_on([ours, other])
    for topic, names in _TOPICS.items():
        mixed = [_borrowing(ours, other, names), _borrowing(other, ours, names)]
        ours_without, theirs_with = judgement.played_on(mixed)
        weights[topic] = (own - ours_without + theirs_with - theirs) / 2
    return weights


def _borrowing(option: Option, lender: Option, names: str) -> Option:
    return option._replace(**{name: getattr(lender, name) for name in names.split()})


class Comparer(Teller):
    """Only the better option, `ours`, has the card `kept`. Only the `other` has `given_up`."""

    def __init__(
        self,
        judgement: Judgement,
        voice: Voice,
        ours: Option,
        other: Option,
        weight: dict[str, float],
    ) -> None:
        super().__init__(judgement, voice)
        self.ours, self.other, self.weight = ours, other, weight
        self.kept, self.given_up = other.card, ours.card
