"""The options for a table at which each side builds its own melds."""

from dataclasses import dataclass

from rummy_plugins.melding.rulebook import needs
from rummy_plugins.melding.rulebook.rule import choice, number, switch

_SCORED = needs.SIDES, needs.MELDS_SCORE
_BONUS = (0, 10_000)


@dataclass(frozen=True)
class TheCanastas:
    """What a side builds, and the bonuses that it earns."""

    subject = "Canastas"

    canasta_size: int = number(7, "A meld of {} cards is a canasta.", (3, 13), needs.SIDES)
    canastas_to_go_out: int = number(1, "The canastas needed to go out: {}.", (0, 5), needs.SIDES)
    natural_canasta: int = number(500, "A canasta with no wild card earns {}.", _BONUS, *_SCORED)
    mixed_canasta: int = number(
        300, "A canasta with some wild cards earns {}.", _BONUS, *_SCORED, needs.WILD_CARDS
    )
    wild_canasta: int = number(
        0,
        "Wild cards alone may be melded, and a canasta of them earns {}.",
        _BONUS,
        *_SCORED,
        needs.WILD_CARDS,
        zero="Wild cards alone are no meld.",
    )
    concealed_points: int = number(
        200, "Going out concealed earns {} in place of the usual bonus.", _BONUS, *_SCORED
    )
    always_frozen: bool = switch(
        False,
        "The pile is frozen while it holds a wild card, and for a side that has not melded.",
        "The pile is always frozen: taking it needs a natural pair.",
        needs.SIDES,
        needs.WHOLE_PILE,
    )
    red_threes: bool = switch(
        False,
        "Red threes are plain cards.",
        "Red threes are laid out for a bonus, and replaced. One that ends the stock ends the hand.",
        *_SCORED,
        needs.THREES,
    )
    red_three: int = number(100, "A red three counts {}.", _BONUS, *_SCORED, needs.RED_THREES)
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
        },
        *_SCORED,
        needs.RED_THREES,
    )
    black_threes: str = choice(
        {
            "plain": "Black threes are plain cards.",
            "stop": "A black three on top stops the pile. They are melded only when going out.",
        },
        *_SCORED,
        needs.RED_THREES,
    )
