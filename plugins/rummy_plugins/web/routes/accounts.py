"""Routes for making a player, logging in and out, and changing a PIN."""

from anyio.to_thread import run_sync
from litestar import Response, post
from litestar.params import JSONBody
from msgspec import Struct

from rummy_plugins.web.site import Call, address_of, reply, site_of
from rummy_plugins.web.visitors import Visitor, require_player


class Credentials(Struct, frozen=True):
    """What is typed to make a player or to log in."""

    username: str
    password: str


class NewPassword(Struct, frozen=True):
    """A player's present PIN or password, and the one to take its place."""

    password: str
    new_password: str


@post("/players")
async def sign_up(request: Call, data: JSONBody[Credentials]) -> Response[bytes]:
    """Make a player, who keeps any games that they had as a guest."""
    site = site_of(request)
    site.throttle.count("new visitors from this address", address_of(request))
    given = data.username, data.password, site.visitor(request)
    tables = _tables_as_guest(request)
    player = await run_sync(site.visitors.sign_up, *given, limiter=site.hashing)
    return await _greet(request, player, tables)


@post("/login")
async def log_in(request: Call, data: JSONBody[Credentials]) -> Response[bytes]:
    """Start a player's session. Tries are limited by address and by player."""
    site = site_of(request)
    site.throttle.count("logins from this address", address_of(request))
    lock = site.visitors.lock_on(data.username)
    site.throttle.count("tries for this player", lock)
    given = data.username, data.password, site.visitor(request)
    tables = _tables_as_guest(request)
    player = await run_sync(site.visitors.log_in, *given, limiter=site.hashing)
    site.throttle.forgive("tries for this player", lock)
    return await _greet(request, player, tables)


@post("/logout")
async def log_out(request: Call) -> Response[bytes]:
    """End this browser's session, and hang up on its live pages."""
    site = site_of(request)
    if visitor := site.visitor(request):
        await run_sync(site.visitors.log_out, visitor, limiter=site.writing)
    return site.welcome(request, None, {"name": None})


@post("/password")
async def change_password(request: Call, data: JSONBody[NewPassword]) -> Response[bytes]:
    """Set a new PIN, and log the player out of every other browser."""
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
    return [held.table_id for held in tables]


ROUTES = [sign_up, log_in, log_out, change_password]
