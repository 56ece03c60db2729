"""Routes that change who sits at a table, or whether it goes on."""

from anyio.to_thread import run_sync
from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from rummy import RummyError
from rummy_plugins.web.form import bots_for
from rummy_plugins.web.hosted_table import HostedTable, Snapshot
from rummy_plugins.web.refusals import RefusedError
from rummy_plugins.web.site import Call, Site, reply, site_of


class BotSeat(Struct, frozen=True):
    """A free seat, and the name of the bot that is to fill it."""

    seat: int
    bot: str


class Closing(Struct, frozen=True):
    """A request to close. With `before_deal`, a table that has dealt cards is left as it is."""

    before_deal: bool = False


class PuttingAway(Struct, frozen=True):
    """A request to put a table away, or without `away` to bring it back to the list."""

    away: bool = True


@get("/qr")
async def qr_code(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """A QR code of the table's invite, while it has a free seat."""
    site = site_of(request)
    booking = await site.booking_at(request, table_id)
    if not booking.is_waiting:
        raise RefusedError(409, "this table has no free seat")
    return site.qr_code(request, f"join/{booking.invite}")


@post("/leave")
async def leave(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """Give up a seat before the game starts. If it is the host's, the table closes."""
    site = site_of(request)
    _, visitor = site.seat_at(request, table_id)
    await run_sync(site.seating.leave, visitor, table_id, limiter=site.writing)
    await site.announce(table_id)
    return reply({})


@get("/bots")
async def able_bots(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """The bots that can play this table's rules."""
    setup = (await site_of(request).booking_at(request, table_id)).setup
    return reply({"bots": await run_sync(lambda: bots_for(setup.new_game()))})


@post("/bot")
async def give_to_bot(
    request: Call, table_id: FromPath[str], data: JSONBody[BotSeat]
) -> Response[bytes]:
    """For the host: fill a free seat with a bot."""
    site = site_of(request)
    _, visitor = site.seat_at(request, table_id)
    given = visitor, table_id, data.seat, data.bot
    await run_sync(site.seating.give_to_bot, *given, limiter=site.writing)
    await site.announce(table_id)
    return reply({})


@post("/rematch")
async def rematch(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """Ask for a rematch, or join the one that another player has asked for."""
    site = site_of(request)
    _, _, visitor = await site.after_game(request, table_id)
    site.throttle.count("new games", visitor.id)
    following = await run_sync(site.seating.rematch, visitor, table_id, limiter=site.writing)
    await site.announce(following)
    return reply({"id": following})


@post("/decline")
async def decline_rematch(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """Refuse a rematch, which calls it off for everyone."""
    site = site_of(request)
    _, visitor = site.seat_at(request, table_id)
    closed = await run_sync(site.seating.decline_rematch, visitor, table_id, limiter=site.writing)
    if closed:
        await site.announce(closed)
    return reply({})


@post("/close")
async def close(
    request: Call, table_id: FromPath[str], data: JSONBody[Closing | None] = None
) -> Response[bytes]:
    """Close a table. Once friends have been dealt cards, this resigns the caller instead."""
    site = site_of(request)
    seat, _ = site.seat_at(request, table_id)

    def leave_the_table(at: HostedTable) -> None:
        if not at.has_friends_playing:
            site.seating.close(table_id)
        elif data and data.before_deal:
            raise RefusedError(409, "the cards have just been dealt, so the table stays open")
        else:
            at.playing().retire(seat)

    if await _snapshot_if_readable(site, table_id):
        await (await site.tables.open(table_id)).change(leave_the_table)
    else:
        await run_sync(site.seating.close, table_id, limiter=site.writing)
    await site.announce(table_id)
    return reply({})


@post("/put-away")
async def put_away(
    request: Call, table_id: FromPath[str], data: JSONBody[PuttingAway]
) -> Response[bytes]:
    """Any table may be put away, unless friends could be left waiting at it."""
    site = site_of(request)
    seat, visitor = site.seat_at(request, table_id)
    snapshot = await _snapshot_if_readable(site, table_id) if data.away else None
    if snapshot and seat in snapshot.needed:
        raise RefusedError(409, "friends are counting on you there; leave or resign it first")
    await run_sync(site.seating.put_away, visitor, table_id, data.away, limiter=site.writing)
    return reply({})


@post("/lesson")
async def lesson(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """A new table with the same rules, and bots in the other seats, to learn at."""
    site = site_of(request)
    table, _, visitor = await site.seated(request, table_id)
    site.throttle.count("new games", visitor.id)
    setup = await run_sync(table.snapshot.booking.setup.against_bots)
    return reply({"id": await run_sync(site.seating.create, visitor, setup, limiter=site.writing)})


async def _snapshot_if_readable(site: Site, table_id: str) -> Snapshot | None:
    """A game whose plugin is gone cannot be read, and can still be closed or put away."""
    try:
        return (await site.tables.open(table_id)).snapshot
    except RummyError:
        return None


ROUTES = [qr_code, leave, able_bots, give_to_bot, rematch, decline_rematch, close, put_away, lesson]
