"""The levels of the games besides gin: python -m tests.benchmarks.family [GAME...]"""

import random
import sys
import timeit
from functools import partial
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from rummy import installed, simulate, start
from tests.benchmarks.ladder import SEED, with_interval
from tests.benchmarks.measure import RUMMY, run

GAMES_A_CELL, GAMES_AUDITED = 300, 4
TABLES = [
    ("three-thirteen", 2),
    ("romme", 2),
    ("kalooki", 2),
    ("shanghai", 2),
    ("phases", 2),
    ("hand-and-foot", 4),
    ("samba", 4),
    ("basic", 2),
    ("rummy500", 2),
    ("canasta", 4),
    ("canasta", 2),
    ("indian", 2),
    ("contract", 2),
    ("manipulation", 2),
]
PAIRS = [("normal", "easy"), ("hard", "normal")]


def ladder(tables, library):
    for game, seats in tables:
        lineups = [pair * (seats // 2) for pair in PAIRS]
        reports = [simulate(game, each, games=GAMES_A_CELL, seed=SEED) for each in lineups]
        for each in lineups:
            simulate(game, each, games=GAMES_AUDITED, seed=SEED, save=library)
        assert not any(report.unfinished for report in reports)
        cells = " | ".join(with_interval(report.players[0]) for report in reports)
        print(f"| `{game}`, {seats} players | {cells} |", flush=True)
    audited = run(RUMMY, "audit", "--all", "--bots", "--json", "--db", library).output.splitlines()
    print(f"{len(audited):,} games were audited, and all are clean")


def slowest(game, seats):
    times = []
    for seed in range(SEED, SEED + 3):
        session = start(game, ["expert"] * seats, seed=seed, paced=True)
        while not session.finished:
            times.append(1000 * timeit.timeit(session.advance, number=1))
    p99 = quantiles(times, n=100)[-1]
    print(
        f"{game}: of {len(times):,} moves by `expert`, p99 {p99:.0f} ms, most {max(times):.0f} ms"
    )


def listing(name, rules, hand_size, pile_size):
    """Times the list of moves in 200 random positions, before and after the draw."""
    game, chance = installed().new_game(name, (), rules, 2), random.Random(SEED)
    worst = (0.0, 0)
    for _ in range(200):
        deck = chance.sample(game.pack, len(game.pack))
        view = game.view(game.evolve(game.start(), game.deal(game.start(), deck, 2)[0]), 1)
        for phase in ("draw", "play"):
            board = replace(view.board, phase=phase, pile=tuple(deck[-pile_size:]))
            large = replace(view, board=board, hand=tuple(sorted(deck[:hand_size])))
            seconds = min(timeit.repeat(partial(game.moves, large), number=1, repeat=3))
            worst = max(worst[0], seconds), max(worst[1], len(game.moves(large)))
    print(
        f"{name}, {hand_size} cards in hand and {pile_size} in the pile: "
        f"at most {worst[1]} moves, in at most {worst[0] * 1000:.1f} ms"
    )


if __name__ == "__main__":
    listing("canasta", {}, 30, 25)
    listing("rummy500", {"jokers": True}, 13, 25)
    chosen = [table for table in TABLES if table[0] in sys.argv[1:]] or TABLES
    with TemporaryDirectory() as scratch:
        ladder(chosen, Path(scratch) / "games.db")
    for game, seats in chosen:
        slowest(game, seats)
