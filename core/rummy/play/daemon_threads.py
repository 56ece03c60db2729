"""Threads in which a bot can be left to think for ever.

An executor's threads would keep the process alive until the bot had finished.
"""

from collections.abc import Callable
from concurrent.futures import Future
from os import getpid
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")

_Inbox = SimpleQueue[tuple[Callable[[], Any], Future[Any]]]

# By process, since a fork inherits no threads. Starting one costs more than most bots' moves.
_idle: dict[int, list[_Inbox]] = {}


def in_a_daemon_thread(work: Callable[[], T]) -> Future[T]:
    """Start `work` in an idle thread or a new one, and give its future result."""
    idle = _idle.setdefault(getpid(), [])
    try:
        inbox = idle.pop()
    except IndexError:
        inbox = _Inbox()
        Thread(target=_think, args=(inbox, idle), daemon=True).start()
    answer: Future[T] = Future()
    inbox.put((work, answer))
    return answer


def _think(inbox: _Inbox, idle: list[_Inbox]) -> None:
    while True:
        work, answer = inbox.get()
        try:
            answer.set_result(work())
        except BaseException as error:
            answer.set_exception(error)
        idle.append(inbox)
