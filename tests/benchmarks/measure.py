"""Runs a command as a user would, and measures it from outside."""

import os
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

RUMMY = str(Path(sys.executable).with_name("rummy"))


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


# A child's peak memory is never reported below its parent's, so the parent must be small.
LAUNCHER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", time.perf_counter() - started, usage.ru_maxrss / 1024, end="")
sys.exit(status != 0)
"""


def run(*command, one_core=False):
    """`megabytes` is the peak resident size of the largest process."""
    core = {min(os.sched_getaffinity(0))}
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", LAUNCHER, *map(str, command)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=(lambda: os.sched_setaffinity(0, core)) if one_core else None,
    )
    if done.returncode:
        sys.exit(f"{command} failed")
    output, _, figures = done.stdout.rpartition("\n")
    return Run(*map(float, figures.split()), output)


def medians(measures, rounds):
    """Take each measure in turn, so that a slow spell of the machine touches them all alike."""
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*results, strict=True)]
