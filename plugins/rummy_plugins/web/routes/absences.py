"""Routes for a table that somebody has left, or is out of."""

from typing import Literal

from litestar import Response, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from rummy_plugins.web.site import Call, reply, site_of


class TimeOut(Struct, frozen=True):
    """`seq` is that of the scene which showed that the time was up."""

    seq: int
    choice: Literal["claim", "call-off", "stand-in"]


@post("/resign")
async def resign(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """Where other people can play on, a bot takes the seat."""
    table, seat, _ = await site_of(request).seated(request, table_id)
    await table.change(lambda at: at.playing().retire(seat))
    return reply(table.snapshot.scenes[seat])


@post("/time-out")
async def time_out(
    request: Call, table_id: FromPath[str], data: JSONBody[TimeOut]
) -> Response[bytes]:
    """Do without whoever has run out of time."""
    table, seat, _ = await site_of(request).seated(request, table_id)
    await table.change(lambda at: at.overdue(data.seq).time_out(seat, data.choice))
    return reply(table.snapshot.scenes[seat])


@post("/come-back")
async def come_back(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """Take one's seat back from a bot."""
    table, seat, _ = await site_of(request).seated(request, table_id)
    await table.change(lambda at: at.playing().come_back(seat))
    return reply(table.snapshot.scenes[seat])


@post("/skip")
async def skip_hand(request: Call, table_id: FromPath[str]) -> Response[bytes]:
    """For a player who is out: the bots play a hand at once."""
    table, seat, _ = await site_of(request).seated(request, table_id)
    await table.change(lambda at: at.playing().skip_hand(seat), thinks=True)
    return reply(table.snapshot.scenes[seat])


ROUTES = [resign, time_out, come_back, skip_hand]
