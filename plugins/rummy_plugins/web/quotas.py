"""The limits that the manual states."""

import math
import time

from limits import parse_many
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from rummy_plugins.web.refusals import RefusedError

BODY_BYTES = 8192
FILE_BYTES = 8000
# JSON may spell one byte of a file with six.
UPLOAD_BYTES = 50_000
OWN_GAMES = 30
LONGEST_GAME_NAME = 40
OPEN_GAMES = 20
LISTED_GAMES = 100
OPEN_PADS = 100
PAGES_PER_SESSION = 25
BOT_SECONDS = 10
ROLLOUT_SECONDS = 5
BOTS_AT_ONCE = 4
STEPS_AT_ONCE = 8
# For a move between friends.
USUAL_MINUTES = 3 * 24 * 60
MOST_MINUTES = 30 * 24 * 60

RATES = {
    "logins from this address": "20/minute; 200/day",
    "tries for this player": "5/15 minutes; 20/day",
    "new visitors from this address": "30/hour",
    "invite codes from this address": "20/minute; 200/day",
    "new games": "120/hour",
    "changes to your own games": "120/hour",
    "forms from this address": "600/minute",
    "picks of cards": "600/minute",
    "entries on a score sheet": "120/minute",
    "corrections to score sheets": "120/hour",
    "looks at score sheets from this address": "1200/minute",
    "standings from this address": "60/minute",
    "hints": "60/minute",
    "reviews and audits": "20/minute",
    "analyses and drills": "60/minute",
    "replays and downloads": "120/minute",
}


class Throttle:
    """Holds each visitor or address to the `RATES`. The counts are kept only in memory."""

    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())
        self._rates = {what: parse_many(rates) for what, rates in RATES.items()}

    def count(self, what: str, who: object) -> None:
        """Count one more of `what`, or refuse it."""
        for rate in self._rates[what]:
            if not self._limiter.hit(rate, what, str(who)):
                reset = self._limiter.get_window_stats(rate, what, str(who)).reset_time
                seconds = max(1, math.ceil(reset - time.time()))
                message = f"too many {what}; try again in {math.ceil(seconds / 60)} min"
                raise RefusedError(429, message, seconds)

    def forgive(self, what: str, who: object) -> None:
        """Start someone's count of `what` again, as after a login that succeeds."""
        for rate in self._rates[what]:
            self._limiter.clear(rate, what, str(who))
