"""A game that is data: another game, with a name and rules of its own."""

from collections.abc import Iterator
from os import PathLike

import msgspec

from rummy.model.options import Value
from rummy.model.text_files import toml_pair


class GameFile(
    msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, rename="kebab"
):
    """What a game's file says. `game` is the one that it starts from.

    `rules_for` has rules for some numbers of players only, under keys such as `2` and `5-8`. If
    `game` comes from a file too, `base` is that file, so that this value is all there is to know.
    """

    name: str
    game: str
    summary: str = ""
    players: tuple[int, ...] = ()
    variants: tuple[str, ...] = ()
    rules: dict[str, Value] = {}
    rules_for: dict[str, dict[str, Value]] = {}
    base: "GameFile | None" = None

    def __hash__(self) -> int:
        return hash((self.name, self.game, len(self.rules)))

    @property
    def chain(self) -> list["GameFile"]:
        """This file and those that it rests on, the deepest last."""
        return [self, *self.base.chain] if self.base else [self]

    def rules_at(self, seats: int) -> dict[str, Value]:
        """What this file sets at a table of so many."""
        found = dict(self.rules)
        for players, rules in self.rules_for.items():
            if seats in span_of(players):
                found |= rules
        return found

    def as_toml(self) -> str:
        """The text of the file."""
        return "\n".join(toml_lines(self)) + "\n"


# A game's name, the path of its file, or what that file says.
GameRef = str | PathLike[str] | GameFile


def span_of(players: str) -> range:
    """The numbers that `2` or `5-8` stands for."""
    first, _, last = players.partition("-")
    return range(int(first), int(last or first) + 1)


def toml_lines(file: GameFile, table: str = "") -> Iterator[str]:
    """A file's lines, or the same as a `table` of a history."""
    prefix = f"{table}." if table else ""
    if table:
        yield from ("", f"[{table}]")
    for key in ("name", "game", "summary", "players", "variants"):
        if value := getattr(file, key):
            yield toml_pair(key, value)
    by_players = {f"rules-for.{players}": rules for players, rules in file.rules_for.items()}
    for heading, rules in {"rules": file.rules, **by_players}.items():
        if rules:
            yield from ("", f"[{prefix}{heading}]")
            yield from (toml_pair(name, value) for name, value in rules.items())
    if file.base:
        yield from toml_lines(file.base, f"{prefix}base")
