"""`expert` against `normal`: python -m tests.benchmarks.family_expert [files] [rules]

`files` plays the games that are files, and `rules` plays under house rules chosen by lot.
"""

import random
import statistics
import sys
from itertools import count

from rummy import simulate
from tests.benchmarks.family import TABLES
from tests.benchmarks.ladder import SEED, with_interval
from tests.rulebooks import FILE_GAMES, GAMES, any_rules

GAMES_A_FILE, RULE_SETS, GAMES_A_RULE_SET = 100, 20, 60


def experts_share(game, seats, games, **setup):
    report = simulate(game, ["expert", "normal"] * (seats // 2), games=games, seed=SEED, **setup)
    return report.players[0]


def files():
    for game, seats in TABLES:
        if game in FILE_GAMES:
            print(
                f"| `{game}` | {with_interval(experts_share(game, seats, GAMES_A_FILE))} |",
                flush=True,
            )


def rules():
    rates = []
    for number in count():
        game = GAMES[number % len(GAMES)]
        seats, chosen = any_rules(game, random.Random(SEED + number))
        if seats in (2, 4):
            found = experts_share(game, seats, GAMES_A_RULE_SET, rules=chosen)
            rates.append(found.win_rate)
            print(f"{number}: {game} for {seats}, {with_interval(found)}", flush=True)
        if len(rates) == RULE_SETS:
            print(f"on average: {statistics.fmean(rates):.1%}")
            return


if __name__ == "__main__":
    parts = {part.__name__: part for part in (files, rules)}
    for name in sys.argv[1:] or parts:
        parts[name]()
