"""Sees that no outside bot, and nothing that it started, outlives this process.

A process that is killed cannot tidy up. So it tells a guardian, this file run as a script, which
programs it has, and the guardian ends them when the pipe from it closes.
"""

import os
import subprocess
import sys
from contextlib import suppress
from functools import cache

import psutil


def end_family(pid: int) -> None:
    """Kill a program that leads a session, its descendants, and any orphans in that session."""
    family = []
    with suppress(psutil.Error):
        leader = psutil.Process(pid)
        family += [leader, *leader.children(recursive=True)]
    if sys.platform != "win32":
        for other in psutil.pids():
            with suppress(OSError, psutil.Error):
                if os.getsid(other) == pid:
                    family.append(psutil.Process(other))
    for process in family:
        with suppress(psutil.Error):
            process.kill()


def guard(pid: int) -> None:
    """Have a program and its family ended if this process dies."""
    _tell(b"+%d\n" % pid)


def release(pid: int) -> None:
    """Tell the guardian that a program has ended, so that its id may be another's."""
    _tell(b"-%d\n" % pid)


def _tell(line: bytes) -> None:
    pipe = _guardian_of(os.getpid()).stdin
    assert pipe is not None
    with suppress(OSError):
        pipe.write(line)


@cache
def _guardian_of(pid: int) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", __file__],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


if __name__ == "__main__":
    guarded = set()
    for number in map(int, sys.stdin):
        if number > 0:
            guarded.add(number)
        else:
            guarded.discard(-number)
    for number in guarded:
        end_family(number)
