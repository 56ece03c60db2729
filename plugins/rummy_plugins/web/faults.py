"""What a visitor is told of an error."""

import logging

from rummy import IllegalMoveError, NotationError, RummyError, SetupError
from rummy.errors import LibraryError
from rummy_plugins.web.bounds import RefusedError

_log = logging.getLogger("uvicorn.error")


def refusal_for(error: Exception) -> RefusedError:
    """The server's own faults are only logged, as they may name a path or a hidden card."""
    if isinstance(error, RefusedError):
        return error
    if isinstance(error, IllegalMoveError | NotationError | SetupError):
        return RefusedError(400, str(error))
    _log.error("%s", error, exc_info=None if isinstance(error, RummyError) else error)
    cause = "cannot use its library" if isinstance(error, LibraryError) else "met a fault"
    return RefusedError(500, f"the server {cause}, and its log says more; earlier moves are saved")
