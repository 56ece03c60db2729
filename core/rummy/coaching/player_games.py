"""One player's graded games, as far as they show that player's own skill."""

import json
from collections.abc import Iterable, Iterator, Mapping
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
_USUAL_GAME = "gin"


class GradedGame(NamedTuple):
    """One game with a player's graded `decisions`, less those that had a hint."""

    record: Record
    coach: Coach
    decisions: list[Decision]


class PlayerGames:
    """The games by which one player's skill can be judged.

    `games` are the oldest first. `left_out` counts the rest, by the reason. `played` names every
    game that the player has played, the latest first.
    """

    def __init__(self, library: Library, who: Who, game: GameRef | None, track: Track) -> None:
        self._library = library
        self.left_out: dict[str, int] = {}
        wanted = None if game is None else self._name_of(game)
        if who is None:
            who = self._last_person(wanted)
        self.name = who if isinstance(who, str) else ""
        given_seats = who if isinstance(who, Mapping) else {}
        self.played = self._played(given_seats)
        is_usual = _USUAL_GAME in self.played or not self.played
        self.game = wanted or (_USUAL_GAME if is_usual else self.played[0])
        seats = self._seats() if self.name else list(given_seats.items())
        found = [each for game_id, seat in track(seats) for each in self._graded(game_id, seat)]
        self.games = sorted(found, key=lambda each: each.record.header.time or "")

    def _name_of(self, game: GameRef) -> str:
        """A game from a file is known by its name where it has been played."""
        query = "SELECT game FROM games WHERE game = ? LIMIT 1"
        if isinstance(game, str) and self._library.rows(query, [game]):
            return game
        return installed().game_class(game).name

    def _played(self, ids: Iterable[str]) -> list[str]:
        if self.name:
            return list(dict.fromkeys(each.game for each in self._library.games(player=self.name)))
        query = """
            SELECT game FROM games WHERE id IN (SELECT value FROM json_each(?))
            GROUP BY game ORDER BY max(last_event) DESC
        """
        return [game for (game,) in self._library.rows(query, [json.dumps(list(ids))])]

    def _last_person(self, game: str | None) -> str:
        query = f"""
            SELECT player FROM seats JOIN games ON games.id = game_id
            WHERE bot IS NULL AND game = coalesce(?, game) AND NOT {IS_PRACTICE}
            ORDER BY last_event DESC, seat LIMIT 1
        """
        if rows := self._library.rows(query, [game]):
            return str(rows[0][0])
        game = game or _USUAL_GAME
        raise SetupError(f"nobody has played {game} yet; start with `rummy play {game}`")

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
        if whole.is_void:
            self._leave_out("void games", 1)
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
