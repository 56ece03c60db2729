"""What a visitor is told of an error."""

import logging

from rummy import IllegalMoveError, LibraryError, NotationError, PluginError, RummyError, SetupError

_log = logging.getLogger("uvicorn.error")


class RefusedError(RummyError):
    """An answer with an HTTP error status. If `login_helps`, the page offers a way to log in."""

    def __init__(
        self, status: int, message: str, retry_after: int = 0, *, login_helps: bool = False
    ) -> None:
        super().__init__(message)
        self.status, self.retry_after, self.login_helps = status, retry_after, login_helps


class NoSeatError(RefusedError):
    """Somebody else's table is refused just as one that does not exist."""

    def __init__(self) -> None:
        reason = "you have no seat at that table; log in, or use an invite"
        super().__init__(404, reason, login_helps=True)


def refusal_for(error: Exception) -> RefusedError:
    """What to tell a visitor of an error.

    The server's own faults are only logged, as they may name a path or a hidden card.
    """
    if isinstance(error, RefusedError):
        return error
    if isinstance(error, IllegalMoveError | NotationError | SetupError):
        return RefusedError(400, str(error))
    _log.error("%s", error, exc_info=None if isinstance(error, RummyError) else error)
    if isinstance(error, PluginError) and isinstance(error.__cause__, TimeoutError):
        return RefusedError(503, "a bot took more than its time over a move")
    cause = "cannot use its library" if isinstance(error, LibraryError) else "met a fault"
    return RefusedError(500, f"the server {cause}, and its log says more; earlier moves are saved")
