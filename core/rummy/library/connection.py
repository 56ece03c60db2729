"""Opening the library's file, and transactions on it."""

import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from rummy.errors import LibraryError
from rummy.library.schema import APPLICATION_ID, MIGRATIONS

BUSY_SECONDS = 30

RESCUE = (
    "restore a backup, or save its games with `rummy export --all --format log --reveal -o FOLDER` "
    "and import them into a new library"
)

_DAMAGE = {"SQLITE_NOTADB": "it is damaged or not a library", "SQLITE_CORRUPT": "it is damaged"}
_ADVICE = {
    "SQLITE_FULL": "the disk is full; every move before this one is saved",
    "SQLITE_IOERR": "the disk is full or failing; every move before this one is saved",
    "SQLITE_READONLY": "it is read-only; make it writable, or name another with --db",
    "SQLITE_CANTOPEN": "it cannot be opened or created there; name another with --db",
    "SQLITE_BUSY": f"another program has kept it locked for {BUSY_SECONDS} seconds",
}


class DamagedError(LibraryError):
    """The library's file is corrupt. The message says how to rescue its games."""

    def __init__(self, path: Path, state: str = "it is damaged") -> None:
        super().__init__(f"cannot use the library {path}: {state}; {RESCUE}")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """A context that turns SQLite's errors and the disk's into a `LibraryError` with advice."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise DamagedError(path) from error
    except sqlite3.Error as error:
        kind = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        if kind in _DAMAGE:
            raise DamagedError(path, _DAMAGE[kind]) from error
        reason = _ADVICE.get(
            kind, f"{error}; unless the query is at fault, `rummy rebuild` may mend it"
        )
        raise LibraryError(f"cannot use the library {path}: {reason}") from error
    except OSError as error:
        raise LibraryError(f"cannot use the library {path}: {error.strerror}") from error


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """A context that holds the write lock from its start, and commits unless it fails."""
    # sqlite-utils' atomic() begins deferred, and so cannot wait its turn after a read.
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def connect(path: Path | None, *, immutable: bool = False) -> sqlite3.Connection:
    """Open the library, and make it if it is missing. None gives an empty one in memory.

    Even a reader of a WAL database must create files beside it, unless it is `immutable`.
    """
    address = ":memory:"
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size == 1:  # SQLite would take it for empty.
            raise _not_ours(path)
        immutable = immutable or (_is_read_only(path) and is_all_in_one_file(path))
        address = uri_of(path.resolve())
        if immutable:
            address += "?immutable=1"
    connection = sqlite3.connect(
        address, timeout=BUSY_SECONDS, isolation_level=None, uri=True, check_same_thread=False
    )
    try:
        _prepare(connection, path or Path())
    except BaseException:
        connection.close()
        raise
    return connection


def uri_of(path: PurePath) -> str:
    """An absolute path as SQLite's `file:` address."""
    # SQLite takes no host, so the server of a Windows share goes in the path.
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def beside(path: Path, ending: str) -> Path:
    """The path of a side file of the library, such as its `wal`."""
    return Path(f"{path.resolve()}-{ending}")


def is_all_in_one_file(path: Path) -> bool:
    """Whether the library exists, and no write waits in its write-ahead log."""
    log = beside(path, "wal")
    return path.exists() and not (log.exists() and log.stat().st_size)


def _is_read_only(path: Path) -> bool:
    return not (os.access(path.resolve().parent, os.W_OK) and os.access(path, os.W_OK))


def _not_ours(path: Path) -> LibraryError:
    return LibraryError(f"{path} is another program's file; name a library with --db")


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    owner, pages = connection.execute(
        "SELECT * FROM pragma_application_id, pragma_page_count"
    ).fetchone()
    if pages and owner != APPLICATION_ID:
        raise _not_ours(path)
    for setting in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {setting}")
    if not pages:
        # First of all, so that another process which finds the file begun knows it for ours.
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    is_new = not connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
    if is_new:
        _use_write_ahead_log(connection)
    else:
        _try_write_ahead_log(connection)
    migrate(connection, path, "rummy", MIGRATIONS)


def migrate(
    connection: sqlite3.Connection, path: Path, owner: str, migrations: Mapping[str, str]
) -> None:
    """Bring one owner's tables up to date."""
    has_tables = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
    query = "SELECT name FROM _sqlite_migrations WHERE migration_set = ?"
    applied = {name for (name,) in connection.execute(query, [owner])} if has_tables else set()
    if newer := applied - migrations.keys():
        unknown = next(iter(newer))
        raise LibraryError(
            f"the library {path} has a newer format ({unknown!r:.60}); upgrade rummy-engine"
        )
    if applied == migrations.keys():
        return
    # Imported only when needed: it brings in NumPy, which doubles a command's time to start.
    from sqlite_utils import Database, Migrations

    def migration(statements: str) -> Callable[[Database], None]:
        def execute_each(db: Database) -> None:
            # executescript() would commit too soon.
            for statement in statements.strip().split("\n\n"):
                db.conn.execute(statement)

        return execute_each

    pending = Migrations(owner)
    for name, statements in migrations.items():
        pending(name=name)(migration(statements))
    db = Database(connection, execute_plugins=False)
    with transaction(connection):
        pending.apply(db)


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # This pragma fails at once, and does not wait, if another process is creating the library.
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
        else:
            return


def _try_write_ahead_log(connection: sqlite3.Connection) -> None:
    """A copy made by `VACUUM INTO` has none. If it is in use or read-only, a later open will do."""
    connection.execute("PRAGMA busy_timeout = 0")
    with suppress(sqlite3.OperationalError):
        connection.execute("PRAGMA journal_mode = WAL")
    connection.execute(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS}")
