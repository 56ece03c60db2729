"""Tables and who sits at them, as they are read from the library."""

from hashlib import sha256
from typing import NamedTuple

import msgspec
from msgspec import Struct

from rummy import Card, Library, Voice
from rummy_plugins.web.game_setup import Setup
from rummy_plugins.web.quotas import LISTED_GAMES
from rummy_plugins.web.refusals import NoSeatError, RefusedError
from rummy_plugins.web.visitors import GUEST, Visitor

_TABLES_OF = """
    FROM web_seats JOIN web_tables AS t ON t.id = table_id LEFT JOIN games AS g ON g.id = game_id
    WHERE visitor = ?
"""


class Booking(Struct, frozen=True):
    """A table as it is stored: its setup, its people, and its game once that has started.

    `names` has the people who have sat down, and `phrases` any that they added while waiting.
    `rematch` is the table that follows this one, unless that was called off. A closed table
    that was a rematch has the name that it was `declined_by`.
    """

    id: str
    created: str
    setup: Setup
    invite: str | None
    game_id: str | None
    closed: bool
    secret: bytes | None
    rematch: str | None
    names: dict[int, str]
    phrases: dict[int, str]
    declined_by: str | None

    @property
    def players(self) -> list[str | None]:
        """The name of the bot or person in each seat, or None where it is free."""
        return [bot or self.names.get(n) for n, bot in enumerate(self.setup.bots, 1)]

    @property
    def voice(self) -> Voice:
        """A voice with today's names: a log keeps "Guest" for someone who has since made a player.

        Namesakes are numbered like kings, since a figure could be read as a count or a card.
        """
        players = self.players
        names = []
        for seat, name in enumerate(players, 1):
            number = players[:seat].count(name)
            names.append(f"{name} {_roman(number)}" if players.count(name) > 1 else str(name))
        return Voice(names, Card.with_symbol)

    @property
    def host(self) -> int:
        """The seat of whoever made the table. At a rematch, another stands in until they come."""
        return min(self.names)

    @property
    def free_seats(self) -> list[int]:
        """The seats for people that nobody has taken yet."""
        return [seat for seat in self.setup.people if seat not in self.names]

    @property
    def is_waiting(self) -> bool:
        """Whether the table is open and its game has yet to start."""
        return self.game_id is None and not self.closed

    @property
    def commitment(self) -> str | None:
        """The hash of the table's secret, which is shown before anyone adds a phrase."""
        return sha256(self.secret).hexdigest() if self.secret else None

    def wants_phrase_of(self, seat: int) -> bool:
        """Whether this seat's phrase is due at a waiting table.

        The host's is first. They may run the server, and the last could pick the deals.
        """
        first = self.setup.seat
        is_due = seat not in self.phrases and (seat == first or first in self.phrases)
        return self.is_waiting and self.secret is not None and is_due


def _roman(number: int) -> str:
    tens, units = divmod(number, 10)
    return "X" * tens + ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[units]


class HeldSeat(NamedTuple):
    """A visitor's seat at one table, as their list of games needs it."""

    table_id: str
    seat: int
    has_ended: bool


