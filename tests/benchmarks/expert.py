"""The expert and its coaching: python -m tests.benchmarks.expert [wins styles speed costs]"""

import json
import statistics
import subprocess
import sys
import tarfile
import time
from bisect import bisect_left
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from rummy import installed, review, simulate
from rummy.model import chance
from rummy.play.match import Match
from tests.benchmarks.ladder import SEED, with_interval
from tests.benchmarks.measure import RUMMY, run
from tests.benchmarks.styles import STYLES
from tests.support import ROOT, new_match, played

LAST_RELEASE = "4520f82"
TABLES = [
    ("released", ["eaai"], 10_000),
    ("simple", ["eaai"], 10_000),
    ("patient", ["eaai"], 10_000),
    ("hard", [], 1000),
    ("hard", ["oklahoma"], 1000),
    ("hard", ["straight"], 1000),
    ("hard", ["classic"], 1000),
    ("hard", ["round-the-corner"], 1000),
]
COST_BANDS = (1, 2, 4, 8)


def released_expert(folder):
    """The last release's expert, from git history, under another name."""
    git = ["git", "-C", ROOT, "archive", f"{LAST_RELEASE}:plugins/rummy_plugins/gin_expert"]
    with tarfile.open(fileobj=BytesIO(subprocess.check_output(git))) as archive:
        archive.extractall(folder / "released_expert", filter="data")
    for path in folder.glob("released_expert/**/*.py"):
        text = path.read_text().replace("rummy_plugins.gin_expert", "released_expert")
        path.write_text(text.replace('name = "expert"', 'name = "released-expert"'))
    sys.path.append(str(folder))
    return import_module("released_expert").Expert


def wins():
    with TemporaryDirectory() as scratch:
        released = released_expert(Path(scratch))
        for name, variants, games in TABLES:
            players = ["expert", released if name == "released" else name]
            report = simulate("gin", players, games=games, seed=SEED + 1, variants=variants)
            rate = with_interval(report.players[0])
            print(f"| `{name}` | {variants or 'standard'} | {games:,} | {rate} |", flush=True)


def styles(games=3000):
    """Today's expert and the last release's, on the same deals against each unfamiliar style."""
    with TemporaryDirectory() as scratch:
        experts = ["expert", released_expert(Path(scratch))]
        for style in STYLES:
            reports = [
                simulate("gin", [expert, style], games=games, seed=SEED + 1, variants=["eaai"])
                for expert in experts
            ]
            rates = " | ".join(with_interval(report.players[0]) for report in reports)
            print(f"| {style.name} | {rates} |", flush=True)


def speed():
    seconds, reviews = [], []
    for seed in range(SEED, SEED + 100):
        match, bots = new_match(("expert", "patient"), seed=seed)
        while not match.ending:
            if match.turn is None:
                match.deal()
            started = time.perf_counter()
            move = match.ask(bots[match.turn])
            seconds += [time.perf_counter() - started] * (match.turn == 1)
            match.play(move)
    cuts = statistics.quantiles(seconds, n=100)
    print(f"a decision: median {cuts[49] * 1000:.2f} ms, 99th percentile {cuts[98] * 1000:.2f} ms")
    options = ["--players", "expert,simple", "--games", 200, "--seed", SEED, "--workers", 1]
    done = run(RUMMY, "simulate", "gin", *options, "--json", one_core=True)
    print(f"games a second on one core: {json.loads(done.output)['games'] / done.seconds:.1f}")
    for seed in range(SEED, SEED + 20):
        record, started = played(("hard", "normal"), seed=seed), time.perf_counter()
        review(record)
        reviews.append(time.perf_counter() - started)
    print(f"a review: median {statistics.median(reviews):.2f} s, longest {max(reviews):.2f} s")


def played_out(match, move, bots):
    """Seat 1's lead in this hand, if it makes `move` and `bots` play the rest."""
    fork, starts = Match(match.game, match.secret), set(match.step_starts)
    for place, event in enumerate(match.events):
        fork.restore(event, place in starts)
    fork.play(move)
    while fork.turn:
        fork.play_bot(bots[fork.turn])
    ours, theirs = fork.results[-1].points
    return ours - theirs


def differences(seed):
    """Each estimated cost in one hand of `normal`'s, and what that move really lost."""
    expert, normal, hard = (installed().new_bot(n, "gin") for n in ("expert", "normal", "hard"))
    match, found = Match(installed().new_game("gin"), chance.new_secret(seed)), []
    match.deal()
    while match.turn:
        move = match.ask(normal if match.turn == 1 else hard)
        if match.turn == 1 and (cost := expert.cost(match.question(), move)):
            best, made = (
                played_out(match, each, {1: expert, 2: hard}) for each in (match.ask(expert), move)
            )
            found.append((cost, best - made))
        match.play(move)
    return found


def costs():
    bands = [[] for _ in range(len(COST_BANDS) + 1)]
    with ProcessPoolExecutor() as pool:
        for hand in pool.map(differences, range(SEED, SEED + 3000), chunksize=50):
            for cost, lost in hand:
                bands[bisect_left(COST_BANDS, cost)].append((cost, lost))
    for floor, band in zip((0, *COST_BANDS), bands, strict=True):
        estimates, real = zip(*band, strict=True)
        margin = 1.96 * statistics.stdev(real) / len(real) ** 0.5
        means = f"{statistics.mean(estimates):.1f} | {statistics.mean(real):.1f} ± {margin:.1f}"
        print(f"| over {floor} | {len(band):,} | {means} |")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (wins, styles, speed, costs)}
    for name in sys.argv[1:] or parts:
        parts[name]()
