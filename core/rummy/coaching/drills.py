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
    """`mistake` is what the player did in `game`, so keep it from them until they have answered.

    `streak` counts their right answers since they last missed it, and is None for a new one.
    """

    def __init__(
        self, store: Store, graded: GradedGame, mistake: Decision, streak: int | None
    ) -> None:
        self._store, self._graded = store, graded
        self.game, self.mistake, self.streak = graded.record.id, mistake, streak
        self.names = graded.record.header.names
        self.voice = Voice(self.names)

    @cached_property
    def _choice(self) -> Choice:
        return choice_at(self._graded.record, self.mistake.hand, self.mistake.move)

    @property
    def table(self) -> Table:
        match = self._choice.match
        return describe(match.game, match.state, match.turn, self.voice)

    @property
    def story(self) -> list[str]:
        match = self._choice.match
        return told(match, match.turn, self.voice, match.hand_start)

    def answer(self, move: str) -> Decision:
        """Grade a move as it would be typed, and note when to ask again. A `mistake` is a miss."""
        match = self._choice.match
        chosen = match.interpret(move)
        match.next_live_move(chosen)
        found = grade(self._choice, self._graded.coach, chosen)
        self.streak = (
            0 if found.mistake else len(_PAUSES) if self.streak is None else self.streak + 1
        )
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
    store, due = Store(library := as_library(db)), []
    query = "SELECT game_id, hand, move, streak, due <= ? FROM drills"
    rows = store.rows(query, [_day(0)]) if store.has_table("drills") else []
    tried = {tuple(row[:3]): row[3:] for row in rows}
    for graded in PlayerGames(library, player, game, track).games:
        clear = _CLEAR * graded.coach.noise_in(graded.record.game)
        for each in graded.decisions:
            streak, is_due = tried.get((graded.record.id, each.hand, each.move), (None, True))
            if is_due and each.mistake and (each.cost or 0) > clear:
                due.append(Exercise(store, graded, each, streak))
    return sorted(due, key=lambda each: (each.streak is None, -(each.mistake.cost or 0)))


def _day(later: int) -> str:
    return str(datetime.now(UTC).date() + timedelta(later))