class Bookings:
    """Every question about tables and seats. `TableSeating` makes the changes."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def get(self, table_id: str) -> Booking:
        """A table that is known to exist."""
        query = """
            SELECT t.created, t.setup, t.invite, t.game_id, t.closed, t.secret, t.declined_by,
              next.id
            FROM web_tables AS t
            LEFT JOIN web_tables AS next ON next.id = t.rematch AND NOT next.closed WHERE t.id = ?
        """
        [(created, setup, invite, game, closed, secret, declined_by, rematch)] = self._library.rows(
            query, [table_id]
        )
        query = "SELECT seat, name, phrase FROM web_seats JOIN web_visitors ON id = visitor"
        seated = self._library.rows(f"{query} WHERE table_id = ?", [table_id])
        return Booking(
            id=table_id,
            created=created,
            setup=msgspec.json.decode(setup, type=Setup).timed(),
            invite=invite,
            game_id=game,
            closed=bool(closed),
            secret=bytes.fromhex(secret) if secret else None,
            rematch=rematch,
            names={seat: name or GUEST for seat, name, _ in seated},
            phrases={seat: phrase for seat, _, phrase in seated if phrase},
            declined_by=declined_by,
        )

    def seat_of(self, visitor: Visitor | None, table_id: str) -> int | None:
        """The seat that a visitor holds at a table, if any."""
        query = "SELECT seat FROM web_seats WHERE visitor = ? AND table_id = ?"
        found = self._library.rows(query, [visitor.id, table_id]) if visitor else None
        return found[0][0] if found else None

    def required_seat(self, visitor: Visitor, table_id: str) -> int:
        """The seat that a visitor holds at a table, or a `NoSeatError`."""
        if seat := self.seat_of(visitor, table_id):
            return seat
        raise NoSeatError

    def seat_for(self, visitor: Visitor | None, booking: Booking) -> int:
        """The seat that they would take: at a rematch their old one, or else the first free."""
        earlier = self.before(booking.id)
        old = self.seat_of(visitor, earlier) if earlier else None
        return old if old and old in booking.free_seats else booking.free_seats[0]

    def of(self, visitor: Visitor, put_away: bool = False) -> list[HeldSeat]:
        """The tables on a visitor's list, or those that they have put away. Open games lead.

        A closed table is listed only if several sat at it, as nobody may erase another's game.
        """
        query = f"""
            SELECT t.id, seat, closed OR coalesce(finished, 0) AS has_ended {_TABLES_OF}
            AND put_away = ?
            AND (NOT closed OR (SELECT count(*) FROM web_seats WHERE table_id = t.id) > 1)
            ORDER BY has_ended, created DESC LIMIT {LISTED_GAMES}
        """
        return [HeldSeat(*row) for row in self._library.rows(query, [visitor.id, put_away])]

    def count_open(self, visitor: Visitor) -> int:
        """How many of a visitor's tables count against the limit of open games."""
        return self._count(visitor, "NOT (put_away OR closed OR coalesce(finished, 0))")

    def count_put_away(self, visitor: Visitor) -> int:
        """How many tables a visitor has taken off their list."""
        return self._count(visitor, "put_away")

    def _count(self, visitor: Visitor, condition: str) -> int:
        query = f"SELECT count(*) {_TABLES_OF} AND {condition}"
        return int(self._library.rows(query, [visitor.id])[0][0])

    def games_of(self, visitor: Visitor) -> dict[str, int]:
        """The visitor's seat in each of their latest games, abandoned ones too."""
        query = f"""
            SELECT game_id, seat {_TABLES_OF} AND game_id NOT NULL
            ORDER BY created DESC LIMIT {LISTED_GAMES}
        """
        return dict(self._library.rows(query, [visitor.id]))

    def of_game(self, game_id: str) -> Booking:
        """The table at which a game was played."""
        [(table_id,)] = self._library.rows("SELECT id FROM web_tables WHERE game_id = ?", [game_id])
        return self.get(table_id)

    def is_finished(self, booking: Booking) -> bool:
        """Whether the table has a game, and that game is over."""
        query = "SELECT 1 FROM games WHERE id = ? AND finished"
        return bool(self._library.rows(query, [booking.game_id]))

    def before(self, table_id: str) -> str | None:
        """The table of which this one is the rematch."""
        found = self._library.rows("SELECT id FROM web_tables WHERE rematch = ?", [table_id])
        return found[0][0] if found else None

    def after(self, booking: Booking) -> Booking | None:
        """The table of this one's rematch, if there is one."""
        return self.get(booking.rematch) if booking.rematch else None

    def asking_rematch(self, booking: Booking) -> list[str]:
        """The people who wait at the table that follows this one."""
        following = self.after(booking)
        return list(following.names.values()) if following and following.is_waiting else []

    def asked_to(self, booking: Booking) -> list[str]:
        """The people who have yet to come back, if this table is a rematch."""
        earlier = self.before(booking.id) if booking.is_waiting else None
        names = self.get(earlier).names if earlier else {}
        return [names[seat] for seat in booking.free_seats if seat in names]

    def invited(self, visitor: Visitor | None, code: str) -> Booking:
        """The table that an invite's code or link leads to.

        Once the seats are full, it leads there only those who hold them.
        """
        end_of_link = code.strip().rstrip("/").rpartition("/")[2]
        plain = "".join(filter(str.isalnum, end_of_link)).upper()
        found = self._library.rows("SELECT id FROM web_tables WHERE invite = ?", [plain])
        if not found:
            raise RefusedError(404, "no invite has that code; it may be mistyped")
        [(table_id,)] = found
        booking = self.get(table_id)
        if booking.closed:
            raise RefusedError(404, "that invite was withdrawn, as its table was closed")
        if booking.is_waiting or self.seat_of(visitor, table_id):
            return booking
        raise RefusedError(404, "every seat at that table is taken", login_helps=True)
