"""Runs a command as a user would, and measures it from outside."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

RUMMY = str(Path(sys.executable).with_name("rummy"))


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run(*command, one_core=False):
    """`megabytes` is the peak resident size of the largest process."""
    core = {min(os.sched_getaffinity(0))}
    pin = (lambda: os.sched_setaffinity(0, core)) if one_core else None
    started = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=pin,
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return Run(time.perf_counter() - started, usage.ru_maxrss / 1024, output)


def medians(measures, rounds):
    """Take each measure in turn, so that a slow spell of the machine touches them all alike."""
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*results, strict=True)]
