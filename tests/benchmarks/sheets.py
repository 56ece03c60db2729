"""What one more hand costs on a long score sheet: python -m tests.benchmarks.sheets

A short sheet and a long one take turns, in one library.
"""

import statistics
import time
from tempfile import TemporaryDirectory

import rummy

SHORT, LONG, ROUNDS = 20, 2000, 21
ENTRIES = {"gin": "Ann 12", "canasta": "1,250 430"}


def sheet_before(hand, game, library):
    """The measured hands lie on both sides of the one that is named."""
    pad = rummy.ScorePad(game, ["Ann", "Bob"], db=library, running=True)
    for _ in range(hand - 1 - ROUNDS // 2):
        pad.add(ENTRIES[game])
    return pad


def stored_bytes(library):
    ((size,),) = library.rows("SELECT sum(length(line)) FROM events")
    return size


def cost_of_a_hand(pad, game, library):
    """Entering it, saving it, and working out what is due next."""
    before, started = stored_bytes(library), time.perf_counter()
    pad.add(ENTRIES[game])
    pad.prompt()
    return 1000 * (time.perf_counter() - started), stored_bytes(library) - before


def measure(game, library):
    pads = [sheet_before(hand, game, library) for hand in (SHORT, LONG)]
    rounds = [[cost_of_a_hand(pad, game, library) for pad in pads] for _ in range(ROUNDS)]
    for hand, costs in zip((SHORT, LONG), zip(*rounds, strict=True), strict=True):
        milliseconds, size = map(statistics.median, zip(*costs, strict=True))
        print(f"{game}, hand {hand:,}: {milliseconds:.1f} ms, {size:,} bytes", flush=True)


if __name__ == "__main__":
    for name in ENTRIES:
        with TemporaryDirectory() as folder, rummy.Library(f"{folder}/games.db") as games:
            measure(name, games)
