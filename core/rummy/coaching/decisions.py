"""The grading of a seat's moves, which the library keeps until the game or the coach changes."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rummy.coaching.analysis import Track
from rummy.coaching.choices import Choice, choices, require_audit
from rummy.coaching.estimates import bar_for, coach_estimate, refined
from rummy.coaching.hints import strongest_bot
from rummy.coaching.rollouts import Rollouts, batches
from rummy.errors import LibraryError, blame
from rummy.library.library import Library
from rummy.library.schema import REVIEWS
from rummy.library.store import Store
from rummy.model.bots import Bot, Coach
from rummy.model.move import Move
from rummy.model.table import Voice
from rummy.play.match import Match
from rummy.records.record import Record
from rummy.text import sentence

# Rollouts stop early once a cost lies this many standard errors from nothing.
_SETTLED = 3.3


class Decision(Struct, frozen=True):
    """One move as the coach grades it, beside the `best` that it would have played.

    `cost` is in points, and None where the bot can only say whether it agrees. `chance` is the
    seat's chance of winning the game, before the move. `interval` is the 95% interval of a cost
    that rollouts gave.
    """

    hand: int
    move: int
    seat: int
    played: str
    best: str
    agrees: bool
    cost: float | None
    mistake: bool
    reason: str
    hinted: bool
    kind: str = ""
    chance: float | None = None
    interval: tuple[float, float] | None = None

    def verdict(self, voice: Voice) -> str:
        """The grade in a sentence or two, with the better move if there is one."""
        best = voice.move(self.best)
        if self.agrees:
            return f"The same as the coach. {sentence(self.reason) if self.reason else ''}".strip()
        if self.cost is None:
            return f"The coach would {best}."
        if not self.mistake:
            return f"Close: the coach would {best}."
        why = sentence(self.reason)
        return f"Mistake, about {self.cost:.1f} points. Better: {best}. {why}"


def grade(choice: Choice, bot: Bot, played: Move) -> Decision:
    """Compare a move with the bot's own. A coach also gives it a cost and a reason."""
    match = choice.match
    turn = choice.match.question()
    voice = Voice([f"p{seat}" for seat in range(1, match.game.rules.seats + 1)])
    best = match.automatic_move or match.ask(bot)
    agrees = match.effect_of(best) == match.effect_of(played)
    # What a draw brought was not known when it was chosen.
    shown = str(played).partition(" ")[0] if played.drawn else str(_as_typed(match, played))
    found = Decision(
        hand=choice.place.hand,
        move=choice.place.move,
        seat=choice.seat,
        played=shown,
        best=shown if agrees else str(best),
        agrees=agrees,
        cost=None,
        mistake=False,
        reason="",
        hinted=match.was_hinted,
    )
    if not isinstance(bot, Coach):
        return found
    with blame(f"the bot {bot.title!r}"):
        chance = bot.chance_of_winning(turn)
        found = replace(found, cost=0.0, chance=None if chance is None else round(chance, 3))
        if agrees:
            return replace(found, reason=bot.reason(turn, voice)) if found.hinted else found
        cost = round(bot.cost(turn, played), 2)
        reason = bot.reason(turn, voice, played)
        kind = bot.kind_of_mistake(turn, played)
        is_a_mistake = cost > bot.noise_in(match.game)
        return replace(found, cost=cost, mistake=is_a_mistake, reason=reason, kind=kind)


def _as_typed(match: Match, played: Move) -> Move:
    """A log may say more than a player would, as in `take 1`."""
    for move in match.question().moves():
        is_a_bare_verb = type(move) is type(played) and " " not in str(move)
        if is_a_bare_verb and match.effect_of(move) == match.effect_of(played):
            return move
    return played


def _is_forced(match: Match) -> bool:
    return bool(match.automatic_move) or len(match.question().moves()) == 1


class Grader:
    """Grades a game's moves with its strongest bot, and keeps the grades in any library.

    With `hand`, it grades only that one, and keeps nothing.
    """

    def __init__(self, record: Record, library: Library | None, hand: int | None = None) -> None:
        self._record = record
        self._hand = hand
        self._store = Store(library) if library and hand is None else None
        self.bot = strongest_bot(record.game, record.registry)
        self._is_audited = False

    def decisions(self, seat: int, rollouts: int = 0, track: Track = iter) -> list[Decision]:
        """A seat's graded moves. With `rollouts`, each mistake is first played out."""
        key = [self._record.id, seat, rollouts, self._stamp()]
        if (found := self._kept(key)) is None:
            if not self._is_audited:
                require_audit(self._record)
                self._is_audited = True
            found = (
                self._checked_by_rollouts(seat, rollouts, track)
                if rollouts
                else list(self._graded(seat))
            )
            self._keep(key, found)
        return found

    def _graded(self, seat: int) -> Iterator[Decision]:
        for choice in choices(self._record):
            is_wanted = choice.seat == seat and self._hand in (None, choice.place.hand)
            is_own = choice.is_seen and seat not in choice.match.stand_ins
            if is_wanted and is_own and choice.played:
                found = grade(choice, self.bot, choice.played)
                if not (found.agrees and _is_forced(choice.match)):
                    yield found

    def _checked_by_rollouts(self, seat: int, rollouts: int, track: Track) -> list[Decision]:
        found = {(each.hand, each.move): each for each in self.decisions(seat)}
        doubted = [
            place
            for place, each in found.items()
            if each.mistake or (each.cost is None and not each.agrees)
        ]
        ahead = choices(self._record)
        for place in track(doubted):
            choice = next(each for each in ahead if each.place == place)
            found[place] = self._played_out(choice, found[place], rollouts)
        return [replace(each, cost=each.cost or 0.0) for each in found.values()]

    def _played_out(self, choice: Choice, decision: Decision, rollouts: int) -> Decision:
        assert choice.played is not None
        trial = Rollouts(
            choice, self.bot, [choice.match.game.parse_move(decision.best), choice.played]
        )
        for deals in batches(self.bot, rollouts):
            trial.play(deals)
            found = trial.cost(1, 0)
            if deals.stop % 100 == 0 and abs(found.cost) >= _SETTLED * found.error:
                break
        noise = self.bot.noise_in(self._record.game) if isinstance(self.bot, Coach) else 0
        if decision.cost is not None:
            found = refined(coach_estimate(decision.cost, noise), found, bar_for(1))
        return replace(
            decision,
            cost=round(max(found.cost, 0), 2),
            mistake=found.interval[0] > 0 and found.cost > noise,
            reason=decision.reason or trial.reason(0, 1),
            kind=decision.kind or decision.played.split()[0],
            interval=found.interval,
        )

    def _stamp(self) -> str:
        part = next(each for each in self._record.registry.parts if each.part is type(self.bot))
        return f"{self._record.receipt} {part.name} {part.version} {part.plugin.version}"

    def _kept(self, key: list[object]) -> list[Decision] | None:
        query = (
            "SELECT decisions FROM reviews WHERE (game_id, seat, rollouts, stamp) = (?, ?, ?, ?)"
        )
        # It is only a cache, so a library that cannot be read or written costs only time.
        with suppress(LibraryError, msgspec.DecodeError):
            if self._store and (rows := self._store.rows(query, key)):
                return msgspec.json.decode(rows[0][0], type=list[Decision])
        return None

    def _keep(self, key: list[object], found: list[Decision]) -> None:
        if self._store:
            row = [*key, msgspec.json.encode(found).decode()]
            with suppress(LibraryError), self._store.writing() as sql:
                sql.execute(REVIEWS)
                sql.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)", row)
