"""The library as programs use it."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Literal

from rummy.auditing.sources import Source, audit
from rummy.library.connection import DamagedError
from rummy.library.database import Database
from rummy.library.importing import Imported, import_audited
from rummy.library.queries import Listing, list_games
from rummy.library.salvage import Salvage
from rummy.library.statistics import Stats, statistics
from rummy.library.store import Store
from rummy.model.game_file import GameRef
from rummy.plugins.registry import name_of_game
from rummy.records import log
from rummy.records.record import Record


class Library(Database):
    """Saved games, in one SQLite file: by default `RUMMY_DB`, or one in the user's data folder.

    Iterating gives each game's `Record`, in the order that they were added.
    """

    def __init__(self, path: str | PathLike[str] | None = None) -> None:
        super().__init__(Path(path or os.environ.get("RUMMY_DB") or _usual_path()))
        self._store = Store(self)
        self._salvage: Salvage | None = None

    def __iter__(self) -> Iterator[Record]:
        return map(self.load, self.ids())

    def ids(self) -> list[str]:
        """Of a damaged library, every game that any trace is left of."""
        if self._salvage is None:
            with suppress(DamagedError):
                return self._store.ids()
        if ids := self._salvaged().ids():
            return ids
        raise DamagedError(self.path, "it is damaged or not a library, and no game was found in it")

    def load(self, reference: str, *, reveal: bool = False) -> Record:
        """The game that an id, the start of one, or `last` stands for.

        `reveal` adds the secret to an unfinished game, so that it can go on in another library.
        A game that damage has cut short fails its audit at that place.
        """
        if self._salvage is None:
            with suppress(DamagedError):
                record = self._store.load(self._store.resolve(reference))
                return _revealed(record, reveal and self._store.secret(record.id))
        salvage, prefix = self._salvaged(), reference.strip().lower()
        found = [prefix] if len(prefix) == log.ID_LENGTH else salvage.ids()
        found = [each for each in found if each.startswith(prefix)]
        if len(found) != 1:
            raise DamagedError(self.path)
        record = Record(salvage.lines(found[0]))
        is_wanted = reveal and not record.secret
        return _revealed(record, is_wanted and salvage.secret(record.id, record.header.commitment))

    def is_damaged(self) -> bool:
        """Check every page. If one is bad, `ids` and `load` then search the file for the games."""
        if is_damaged := self.path.exists() and super().is_damaged():
            self._salvaged()
        return is_damaged

    def _salvaged(self) -> Salvage:
        self._salvage = self._salvage or Salvage(self)
        return self._salvage

    def add(self, source: Source) -> Imported:
        """Audit a log or a history, and keep it unless it fails or is here already."""
        return import_audited(self._store, audit(source))

    def games(
        self,
        *,
        game: GameRef | None = None,
        player: str | None = None,
        since: date | None = None,
        until: date | None = None,
        unfinished: bool = False,
        resumable: bool = False,
        limit: int | None = None,
        id: str | None = None,
    ) -> list[Listing]:
        """The games that match, the latest played first. Dates are in UTC, and both ends count.

        A game is `resumable` if it is unfinished, no server hosts it, and it is not a score pad's.
        """
        name = None if game is None else name_of_game(game)
        return list_games(self._store, name, player, since, until, unfinished, resumable, limit, id)

    def stats(
        self,
        *,
        game: GameRef | None = None,
        player: str | None = None,
        since: date | None = None,
        variant: str | None = None,
    ) -> list[Stats]:
        """For each game and player: the results against everyone, then against each opponent."""
        name = None if game is None else name_of_game(game)
        return statistics(self._store, name, player, since, variant)

    def rebuild(self, track: Callable[[Sequence[str]], Iterable[str]] = iter) -> dict[str, str]:
        """Make the derived tables again. `track` may show the progress.

        A game counts as far as its log is whole. The result says, by id, what is wrong with any.
        """
        if not self.path.exists():
            return {}
        with self.writing():
            return self._store.rebuild(track(self._store.ids()))


LibraryOrPath = Library | str | PathLike[str]


def as_library(db: LibraryOrPath) -> Library:
    return db if isinstance(db, Library) else Library(db)


def _revealed(record: Record, secret: bytes | Literal[False] | None) -> Record:
    if not secret or record.secret or log.whole_lines(record.lines) < len(record.lines):
        return record
    return record.with_secret(secret)


def _usual_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("rummy-engine", appauthor=False) / "library.db"
