"""Reads the text of a game's file, and finds the line that a mistake is on."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.resources.abc import Traversable
from os import PathLike
from pathlib import Path
from typing import Any, Self

from msgspec import Struct, to_builtins

from rummy.errors import FileError, SetupError, unknown
from rummy.model.game_file import GameFile, span_of
from rummy.model.options import format_value, normal_name
from rummy.model.text_files import as_one_value, parse_toml, read_text
from rummy.plugins.parts import PART_NAME
from rummy.text import MAX_NAME, printable

MAX_CHARACTERS = 20_000
MAX_SUMMARY = 200
MOST_FILES = 5
MOST_PLAYERS = 10

_KEYS = ("name", "game", "summary", "players", "variants", "rules", "rules-for", "base")
_SPAN = re.compile(r"([0-9]{1,2})(?: ?(?:[-\u2010-\u2015]|to) ?([0-9]{1,2}))?")


class MistakeError(SetupError):
    """Something wrong with a game's file. `keys` lead to it, as in `("rules", "packs")`."""

    def __init__(self, message: str, *keys: str) -> None:
        super().__init__(message)
        self.keys = keys


class GameText(Struct, frozen=True):
    """The text of a game's file, and what to call it in a message."""

    text: str
    label: str

    @classmethod
    def read(cls, path: str | PathLike[str] | Traversable) -> Self:
        """The text of the file at a path, or in a package."""
        try:
            text = read_text(path if isinstance(path, Traversable) else Path(path))
        except FileError as error:
            raise FileError(f"{path}: {error}") from error
        return cls(text, str(path))

    def parse(self) -> GameFile:
        """What it says. Its options are not checked yet."""
        with self.locating():
            if len(self.text) > MAX_CHARACTERS:
                raise FileError(f"a game's file has {MAX_CHARACTERS:,} characters at most")
            return from_table(parse_toml(self.text.removeprefix("\ufeff")))

    @contextmanager
    def locating(self) -> Iterator[None]:
        """A context in which a mistake is reported with this file's name and its line."""
        try:
            yield
        except MistakeError as mistake:
            line = self._line_of(mistake.keys)
            place = f"{self.label}, line {line}" if line else self.label
            raise SetupError(f"{place}: {mistake}") from mistake
        except FileError as error:
            raise FileError(f"{self.label}: {error}") from error

    def _line_of(self, keys: tuple[str, ...]) -> int:
        """That of the key, or else of the nearest table that holds it. It is 0 if there is none."""
        lines: dict[tuple[str, ...], int] = {}
        table: tuple[str, ...] = ()
        for number, line in enumerate(self.text.removeprefix("\ufeff").split("\n"), 1):
            if heading := re.match(r"\s*\[+([^\]]*)\]", line):
                table = _dotted(heading[1])
                lines.setdefault(table[:1], number)
                lines.setdefault(table, number)
            elif pair := re.match(r"([^#=]+)=", line):
                lines[table + _dotted(pair[1])] = number
        paths = (keys[:count] for count in range(len(keys), 0, -1))
        return next((lines[path] for path in paths if path in lines), 0)


def _dotted(keys: str) -> tuple[str, ...]:
    return tuple(normal_name(key.strip().strip("\"'")) for key in keys.split("."))


def checked(file: GameFile) -> GameFile:
    """A value from a log or from a caller, held to the same limits as a file's text."""
    if len(file.chain) > MOST_FILES:
        raise MistakeError(f"a game rests on {MOST_FILES} files at most", "base")
    return from_table(to_builtins(file))


def from_table(table: object, depth: int = 1) -> GameFile:
    """The game that a TOML table describes, however its keys are spelt."""
    given = _table(table)
    for key, value in given.items():
        if key not in _KEYS:
            is_a_table = isinstance(value, dict)
            advice = "" if is_a_table else " (an option goes below a line that says [rules])"
            raise MistakeError(unknown("key", key, _KEYS) + advice, key)
    if "name" not in given:
        raise MistakeError(
            'it has no name, so it is no game: add a line such as name = "sunday" at the top, '
            "or give the file with --rules",
            *_misplaced("name", given),
        )
    if "game" not in given:
        raise MistakeError(
            'it needs the game that it starts from: add a line such as game = "basic" at the top',
            *_misplaced("game", given),
        )
    if depth >= MOST_FILES and "base" in given:
        raise MistakeError(f"a game rests on {MOST_FILES} files at most", "base")
    variants = given.get("variants", [])
    return GameFile(
        _name(given["name"]),
        normal_name(_text(given["game"], "game")),
        _summary(given.get("summary", "")),
        _players(given["players"], "players") if "players" in given else (),
        tuple(normal_name(_text(each, "variants")) for each in _as_a_list(variants)),
        _rules(given.get("rules", {}), "rules"),
        _rules_by_players(given.get("rules-for", {})),
        from_table(given["base"], depth + 1) if "base" in given else None,
    )


def _misplaced(key: str, given: Mapping[str, Any]) -> tuple[str, ...]:
    return ("rules", key) if key in _rules(given.get("rules", {}), "rules") else ()


def _table(table: object, *keys: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        heading = ".".join(keys) or "base"
        raise MistakeError(f"write [{heading}] on a line of its own, above what it holds", *keys)
    found = {}
    for key, value in table.items():
        if (name := normal_name(key)) in found:
            raise MistakeError(f"{name:.60} is given twice, in different spellings", *keys, name)
        found[name] = value
    return found


def _as_a_list(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _text(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise MistakeError(f"{key} is a text in quotes, not {value!r:.40}", key)
    return " ".join(value.split())


def _name(value: object) -> str:
    name = normal_name(_text(value, "name"))
    if not PART_NAME.fullmatch(name) or len(name) > MAX_NAME:
        raise MistakeError(
            f"a game's name is up to {MAX_NAME} plain letters, digits and hyphens, and starts "
            f"with a letter, as in grandmas-rummy; not {value!r:.60}",
            "name",
        )
    return name


def _summary(value: object) -> str:
    summary = _text(value, "summary")
    if len(summary) > MAX_SUMMARY or printable(summary) != summary:
        raise MistakeError(
            f"summary is up to {MAX_SUMMARY} characters, with no control characters", "summary"
        )
    return summary


def _players(value: object, *keys: str) -> tuple[int, ...]:
    """From `4`, `"2-6"` or a list of those."""
    counts: list[int] = []
    for word in ",".join(map(format_value, _as_a_list(value))).split(","):
        found = _SPAN.fullmatch(" ".join(word.split()))
        span = span_of(f"{found[1]}-{found[2] or ''}") if found else range(0)
        if not span or span[0] < 1 or span[-1] > MOST_PLAYERS:
            raise MistakeError(
                f"{keys[0]} takes numbers of players up to {MOST_PLAYERS}, as in 4 or 2-6; "
                f"not {word.strip()!r:.40}",
                *keys,
            )
        counts += span
    return tuple(dict.fromkeys(counts))


def _rules(table: object, *keys: str) -> dict[str, Any]:
    return {name: as_one_value(value) for name, value in _table(table, *keys).items()}


def _rules_by_players(table: object) -> dict[str, dict[str, Any]]:
    found = {}
    for key, rules in _table(table, "rules-for").items():
        counts = sorted(_players(key.replace("-to-", "-"), "rules-for", key))
        span = f"{counts[0]}-{counts[-1]}" if len(counts) > 1 else str(counts[0])
        if span in found or len(span_of(span)) != len(counts):
            raise MistakeError(
                "give each number or span of players one table, as in [rules-for.5-8]",
                "rules-for",
                key,
            )
        found[span] = _rules(rules, "rules-for", key)
    return found
