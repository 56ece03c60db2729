"""`expert` against `normal`: python -m tests.benchmarks.family_expert [files] [rules]

`files` plays the games that are files, and `rules` plays under house rules chosen by lot.
"""

import random
import statistics
import sys
from itertools import count

from rummy import simulate
from tests.benchmarks.family import TABLES
from tests.benchmarks.ladder import SEED
from tests.rulebooks import FILE_GAMES, GAMES, any_rules

GAMES_A_FILE, RULE_SETS, GAMES_A_RULE_SET = 100, 20, 60


def experts_share(game, seats, games, **setup):
    """Of the wins. Experts have half of the seats, so a half is level."""
    report = simulate(game, ["expert", "normal"] * (seats // 2), games=games, seed=SEED, **setup)
    rates = [player.win_rate for player in report.players]
    return sum(rates[::2]) / sum(rates)


def in_words(share, games):
    return f"{share:.1%} ± {196 * (share * (1 - share) / games) ** 0.5:.1f}"


def files():
    for game, seats in TABLES:
        if game in FILE_GAMES:
            share = experts_share(game, seats, GAMES_A_FILE)
            print(f"| `{game}` | {in_words(share, GAMES_A_FILE)} |", flush=True)


def rules():
    shares = []
    for number in count():
        game = GAMES[number % len(GAMES)]
        seats, chosen = any_rules(game, random.Random(SEED + number))
        if seats in (2, 4):
            shares.append(experts_share(game, seats, GAMES_A_RULE_SET, rules=chosen))
            print(f"{number}: {game} for {seats}, {in_words(shares[-1], GAMES_A_RULE_SET)}")
        if len(shares) == RULE_SETS:
            print(f"on average: {statistics.fmean(shares):.1%}")
            return


if __name__ == "__main__":
    parts = {part.__name__: part for part in (files, rules)}
    for name in sys.argv[1:] or parts:
        parts[name]()
