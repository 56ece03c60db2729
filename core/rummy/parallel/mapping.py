"""Results in the order of their jobs. Few are in flight at once, so memory stays flat."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

from rummy.errors import SetupError

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_WORKERS = 256
_ITEMS_A_JOB = 8


def in_parallel(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int | None = None
) -> Generator[Result, None, None]:
    """Like `map`, on a process for each core. A `Record` may be an item or a result.

    Other processes must be able to import `function`. A few items are done in this one.
    """
    workers = worker_count(workers)
    waiting = iter(items)
    first = list(islice(waiting, 2 * _ITEMS_A_JOB))
    waiting = chain(first, waiting)
    if workers == 1 or len(first) < 2 * _ITEMS_A_JOB:
        yield from map(function, waiting)
        return
    jobs = ((function, few) for few in iter(lambda: list(islice(waiting, _ITEMS_A_JOB)), []))
    with processes(workers) as (executor, width):
        yield from chain.from_iterable(in_order(executor, width, _each, jobs))


def _each(function: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    return list(map(function, items))


def worker_count(workers: int | None) -> int:
    """The number of workers asked for, if it is in range, or else one for each usable core."""
    if workers is None:
        has_affinity = hasattr(os, "sched_getaffinity")
        return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    if not 1 <= workers <= MAX_WORKERS:
        raise SetupError(f"workers must be from 1 to {MAX_WORKERS}")
    return workers


def in_order(
    executor: Executor, width: int, function: Callable[..., Result], jobs: Iterable[tuple[Any, ...]]
) -> Iterator[Result]:
    """Each job's result in turn, with at most four jobs in flight for each of `width` workers."""
    waiting = iter(jobs)
    running: deque[Future[Result]] = deque()
    while True:
        for job in islice(waiting, 4 * width - len(running)):
            running.append(executor.submit(function, *job))
        if not running:
            return
        yield running.popleft().result()


@contextmanager
def processes(workers: int) -> Iterator[tuple[Executor, int]]:
    """A context that gives a pool of worker processes and their number, and then stops them."""
    from rummy.parallel.processes import Processes

    try:
        with Processes(workers) as pool:
            yield pool, workers
    except BrokenExecutor as error:
        raise SetupError("a worker process died; was it killed, or out of memory?") from error
