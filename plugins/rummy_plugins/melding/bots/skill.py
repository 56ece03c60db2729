"""How much of its judgement the player uses. A level is one choice of these."""

from msgspec import Struct


class Skill(Struct, frozen=True):
    """What a level notices and what it overlooks.

    `breadth` is how many ways to build a hand it keeps in mind.

    If it `counts_cards`, it knows which are gone. If it `reads_others`, it knows what they collect.
    If it `holds_back`, it may keep melds that it could lay. `carelessness` is how far it misjudges
    a discard, in the points of an average card.
    """

    breadth: int
    counts_cards: bool = False
    reads_others: bool = False
    holds_back: bool = False
    carelessness: float = 0

    @property
    def looks_ahead(self) -> bool:
        """Whether it thinks of more than the plainest way on."""
        return self.breadth > 1


EASY = Skill(1, carelessness=3.5)
NORMAL = Skill(2, carelessness=0.7)
HARD = Skill(4, counts_cards=True, reads_others=True)
EXPERT = Skill(8, counts_cards=True, reads_others=True, holds_back=True)
# What plays the hands out in an analysis, where speed counts for more than finesse.
QUICK = Skill(1)
