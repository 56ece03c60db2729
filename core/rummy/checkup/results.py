"""What a check finds, and the words for it."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from rummy.text import counted, sentence


class Finding(Struct, frozen=True):
    """A fault or a warning, and the numbers of `players` at which it was found.

    There are none if it kept the game from saying what numbers it takes.
    """

    players: tuple[int, ...]
    message: str

    def __str__(self) -> str:
        if not self.players:
            return self.message
        return f"With {_either(self.players)} players: {self.message}"


class Spread(Struct, frozen=True):
    """The least, the middle and the greatest of some counts."""

    least: int
    median: int
    most: int


class Played(Struct, frozen=True):
    """The `hands` and `games` that bots finished at one size of table.

    `turns` are those of all the players in a hand, and None if no hand ended. `outcomes` counts
    the hands that ended in each way, the commonest first.
    """

    players: int
    bots: tuple[str, ...]
    hands: int
    games: int
    turns: Spread | None
    outcomes: dict[str, int]


class Never(Struct, frozen=True):
    """Something that happened in none of the `hands` that had a rule for it."""

    message: str
    hands: int

    def __str__(self) -> str:
        return sentence(f"{self.message} in {counted(self.hands, 'hand')}")


class Checkup(Struct, frozen=True):
    """What `check` found. It is `ok` if there are no `faults`, whatever the `warnings`.

    `players` has each size of table that was tried, and `played` those at which bots sat down.
    `str` gives any fault, warning or entry of `never` in words.
    """

    ok: bool
    players: tuple[int, ...]
    faults: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    played: tuple[Played, ...]
    never: tuple[Never, ...]
    seed: int


def said_once(messages: Mapping[int, Iterable[str]]) -> tuple[Finding, ...]:
    """The messages for each number of players, with those that are alike made one."""
    tables: dict[str, list[int]] = {}
    for players in sorted(messages):
        for message in dict.fromkeys(messages[players]):
            tables.setdefault(message, []).append(players)
    # A message may differ from another only in naming its own table, as in `dealing 5 hands`.
    alike: dict[tuple[str, ...], list[int]] = {}
    for message, sizes in tables.items():
        pieces = [message]
        if len(sizes) == 1:
            pieces = re.split(rf"(?<![\d,]){sizes[0]}(?= players| hands of)", message)
        alike.setdefault(tuple(pieces), []).extend(sizes)
    return tuple(Finding(tuple(sizes), _either(sizes).join(key)) for key, sizes in alike.items())


def _either(numbers: Sequence[int]) -> str:
    """As in `4`, `2, 3 or 5`, and `2 to 6`."""
    *fewer, most = numbers
    if not fewer:
        return str(most)
    if len(numbers) > 2 and most - fewer[0] == len(fewer):
        return f"{fewer[0]} to {most}"
    return f"{', '.join(map(str, fewer))} or {most}"
