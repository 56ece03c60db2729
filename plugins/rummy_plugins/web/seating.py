"""Making tables, and taking and leaving their seats. A game starts when no seat is free."""

import re
import secrets
from datetime import UTC, datetime

import msgspec

from rummy import Library, Session, start
from rummy_plugins.web.bookings import Booking, Bookings
from rummy_plugins.web.game_setup import Setup
from rummy_plugins.web.quotas import OPEN_GAMES
from rummy_plugins.web.refusals import RefusedError
from rummy_plugins.web.visitors import Visitor

# No 0, 1, I, L or O, which people confuse. Ten of these hold 49 bits.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE_LENGTH = 10
_TOO_MANY = f"you have {OPEN_GAMES} open games; finish one, resign it or put it away first"


class TableSeating:
    """Every change to tables and seats, each in one transaction. `Bookings` reads them."""

    def __init__(self, library: Library, bookings: Bookings) -> None:
        self._library, self._bookings = library, bookings

    def create(
        self, host: Visitor, setup: Setup, game_id: str | None = None, seat: int | None = None
    ) -> str:
        """Make a table, seat its host, and give its id. With a `game_id`, it has that game."""
        table_id = secrets.token_hex(8)
        invite = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        secret = None if game_id else secrets.token_hex(32)
        with self._library.writing():
            self._library.rows(
                "INSERT INTO web_tables (id, created, setup, invite, game_id, secret) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                [table_id, now, _as_stored(setup), invite, game_id, secret],
            )
            self._sit(host, table_id, seat or setup.seat)
        return table_id

    def practise(self, visitor: Visitor, setup: Setup, session: Session) -> str:
        """A table for a practice game that was forked from one with this `setup`."""
        bots = [player.bot.name if player.bot else None for player in session.record.header.players]
        return self.create(visitor, setup.with_bots(bots), session.id)

    def join(self, visitor: Visitor, code: str) -> str:
        """Seat a visitor at an invite's table, unless they sit there already, and give its id."""
        with self._library.writing():
            booking = self._bookings.invited(visitor, code)
            if self._bookings.seat_of(visitor, booking.id) is None:
                self._sit(visitor, booking.id, self._bookings.seat_for(visitor, booking))
        return booking.id

    def rematch(self, visitor: Visitor, table_id: str) -> str:
        """Seat a visitor at a table's rematch, and give the id of that.

        The first to ask makes the table, and the others come to their old seats at it.
        A rematch that is over, or has started without the asker, gives way to a new one.
        """
        with self._library.writing():
            booking = self._bookings.get(table_id)
            following = self._bookings.after(booking) if len(booking.setup.people) > 1 else None
            if following and not self._bookings.is_finished(following):
                if self._bookings.seat_of(visitor, following.id):
                    return following.id
                if following.is_waiting:
                    self._sit(visitor, following.id, self._bookings.seat_for(visitor, following))
                    return following.id
            made = self.create(
                visitor, booking.setup, seat=self._bookings.seat_of(visitor, table_id)
            )
            self._set(table_id, "rematch", made)
            return made

    def decline_rematch(self, visitor: Visitor, table_id: str) -> str | None:
        """Call a waiting rematch off for everyone, and give the id of the table that was closed."""
        with self._library.writing():
            following = self._bookings.after(self._bookings.get(table_id))
            if not (following and following.is_waiting):
                return None
            self.close(following.id)
            self._set(following.id, "declined_by", visitor.name)
            return following.id

    def add_phrase(self, visitor: Visitor, table_id: str, text: str) -> bool:
        """Keep a phrase for a game that has not started. It is False if one has."""
        with self._library.writing():
            booking = self._bookings.get(table_id)
            seat = self._bookings.required_seat(visitor, table_id)
            if booking.wants_phrase_of(seat):
                if not re.fullmatch("[0-9a-f]{32}", text):
                    raise RefusedError(400, "a waiting table takes a phrase of 32 hex digits")
                query = "UPDATE web_seats SET phrase = ? WHERE table_id = ? AND seat = ?"
                self._library.rows(query, [text, table_id, seat])
            elif booking.is_waiting:
                raise RefusedError(409, "the table is not waiting for that from you")
            return booking.is_waiting

    def leave(self, visitor: Visitor, table_id: str) -> None:
        """Give up a seat at a waiting table.

        The host's leaving closes the table, so that they cannot come back with a later phrase.
        """
        with self._library.writing():
            seat = self._bookings.required_seat(visitor, table_id)
            if seat == self._waiting(table_id).host:
                self.close(table_id)
            else:
                query = "DELETE FROM web_seats WHERE table_id = ? AND seat = ?"
                self._library.rows(query, [table_id, seat])

    def give_to_bot(self, visitor: Visitor, table_id: str, seat: int, bot: str) -> None:
        """For the host: fill a free seat with a bot, which may start the game."""
        with self._library.writing():
            booking = self._waiting(table_id)
            if self._bookings.seat_of(visitor, table_id) != booking.host:
                raise RefusedError(403, "only the host can give a seat to a bot")
            if seat not in booking.free_seats:
                raise RefusedError(409, f"seat {seat} is not free")
            bots = booking.setup.bots
            bots[seat - 1] = booking.setup.able_bot(bot)
            self._set(table_id, "setup", _as_stored(booking.setup.with_bots(bots)))
            self._start_if_full(table_id)

    def close(self, table_id: str) -> None:
        """Shut a table for everyone, unless its game is finished."""
        with self._library.writing():
            if self._bookings.is_finished(self._bookings.get(table_id)):
                raise RefusedError(409, "a finished game is kept")
            self._set(table_id, "closed", 1)

    def put_away(self, visitor: Visitor, table_id: str, is_away: bool) -> None:
        """Take a table off the visitor's list, or bring it back."""
        with self._library.writing():
            query = "UPDATE web_seats SET put_away = ? WHERE table_id = ? AND visitor = ?"
            self._library.rows(query, [is_away, table_id, visitor.id])
            if not is_away and self._bookings.count_open(visitor) > OPEN_GAMES:
                raise RefusedError(409, _TOO_MANY)

    def _waiting(self, table_id: str) -> Booking:
        booking = self._bookings.get(table_id)
        if not booking.is_waiting:
            raise RefusedError(409, "the seats at this table are settled")
        return booking

    def _set(self, table_id: str, column: str, value: object) -> None:
        self._library.rows(f"UPDATE web_tables SET {column} = ? WHERE id = ?", [value, table_id])

    def _sit(self, visitor: Visitor, table_id: str, seat: int) -> None:
        if self._bookings.count_open(visitor) >= OPEN_GAMES:
            raise RefusedError(409, _TOO_MANY)
        query = "INSERT INTO web_seats (table_id, seat, visitor) VALUES (?, ?, ?)"
        self._library.rows(query, [table_id, seat, visitor.id])
        self._start_if_full(table_id)

    def _start_if_full(self, table_id: str) -> None:
        booking = self._bookings.get(table_id)
        if booking.free_seats or not booking.is_waiting:
            return
        seats = [
            f"human:{name}" if seat in booking.names else str(name)
            for seat, name in enumerate(booking.players, 1)
        ]
        session = start(
            booking.setup.reference,
            seats,
            variants=booking.setup.variants,
            rules=booking.setup.rules,
            secret=booking.secret,
            db=self._library,
            hosted=True,
        )
        self._set(table_id, "game_id", session.id)


def _as_stored(setup: Setup) -> str:
    return msgspec.json.encode(setup).decode()
