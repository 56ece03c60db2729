"""Routes for making a player, logging in and out, and changing a PIN."""

from anyio.to_thread import run_sync
from litestar import Response, post
from litestar.params import JSONBody
from msgspec import Struct

from rummy_plugins.web.site import Call, address_of, reply, site_of
from rummy_plugins.web.visitors import Visitor, require_player


class Credentials(Struct, frozen=True):
    username: str
    password: str


class NewPassword(Struct, frozen=True):
    password: str
    new_password: str


@post("/players")
async def sign_up(request: Call, data: JSONBody[Credentials]) -> Response[bytes]:
    site = site_of(request)
    site.throttle.count("new visitors from this address", address_of(request))
    given, tables = (data.username, data.password, site.visitor(request)), _tables_as_guest(request)
    player = await run_sync(site.visitors.sign_up, *given, limiter=site.hashing)
    return await _greet(request, player, tables)


@post("/login")
async def log_in(request: Call, data: JSONBody[Credentials]) -> Response[bytes]:
    site = site_of(request)
    site.throttle.count("logins from this address", address_of(request))
    lock = site.visitors.lock_on(data.username)
    site.throttle.count("tries for this player", lock)
    given, tables = (data.username, data.password, site.visitor(request)), _tables_as_guest(request)
    player = await run_sync(site.visitors.log_in, *given, limiter=site.hashing)
    site.throttle.forgive("tries for this player", lock)
    return await _greet(request, player, tables)


@post("/logout")
async def log_out(request: Call) -> Response[bytes]:
    site = site_of(request)
    if visitor := site.visitor(request):
        await run_sync(site.visitors.log_out, visitor, limiter=site.writing)
    return site.welcome(request, None, {"name": None})


@post("/password")
async def change_password(request: Call, data: JSONBody[NewPassword]) -> Response[bytes]:
    site = site_of(request)
    player = require_player(site.visitor(request))
    site.throttle.count("tries for this player", site.visitors.lock_on(player.name or ""))
    given = player, data.password, data.new_password
    await run_sync(site.visitors.change_password, *given, limiter=site.hashing)
    site.end_other_pages(player)
    return reply({"name": player.name})


async def _greet(request: Call, player: Visitor, as_guest: list[str]) -> Response[bytes]:
    """The tables at which they sat as a guest take their name."""
    site = site_of(request)
    await site.tables.refresh(*as_guest)
    return site.welcome(request, player, {"name": player.name})


def _tables_as_guest(request: Call) -> list[str]:
    site = site_of(request)
    visitor = site.visitor(request)
    tables = site.bookings.of(visitor) if visitor and visitor.name is None else []
    return [table_id for table_id, _, _ in tables]


ROUTES = [sign_up, log_in, log_out, change_password]
