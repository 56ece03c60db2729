"""Finds the games that a command line names, in files or in the library."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, Self, TypeVar

import typer
from msgspec import Struct

import rummy
from rummy import FileError, LibraryError, RummyError, SetupError, counted
from rummy_cli.output import warn

Result = TypeVar("Result")


def open_library(db: Path | None) -> "rummy.Library":
    """The library for a command that only reads, with a warning if --db names no file."""
    if db and not db.expanduser().exists():
        warn(f"Note: there is no library at {db}.")
    return rummy.Library(db)


def warn_of_doubles(library: "rummy.Library") -> None:
    """Warn if the library counts any game twice, which would spoil a command's figures."""
    if doubles := library.doubles():
        warn(
            f"Note: the library counts {counted(len(doubles), 'game')} more than once; "
            "`rummy doubles` shows which, and can mend that."
        )


def exit_status(problem: "rummy.Problem | None") -> int:
    """0 for no problem, 1 for a game that fails its audit, and 2 for one that cannot be judged."""
    if problem is None:
        return 0
    return 2 if problem.check in ("input", "plugin") else 1


def is_path(reference: str) -> bool:
    """Whether a LOG argument names a file, and not a game in the library."""
    looks_like_one = any(mark in reference for mark in (".", "/", os.sep))
    return looks_like_one or (reference != "last" and os.path.isfile(reference))  # noqa: PTH113


def require_saved(reference: str) -> None:
    """Refuse a file, since a command can change a game only in the library."""
    if is_path(reference):
        raise SetupError(f"{reference} is a file; `rummy import` it, and then give the game's id")


def require_hand(record: "rummy.Record", hand: int | None) -> None:
    """Refuse a --hand that the game has not reached."""
    if hand and hand > record.hands:
        raise SetupError(f"there is no hand {hand}: the game has {counted(record.hands, 'hand')}")


def is_in_progress(record: "rummy.Record", hand: int | None) -> bool:
    """Whether a hand, by default the last, has cards to keep hidden. A history has none."""
    return bool(record.header.commitment) and (hand or record.hands) > record.concealed().hands


def require_open(record: "rummy.Record", hand: int | None, move: int | None) -> None:
    """In a hand in progress, only the moves of a game's one person may be looked into."""
    require_hand(record, hand)
    if not is_in_progress(record, hand):
        return
    dealt = len(record.concealed().lines)
    movers = [_seat_of_move(entry.move) for entry in record.entries[dealt:] if entry.move]
    movers.append(record.restore().turn or 0)
    number = move or len(movers)
    if number <= len(movers) and record.header.people != (movers[number - 1],):
        raise SetupError("that would show hidden cards of a hand in progress; --reveal allows it")


def _seat_of_move(logged: str) -> int:
    """The 2 of `p2 draw`."""
    return int(logged.split()[0][1:])


class UsablePart(NamedTuple):
    """A game as far as it can be used, with a warning and an exit status if that is not all."""

    record: "rummy.Record"
    warning: str = ""
    status: int = 0


class NamedGame(Struct, frozen=True):
    """A game as the command line names it. Its methods need no library, so any process will do."""

    reference: str
    source: "rummy.Record | Path | RummyError"

    def audit(self, bots: bool = False, expect: str | None = None) -> "rummy.Verdict":
        """The verdict on the game. One that could not be loaded has a problem of input."""
        if isinstance(self.source, RummyError):
            return rummy.Verdict(rummy.Problem("input", str(self.source)))
        return rummy.audit(self.source, bots=bots, expect=expect)

    def read(self, exact: bool = False) -> UsablePart:
        """The game as far as it passes its audit.

        An unbroken log is kept whole if its `exact` bytes are wanted, or if the plugins that it
        was played with are not here to judge it.
        """
        verdict = self.audit()
        valid, problem = verdict.record, verdict.problem
        if valid is None:
            return UsablePart(self._whole(), f"{self.reference}: not audited: {problem}.")
        if problem is None:
            return UsablePart(valid)
        failure = f"{self.reference} fails its audit: {problem}."
        status = 0 if problem.torn else exit_status(problem)
        if verdict.checks["chain"].status == "passed" and (exact or valid.version_notes()):
            return UsablePart(self._whole(), f"{failure} It is given as it was stored.", status)
        return UsablePart(valid, f"{failure} Only what comes before that is used.", status)

    def _whole(self) -> "rummy.Record":
        if isinstance(self.source, RummyError):
            raise self.source
        try:
            return rummy.load(self.source) if isinstance(self.source, Path) else self.source
        except RummyError as error:
            raise FileError(f"{self.reference}: {error}") from error


class SavedGames:
    """Reads games for a command, which exits with the worst status met once its `with` ends."""

    def __init__(self, db: Path | None) -> None:
        self._db = db
        self._status = 0
        self._held = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, *_: object) -> None:
        self._held.close()
        if self._status and kind is None:
            raise typer.Exit(self._status)

    @cached_property
    def library(self) -> "rummy.Library":
        """The library, which is opened only when a game is wanted from it."""
        return self._held.enter_context(open_library(self._db))

    def references(self, logs: Sequence[str] | None, every: bool) -> list[str]:
        """The games that were named, and with `every` all those in the library too."""
        if not logs and not every:
            raise SetupError("name a game (an id, last, or a file), or pass --all")
        if every and self.library.is_damaged():
            warn(
                f"The library {self.library.path} is damaged, so its games are searched for: "
                "export them as logs with --reveal, and import those into a new library."
            )
        return [*(logs or ()), *(self.library.ids() if every else ())]

    def each(
        self,
        work: Callable[[NamedGame], Result],
        references: Sequence[str],
        workers: int | None,
        reveal: bool = False,
    ) -> Iterator[Result]:
        """The work's result for each game, in order, from every core."""
        games = (self._named(reference, reveal) for reference in references)
        return self._held.enter_context(closing(rummy.in_parallel(work, games, workers)))

    def audit(self, reference: str) -> "rummy.Verdict":
        """The verdict, which also decides the status that the command exits with."""
        verdict = self._named(reference).audit()
        self.worsen(exit_status(verdict.problem))
        return verdict

    def read(self, reference: str) -> "rummy.Record":
        """A game as far as it passes its audit, with a warning if that is not all of it."""
        record, warning, status = self._named(reference).read()
        self.worsen(status, warning)
        return record

    def mark_as_seen(self, record: "rummy.Record", way: Literal["analysis", "reveal"]) -> None:
        """Note that hidden cards were shown, and warn if that leaves the game unrated.

        A library that is read-only is left as it is.
        """
        with suppress(LibraryError):
            if self.library.mark_as_seen(record, way):
                warn(f"Note: game {record.id} is not over, so it is now unrated.")

    def worsen(self, status: int, warning: str = "") -> None:
        """Raise the exit status to at least `status`, and print any warning."""
        self._status = max(self._status, status)
        if warning:
            warn(warning)

    def _named(self, reference: str, reveal: bool = False) -> NamedGame:
        if is_path(reference):
            return NamedGame(reference, Path(reference))
        try:
            record = self.library.load(reference, reveal=reveal)
            if reveal:
                self.mark_as_seen(record, "reveal")
            return NamedGame(reference, record)
        except RummyError as error:
            # Not every kind of error can be sent to another process.
            return NamedGame(reference, LibraryError(str(error)))
