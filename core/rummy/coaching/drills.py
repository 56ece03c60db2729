"""A player's own clear mistakes, set again as problems."""

from datetime import UTC, datetime, timedelta
from functools import cached_property

from msgspec.structs import replace

from rummy.coaching.analysis import Track
from rummy.coaching.choices import Choice, choice_at
from rummy.coaching.decisions import Decision, grade
from rummy.coaching.player_games import GradedGame, PlayerGames, Who
from rummy.display.scenes import describe, told
from rummy.library.library import LibraryOrPath, as_library
from rummy.library.schema import DRILLS
from rummy.library.store import Store
from rummy.model.game_file import GameRef
from rummy.model.table import Table, Voice

# A clear mistake costs this many times the coach's noise.
_CLEAR = 2
# The days until a missed problem comes back: after the miss, and after each right answer.
_PAUSES = (0, 1, 4)


class Exercise:
    """A position in which a player once went wrong, set as a problem. `drill` gives these.

    `mistake` is what the player did in `game`, so keep it from them until they have answered.
    `streak` counts their right answers since they last missed it, and is None for a new one.
    """

    def __init__(
        self, store: Store, graded: GradedGame, mistake: Decision, streak: int | None
    ) -> None:
        self._store = store
        self._graded = graded
        self.game = graded.record.id
        self.mistake = mistake
        self.streak = streak
        self.names = graded.record.header.names
        self.voice = Voice(self.names)

    @cached_property
    def _choice(self) -> Choice:
        return choice_at(self._graded.record, self.mistake.hand, self.mistake.move)

    @property
    def table(self) -> Table:
        """The table as the player saw it before the move."""
        match = self._choice.match
        return describe(match.game, match.state, match.turn, self.voice)

    @property
    def story(self) -> list[str]:
        """The hand up to that move in words, as the player saw it."""
        match = self._choice.match
        return told(match, match.turn, self.voice, match.hand_start)

    def answer(self, move: str) -> Decision:
        """Grade a move as it would be typed, and note when to ask again. A `mistake` is a miss."""
        match = self._choice.match
        chosen = match.read_typed_move(move)
        match.next_live_move(chosen)
        found = grade(self._choice, self._graded.coach, chosen)
        if found.mistake:
            self.streak = 0
        elif self.streak is None:
            self.streak = len(_PAUSES)  # Right at the first try, so it never comes back.
        else:
            self.streak += 1
        due = _day(_PAUSES[self.streak]) if self.streak < len(_PAUSES) else None
        with self._store.writing() as sql:
            sql.execute(DRILLS)
            row = [self.game, found.hand, found.move, self.streak, due]
            sql.execute("INSERT OR REPLACE INTO drills VALUES (?, ?, ?, ?, ?)", row)
        return replace(found, reason=self.voice.move(found.reason))


def drill(
    player: Who = None, *, db: LibraryOrPath, game: GameRef | None = None, track: Track = iter
) -> list[Exercise]:
    """The problems that are due: those missed before, and then new ones, the costliest first.

    `player` and `game` are as for `progress`.
    """
    library = as_library(db)
    store = Store(library)
    due = []
    query = "SELECT game_id, hand, move, streak, due <= ? FROM drills"
    rows = store.rows(query, [_day(0)]) if store.has_table("drills") else []
    tried = {
        (game_id, hand, move): (streak, is_due) for game_id, hand, move, streak, is_due in rows
    }
    for graded in PlayerGames(library, player, game, track).games:
        clear = _CLEAR * graded.coach.noise_in(graded.record.game)
        for each in graded.decisions:
            streak, is_due = tried.get((graded.record.id, each.hand, each.move), (None, True))
            if is_due and each.mistake and (each.cost or 0) > clear:
                due.append(Exercise(store, graded, each, streak))
    return sorted(due, key=lambda each: (each.streak is None, -(each.mistake.cost or 0)))


def _day(later: int) -> str:
    return str(datetime.now(UTC).date() + timedelta(later))
