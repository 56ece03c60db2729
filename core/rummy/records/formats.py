"""What an export format implements."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, BinaryIO, ClassVar

from rummy.model.part import Part

if TYPE_CHECKING:
    from rummy.records.record import Record


class Format(Part, ABC):
    """A way to write saved games.

    If `joins` is true, several games may follow one `heading` in a file. Otherwise each game
    gets a file of its own. A `binary` format has a `save` of its own. One that `has_costs` gives
    the coach's cost of each move when `costs` is set. One whose rows are there to be added up
    `counts` its games, and so is given none that is void.
    """

    suffix: ClassVar[str]
    joins: ClassVar[bool] = False
    heading: ClassVar[str] = ""
    binary: ClassVar[bool] = False
    has_costs: ClassVar[bool] = False
    counts: ClassVar[bool] = False
    costs = False
    _kind = "format"

    @abstractmethod
    def write(self, record: "Record") -> str:
        """One game. A hand in progress is already cut off, unless the user asked to reveal it."""

    @classmethod
    def save(cls, texts: Iterable[str], file: BinaryIO) -> None:
        """Fill a file from the heading, and from what `write` gave for each game."""
        file.writelines(text.encode() for text in texts)
