"""The library at 1,000 and at 10,000 games: python -m tests.benchmarks.scale"""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from rummy import simulate
from tests.benchmarks.measure import RUMMY, medians, run

SIZES = (1000, 10_000)


def measure(folder):
    libraries = [folder / f"{size}.db" for size in SIZES]
    for size, library in zip(SIZES, libraries, strict=True):
        simulate("gin", ["simple", "normal"], games=size, seed=1, save=library)
        with closing(sqlite3.connect(library)) as db:
            events, logged = db.execute(
                "SELECT count(*), sum(length(line) + 1) FROM events"
            ).fetchone()
        stored = library.stat().st_size
        print(f"{size:,} games: {events:,} events")
        print(f"  a game takes {stored // size:,} bytes here, {logged // size:,} as a log")
        for command in (["audit", "--all"], ["export", "--all", "-o", folder / str(size)]):
            done = run(RUMMY, *command, "--db", library)
            print(
                f"  {command[0]} --all: {done.seconds:.1f} s, {done.megabytes:.0f} MB, "
                f"{events / done.seconds:,.0f} events a second",
                flush=True,
            )
    for command in (["games"], ["games", "--player", "normal"], ["stats"], ["play", "gin"]):
        runs = [
            lambda db=db, command=command: run(RUMMY, *command, "--db", db).seconds
            for db in libraries
        ]
        small, large = medians(runs, 7)
        print(
            f"{' '.join(command)}: {small * 1000:.0f} ms, "
            f"then {large * 1000:.0f} ms ({large / small:.2f}x)"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        measure(Path(scratch))
