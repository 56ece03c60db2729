"""Routes for a table whose game is over, and so has nothing left to hide."""

from typing import Annotated

from anyio.to_thread import run_sync
from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import Struct

import rummy
from rummy_plugins.web.finished_games import Finished, analysis_of, audit_of, replay_of, review_of
from rummy_plugins.web.quotas import ROLLOUT_SECONDS
from rummy_plugins.web.refusals import RefusedError
from rummy_plugins.web.site import Call, reply, site_of


class Place(Struct, frozen=True):
    """One move of a game, as a review numbers it."""

    hand: int
    move: int


async def _finished(request: Call, table_id: str, work: str) -> Finished:
    """The caller's finished game, once this request is counted against the rate for `work`."""
    site = site_of(request)
    table, seat, visitor = await site.after_game(request, table_id)
    booking = table.snapshot.booking
    site.throttle.count(work, visitor.id)
    return Finished(await run_sync(site.library.load, str(booking.game_id)), booking.voice, seat)


@get("/replay/{hand:int}")
async def replay(
    request: Call,
    table_id: FromPath[str],
    hand: FromPath[int],
    seat: FromQuery[int | None] = None,
) -> Response[bytes]:
    """One hand, move by move, as a `seat` saw it or with every card open."""
    site = site_of(request)
    game = await _finished(request, table_id, "replays and downloads")
    return reply(await run_sync(replay_of, game, hand, seat, limiter=site.replaying))


@get("/review")
async def review(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """The coach's grades for every decision of the game."""
    site = site_of(request)
    game = await _finished(request, table_id, "reviews and audits")
    return reply(await run_sync(review_of, game, site.library, limiter=site.reviewing))


@get("/audit")
async def audit(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """The checks of the game's chain, rules, deals and bots."""
    site = site_of(request)
    game = await _finished(request, table_id, "reviews and audits")
    return reply(await run_sync(audit_of, game, limiter=site.reviewing))


@get("/download/{name:str}")
async def download(request: Call, table_id: FromPath[str], name: FromPath[str]) -> Response[bytes]:
    """The game as a file, in the export format of this `name`."""
    site = site_of(request)
    game = await _finished(request, table_id, "replays and downloads")
    return await site.download(game.record, name)


@get("/analysis/{hand:int}/{move:int}")
async def analysis(
    request: Call,
    table_id: FromPath[str],
    hand: FromPath[int],
    move: FromPath[int],
    rollout: FromQuery[bool] = False,
    seconds: Annotated[float, QueryParameter(gt=0, le=ROLLOUT_SECONDS)] = ROLLOUT_SECONDS,
) -> Response[bytes]:
    """One position's moves, ranked. With `rollout`, the best are played out for `seconds`."""
    site = site_of(request)
    game = await _finished(request, table_id, "analyses and drills")
    limiter = site.playing_out if rollout else site.reviewing
    allowed = seconds if rollout else 0
    return reply(await run_sync(analysis_of, game, hand, move, allowed, limiter=limiter))


@post("/retry")
async def retry(request: Call, table_id: FromPath[str], data: JSONBody[Place]) -> Response[bytes]:
    """Make a practice table that goes on from before one of the caller's own moves."""
    site = site_of(request)
    game = await _finished(request, table_id, "new games")
    seat, visitor = site.seat_at(request, table_id)

    def fork() -> str:
        with site.library.writing():
            session = rummy.retry(
                game.record, hand=data.hand, move=data.move, db=site.library, hosted=True
            )
            if session.people != (seat,):
                raise RefusedError(400, "only a move of your own can be retried")
            return site.seating.practise(visitor, site.bookings.get(table_id).setup, session)

    return reply({"id": await run_sync(fork, limiter=site.writing)})


ROUTES = [replay, review, audit, download, analysis, retry]
