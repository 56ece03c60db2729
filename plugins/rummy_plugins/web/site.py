"""What every route shares, and how a request finds its visitor and their seat."""

import io
from typing import Any, NamedTuple

import anyio
import segno
from anyio.to_thread import run_sync
from litestar import Request, Response
from litestar.connection import ASGIConnection

from rummy import GameFile, Library, Record, installed
from rummy_plugins.web.bookings import Booking, Bookings
from rummy_plugins.web.encoding import encode
from rummy_plugins.web.live_tables import LiveTable, LiveTables
from rummy_plugins.web.own_games import OwnGames
from rummy_plugins.web.pads import Pads
from rummy_plugins.web.quotas import Throttle
from rummy_plugins.web.refusals import NoSeatError, RefusedError
from rummy_plugins.web.same_origin import Address
from rummy_plugins.web.schema import migrate
from rummy_plugins.web.seating import TableSeating
from rummy_plugins.web.visitors import SESSION_SECONDS, Visitor, Visitors

COOKIE = "rummy_session"

Call = Request[Any, Any, Any]
Caller = ASGIConnection[Any, Any, Any, Any]


class Seated(NamedTuple):
    """A visitor in their seat at a table."""

    table: LiveTable
    seat: int
    visitor: Visitor


class Site:
    """The server's state: its stores, its limits, and the threads that each kind of work may use.

    `pages` has the live connections of each session, so that logging out can end them.
    """

    def __init__(self, library: Library, address: Address, pace: float) -> None:
        migrate(library)
        self.library = library
        self.address = address
        self.visitors = Visitors(library)
        self.bookings = Bookings(library)
        self.seating = TableSeating(library, self.bookings)
        self.own_games = OwnGames(library)
        self.tables = LiveTables(library, pace)
        self.pads = Pads(library)
        self.throttle = Throttle()
        self.pages: dict[anyio.CancelScope, Visitor] = {}

        # Writes may have to wait, and must not use up the threads that reading needs.
        self.writing = anyio.CapacityLimiter(4)
        self.scoring = anyio.CapacityLimiter(1)
        self.hashing = anyio.CapacityLimiter(2)
        self.checking_rules = anyio.CapacityLimiter(2)
        self.reviewing = anyio.CapacityLimiter(1)
        self.replaying = anyio.CapacityLimiter(1)
        # The first rollouts may wait a minute for the compiler, but reviews must not.
        self.playing_out = anyio.CapacityLimiter(1)

    def visitor(self, caller: Caller) -> Visitor | None:
        """Whose cookie the caller has, or None for a stranger."""
        return self.visitors.find(token_of(caller))

    async def visitor_or_guest(self, caller: Caller) -> Visitor:
        """The caller's visitor. A stranger becomes a guest, whose cookie `welcome` must set."""
        if visitor := self.visitor(caller):
            return visitor
        self.throttle.count("new visitors from this address", address_of(caller))
        return await run_sync(self.visitors.new_guest, limiter=self.writing)

    def own_game(self, caller: Caller, name: str) -> GameFile:
        """A game that the caller has kept. Anyone else's is refused as if it did not exist."""
        visitor = self.visitor(caller)
        if visitor and (file := self.own_games.find(visitor.id, name)):
            return file
        message = f"you have no game of your own called {name!r:.60}"
        raise RefusedError(404, message, login_helps=not (visitor and visitor.name))

    def seat_at(self, caller: Caller, table_id: str) -> tuple[int, Visitor]:
        """The caller's seat and who they are, without reading the table's game."""
        if not (visitor := self.visitor(caller)):
            raise NoSeatError
        return self.bookings.required_seat(visitor, table_id), visitor

    async def seated(self, caller: Caller, table_id: str) -> Seated:
        """Open a table for someone who has a seat at it. Anyone else gets a `NoSeatError`."""
        seat, visitor = self.seat_at(caller, table_id)
        return Seated(await self.tables.open(table_id), seat, visitor)

    async def booking_at(self, caller: Caller, table_id: str) -> Booking:
        """The booking of a table at which the caller has a seat."""
        seated = await self.seated(caller, table_id)
        return seated.table.snapshot.booking

    async def after_game(self, caller: Caller, table_id: str) -> Seated:
        """As `seated`, but refused until the game is over."""
        seated = await self.seated(caller, table_id)
        if seated.table.snapshot.stage != "over":
            raise RefusedError(409, "that waits until the game is over")
        return seated

    async def announce(self, table_id: str) -> None:
        """Tell a table that its seats have changed, and likewise one that it is the rematch of."""
        await self.tables.refresh(table_id)
        if earlier := self.bookings.before(table_id):
            await self.tables.refresh(earlier)

    def qr_code(self, request: Call, page: str) -> Response[bytes]:
        """A picture of a link to one of the site's pages."""
        origin = self.address.public or f"{request.url.scheme}://{request.headers['host']}"
        picture = io.BytesIO()
        segno.make_qr(f"{origin}/#/{page}").save(picture, "svg", scale=6, light="white")
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def download(self, record: Record, format_name: str) -> Response[bytes]:
        """A game as a file to save, and never as a page of this site."""
        kind = await run_sync(installed().find, "format", format_name)

        def write() -> bytes:
            text = record.export(format_name)
            if not kind.binary:
                return text.encode()
            file = io.BytesIO()
            kind.save([text], file)
            return file.getvalue()

        content = await run_sync(write, limiter=self.replaying)
        headers = {"content-disposition": f'attachment; filename="{record.id}{kind.suffix}"'}
        media_type = "application/octet-stream" if kind.binary else "text/plain"
        return Response(content, headers=headers, media_type=media_type)

    def welcome(self, caller: Caller, visitor: Visitor | None, body: object) -> Response[bytes]:
        """Answer with this visitor's cookie, or with none, in place of the caller's."""
        token = visitor.token if visitor else ""
        for page, owner in self.pages.items():
            if owner.token == token_of(caller) != token:
                page.cancel()
        # WebKit drops a secure cookie at the plain address that is printed for the operator.
        came_by_http = caller.headers.get("origin", "").startswith("http:")
        response = reply(body)
        response.set_cookie(
            COOKIE,
            token,
            max_age=SESSION_SECONDS if visitor else 0,
            httponly=True,
            samesite="strict",
            secure=self.address.is_secure and not came_by_http,
        )
        return response

    def end_other_pages(self, player: Visitor) -> None:
        """Hang up on the player's other browsers. They ask again, and are refused."""
        for page, owner in self.pages.items():
            if owner.id == player.id and owner.token != player.token:
                page.cancel()


def site_of(caller: Caller) -> Site:
    """The `Site` that a request or a socket has reached."""
    site: Site = caller.app.state.site
    return site


def token_of(caller: Caller) -> str:
    """The caller's session cookie, which is empty if they sent none."""
    return caller.cookies.get(COOKIE, "")


def address_of(caller: Caller) -> str:
    """The caller's IP address, by which strangers are throttled."""
    return caller.client.host if caller.client else ""


def reply(body: object, status: int = 200) -> Response[bytes]:
    """A JSON response. Bytes are taken to be JSON already."""
    content = body if isinstance(body, bytes) else encode(body)
    return Response(content, status_code=status, media_type="application/json")
