"""How much a hand stands to gain from its next card."""

from rummy_plugins.gin import Solver


def meld_gains(solver: Solver, kept: int, live: int) -> int:
    """The deadwood that each `live` card would shed by melding, summed over those cards."""
    deadwood, total = solver.deadwood(kept), 0
    outs = solver.outs(kept) & live
    while outs:
        out = outs & -outs
        outs ^= out
        total += deadwood - solver.best_discards(kept | out)[0]
    return total
