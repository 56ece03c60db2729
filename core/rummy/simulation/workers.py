"""Where batches run: in this process, on this machine's cores, or on a Dask cluster."""

import sys
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress
from typing import NamedTuple

from rummy.errors import SetupError
from rummy.parallel.mapping import in_order, processes, worker_count
from rummy.play.lineup import Seat
from rummy.play.programs import close_idle_programs
from rummy.simulation.batch import Batch, SimulationPlan, play_batch

CONNECT_SECONDS = 10


class Job(NamedTuple):
    """So many `games` of a plan, from the one numbered `first`."""

    plan: SimulationPlan
    first: int
    games: int


def _can_be_sent(players: Iterable[Seat]) -> bool:
    """Whether another process could import each class: not one from a function or a prompt."""

    def is_importable(bot: type) -> bool:
        module = sys.modules.get(bot.__module__)
        return hasattr(module, "__file__") and getattr(module, bot.__name__, None) is bot

    return all(isinstance(seat, str) or is_importable(seat) for seat in players)


def count_workers(workers: int | None, scheduler: str | None, players: Iterable[Seat]) -> int:
    """How many workers to use. It is one if other processes could not import a bot's class."""
    count = worker_count(workers)
    if scheduler is None and workers != 1 and not _can_be_sent(players):
        if workers:
            raise SetupError("other processes cannot import that Bot class; put it in a module")
        return 1
    return count


def run_batches(
    jobs: Iterable[Job], workers: int, scheduler: str | None
) -> Generator[Batch, None, None]:
    """Each job's batch, in order."""
    if scheduler is None and workers == 1:
        try:
            yield from (play_batch(*job) for job in jobs)
        finally:
            close_idle_programs()
        return
    with _cluster(scheduler) if scheduler else processes(workers) as (executor, width):
        yield from in_order(executor, width, play_batch, jobs)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        import distributed
    except ImportError as error:
        raise SetupError("a scheduler needs the cluster extra: pip install '.[cluster]'") from error
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SetupError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            yield client.get_executor(pure=False), max(8, sum(client.nthreads().values()))
        except TimeoutError as error:
            raise SetupError(f"the scheduler at {address} has no workers") from error
        except (distributed.KilledWorker, CancelledError, OSError, ImportError) as error:
            raise SetupError(
                f"the cluster at {address} could not play a batch: {error!r}"
            ) from error
        finally:
            with suppress(OSError, CancelledError):
                client.run(close_idle_programs, on_error="ignore")
