"""Routes that change who sits at a table, or whether it goes on."""

from anyio.to_thread import run_sync
from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from rummy import RummyError
from rummy_plugins.web.form import bots_for
from rummy_plugins.web.refusals import RefusedError
from rummy_plugins.web.site import Call, Site, reply, site_of


class BotSeat(Struct, frozen=True):
    seat: int
    bot: str


@get("/qr")
async def qr_code(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    site = site_of(request)
    booking = (await site.seated(request, table_id))[0].snapshot.booking
    if not booking.is_waiting:
        raise RefusedError(409, "this table has no free seat")
    return site.qr_code(request, f"join/{booking.invite}")


@post("/leave")
async def leave(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    site = site_of(request)
    _, visitor = site.seat_at(request, table_id)
    await run_sync(site.seating.leave, visitor, table_id, limiter=site.writing)
    await site.announce(table_id)
    return reply({})


@get("/bots")
async def able_bots(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """The bots that can play this table's rules."""
    setup = (await site_of(request).seated(request, table_id))[0].snapshot.booking.setup
    return reply({"bots": await run_sync(lambda: bots_for(setup.new_game()))})


@post("/bot")
async def give_to_bot(
    request: Call, table_id: FromPath[str], data: JSONBody[BotSeat]
) -> Response[bytes]:
    site = site_of(request)
    _, visitor = site.seat_at(request, table_id)
    given = visitor, table_id, data.seat, data.bot
    await run_sync(site.seating.give_to_bot, *given, limiter=site.writing)
    await site.announce(table_id)
    return reply({})


@post("/rematch")
async def rematch(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    site = site_of(request)
    _, _, visitor = await site.after_game(request, table_id)
    site.throttle.count("new games", visitor.id)
    following = await run_sync(site.seating.rematch, visitor, table_id, limiter=site.writing)
    await site.announce(following)
    return reply({"id": following})


@post("/decline")
async def decline_rematch(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    site = site_of(request)
    site.seat_at(request, table_id)
    if closed := await run_sync(site.seating.decline_rematch, table_id, limiter=site.writing):
        await site.announce(closed)
    return reply({})


@post("/close")
async def close(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """Once friends have been dealt cards, the only way out is to resign."""
    site = site_of(request)
    seat, _ = site.seat_at(request, table_id)
    if await _friends_are_playing(site, table_id):
        await (await site.tables.open(table_id)).change(lambda at: at.resign(seat))
    else:
        await run_sync(site.seating.close, table_id, limiter=site.writing)
        await site.announce(table_id)
    return reply({})


async def _friends_are_playing(site: Site, table_id: str) -> bool:
    """A game whose plugin is gone cannot be read, and can still be closed."""
    try:
        snapshot = (await site.tables.open(table_id)).snapshot
    except RummyError:
        return False
    return len(snapshot.booking.names) > 1 and snapshot.stage in ("play", "showdown")


ROUTES = [qr_code, leave, able_bots, give_to_bot, rematch, decline_rematch, close]
