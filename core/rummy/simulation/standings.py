"""A tournament's ratings and cross-table."""

from collections.abc import Mapping, Sequence
from math import log

from msgspec import Struct

AVERAGE = 1500
_RESAMPLINGS = 400
# Every pair is credited with this much of a win each way, so that no rating is infinite.
_PRIOR = 0.5


class BotStanding(Struct, frozen=True):
    """One bot's result in a tournament: its `rating`, with the 95% `interval`."""

    name: str
    rating: int
    interval: tuple[int, int]
    wins: int
    games: int
    forfeits: int


class Pairing(Struct, frozen=True):
    """The games between two bots.

    `interval` is that of the share of these games that the first player wins.
    """

    players: tuple[str, str]
    games: int
    wins: tuple[int, int]
    interval: tuple[float, float]


class Standings(Struct, frozen=True):
    """A tournament's ratings and its cross-table.

    The strongest come first, in `players` and in each of the `pairs`. Intervals are 95%.
    """

    players: list[BotStanding]
    pairs: list[Pairing]
    seed: int
    interrupted: bool


def rank(
    names: Sequence[str], winners: Mapping[tuple[int, int], Sequence[int]], forfeits: Sequence[int]
) -> tuple[list[BotStanding], list[Pairing]]:
    """Each bot's standing and each pair's result, the strongest first.

    `winners` has each pair's games in order: 0 or 1 for one of the two, or else -1. All pairs meet
    the same deals, each from both sides, so it is deals that are resampled.
    """
    import choix
    import numpy as np

    deals = min(map(len, winners.values())) // 2
    count = len(names)
    if not deals:
        return [], []
    wins = np.zeros((deals, count, count))
    for (one, other), results in winners.items():
        by_deal = np.reshape(results[: 2 * deals], (deals, 2))
        wins[:, one, other] = (by_deal == 0).sum(1)
        wins[:, other, one] = (by_deal == 1).sum(1)
    weights = np.random.default_rng(0).multinomial(deals, [1 / deals] * deals, _RESAMPLINGS)
    tables = np.concatenate([[wins.sum(0)], np.tensordot(weights, wins, 1)])
    prior = _PRIOR * (1 - np.eye(count))
    strengths = [
        choix.ilsr_pairwise_dense(each + prior, max_iter=1000, tol=1e-4) for each in tables
    ]
    ratings = np.rint(AVERAGE + 400 / log(10) * np.array(strengths)).astype(int)
    low, high = np.percentile(ratings[1:], [2.5, 97.5], axis=0, method="nearest").tolist()
    least, most = np.percentile(tables[1:] / (2 * deals), [2.5, 97.5], axis=0).round(4).tolist()
    won = tables[0].astype(int).tolist()
    order = np.argsort(-ratings[0], kind="stable").tolist()
    games = 2 * deals
    players = [
        BotStanding(
            names[a],
            int(ratings[0, a]),
            (low[a], high[a]),
            sum(won[a]),
            games * (count - 1),
            forfeits[a],
        )
        for a in order
    ]
    pairs = [
        Pairing((names[a], names[b]), games, (won[a][b], won[b][a]), (least[a][b], most[a][b]))
        for place, a in enumerate(order)
        for b in order[place + 1 :]
    ]
    return players, pairs
