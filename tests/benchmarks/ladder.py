"""Gin's ladder of levels: python -m tests.benchmarks.ladder [GAMES]"""

import sys

from rummy import simulate

# No tuning run may use this seed.
SEED = 20_261_225
PAIRS = [("normal", "easy"), ("hard", "normal"), ("hard", "patient"), ("patient", "simple")]
VARIANTS = ["eaai", "oklahoma", "round-the-corner"]


def with_interval(player):
    low, high = player.interval
    return f"{player.win_rate:.1%} ± {50 * (high - low):.1f}"


def cell(pair, variant, games):
    report = simulate("gin", pair, games=games, seed=SEED, variants=[variant])
    return with_interval(report.players[0])


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 4000
    print("| Games won by the first |", " | ".join(f"`{name}`" for name in VARIANTS), "|")
    for pair in PAIRS:
        cells = " | ".join(cell(pair, variant, games) for variant in VARIANTS)
        print(f"| `{pair[0]}` against `{pair[1]}` | {cells} |", flush=True)
