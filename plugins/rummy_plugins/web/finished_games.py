"""A finished game's replay, review, analysis and audit."""

import re
import time
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rummy import Decision, Library, Playback, Record, Table, Voice, analyse, audit, review
from rummy_plugins.web.encoding import encode
from rummy_plugins.web.frames import Grade, face_up, frames_of
from rummy_plugins.web.quotas import ROLLOUT_SECONDS
from rummy_plugins.web.refusals import RefusedError

_ROLLOUTS = 1000
_MOVES_PLAYED_OUT = 5


class GradedPosition(Struct, frozen=True):
    """A graded decision, with the table as it stood before it."""

    grade: Grade
    table: Table


class Finished(Struct, frozen=True):
    """A game as one of its players looks back on it."""

    record: Record
    voice: Voice
    seat: int


def replay_of(game: Finished, hand: int, seat: int | None) -> bytes:
    """One hand's frames as JSON, as a seat saw them or with every card open."""
    record = game.record
    if not 0 < hand <= record.hands or seat not in (None, *range(1, record.game.rules.seats + 1)):
        raise RefusedError(404, "this game has no such hand or seat")
    return encode(frames_of(Playback(record, game.voice), hand, seat))


def review_of(game: Finished, library: Library) -> bytes:
    """The coach's review as JSON.

    `positions` has the table before each of the player's moves that is worth a look.
    """
    voice = game.voice
    found = review(game.record, voice=voice, db=library)
    playback = Playback(game.record, voice)
    places = {(moment.hand, moment.move + 1): at for at, moment in enumerate(playback.moments)}
    positions = [
        GradedPosition(
            Grade.of(each, voice), face_up(playback.table(places[each.hand, each.move], each.seat))
        )
        for each in found.decisions
        if each.seat == game.seat and _is_worth_a_look(each)
    ]
    return encode(
        {
            "note": found.note,
            "players": [each.describe(voice) for each in found.players],
            "figures": found.players,
            "grades": [Grade.of(each, voice) for each in found.decisions],
            "luck": [each.describe_luck(voice) for each in found.players],
            "positions": positions,
        }
    )


def _is_worth_a_look(decision: Decision) -> bool:
    return decision.mistake or decision.hinted or (decision.cost is None and not decision.agrees)


def analysis_of(game: Finished, hand: int, move: int, seconds: float) -> bytes:
    """One position's moves, ranked, as JSON. With no `seconds`, none is played out."""
    record, voice = game.record, game.voice
    rollouts = _ROLLOUTS if seconds else 0
    top = _MOVES_PLAYED_OUT if seconds else None
    track = partial(_while_in_time, seconds or ROLLOUT_SECONDS)
    found = analyse(
        record, hand=hand, move=move, rollouts=rollouts, top=top, voice=voice, track=track
    )
    moves = [replace(each, move=voice.move(each.move)) for each in found.moves]
    return encode(replace(found, moves=moves, table=face_up(found.table)))


def _while_in_time(seconds: float, steps: Sequence[object]) -> Iterator[object]:
    deadline = time.monotonic() + seconds
    for step in steps:
        yield step
        if time.monotonic() > deadline:
            return


def audit_of(game: Finished) -> bytes:
    """The audit's verdict as JSON, with all that a player needs to check the deals."""

    def with_names(text: str) -> str:
        return re.sub(r"\bp([1-9]\d*)\b", lambda seat: game.voice.name(int(seat[1])), text)

    record = game.record
    verdict = audit(record, bots=True)
    bots = replace(verdict.checks["bots"], detail=with_names(verdict.checks["bots"].detail))
    return encode(
        {
            "problem": with_names(str(verdict.problem)) if verdict.problem else None,
            "checks": verdict.checks | {"bots": bots},
            "notes": list(map(with_names, verdict.notes)),
            "commitment": record.header.commitment,
            "phrases": record.phrases,
            "secret": None if record.secret is None else record.secret.hex(),
            "receipt": record.receipt,
        }
    )
