"""python -m rummy_plugins.gin.expert.training WEIGHTS"""

import sys
import time
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from rummy import SetupError
from rummy_plugins.gin.expert.fast.arena import win_rate
from rummy_plugins.gin.expert.training.course import ROOMS, TABLES, Course, Schedule
from rummy_plugins.gin.expert.training.league import EAAI, OPPONENTS

REPORTS = 20
_TRIAL_PAIRS = 1000
_LESSONS_A_CHECKPOINT = 500


def train(
    weights: Annotated[Path, typer.Argument(help="The .npz file to write, at every report.")],
    hands: Annotated[int, typer.Option(min=TABLES)] = 6_000_000,
    seed: Annotated[int, typer.Option(min=0)] = 1,
    start: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Weights to begin with.")
    ] = None,
    exploit: Annotated[
        bool, typer.Option("--exploit", help="Learn only to beat those first weights.")
    ] = False,
) -> None:
    """Train the expert. The same command goes on from its checkpoint, to more hands if asked."""
    if exploit and not start:
        raise typer.BadParameter("--exploit needs --start")
    course = Course(Schedule(hands // TABLES, seed, exploit), np.load(start) if start else None)
    checkpoint = weights.with_suffix(".checkpoint.npz")
    started = time.monotonic()
    if checkpoint.exists():
        course.restore(checkpoint)
    with threadpool_limits(1), ThreadPoolExecutor(ROOMS) as threads:
        while (left := course.schedule.lessons - course.done) > 0:
            for _ in range(min(left, -(-course.schedule.lessons // REPORTS))):
                course.teach(threads)
                if course.done % _LESSONS_A_CHECKPOINT == 0:
                    course.save(checkpoint)
            np.savez_compressed(weights, allow_pickle=False, **course.weights())
            course.save(checkpoint)
            seconds = time.monotonic() - started
            print(
                f"{course.done * TABLES:,} hands, {seconds:.0f} s: {_trial(course, threads)}",
                flush=True,
            )


def _trial(course: Course, threads: Executor) -> str:
    def against(name: str) -> str:
        brain, first = course.nets.brain, course.rivals[0]
        rate = win_rate(brain, OPPONENTS[name], first, EAAI, _TRIAL_PAIRS, course.done)
        return f"{rate:.1%} against {'the first weights' if name == 'rival' else name}"

    return ", ".join(threads.map(against, ("rival", "patient", "simple")))


if __name__ == "__main__":
    try:
        typer.run(train)
    except SetupError as error:
        sys.exit(f"Error: {error}")
