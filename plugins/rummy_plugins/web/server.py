"""Listens, and runs the site until it is stopped."""

import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

import uvicorn

from rummy import Library, SetupError
from rummy_plugins.web.app import build_app
from rummy_plugins.web.quotas import BODY_BYTES
from rummy_plugins.web.same_origin import Address
from rummy_plugins.web.site import Site


def run(host: str, port: int, public_url: str | None, pace: float, db: Path | None) -> None:
    """Print the site's address, and serve it until Ctrl-C."""
    address = Address(host, public_url)
    with _listen(host, port) as listener, Library(db) as library:
        config = uvicorn.Config(
            build_app(Site(library, address, pace)),
            log_level="warning",
            server_header=False,
            proxy_headers=public_url is not None,
            ws_max_size=BODY_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        _tune_threads()
        print(f"Playing at {address.url(listener.getsockname()[1])} (Ctrl-C stops it)", flush=True)
        print(f"Games are saved in {library.path}", flush=True)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _tune_threads() -> None:
    # A bot or a review that is computing then gives way to other tables within a millisecond.
    sys.setswitchinterval(0.001)
    # Python runs one thread at a time anyway, and waking one on another core is slow in a
    # virtual machine. docs/analysis/performance.md has the figures.
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, [cores[os.getpid() % len(cores)]])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise SetupError(
            f"cannot listen on {host}, port {port}: {reason}; choose another --host or --port"
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
