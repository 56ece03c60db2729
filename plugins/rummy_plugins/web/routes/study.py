"""Routes for a visitor's progress and drills, which come from their own games alone."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from anyio.to_thread import run_sync
from litestar import Response, get, post
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta, Struct

import rummy
from rummy import Decision, Exercise
from rummy_plugins.web.frames import Grade, face_up
from rummy_plugins.web.refusals import RefusedError
from rummy_plugins.web.site import Call, Site, reply, site_of

Seats = dict[str, int]
GameName = Annotated[str | None, QueryParameter(max_length=100)]


class DrillAnswer(Struct, frozen=True):
    """A move in notation, as the answer to the problem with this `key`."""

    key: str
    text: Annotated[str, Meta(max_length=1000)]
    game: str | None = None


async def _study(request: Call, work: Callable[[Site, Seats], object]) -> Response[bytes]:
    site = site_of(request)
    if visitor := site.visitor(request):
        site.throttle.count("analyses and drills", visitor.id)
    seats = await run_sync(site.bookings.games_of, visitor) if visitor else {}
    return reply(await run_sync(work, site, seats, limiter=site.reviewing))


def _played(site: Site, seats: Seats, game: str | None) -> str | None:
    """Only the name of a game that the visitor has played is passed on, and never a path."""
    if game and game not in rummy.progress(seats, db=site.library, track=lambda _: ()).played:
        raise RefusedError(404, "you have not played that game")
    return game or None


@get("/progress")
async def progress(request: Call, game: GameName = None) -> Response[bytes]:
    """The visitor's skill over time, with an example of each kind of mistake."""

    def work(site: Site, seats: Seats) -> object:
        found = rummy.progress(seats, db=site.library, game=_played(site, seats, game))
        examples = [_example(site, each.game, each.example) for each in found.kinds]
        return {"progress": found, "examples": examples}

    return await _study(request, work)


def _example(site: Site, game_id: str, mistake: Decision) -> object:
    booking = site.bookings.of_game(game_id)
    table = booking.id if site.bookings.is_finished(booking) else None
    return {"grade": Grade.of(mistake, booking.voice), "table": table}


@get("/drill")
async def next_problem(
    request: Call,
    but: Annotated[list[str] | None, QueryParameter(max_items=200)] = None,
    game: GameName = None,
) -> Response[bytes]:
    """The first problem that is due, leaving out those whose keys are in `but`."""

    def work(site: Site, seats: Seats) -> object:
        found = rummy.drill(seats, db=site.library, game=_played(site, seats, game))
        due = [each for each in found if _key(each) not in (but or ())]
        problem = _posed(_with_todays_names(site, due[0])) if due else None
        return {"due": len(due), "problem": problem}

    return await _study(request, work)


@post("/drill")
async def answer(request: Call, data: JSONBody[DrillAnswer]) -> Response[bytes]:
    """Grade an answer to a problem, beside the move that was made in the game."""
    return await _study(request, partial(_answered, data))


def _with_todays_names(site: Site, exercise: Exercise) -> Exercise:
    exercise.voice = site.bookings.of_game(exercise.game).voice
    return exercise


def _key(exercise: Exercise) -> str:
    return f"{exercise.game}-{exercise.mistake.hand}-{exercise.mistake.move}"


def _posed(exercise: Exercise) -> object:
    return {
        "key": _key(exercise),
        "players": [exercise.voice.name(seat) for seat in range(1, len(exercise.names) + 1)],
        "table": face_up(exercise.table),
        "story": exercise.story,
        "repeat": exercise.streak is not None,
    }


def _answered(solution: DrillAnswer, site: Site, seats: Seats) -> object:
    for each in rummy.drill(seats, db=site.library, game=_played(site, seats, solution.game)):
        if _key(each) == solution.key:
            now = _with_todays_names(site, each).answer(solution.text)
            return {"now": Grade.of(now, each.voice), "then": Grade.of(each.mistake, each.voice)}
    raise RefusedError(409, "that problem is not due")


ROUTES = [progress, next_problem, answer]
