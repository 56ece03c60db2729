"""Routes for lists of games, new games and invites."""

from typing import Annotated

from anyio.to_thread import run_sync
from litestar import Response, get, post
from litestar.params import FromQuery, JSONBody, QueryParameter
from msgspec import Struct

from rummy import RummyError, installed
from rummy_plugins.web.about import about_of
from rummy_plugins.web.bookings import HeldSeat
from rummy_plugins.web.form import form_for
from rummy_plugins.web.form_answers import FormAnswers
from rummy_plugins.web.game_setup import Order
from rummy_plugins.web.refusals import refusal_for
from rummy_plugins.web.scene import sides_of
from rummy_plugins.web.site import Call, Site, address_of, reply, site_of
from rummy_plugins.web.visitors import Visitor, require_player


class Invite(Struct, frozen=True):
    """An invite's code, or the whole link that ends in it."""

    code: str


class Listed(Struct):
    """One table on a visitor's list of games.

    `rematch` has the people who are waiting for one with the visitor.
    A table at which friends `need` the visitor cannot be put away.
    """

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
    deadline: float | None = None
    need: bool = False

    @property
    def waits_for_visitor(self) -> bool:
        """Whether a move or a rematch waits for them. A page adds a phrase by itself."""
        return bool(self.rematch) or (self.seat in self.awaited and self.stage != "phrase")


@get("/home")
async def home(request: Call, away: FromQuery[bool] = False) -> Response[bytes]:
    """The visitor's name and tables. With `away`, the tables are those that were put away."""
    site = site_of(request)
    visitor = site.visitor(request)
    tables = await _tables_of(site, visitor, away) if visitor else []
    put_away = site.bookings.count_put_away(visitor) if visitor else 0
    known = {"name": visitor.name if visitor else None, "url": site.address.public}
    return reply(known | {"tables": tables, "put_away": put_away})


async def _tables_of(site: Site, visitor: Visitor, away: bool) -> list[Listed]:
    """A visitor's list, on which the tables that wait for them come first."""
    tables = await run_sync(
        lambda: [_listed(site, visitor, held) for held in site.bookings.of(visitor, away)]
    )
    for listed in tables:
        if listed.stage == "unreadable":
            await _add_live_state(site, listed)
    return sorted(tables, key=lambda listed: not listed.waits_for_visitor)


async def _add_live_state(site: Site, listed: Listed) -> None:
    try:
        snapshot = (await site.tables.open(listed.id)).snapshot
    except RummyError as error:
        refusal_for(error)  # Called only to log the fault.
        return
    listed.stage = snapshot.stage
    listed.awaited = snapshot.awaited
    listed.deadline = snapshot.deadline
    listed.need = listed.seat in snapshot.needed
    listed.owes_phrase = listed.seat in snapshot.owing_phrases


def _listed(site: Site, visitor: Visitor, held: HeldSeat) -> Listed:
    """What the library says of a table. An open one is "unreadable" until its game is read."""
    booking = site.bookings.get(held.table_id)
    listed = Listed(booking.id, booking.setup.title, booking.created, held.seat, booking.players)
    if booking.closed:
        listed.stage = "closed"
    elif not held.has_ended:
        listed.stage = "unreadable"
    games = site.library.games(id=booking.game_id) if booking.game_id else []
    if games:
        game = games[0]
        listed.totals = game.totals
        listed.winners = game.winners
        listed.resigned = game.resigned
        listed.practice = game.practice
    if booking.rematch and not site.bookings.seat_of(visitor, booking.rematch):
        listed.rematch = site.bookings.asking_rematch(booking)
    return listed


@get("/form")
async def form(
    request: Call,
    game: FromQuery[str | None] = None,
    variant: Annotated[list[str] | None, QueryParameter(max_items=50)] = None,
    players: FromQuery[int | None] = None,
) -> Response[bytes]:
    """The form for a new game with no house rules, by default of the first game on the menu."""
    name = game or (await run_sync(installed().game_names))[0]
    return await _form_after(
        request, FormAnswers(name, variants=tuple(variant or ()), players=players)
    )


@post("/form")
async def follow_form(request: Call, data: JSONBody[FormAnswers]) -> Response[bytes]:
    """The form as it stands after the answers so far."""
    return await _form_after(request, data)


async def _form_after(request: Call, answers: FormAnswers) -> Response[bytes]:
    site = site_of(request)
    site.throttle.count("forms from this address", address_of(request))
    file = site.own_game(request, answers.game) if answers.is_own else None
    return reply(await run_sync(form_for, answers, file, limiter=site.checking_rules))


@post("/tables")
async def create(request: Call, data: JSONBody[Order]) -> Response[bytes]:
    """Make a table. A stranger becomes a guest, but only a player may invite friends."""
    site = site_of(request)
    setup = await run_sync(data.setup, site.own_game(request, data.game) if data.own else None)
    if len(setup.people) > 1:
        require_player(site.visitor(request))
    visitor = await site.visitor_or_guest(request)
    site.throttle.count("new games", visitor.id)
    table_id = await run_sync(site.seating.create, visitor, setup, limiter=site.writing)
    return site.welcome(request, visitor, {"id": table_id})


@post("/invite")
async def read_invite(request: Call, data: JSONBody[Invite]) -> Response[bytes]:
    """The table and rules that an invite leads to, without taking a seat."""
    site = site_of(request)
    site.throttle.count("invite codes from this address", address_of(request))
    visitor = site.visitor(request)
    booking = await run_sync(site.bookings.invited, visitor, data.code)
    held = site.bookings.seat_of(visitor, booking.id)
    seats = {"host": booking.host, "seat": held or site.bookings.seat_for(visitor, booking)}
    table = {"title": booking.setup.title, "players": booking.players, "setup": booking.setup}
    game = await run_sync(booking.setup.new_game)
    rules = await run_sync(lambda: {"sides": sides_of(game), "about": about_of(game)})
    return reply(table | seats | rules | {"id": booking.id if held else None})


@post("/join")
async def join(request: Call, data: JSONBody[Invite]) -> Response[bytes]:
    """Take a seat at an invite's table."""
    site = site_of(request)
    site.throttle.count("invite codes from this address", address_of(request))
    player = require_player(site.visitor(request))
    table_id = await run_sync(site.seating.join, player, data.code, limiter=site.writing)
    await site.announce(table_id)
    return reply({"id": table_id})


ROUTES = [home, form, follow_form, create, read_invite, join]
