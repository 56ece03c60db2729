"""A hand cut into melds: as a plan while the solver searches, and then as cards."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.groups import PackedGroup
from rummy_plugins.melding.melds.meld import Meld


class Layout(Struct, frozen=True):
    """`points` are those of the `loose` cards. Unless it `is_exact`, there may be a better one."""

    points: int
    melds: tuple[Meld, ...]
    loose: Cards
    is_exact: bool = True


class Step(NamedTuple):
    """A group, the wild cards that go with it, and the steps for the rest of the hand."""

    group: PackedGroup
    wilds: int
    rest: "Step | None"


# A cost, and the first step. The search makes too many to afford a named tuple.
Plan = tuple[int, Step | None]


def chained(step: Step | None) -> Iterator[Step]:
    """A step, and all that follow it."""
    while step:
        yield step
        step = step.rest
