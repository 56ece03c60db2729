"""What the unmelded cards of one option add up to. Numba compiles this too."""

from typing import NamedTuple

from rummy_plugins.gin.expert.hand_features import SURE, HandFeatures

_MORE_THAN_ANY = 6 * SURE


class Loose(NamedTuple):
    """The sums and extremes over an option's unmelded cards.

    A card is `lone` if no out needs it. `Option` has the same names.
    """

    highest: int
    second_highest: int
    lone_count: int
    lone_points: int
    room: int
    least_room: int
    danger: int
    least_danger: int
    most_danger: int
    gin_danger: int
    least_gin_danger: int
    own_layoffs: int


def loose_of(hand: HandFeatures, loose: int, needed: int) -> Loose:
    """Add up the cards in the mask `loose`. Some out needs those in the mask `needed`."""
    highest = second_highest = lone_count = lone_points = room = 0
    danger = most_danger = gin_danger = own_layoffs = 0
    least_room = least_danger = least_gin_danger = _MORE_THAN_ANY if loose else 0
    for bit, points, its_room, its_danger, its_gin_danger, layoff in hand.held:
        if not loose & bit:
            continue
        if points > highest:
            highest, second_highest = points, highest
        elif points > second_highest:
            second_highest = points
        if not needed & bit:
            lone_count += 1
            lone_points += points
        room += its_room
        danger += its_danger
        gin_danger += its_gin_danger
        own_layoffs += layoff
        # A call to `min` would take several times as long.
        least_room = its_room if its_room < least_room else least_room
        least_danger = its_danger if its_danger < least_danger else least_danger
        most_danger = its_danger if its_danger > most_danger else most_danger
        least_gin_danger = its_gin_danger if its_gin_danger < least_gin_danger else least_gin_danger
    return Loose(
        highest,
        second_highest,
        lone_count,
        lone_points,
        room,
        least_room,
        danger,
        least_danger,
        most_danger,
        gin_danger,
        least_gin_danger,
        own_layoffs,
    )
