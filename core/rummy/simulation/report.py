"""What a simulation found."""

from collections.abc import Sequence
from math import lgamma, log, sqrt

from msgspec import Struct

from rummy.simulation.batch import Totals

_Z_95 = 1.959964


class PlayerReport(Struct, frozen=True):
    """One player's results in a simulation, with the 95% `interval` of their `win_rate`.

    `outcomes` gives the share of all hands that this player won in each way.
    """

    name: str
    wins: int
    win_rate: float
    interval: tuple[float, float]
    points_per_hand: float
    outcomes: dict[str, float]
    forfeits: int = 0


class Report(Struct, frozen=True):
    """The results of a simulation, as `simulate` gives them.

    `unfinished` counts the games that were stopped at the limit of hands. `stronger` names the
    player that a sequential test has found to be so.
    """

    games: int
    hands: int
    seconds: float
    players: list[PlayerReport]
    outcomes: dict[str, float]
    seed: int
    unfinished: int
    interrupted: bool
    stronger: str | None = None


def is_decided(won: int, lost: int) -> bool:
    """Whether the deals that one player won, and lost, from both sides rule out equal strength.

    However often this mixture test is asked, it says so of equals once in 20 runs at most.
    """
    mixture = lgamma(won + 1) + lgamma(lost + 1) - lgamma(won + lost + 2)
    return mixture + (won + lost) * log(2) >= log(20)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate, by Wilson's method."""
    square = _Z_95**2
    spread = _Z_95 * sqrt(wins * (games - wins) / (games or 1) + square / 4)
    low, high = ((wins + square / 2 + side * spread) / (games + square) for side in (-1, 1))
    return abs(round(low, 4)), round(high, 4)


def make_report(
    totals: Totals, names: Sequence[str], seconds: float, seed: int, interrupted: bool
) -> Report:
    """The rates and intervals that a run's totals come to."""
    hands = totals.outcomes.total()

    def per_hand(amount: int) -> float:
        return round(amount / (hands or 1), 4)

    players = [
        PlayerReport(
            totals.own_names.get(place, name),
            totals.wins[place],
            round(totals.wins[place] / (totals.games or 1), 4),
            wilson_interval(totals.wins[place], totals.games),
            per_hand(totals.points[place]),
            {
                way: per_hand(n)
                for (who, way), n in sorted(totals.hands_won.items())
                if who == place
            },
            totals.forfeits[place],
        )
        for place, name in enumerate(names)
    ]
    outcomes = {way: per_hand(count) for way, count in sorted(totals.outcomes.items())}
    return Report(
        totals.games,
        hands,
        round(seconds, 3),
        players,
        outcomes,
        seed,
        totals.unfinished,
        interrupted,
    )
