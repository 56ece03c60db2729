"""One table, as it is read from the library. Everything here may block, so it runs in a thread."""

import time

from msgspec import Struct

from rummy import Library, Session, resume
from rummy_plugins.web.bookings import Booking, Bookings
from rummy_plugins.web.encoding import encode
from rummy_plugins.web.quotas import BOT_SECONDS
from rummy_plugins.web.refusals import RefusedError
from rummy_plugins.web.scene import PageScene, deadline_of, sides_of, waiting_scene, with_game


class Snapshot(Struct, frozen=True):
    """What the event loop may know of a table. `scenes` has each person's, as JSON.

    The `needed` seats are those that friends may yet have to wait for.
    """

    booking: Booking
    stage: str
    awaited: list[int]
    owing_phrases: list[int]
    has_step_due: bool
    scenes: dict[int, bytes]
    deadline: float | None
    needed: list[int]


class HostedTable:
    """A booking with its open session, and the checks that an answer is still wanted."""

    def __init__(self, library: Library, table_id: str) -> None:
        self._library, self._id = library, table_id
        self._session: Session | None = None
        self.read_booking()

    def read_booking(self) -> None:
        """Read the seats again, and open the game if it has started.

        A game that is open already is not read again, as that would lose its draft.
        """
        bookings = Bookings(self._library)
        self._booking = booking = bookings.get(self._id)
        self._rematch = bookings.asking_rematch(booking)
        self._asked = bookings.asked_to(booking)
        if booking.game_id and not booking.closed:
            self._session = session = self._session or resume(
                booking.game_id, db=self._library, hosted=True, bot_timeout=BOT_SECONDS
            )
            session.voice = booking.voice
            self._sides = sides_of(session.game)
            self._add_kept_phrases(session)
        else:
            self._session = None
            self._sides = sides_of(booking.setup.new_game()) if booking.is_waiting else []

    def snapshot(self, fault: str) -> Snapshot:
        """The table as it stands. A `fault` is shown to every seat, and holds the bots back."""
        booking, session = self._booking, self._session
        scenes = [
            waiting_scene(booking, seat, self._sides, self._asked, fault) for seat in booking.names
        ]
        if session:
            scenes = [with_game(scene, session, self._rematch) for scene in scenes]
        is_due = session is not None and not (session.finished or session.awaited or fault)
        first = scenes[0]
        return Snapshot(
            booking,
            stage=first.stage,
            awaited=first.awaited,
            owing_phrases=[scene.seat for scene in scenes if scene.owes_phrase],
            has_step_due=is_due,
            scenes={scene.seat: encode(scene) for scene in scenes},
            deadline=first.deadline,
            needed=[scene.seat for scene in scenes if _is_needed(scene)],
        )

    def add_phrase(self, seat: int, seq: int, text: str) -> None:
        """Add a seat's phrase to the game, and then any that later seats gave while waiting."""
        session = self.awaiting(seat, seq, "phrase")
        session.add_phrase(text)
        self._add_kept_phrases(session)

    def _add_kept_phrases(self, session: Session) -> None:
        kept = self._booking.phrases
        while session.stage == "phrase" and session.awaited and session.awaited[0] in kept:
            session.add_phrase(kept[session.awaited[0]])

    @property
    def has_friends_playing(self) -> bool:
        """Whether several people have been dealt cards, in a game that is not over."""
        stage = self._session.stage if self._session else None
        return len(self._booking.names) > 1 and stage in ("play", "showdown")

    def playing(self) -> Session:
        """The session, if the table has one."""
        if self._session is None:
            raise RefusedError(409, "no game is being played at this table")
        return self._session

    def overdue(self, seq: int) -> Session:
        """The session, if it still stands as in the scene numbered `seq`, and its time is up."""
        session = self.playing()
        if seq != session.seq:
            raise RefusedError(409, "the table has moved on, so that was not done")
        deadline = deadline_of(session, self._booking.setup)
        if deadline is None or time.time() < deadline:
            raise RefusedError(409, "nobody's time is up")
        return session

    def awaiting(self, seat: int, seq: int, stage: str) -> Session:
        """The session, if it still waits for this answer to the scene numbered `seq`."""
        session = self._session
        is_current = session.asked_at <= seq <= session.seq if session else seq == 0
        if not is_current:
            raise RefusedError(409, "the table has moved on, so that was not done")
        if session is None or stage != session.stage or seat not in session.awaited:
            raise RefusedError(409, "the table is not waiting for that from you")
        return session

    def advance(self) -> None:
        """Take the next step that needs no person, such as a bot's move or a deal."""
        if self._session:
            self._session.advance()


def _is_needed(scene: PageScene) -> bool:
    has_left = scene.seat in scene.retired or scene.seat in scene.out
    return len(scene.setup.people) > 1 and scene.stage not in ("over", "closed") and not has_left
