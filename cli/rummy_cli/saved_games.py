"""Finds the games that a command line names, in files or in the library."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Literal, Self, TypeVar

import typer
from msgspec import Struct

import rummy
from rummy import FileError, LibraryError, RummyError, SetupError, counted
from rummy_cli.output import warn

Result = TypeVar("Result")


def open_library(db: Path | None) -> "rummy.Library":
    """For a command that only reads."""
    if db and not db.expanduser().exists():
        warn(f"Note: there is no library at {db}.")
    return rummy.Library(db)


def warn_of_doubles(library: "rummy.Library") -> None:
    """For a command whose figures they would spoil."""
    if doubles := library.doubles():
        warn(
            f"Note: the library counts {counted(len(doubles), 'game')} more than once; "
            "`rummy doubles` shows which, and can mend that."
        )


def exit_status(problem: "rummy.Problem | None") -> int:
    return 0 if problem is None else 2 if problem.check in ("input", "plugin") else 1


def is_path(reference: str) -> bool:
    looks_like_one = any(mark in reference for mark in (".", "/", os.sep))
    return looks_like_one or (reference != "last" and os.path.isfile(reference))  # noqa: PTH113


def require_saved(reference: str) -> None:
    """For a command that changes a game, which it can do only in the library."""
    if is_path(reference):
        raise SetupError(f"{reference} is a file; `rummy import` it, and then give the game's id")


def require_hand(record: "rummy.Record", hand: int | None) -> None:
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
    seats = [int(entry.move.split()[0][1:]) for entry in record.entries[dealt:] if entry.move]
    seats.append(record.restore().turn or 0)
    if (move or 0) <= len(seats) and record.header.people != (seats[(move or 0) - 1],):
        raise SetupError("that would show hidden cards of a hand in progress; --reveal allows it")


class Named(Struct, frozen=True):
    """A game as the command line names it. Its methods need no library, so any process will do."""

    reference: str
    source: "rummy.Record | Path | RummyError"

    def audit(self, bots: bool = False, expect: str | None = None) -> "rummy.Verdict":
        if isinstance(self.source, RummyError):
            return rummy.Verdict(rummy.Problem("input", str(self.source)))
        return rummy.audit(self.source, bots=bots, expect=expect)

    def read(self, exact: bool = False) -> tuple["rummy.Record", str, int]:
        """The game as far as it passes its audit, with a warning and an exit status if not whole.

        An unbroken log is kept whole if its `exact` bytes are wanted, or if the plugins that it
        was played with are not here to judge it.
        """
        verdict = self.audit()
        valid, problem = verdict.record, verdict.problem
        if valid is None:
            return self._whole(), f"{self.reference}: not audited: {problem}.", 0
        if problem is None:
            return valid, "", 0
        failure = f"{self.reference} fails its audit: {problem}."
        status = 0 if problem.torn else exit_status(problem)
        if verdict.checks["chain"].status == "passed" and (exact or valid.version_notes()):
            return self._whole(), f"{failure} It is given as it was stored.", status
        return valid, f"{failure} Only what comes before that is used.", status

    def _whole(self) -> "rummy.Record":
        if isinstance(self.source, RummyError):
            raise self.source
        try:
            return rummy.load(self.source) if isinstance(self.source, Path) else self.source
        except RummyError as error:
            raise FileError(f"{self.reference}: {error}") from error


class SavedGames:
    """The library is opened only if a game is wanted from it."""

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
        return self._held.enter_context(open_library(self._db))

    def references(self, logs: Sequence[str] | None, every: bool) -> list[str]:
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
        work: Callable[[Named], Result],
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
        record, warning, status = self._named(reference).read()
        self.worsen(status, warning)
        return record

    def mark_as_seen(self, record: "rummy.Record", way: Literal["analysis", "reveal"]) -> None:
        """Say so, if that leaves a game of the library's unrated. A read-only one is left."""
        with suppress(LibraryError):
            if self.library.mark_as_seen(record, way):
                warn(f"Note: game {record.id} is not over, so it is now unrated.")

    def worsen(self, status: int, warning: str = "") -> None:
        self._status = max(self._status, status)
        if warning:
            warn(warning)

    def _named(self, reference: str, reveal: bool = False) -> Named:
        if is_path(reference):
            return Named(reference, Path(reference))
        try:
            record = self.library.load(reference, reveal=reveal)
            if reveal:
                self.mark_as_seen(record, "reveal")
            return Named(reference, record)
        except RummyError as error:
            # Not every kind of error can be sent to another process.
            return Named(reference, LibraryError(str(error)))
