"""The errors a user can cause. Each message is complete enough to show as it is."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Self


class RummyError(Exception):
    """The base of every error that the engine raises on purpose."""

    @classmethod
    def unknown(cls, kind: str, name: str, known: Iterable[str]) -> Self:
        """The error for a misspelt name, with the nearest match."""
        return cls(unknown(kind, name, known))


class NotationError(RummyError):
    """A card or a move cannot be read."""


class IllegalMoveError(RummyError):
    """A move was understood but breaks a rule."""


class SetupError(RummyError):
    """The game, variants, options or players asked for cannot be played."""


class FileError(RummyError):
    """A log, history or rules file cannot be read or written."""


class LibraryError(RummyError):
    """The library cannot be opened, searched or written."""


class StaleGameError(LibraryError):
    """Another process has moved in a game since this one read it."""


class PluginError(RummyError):
    """A plugin is at fault, and the message names it. A run of games leaves its `result` so far."""

    result: Any = None

    @classmethod
    def after(cls, message: str, result: object) -> Self:
        """The error for a run that was cut short, with its `result` so far."""
        error = cls(message)
        error.result = result
        return error

    @staticmethod
    def blaming(culprit: str) -> AbstractContextManager[None]:
        """A context that turns whatever a plugin's code raises by accident into this error."""
        return blame(culprit)


def plugin_failure(culprit: str, error: BaseException) -> PluginError:
    """The error that blames a plugin for an exception, with the line of its code at fault."""
    from traceback import extract_tb

    frames = extract_tb(error.__traceback__)
    # The innermost frame that is not the core's own is where the plugin's author should look.
    core = Path(__file__).parent
    theirs = [frame for frame in frames if not Path(frame.filename).is_relative_to(core)]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return PluginError(f"{culprit} failed with {type(error).__name__}: {error}{place}")


class blame:  # noqa: N801 (it reads as a function, and a generator would cost far more)
    """Report whatever a plugin's code raises by accident as that plugin's fault."""

    def __init__(self, culprit: str) -> None:
        self._culprit = culprit

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Exception) and not isinstance(error, RummyError | BrokenPipeError):
            raise plugin_failure(self._culprit, error) from error


_MOST_CHOICES = 40


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that a name is unknown, with the nearest match or else the choices, if they are few."""
    from difflib import get_close_matches

    choices = sorted(known)
    message = f"unknown {kind} {name[:60]!r}"
    if nearest := get_close_matches(name[:60], choices, n=1):
        return f"{message}; did you mean {nearest[0]!r}?"
    if len(choices) > _MOST_CHOICES:
        words = set(name[:60].split("-"))
        akin = [each for each in choices if not words.isdisjoint(each.split("-"))]
        return f"{message}; the nearest are {', '.join(akin)}" if akin else message
    return f"{message}; choose from {', '.join(choices)}" if choices else message
