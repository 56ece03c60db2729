"""A history's account of players who left the table. A log has an event for each."""

from msgspec import Struct

from rummy.model.events import Absence, Leave
from rummy.model.header_parts import Component


class WrittenAbsence(Struct):
    """An `Absence` as a history has it. It came `after` so many of its hand's moves."""

    after: int
    what: Leave
    by: int
    seats: list[int]
    bot: str = ""

    @classmethod
    def of(cls, absence: Absence, after: int) -> "WrittenAbsence":
        """As a history writes it."""
        bot = absence.bot.name if absence.bot else ""
        return cls(after, absence.what, absence.by, list(absence.seats), bot)

    def as_event(self) -> Absence:
        """The log's event for it. A history does not say which version of a bot played."""
        bot = Component(self.bot, "unknown", "unknown") if self.bot else None
        return Absence(self.what, self.by, tuple(self.seats), bot)
