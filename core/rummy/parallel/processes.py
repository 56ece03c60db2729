"""Worker processes that stop when told to, and never outlive their parent."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import Pipe, parent_process
from multiprocessing.connection import Connection
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_ON_WINDOWS = 61

_working = threading.Event()


class Processes(ProcessPoolExecutor):
    """A process pool whose workers ignore Ctrl-C, and can be stopped in the middle of a job."""

    def __init__(self, workers: int) -> None:
        told, self._stop = Pipe(duplex=False)
        workers = min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers
        super().__init__(workers, initializer=_prepare, initargs=(told,))

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        """Queue a job, during which its worker may be stopped."""
        return super().submit(_work, fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """Stop the workers without letting their jobs finish."""
        self._stop.send(None)
        super().shutdown(wait, cancel_futures=cancel_futures)


def _prepare(told: Connection) -> None:
    # Ctrl-C reaches every process of the terminal, and only the parent should act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    parent = parent_process()
    assert parent is not None
    # Stopping while a result is half sent would leave the parent waiting for the rest.
    for waits in ([parent.join], [lambda: told.poll(None), _working.wait]):
        threading.Thread(target=_exit_after, args=[waits], daemon=True).start()


def _exit_after(waits: list[Callable[[], object]]) -> None:
    for wait in waits:
        wait()
    os._exit(1)


def _work(job: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
    _working.set()
    try:
        return job(*args, **kwargs)
    finally:
        _working.clear()
