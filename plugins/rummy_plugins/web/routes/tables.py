"""Routes for a seat at a table. Each finds the seat from the cookie, never from the request."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any

import anyio
from anyio.to_thread import run_sync
from litestar import Response, WebSocket, get, post, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct
from msgspec.structs import asdict

from rummy import IllegalMoveError, RummyError, buttons_for, parse_cards, rulebook
from rummy_plugins.web.about import about_of
from rummy_plugins.web.hosted_table import HostedTable
from rummy_plugins.web.live_tables import LiveTable
from rummy_plugins.web.quotas import PAGES_PER_SESSION
from rummy_plugins.web.refusals import RefusedError, refusal_for
from rummy_plugins.web.site import Call, reply, site_of

Socket = WebSocket[Any, Any, Any]

# Tells a page that reconnecting would not help.
_REFUSED = 4400
# A PIN that is reset at the command line ends a session without this process being told.
_RECHECK_SECONDS = 30


class Answer(Struct, frozen=True):
    """A reply to the scene numbered `seq`. `text` is a move or a phrase."""

    seq: int
    text: Annotated[str, Meta(max_length=1000)] = ""


class MoveAnswer(Answer, frozen=True):
    """A move. With `draft`, a meld or a layoff can be undone until the turn goes on.

    `follows_draft` says that the scene answered showed one, which its `seq` cannot.
    """

    draft: bool = False
    follows_draft: bool = False


class HintRequest(Answer, frozen=True):
    """Asks for a hint, and with `teach` for the rules that a newcomer needs for it."""

    teach: bool = False


class Arrangement(Struct, frozen=True):
    """A hand as its player has grouped it."""

    groups: list[list[str]]


class Pick(Struct, frozen=True):
    """Cards that a player has picked, from the hand or else from the meld at `source`."""

    seq: int
    cards: list[str] = []
    at: tuple[int, int] | None = None
    groups: list[list[str]] = []
    source: tuple[int, int] | None = None


@get("/")
async def scene(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """The caller's scene as it stands. If a fault has stopped the bots, they try again."""
    table, seat, _ = await site_of(request).seated(request, table_id)
    await table.retry()
    return reply(table.snapshot.scenes[seat])


@websocket("/live")
async def live(socket: Socket, table_id: FromPath[str]) -> None:
    """Send the seat's scene now and after every change, until the page sends or hangs up."""
    site = site_of(socket)
    await socket.accept()
    try:
        table, _, visitor = await site.seated(socket, table_id)
        if list(site.pages.values()).count(visitor) >= PAGES_PER_SESSION:
            raise RefusedError(429, f"{PAGES_PER_SESSION} of your pages are open; close one")
    except RummyError as error:
        await socket.close(_REFUSED, str(refusal_for(error))[:100])
        return
    changed = asyncio.Event()
    async with anyio.create_task_group() as tasks:
        site.pages[tasks.cancel_scope] = visitor
        table.watchers.add(changed)
        try:
            tasks.start_soon(_push, socket, table, changed)
            await socket.receive()
        finally:
            del site.pages[tasks.cancel_scope]
            table.watchers.remove(changed)
            tasks.cancel_scope.cancel()
    with suppress(WebSocketDisconnect, OSError, RuntimeError):
        await socket.close()


async def _push(socket: Socket, table: LiveTable, changed: asyncio.Event) -> None:
    """A slow page skips to the latest scene, so nothing queues up for it.

    The seat is looked up each time, as it may have been left, or its session ended.
    """
    with suppress(WebSocketDisconnect, OSError, RuntimeError):
        try:
            changed.set()
            while True:
                seat, _ = site_of(socket).seat_at(socket, table.snapshot.booking.id)
                if changed.is_set():
                    changed.clear()
                    await socket.send_text(table.snapshot.scenes[seat])
                with anyio.move_on_after(_RECHECK_SECONDS):
                    await changed.wait()
        except RummyError as error:
            await socket.close(_REFUSED, str(refusal_for(error))[:100])


@post("/phrase")
async def add_phrase(
    request: Call, table_id: FromPath[str], data: JSONBody[Answer]
) -> Response[bytes]:
    """Mix a player's phrase into the deals, at a waiting table or in a game just started."""
    site = site_of(request)
    table, seat, visitor = await site.seated(request, table_id)
    kept = visitor, table_id, data.text
    if data.seq == 0 and await run_sync(site.seating.add_phrase, *kept, limiter=site.writing):
        await table.read_booking()
    else:
        await table.change(lambda at: at.add_phrase(seat, data.seq, data.text))
    return reply(table.snapshot.scenes[seat])


