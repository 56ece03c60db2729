"""The notes that the library keeps beside its games."""

from collections import defaultdict
from collections.abc import Iterable

from rummy.library.database import Database
from rummy.library.schema import NOTES
from rummy.model.notes import Note, in_order
from rummy.records import note_lines


class Notebook:
    """Reads and adds the notes on games. Its table is made with the first note."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, game_id: str) -> tuple[Note, ...]:
        """One game's notes, the earliest first."""
        return self._read("WHERE game_id = ?", game_id).get(game_id, ())

    def by_game(self) -> dict[str, tuple[Note, ...]]:
        """The notes of every game that has any, by its id."""
        return self._read("")

    def _read(self, condition: str, *parameters: str) -> dict[str, tuple[Note, ...]]:
        if not self._database.has_table("notes"):
            return {}
        found = defaultdict(list)
        query = f"SELECT game_id, CAST(line AS BLOB) FROM notes {condition}"
        for game_id, line in self._database.rows(query, parameters):
            found[game_id].append(note_lines.read_line(line, game_id))
        return {game_id: in_order(notes) for game_id, notes in found.items()}

    def add(self, game_id: str, notes: Iterable[Note]) -> bool:
        """Store the notes that a game lacks, and say whether there were any."""
        if not (notes := list(notes)):
            return False
        with self._database.writing() as sql:
            if not self._database.has_table("notes"):
                for statement in NOTES.strip().split("\n\n"):
                    sql.execute(statement)
            new = in_order(set(notes).difference(self.of(game_id)))
            lines = [(game_id, note_lines.line_of(game_id, note).decode()) for note in new]
            sql.executemany("INSERT INTO notes (game_id, line) VALUES (?, ?)", lines)
        return bool(new)
