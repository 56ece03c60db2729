"""Routes for score pads, and for standings."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Annotated, Literal

from anyio.to_thread import run_sync
from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import Meta, Struct
from msgspec.structs import replace

from rummy import ScorePad
from rummy_plugins.web.game_setup import Order, Value
from rummy_plugins.web.pads import KeptPad
from rummy_plugins.web.refusals import RefusedError
from rummy_plugins.web.site import Call, Site, address_of, reply, site_of
from rummy_plugins.web.visitors import GUEST, Visitor

_BETWEEN_PLAYERS = """
    SELECT game_id FROM web_tables WHERE game_id NOT NULL
    EXCEPT SELECT game_id FROM seats WHERE bot IS NULL AND player = ?
"""


class PadOrder(Struct, frozen=True, forbid_unknown_fields=True):
    """A new sheet. With `own`, the game is one that the visitor has kept."""

    game: str
    players: Annotated[tuple[str, ...], Meta(min_length=1, max_length=20)]
    variants: tuple[str, ...] = ()
    rules: dict[str, Value] = {}
    own: bool = False
    day: date | None = None
    running: bool = False


class Change(Struct, frozen=True, forbid_unknown_fields=True):
    """A change to the sheet of a `version`: a typed `entry`, for the next or another `hand`."""

    version: str
    entry: str = ""
    hand: int | None = None


def _kept(request: Call, pad_id: str) -> tuple[Site, KeptPad]:
    site = site_of(request)
    site.throttle.count("looks at score sheets from this address", address_of(request))
    return site, site.pads.kept_by(site.visitor(request), pad_id)


@post("/pads")
async def create(request: Call, data: JSONBody[PadOrder]) -> Response[bytes]:
    """Start a sheet."""
    site = site_of(request)
    others = (None,) * (len(data.players) - 1)
    order = Order(data.game, others, data.variants, data.rules)
    setup = await run_sync(order.setup, site.own_game(request, data.game) if data.own else None)
    visitor = await site.visitor_or_guest(request)
    site.throttle.count("new games", visitor.id)
    asked = visitor, setup, data.players, data.day, data.running
    pad_id = await run_sync(site.pads.create, *asked, limiter=site.scoring)
    return site.welcome(request, visitor, {"id": pad_id})


@get("/pads")
async def listed(request: Call) -> Response[bytes]:
    """The visitor's sheets, the latest first."""
    site = site_of(request)

    def listings() -> list[object]:
        pads = site.pads.of(site.visitor(request))
        return [{"id": each.id, "game": site.library.games(id=each.game_id)[0]} for each in pads]

    return reply({"pads": await run_sync(listings)})


@get("/pads/{pad_id:str}")
async def show(request: Call, pad_id: FromPath[str]) -> Response[bytes]:
    """A sheet, for its keeper, with the code that lets others watch it."""
    site, kept = _kept(request, pad_id)
    scene = await run_sync(site.pads.scene, kept, limiter=site.scoring)
    return reply(replace(scene, watch=kept.watch))


@get("/watch/{code:str}")
async def watch(request: Call, code: FromPath[str]) -> Response[bytes]:
    """A sheet to look at, for anyone who has the link."""
    site = site_of(request)
    site.throttle.count("looks at score sheets from this address", address_of(request))
    return reply(await run_sync(site.pads.scene, site.pads.watched(code), limiter=site.scoring))


@get("/pads/{pad_id:str}/qr")
async def qr_code(request: Call, pad_id: FromPath[str]) -> Response[bytes]:
    """A QR code of the link for watching."""
    site, kept = _kept(request, pad_id)
    return site.qr_code(request, f"watch/{kept.watch}")


@get("/pads/{pad_id:str}/hands/{hand:int}")
async def prompt(request: Call, pad_id: FromPath[str], hand: FromPath[int]) -> Response[bytes]:
    """What to ask, to correct a hand."""
    site, kept = _kept(request, pad_id)
    return reply(await run_sync(site.pads.prompt, kept, hand, limiter=site.scoring))


async def _change(
    request: Call,
    pad_id: str,
    version: str,
    deed: Callable[[ScorePad], Sequence[str] | None],
    work: str = "corrections to score sheets",
) -> Response[bytes]:
    site, kept = _kept(request, pad_id)
    site.throttle.count(work, kept.id)
    scene = await run_sync(site.pads.change, kept, version, deed, limiter=site.scoring)
    return reply(replace(scene, watch=kept.watch))


@post("/pads/{pad_id:str}/hands")
async def enter(request: Call, pad_id: FromPath[str], data: JSONBody[Change]) -> Response[bytes]:
    """Add a hand, or correct one."""
    entry, hand = data.entry, data.hand
    if hand is None:
        work = "entries on a score sheet"
        return await _change(request, pad_id, data.version, lambda pad: pad.add(entry), work)
    return await _change(request, pad_id, data.version, lambda pad: pad.amend(hand, entry))


@post("/pads/{pad_id:str}/undo")
async def undo(request: Call, pad_id: FromPath[str], data: JSONBody[Change]) -> Response[bytes]:
    """Take the last hand off."""
    return await _change(request, pad_id, data.version, ScorePad.undo)


@post("/pads/{pad_id:str}/void")
async def void(request: Call, pad_id: FromPath[str], data: JSONBody[Change]) -> Response[bytes]:
    """Make the game void, or count it again if it is so."""

    def switch(pad: ScorePad) -> None:
        site_of(request).library.void(pad.record.id, undo=pad.record.is_void)

    return await _change(request, pad_id, data.version, switch)


@get("/pads/{pad_id:str}/download/{name:str}")
async def download(request: Call, pad_id: FromPath[str], name: FromPath[str]) -> Response[bytes]:
    """The sheet in an export format."""
    site, kept = _kept(request, pad_id)
    site.throttle.count("replays and downloads", kept.id)
    return await site.download(await run_sync(site.library.load, kept.game_id), name)


@get("/standings/{source:str}")
async def standings(
    request: Call,
    source: FromPath[Literal["tables", "sheets"]],
    game: Annotated[str, QueryParameter(max_length=100)] = "",
    since: FromQuery[date | None] = None,
    until: FromQuery[date | None] = None,
) -> Response[bytes]:
    """Ratings from the tables of the server's players, or from the visitor's own sheets."""
    site = site_of(request)
    visitor = site.visitor(request)
    if source == "tables" and not (visitor and visitor.name):
        raise RefusedError(401, "log in to see the standings of this server", login_helps=True)
    site.throttle.count("standings from this address", address_of(request))

    def work() -> object:
        ids = _games_of(site, visitor, source)
        rows = site.library.rows(
            "SELECT id, game FROM games WHERE finished ORDER BY last_event DESC"
        )
        played = list(dict.fromkeys(name for game_id, name in rows if game_id in ids))
        # Only a name that has been played is passed on, and never a path.
        name = game if game in played else next(iter(played), "")
        found = site.library.standings(name, since=since, until=until, among=ids) if name else []
        return {"games": played, "game": name, "standings": found}

    return reply(await run_sync(work, limiter=site.replaying))


def _games_of(site: Site, visitor: Visitor | None, source: str) -> set[str]:
    """Anyone may write any name on a sheet, so no sheet counts in the server's standings."""
    if source == "sheets":
        return {kept.game_id for kept in site.pads.of(visitor, most=-1)}
    return {game_id for (game_id,) in site.library.rows(_BETWEEN_PLAYERS, [GUEST])}


ROUTES = [create, listed, show, watch, qr_code, prompt, enter, undo, void, download, standings]