@post("/move")
async def move(
    request: Call, table_id: FromPath[str], data: JSONBody[MoveAnswer]
) -> Response[bytes]:
    """Play the caller's move, and answer with the scene after it."""
    table, seat, _ = await site_of(request).seated(request, table_id)

    def play(at: HostedTable) -> None:
        session = at.awaiting(seat, data.seq, "play")
        if data.follows_draft and not session.table(seat).is_draft:
            raise RefusedError(409, "your draft is back in your hand, so that was not done")
        session.play(seat, data.text, draft=data.draft)

    await table.change(play)
    return reply(table.snapshot.scenes[seat])


@post("/ready")
async def ready(request: Call, table_id: FromPath[str], data: JSONBody[Answer]) -> Response[bytes]:
    """Say that the caller has seen the showdown, and is ready for the next hand."""
    table, seat, _ = await site_of(request).seated(request, table_id)
    await table.change(lambda at: at.awaiting(seat, data.seq, "showdown").ready(seat))
    return reply(table.snapshot.scenes[seat])


@post("/hint")
async def hint(
    request: Call, table_id: FromPath[str], data: JSONBody[HintRequest]
) -> Response[bytes]:
    """The coach's move, with the buttons that would play it. It is only for games against bots."""
    site = site_of(request)
    table, seat, visitor = await site.seated(request, table_id)
    site.throttle.count("hints", visitor.id)
    if not table.snapshot.booking.setup.allows_hints:
        raise RefusedError(403, "hints are offered only against bots")

    def ask(at: HostedTable) -> object:
        session = at.awaiting(seat, data.seq, "play")
        found = session.hint(seat, teach=data.teach)
        buttons = buttons_for(session.table(seat), (), len(found.cards), found.action)
        return asdict(found) | {"buttons": buttons}

    return reply(await table.change(ask, thinks=True))


@post("/take-back")
async def take_back(
    request: Call, table_id: FromPath[str], data: JSONBody[Answer]
) -> Response[bytes]:
    """The game goes on as a practice game, at a new table."""
    site = site_of(request)
    table, seat, visitor = await site.seated(request, table_id)
    site.throttle.count("new games", visitor.id)

    def fork(at: HostedTable) -> str:
        with site.library.writing():
            session = at.awaiting(seat, data.seq, "play").take_back()
            site.seating.close(table_id)
            return site.seating.practise(visitor, table.snapshot.booking.setup, session)

    practice = await table.change(fork)
    await table.read_booking()
    return reply({"id": practice})


@post("/readings")
async def readings(request: Call, table_id: FromPath[str], data: JSONBody[Pick]) -> Response[bytes]:
    """The moves that some picked cards could mean, or else why they mean none."""
    site = site_of(request)
    table, seat, visitor = await site.seated(request, table_id)
    site.throttle.count("picks of cards", visitor.id)
    cards = parse_cards(" ".join(data.cards))
    groups = [parse_cards(" ".join(group)) for group in data.groups]

    def read(at: HostedTable) -> object:
        session = at.awaiting(seat, data.seq, "play")
        actions, refusal = [], ""
        try:
            actions = session.readings(seat, cards, data.at, groups, data.source)
        except IllegalMoveError as error:
            refusal = str(error)
        buttons = buttons_for(session.table(seat), actions, len(cards))
        return {"actions": actions, "refusal": refusal, "buttons": buttons}

    return reply(await table.ask(read))


@post("/groups")
async def judge(
    request: Call, table_id: FromPath[str], data: JSONBody[Arrangement]
) -> Response[bytes]:
    """The seat's hand, with what each of these groups is."""
    site = site_of(request)
    table, seat, visitor = await site.seated(request, table_id)
    site.throttle.count("picks of cards", visitor.id)
    groups = [parse_cards(" ".join(cards)) for cards in data.groups]
    return reply(await table.ask(lambda at: at.playing().judge(seat, groups)))


@get("/rules")
async def rules(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """The table's rulebook and primer, and how its moves are typed."""
    site = site_of(request)
    booking = await site.booking_at(request, table_id)

    def explain() -> object:
        if booking.game_id:
            game = site.library.load(booking.game_id).game
        else:
            game = booking.setup.new_game()
        book = rulebook(game, width=10_000)
        about = about_of(game)
        return {"rules": book, "moves": game.move_help, "primer": about.primer, "about": about}

    return reply(await run_sync(explain))


ROUTES = [scene, live, add_phrase, move, ready, hint, take_back, readings, judge, rules]
