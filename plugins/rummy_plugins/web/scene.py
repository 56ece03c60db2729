"""All that a browser is ever told of a game in play. It is made from one seat's view."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rummy import Button, Game, HandEnded, ScoreColumn, ScoreRow, Session, Table, buttons_for
from rummy_plugins.web.bookings import Booking
from rummy_plugins.web.frames import face_up
from rummy_plugins.web.game_setup import Setup


class PageScene(Struct):
    """A session's scene and its table's booking. `awaited` names a bot on turn too.

    `sheet` is the last of the score sheet's `columns`, as rows that end with the total.
    `sides` has the seats that score together, and `rematch` the people who are waiting for one.
    At the table of a rematch, `asked` has those who have yet to come.

    Between friends, the `awaited` have until the `deadline`, in seconds from 1970. This seat
    `may_skip` hands if only bots still play, and the game `goes_on` if it resigns.
    """

    id: str
    seq: int
    stage: str
    seat: int
    title: str
    setup: Setup
    players: list[str | None]
    awaited: list[int]
    invite: str | None
    hints: bool
    fault: str
    sides: list[list[int]]
    owes_phrase: bool
    commitment: str | None
    host: int
    asked: list[str]
    hand: int = 0
    table: Table | None = None
    story: list[str] = []
    news: list[str] = []
    sheet: list[tuple[str, tuple[int, ...]]] = []
    columns: Sequence[ScoreColumn] = ()
    winners: tuple[int, ...] = ()
    receipt: str | None = None
    practice: bool = False
    dealer: int | None = None
    absent: tuple[int, ...] = ()
    result: HandEnded | None = None
    working: Sequence[ScoreRow] = ()
    resigned: int | None = None
    rematch: list[str] = []
    buttons: list[Button] = []
    deadline: float | None = None
    out: Sequence[int] = ()
    stand_ins: Sequence[int] = ()
    retired: Sequence[int] = ()
    timed_out: str = ""
    may_skip: bool = False
    goes_on: bool = False
    declined_by: str | None = None


def waiting_scene(
    booking: Booking, seat: int, sides: list[list[int]], asked: list[str], fault: str
) -> PageScene:
    """A seat's scene from the booking alone, as it is before a game starts."""
    return PageScene(
        booking.id,
        seq=0,
        stage="closed" if booking.closed else "seating",
        seat=seat,
        title=booking.setup.title,
        setup=booking.setup,
        players=booking.players,
        awaited=[],
        invite=booking.invite if booking.is_waiting else None,
        hints=booking.setup.allows_hints,
        fault=fault,
        sides=sides,
        owes_phrase=booking.wants_phrase_of(seat),
        commitment=booking.commitment,
        host=booking.host,
        asked=asked,
        declined_by=booking.declined_by,
    )


def with_game(scene: PageScene, session: Session, rematch: list[str]) -> PageScene:
    """A waiting scene, filled in with what its seat may know of the game."""
    seen = session.scene(scene.seat)
    record = session.record
    last = seen.sheet[-1]
    return replace(
        scene,
        seq=session.seq,
        stage=session.stage,
        players=[session.voice.name(number) for number in range(1, len(session.names) + 1)],
        awaited=session.awaited or ([session.turn] if session.turn else []),
        owes_phrase=session.stage == "phrase" and scene.seat in session.awaited,
        commitment=record.header.commitment,
        hand=session.hand,
        table=face_up(seen.table) if seen.table else None,
        story=seen.story,
        news=seen.news,
        sheet=[*((row.label, row.points) for row in last.rows), ("Total", last.totals)],
        columns=seen.sheet,
        winners=session.winners,
        receipt=record.receipt if session.finished else None,
        practice=record.header.is_practice,
        dealer=seen.dealer,
        absent=seen.absent,
        result=seen.result,
        working=seen.working,
        resigned=seen.resigned,
        rematch=rematch,
        buttons=buttons_for(seen.table) if seen.table else [],
        deadline=deadline_of(session, scene.setup),
        out=seen.out,
        stand_ins=seen.stand_ins,
        retired=seen.retired,
        timed_out=seen.timed_out,
        may_skip=session.may_skip(scene.seat),
        goes_on=session.goes_on_without(scene.seat),
    )


def deadline_of(session: Session, setup: Setup) -> float | None:
    """When the time is up for the friends who are awaited, if any are."""
    is_timed = len(session.people) > 1 and session.hand and session.awaited
    since = session.waiting_since if is_timed else None
    return since + 60 * setup.move_minutes if since and setup.move_minutes else None


def sides_of(game: Game[Any, Any]) -> list[list[int]]:
    """The seats that score together, with each side once. A lone player is a side."""
    sides = [sorted([seat, *game.partners_of(seat)]) for seat in range(1, game.rules.seats + 1)]
    return [side for seat, side in enumerate(sides, 1) if side[0] == seat]
