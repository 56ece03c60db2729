"""One player's graded games, as far as they show that player's own skill."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rummy.coaching.analysis import Track
from rummy.coaching.decisions import Decision, Grader
from rummy.errors import FileError, SetupError
from rummy.library.library import Library
from rummy.library.queries import IS_PRACTICE
from rummy.model.bots import Coach
from rummy.model.game_file import GameRef
from rummy.plugins.registry import installed
from rummy.records.record import Record
from rummy.text import same_name

# A name; or each game's id with the player's seat in it; or None for whoever played last.
Who = str | Mapping[str, int] | None


class GradedGame(NamedTuple):
    """`decisions` leaves out those with a hint."""

    record: Record
    coach: Coach
    decisions: list[Decision]


class Pupil:
    """`games` are the oldest first. `left_out` counts the rest, by the reason."""

    def __init__(self, library: Library, who: Who, game: GameRef, track: Track) -> None:
        self._library, self.game = library, installed().game_class(game).name
        self.left_out: dict[str, int] = {}
        self.name = self._last_person() if who is None else who if isinstance(who, str) else ""
        seats = (
            self._seats() if self.name else list(who.items()) if isinstance(who, Mapping) else []
        )
        found = [each for game_id, seat in track(seats) for each in self._graded(game_id, seat)]
        self.games = sorted(found, key=lambda each: each.record.header.time or "")

    def _last_person(self) -> str:
        query = f"""
            SELECT player FROM seats JOIN games ON games.id = game_id
            WHERE bot IS NULL AND game = ? AND NOT {IS_PRACTICE}
            ORDER BY last_event DESC, seat LIMIT 1
        """
        for (name,) in self._library.rows(query, [self.game]):
            return str(name)
        raise SetupError(f"nobody has played {self.game} yet; start with `rummy play {self.game}`")

    def _seats(self) -> list[tuple[str, int]]:
        listings = self._library.games(game=self.game, player=self.name)
        if not listings:
            query = "SELECT DISTINCT player FROM game_results WHERE game = ?"
            known = [name for (name,) in self._library.rows(query, [self.game])]
            raise SetupError.unknown(f"{self.game} player", self.name, known)
        return [
            (listing.id, seat)
            for listing in reversed(listings)
            for seat, name in enumerate(listing.players, 1)
            if same_name(name, self.name)
        ]

    def _graded(self, game_id: str, seat: int) -> Iterator[GradedGame]:
        whole = self._library.load(game_id)
        if whole.header.game.name != self.game:
            return
        if whole.header.is_practice:
            self._leave_out("practice games", 1)
            return
        record = whole.concealed() if whole.header.commitment else whole
        try:
            grader = Grader(record, self._library)
            if not isinstance(grader.bot, Coach):
                self._leave_out("games that no coach can grade", 1)
                return
            decisions = grader.decisions(seat)
        except (FileError, SetupError):
            self._leave_out("games that fail their audit, or lack a plugin", 1)
            return
        self._leave_out("decisions with a hint", sum(each.hinted for each in decisions))
        if own := [each for each in decisions if not each.hinted]:
            yield GradedGame(record, grader.bot, own)

    def _leave_out(self, what: str, count: int) -> None:
        if count:
            self.left_out[what] = self.left_out.get(what, 0) + count
