"""The library as programs use it."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from os import PathLike
from pathlib import Path
from typing import get_args

from rummy.auditing.sources import Source, audit
from rummy.errors import LibraryError, SetupError
from rummy.library.connection import DamagedError
from rummy.library.database import Database
from rummy.library.doubles import find_doubles, mend
from rummy.library.importing import IfDifferent, Imported, import_audited
from rummy.library.people import Person, people, rename
from rummy.library.queries import Listing, list_games
from rummy.library.ratings import Standing, standings
from rummy.library.salvage import Salvage
from rummy.library.statistics import Stats, statistics
from rummy.library.store import Store
from rummy.model.game_file import GameRef
from rummy.model.notes import HowSeen, Restored, Voided, time_after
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
        """Every game's id, the first added first. Of a damaged library, all that can be traced."""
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
                return _revealed(record, self._store.secret(record.id)) if reveal else record
        return self._load_salvaged(reference, reveal)

    def _load_salvaged(self, reference: str, reveal: bool) -> Record:
        salvage = self._salvaged()
        prefix = reference.strip().lower()
        found = [prefix] if len(prefix) == log.ID_LENGTH else salvage.ids()
        found = [each for each in found if each.startswith(prefix)]
        if len(found) != 1:
            raise DamagedError(self.path)
        record = Record(salvage.lines(found[0]), notes=salvage.notes(found[0]))
        if not reveal or record.secret:
            return record
        return _revealed(record, salvage.secret(record.id, record.header.commitment))

    def is_damaged(self) -> bool:
        """Check every page. If one is bad, `ids` and `load` then search the file for the games."""
        is_damaged = self.path.exists() and super().is_damaged()
        if is_damaged:
            self._salvaged()
        return is_damaged

    def _salvaged(self) -> Salvage:
        self._salvage = self._salvage or Salvage(self)
        return self._salvage

    def add(self, source: Source, *, if_different: IfDifferent | None = None) -> Imported:
        """Audit a log or a history, and keep it unless it fails or is here already.

        If the library has the same game with other play, it is refused, unless `if_different` says
        to `"replace"` that game or to `"keep-both"`.
        """
        if if_different not in (None, *get_args(IfDifferent)):
            raise SetupError.unknown("choice", str(if_different), get_args(IfDifferent))
        return import_audited(self._store, audit(source), if_different)

    def void(self, reference: str, *, undo: bool = False) -> Record:
        """Keep a game but count it nowhere, or with `undo` count it again."""
        with self.writing():
            record = self._store.load(self._store.resolve(reference))
            if record.is_void != undo:
                raise LibraryError(f"game {record.id} is {'not' if undo else 'already'} void")
            time = time_after(record.notes)
            self._store.note(record.id, [Restored(time) if undo else Voided(time)])
            return self._store.load(record.id)

    def mark_as_seen(self, record: Record, way: HowSeen) -> bool:
        """Leave a game unrated, since a player is being helped or shown cards before it is over.

        It is False, and nothing is marked, unless the engine is dealing a stored game to a person.
        """
        return bool(record.header.commitment) and self._store.mark_as_seen(record.id, way)

    def players(self) -> list[Person]:
        """The people who have played, by name."""
        return people(self._store)

    def rename(self, player: str, name: str, *, merge: bool = False) -> int:
        """Give a person another name in all their games so far, and say in how many.

        To `merge` is to give them the name of another who has played, and so make the two one.
        """
        return rename(self._store, player, name, merge)

    def doubles(self) -> list[list[str]]:
        """The ids of any games that are here more than once, each with its best copy first."""
        return find_doubles(self._store)

    def mend(self, reference: str) -> list[str]:
        """Let this copy of a game stand for its `doubles`, and give their ids."""
        return mend(self._store, self._store.resolve(reference))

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
        Void games are listed too.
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

    def standings(
        self,
        game: GameRef,
        *,
        since: date | None = None,
        until: date | None = None,
        among: Collection[str] | None = None,
    ) -> list[Standing]:
        """Everyone's rating in one game, the strongest first. `among` has the ids to go by.

        Only finished games count, and no practice game, nor any that is void or was seen.
        """
        return standings(self._store, name_of_game(game), since, until, among)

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
    """The library itself, or the one at a path."""
    return db if isinstance(db, Library) else Library(db)


def _revealed(record: Record, secret: bytes | None) -> Record:
    if not secret or record.secret or log.whole_lines(record.lines) < len(record.lines):
        return record
    return record.with_secret(secret)


def _usual_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("rummy-engine", appauthor=False) / "library.db"
