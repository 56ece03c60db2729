"""The cards that one card of a hand is waiting for."""

from typing import NamedTuple

from rummy_plugins.gin import Solver
from rummy_plugins.gin.expert.features import Option
from rummy_plugins.gin.expert.hand_features import numbers_in


class Wait(NamedTuple):
    """Each of the `outs` would meld the card, with some of its `mates`.

    Those two are masks. `cleared` has the deadwood that each out would take off.
    """

    outs: int
    mates: int
    cleared: list[int]


def wait_of(solver: Solver, card: int, option: Option, unseen: int) -> Wait:
    """The live cards that go into a meld with `card`, and leave less deadwood for it."""
    outs = mates = 0
    cleared = []
    for out in numbers_in(solver.outs(option.kept) & unseen):
        layout = solver.layout(option.kept | 1 << out)
        meld = next((meld for meld in layout.melds if meld >> out & meld >> card & 1), 0)
        if meld and layout.deadwood <= option.deadwood:
            outs |= 1 << out
            mates |= meld & ~(1 << out | 1 << card)
            cleared.append(option.deadwood - layout.deadwood)
    return Wait(outs, mates, cleared)
