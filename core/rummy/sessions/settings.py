"""Where and how a session is held. A rematch keeps all of it."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from rummy.errors import PluginError
from rummy.library.store import Store
from rummy.model.game import Game
from rummy.model.notes import now
from rummy.play.daemon_threads import in_a_daemon_thread
from rummy.play.lineup import Lineup
from rummy.play.match import Match
from rummy.plugins.registry import installed
from rummy.records.log_writer import LogWriter, new_header
from rummy.records.record import Record

T = TypeVar("T")


class SessionSettings(Struct, frozen=True):
    """Where a session is saved and how it is paced. `store` is None if it is not saved."""

    store: Store | None
    closes_library: bool
    paced: bool
    hosted: bool
    bot_timeout: float | None

    def new_game(
        self,
        game: Game[Any, Any],
        lineup: Lineup,
        secret: bytes,
        phrases: Sequence[str],
        is_seeded: bool = False,
    ) -> tuple[Record, bytes]:
        """Commit to a secret. The result is the log before the first deal, and the secret."""
        header = new_header(installed(), game, lineup.players, secret, time=now(), seeded=is_seeded)
        writer = LogWriter.starting(game, header)
        match = Match(game, secret, writer)
        for phrase in phrases:
            match.add_phrase(phrase)
        return self.keep(Record(writer.lines), secret)

    def keep(self, record: Record, secret: bytes) -> tuple[Record, bytes]:
        """Save a new game if there is a library, and give back its record and secret."""
        if self.store:
            with self.store.writing():
                self.store.add(record, secret)
                if self.hosted:
                    self.store.host(record.id)
        return record, secret

    def in_time(self, bot: str, work: Callable[[], T]) -> T:
        """The result of a bot's `work`, or a `PluginError` if it takes too long.

        The work must change nothing, since it is then abandoned.
        """
        if self.bot_timeout is None:
            return work()
        try:
            return in_a_daemon_thread(work).result(self.bot_timeout)
        except TimeoutError as error:
            message = f"{bot} gave no answer within {self.bot_timeout:g} seconds"
            raise PluginError(message) from error

    def leave(self) -> None:
        """Close the library, if it was opened for this session."""
        if self.store and self.closes_library:
            self.store.database.close()
