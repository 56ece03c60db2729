"""Rollouts beside another install's: python -m tests.benchmarks.family_rollouts PYTHON

The other install plays some games, and each then analyses the tenth move of their first hands.
"""

import subprocess
import sys
from tempfile import TemporaryDirectory

from tests.benchmarks.ladder import SEED

GAMES = ["basic", "rummy500", "canasta", "indian", "contract", "manipulation"]
PLAYING = """
import sys, rummy
name, library, seed = sys.argv[1], sys.argv[2], int(sys.argv[3])
players = ["normal"] * rummy.installed().new_game(name).rules.seats
rummy.simulate(name, players, games=4, seed=seed, workers=1, save=library)
"""
ANALYSING = """
import sys, time, rummy
with rummy.Library(sys.argv[1]) as library:
    records = [library.load(listing.id) for listing in library.games()]
made, seconds = 0, 0
for record in records:
    started = time.process_time()
    try:
        rummy.analyse(record, hand=1, move=10, top=2)
    except rummy.SetupError:
        continue  # The hand was over sooner, as after a drop.
    estimated = time.process_time()
    made += 100 * len(rummy.analyse(record, hand=1, move=10, rollouts=100, top=2).moves)
    # Less the time that it takes to audit the game and ask the coach.
    seconds += time.process_time() - estimated - (estimated - started)
print(made / seconds)
"""


def output_of(python, program, *arguments):
    command = [python, "-I", "-c", program, *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


if __name__ == "__main__":
    for name in sys.argv[2:] or GAMES:
        with TemporaryDirectory() as folder:
            library, pythons = f"{folder}/games.db", (sys.executable, sys.argv[1])
            output_of(sys.argv[1], PLAYING, name, library, SEED)
            theirs, ours = (float(output_of(each, ANALYSING, library)) for each in pythons[::-1])
        print(f"| `{name}` | {ours:.0f} | {theirs:.0f} | {ours / theirs:.1f} |", flush=True)
