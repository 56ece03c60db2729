"""The options for threes, at a table where each side builds its own melds."""

from dataclasses import dataclass

from rummy_plugins.melding.rulebook import needs
from rummy_plugins.melding.rulebook.rule import choice, number, switch

_SCORED = needs.SIDES, needs.MELDS_SCORE


@dataclass(frozen=True)
class TheThrees:
    """Red threes as a bonus or a penalty, and black ones as a stop."""

    subject = "Threes"

    red_threes: bool = switch(
        False,
        "Red threes are plain cards, and so are black ones.",
        "Red threes are laid out for a bonus, and replaced. "
        "If the last card of the stock is a red three, and the draw gave no other card, "
        "the hand ends.",
        *_SCORED,
        needs.THREES,
        needs.NO_PENALTY_THREES,
    )
    red_three: int = number(
        100, "A red three counts {}.", (-10_000, 10_000), *_SCORED, needs.RED_THREES
    )
    all_red_threes: int = number(
        0,
        "A side that has all the red threes scores {} for them.",
        (0, 10_000),
        *_SCORED,
        needs.RED_THREES,
        zero="There is no special score for having all the red threes.",
    )
    red_threes_doubled: int = number(
        4,
        "Red threes count double for a side that has {} or more.",
        (0, 16),
        *_SCORED,
        needs.RED_THREES,
        zero="Red threes never count double.",
    )
    red_threes_need: str = choice(
        {
            "meld": "Red threes count against a side that has not melded.",
            "canasta": "Red threes count against a side that has no canasta.",
            "enough-canastas": "Red threes count against a side without the canastas to go out.",
            "nothing": "Red threes that are laid out never count against a side.",
        },
        *_SCORED,
        needs.RED_THREES,
    )
    red_three_penalty: int = number(
        0,
        "Red threes stay in the hand and never meld. Each costs {} if it is left there.",
        (0, 10_000),
        *_SCORED,
        needs.THREES,
        zero="There is no special penalty for a red three left in the hand.",
    )
    black_threes: str = choice(
        {
            "plain": "Black threes are plain cards.",
            "stop": "The pile may not be taken while a black three is on top. "
            "Black threes are melded only when going out.",
            "never-meld": "The pile may not be taken while a black three is on top. "
            "Black threes are never melded.",
        },
        *_SCORED,
        needs.SPECIAL_THREES,
    )
