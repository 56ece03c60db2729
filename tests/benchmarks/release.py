"""Each melding game's speed beside another install's: python -m tests.benchmarks.release PYTHON"""

import subprocess
import sys
from functools import partial

from tests.benchmarks.ladder import SEED
from tests.benchmarks.measure import medians

GAMES = [
    ("basic", 2, 24),
    ("rummy500", 2, 16),
    ("canasta", 4, 12),
    ("indian", 2, 8),
    ("contract", 4, 4),
    ("manipulation", 2, 8),
]
SIMULATION = """
import sys, time, rummy
game, seats, games, seed = sys.argv[1], *map(int, sys.argv[2:])
rummy.installed().parts
started, hands = time.process_time(), 0
for level in ("easy", "normal", "hard"):
    hands += rummy.simulate(game, [level] * seats, games=games, seed=seed, workers=1).hands
print(hands / (time.process_time() - started))
"""


def hands_a_second(python, *table):
    command = [python, "-I", "-c", SIMULATION, *map(str, (*table, SEED))]
    return float(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


if __name__ == "__main__":
    for table in GAMES:
        measures = [
            partial(hands_a_second, python, *table) for python in (sys.executable, sys.argv[1])
        ]
        ours, theirs = medians(measures, 3)
        print(f"| `{table[0]}` | {ours:.0f} | {theirs:.0f} | {ours / theirs:.2f} |", flush=True)
