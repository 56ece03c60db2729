"""Routes for lists of games, new games and invites."""

from typing import Annotated

from anyio.to_thread import run_sync
from litestar import Response, get, post
from litestar.params import FromQuery, JSONBody, QueryParameter
from msgspec import Struct

from rummy import RummyError
from rummy_plugins.web.game_setup import Setup, form_for
from rummy_plugins.web.refusals import refusal_for
from rummy_plugins.web.scene import sides_of
from rummy_plugins.web.site import Call, Site, address_of, reply, site_of
from rummy_plugins.web.visitors import Visitor, require_player


class Invite(Struct, frozen=True):
    code: str


class Listed(Struct):
    """`rematch` has the people who are waiting for one with the visitor."""

    id: str
    title: str
    created: str
    seat: int
    players: list[str | None]
    stage: str = "over"
    awaited: list[int] = []
    totals: list[int] = []
    winners: list[int] = []
    owes_phrase: bool = False
    resigned: int | None = None
    rematch: list[str] = []
    practice: bool = False

    @property
    def waits_for_visitor(self) -> bool:
        return bool(self.rematch) or (self.seat in self.awaited and self.stage != "phrase")


@get("/home")
async def home(request: Call) -> Response[bytes]:
    site = site_of(request)
    visitor = site.visitor(request)
    tables = await _tables_of(site, visitor) if visitor else []
    return reply({"name": visitor and visitor.name, "url": site.address.public, "tables": tables})


async def _tables_of(site: Site, visitor: Visitor) -> list[Listed]:
    """Those that wait for the visitor come first."""
    tables = await run_sync(
        lambda: [_listed(site, visitor, *each) for each in site.bookings.of(visitor)]
    )
    for listed in tables:
        if listed.stage == "unreadable":
            try:
                snapshot = (await site.tables.open(listed.id)).snapshot
                listed.stage, listed.awaited = snapshot.stage, snapshot.awaited
                listed.owes_phrase = listed.seat in snapshot.owing_phrases
            except RummyError as error:
                refusal_for(error)
    return sorted(tables, key=lambda listed: not listed.waits_for_visitor)


def _listed(site: Site, visitor: Visitor, table_id: str, seat: int, has_ended: bool) -> Listed:
    booking = site.bookings.get(table_id)
    listed = Listed(table_id, booking.setup.title, booking.created, seat, booking.players)
    listed.stage = "closed" if booking.closed else "over" if has_ended else "unreadable"
    for game in site.library.games(id=booking.game_id) if booking.game_id else ():
        listed.totals, listed.winners, listed.resigned = game.totals, game.winners, game.resigned
        listed.practice = game.practice
    if booking.rematch and not site.bookings.seat_of(visitor, booking.rematch):
        listed.rematch = site.bookings.asking_rematch(booking)
    return listed


@get("/form")
async def form(
    game: FromQuery[str | None] = None,
    variant: Annotated[list[str] | None, QueryParameter(max_items=50)] = None,
    players: FromQuery[int | None] = None,
) -> Response[bytes]:
    return reply(await run_sync(form_for, game, variant or [], players))


@post("/tables")
async def create(request: Call, data: JSONBody[Setup]) -> Response[bytes]:
    site = site_of(request)
    visitor, setup = site.visitor(request), await run_sync(data.checked)
    if len(setup.people) > 1:
        require_player(visitor)
    if visitor is None:
        site.throttle.count("new visitors from this address", address_of(request))
        visitor = await run_sync(site.visitors.new_guest, limiter=site.writing)
    site.throttle.count("new games", visitor.id)
    table_id = await run_sync(site.seating.create, visitor, setup, limiter=site.writing)
    return site.welcome(request, visitor, {"id": table_id})


@post("/invite")
async def read_invite(request: Call, data: JSONBody[Invite]) -> Response[bytes]:
    site = site_of(request)
    site.throttle.count("invite codes from this address", address_of(request))
    visitor = site.visitor(request)
    booking = await run_sync(site.bookings.invited, visitor, data.code)
    held = site.bookings.seat_of(visitor, booking.id)
    seats = {"host": booking.host, "seat": held or site.bookings.seat_for(visitor, booking)}
    about = {"title": booking.setup.title, "players": booking.players, "setup": booking.setup}
    sides = await run_sync(lambda: sides_of(booking.setup.new_game()))
    return reply(about | seats | {"sides": sides, "id": booking.id if held else None})


@post("/join")
async def join(request: Call, data: JSONBody[Invite]) -> Response[bytes]:
    site = site_of(request)
    site.throttle.count("invite codes from this address", address_of(request))
    player = require_player(site.visitor(request))
    table_id = await run_sync(site.seating.join, player, data.code, limiter=site.writing)
    await site.announce(table_id)
    return reply({"id": table_id})


ROUTES = [home, form, create, read_invite, join]
