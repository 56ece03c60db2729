"""A saved game, and the ways to write it."""

from rummy.errors import SetupError, blame
from rummy.model.notes import in_words
from rummy.records import note_lines
from rummy.records.account import account, heading
from rummy.records.game_log import GameLog
from rummy.records.history import format_history, history_of
from rummy.text import same_name, sentence


class Record(GameLog):
    """One game's log. `lines` are the stored bytes; all else is read from them on demand.

    `notes` lie beside the log: its corrections, new names, and marks such as that it is void.
    """

    @property
    def heading(self) -> list[str]:
        """The game, its players and any house rules, in words."""
        return list(heading(self))

    def seat(self, given: str) -> int:
        """The seat that `2`, `p2` or a player's name stands for."""
        names = dict(enumerate(self.header.names, 1))
        numbered = [seat for seat in names if given.strip().lower() in (f"{seat}", f"p{seat}")]
        found = numbered or [seat for seat, name in names.items() if same_name(name, given)]
        if len(found) != 1:
            seats = ", ".join(f"{seat} ({name})" for seat, name in names.items())
            raise SetupError(f"{given!r:.60} is not one seat of this game; choose from {seats}")
        return found[0]

    def as_log(self) -> str:
        """Its lines, and then those of its notes."""
        notes = [note_lines.line_of(self.id, note) for note in self.notes]
        return "".join(f"{line.decode()}\n" for line in (*self.lines, *notes))

    @property
    def about(self) -> list[str]:
        """Sentences to go under its sheet: any house rules, its corrections and other notes."""
        return [*self.heading[1:], *map(sentence, in_words(self.notes, self.header.names))]

    def as_history(self) -> str:
        """The game as the text of a TOML history, with every card that is known."""
        return format_history(history_of(self))

    def as_text(
        self, *, seat: int | None = None, hand: int | None = None, reveal: bool = True
    ) -> str:
        """The game move by move: as `seat` saw it, or else with every card open.

        Without `reveal`, a hand in progress shows what an onlooker saw, unless `seat` is the only
        person at the table.
        """
        return "".join(f"{line}\n" for line in account(self, seat, hand, reveal))

    def export(self, format: str, *, heading: bool = True, costs: bool = False) -> str:
        """The game in an installed format. Leave out the `heading` to join it to another."""
        kind = self.registry.find("format", format)
        with blame(f"the format {kind.name!r}"):
            writer = kind()
            writer.costs = costs
            opening = kind.heading if heading else ""
            return str(opening + writer.write(self))
