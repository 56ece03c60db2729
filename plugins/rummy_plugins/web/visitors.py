"""Guests, players and their sessions."""

import secrets
import time
import unicodedata
from hashlib import sha256

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from msgspec import Struct

from rummy import Library, SetupError, clean_name, installed
from rummy_plugins.web.own_games import OwnGames
from rummy_plugins.web.refusals import RefusedError

GUEST = "Guest"
SESSION_SECONDS = 365 * 24 * 3600
_PASSWORD_LENGTHS = range(4, 201)


class Visitor(Struct, frozen=True):
    """A guest has no name. `token` is the cookie of the session at hand."""

    id: int
    name: str | None
    token: str


def folded(name: str) -> str:
    """The same for names that differ only in case, spacing, encoding or invisible characters."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())


def require_player(visitor: Visitor | None) -> Visitor:
    if visitor is None or visitor.name is None:
        raise RefusedError(401, "make a player or log in, to play with friends")
    return visitor


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


class Visitors:
    def __init__(self, library: Library) -> None:
        self._library, self._hasher = library, PasswordHasher()

    def find(self, token: str) -> Visitor | None:
        found = self._library.rows(
            "SELECT id, name FROM web_sessions JOIN web_visitors ON id = visitor "
            "WHERE token_hash = ? AND expires > ?",
            [_digest(token), time.time()],
        )
        return Visitor(found[0][0], found[0][1], token) if found else None

    def new_guest(self) -> Visitor:
        with self._library.writing():
            return self._open_session(self._new_id(), None)

    def sign_up(self, typed: str, password: str, before: Visitor | None) -> Visitor:
        name, hashed = clean_name(typed), self._hashed(password)
        bots = {entry.name for entry in installed().parts if entry.kind == "bot"}
        with self._library.writing():
            if folded(name) in {"", "you", folded(GUEST), *bots} or self._is_taken(name):
                raise RefusedError(409, f"the name {name!r} is taken")
            number = self._new_id()
            self._library.rows(
                "UPDATE web_visitors SET name = ?, folded_name = ?, password_hash = ? WHERE id = ?",
                [name, folded(name), hashed, number],
            )
            return self._take_over(number, name, before)

    def log_in(self, typed: str, password: str, before: Visitor | None) -> Visitor:
        number, name = self._verified(typed, password)
        with self._library.writing():
            return self._take_over(number, name, before)

    def log_out(self, visitor: Visitor) -> None:
        with self._library.writing() as sql:
            sql.execute(
                "DELETE FROM web_sessions WHERE token_hash = ? OR expires < ?",
                [_digest(visitor.token), time.time()],
            )

    def change_password(self, player: Visitor, old: str, new: str) -> None:
        self._set_password(self._verified(player.name or "", old)[0], new, player.token)

    def lock_on(self, typed: str) -> str:
        """What tries at a player's PIN count against. A PIN that is reset has had none."""
        found = self._player(typed)
        return found[2] if found else folded(typed)

    def reset_password(self, typed: str) -> tuple[str, str]:
        """The player's name, and their new PIN."""
        if not (found := self._player(typed)):
            raise SetupError(f"no player is named {typed!r:.60} in {self._library.path}")
        pin = f"{secrets.randbelow(10**8):08}"
        self._set_password(found[0], pin, "")
        return found[1], pin

    def _set_password(self, number: int, password: str, kept_token: str) -> None:
        """Every other browser is logged out, as it may be the reason for the change."""
        hashed = self._hashed(password)
        with self._library.writing() as sql:
            sql.execute("UPDATE web_visitors SET password_hash = ? WHERE id = ?", [hashed, number])
            query = "DELETE FROM web_sessions WHERE visitor = ? AND token_hash != ?"
            sql.execute(query, [number, _digest(kept_token)])

    def _hashed(self, password: str) -> str:
        if len(password := unicodedata.normalize("NFC", password)) not in _PASSWORD_LENGTHS:
            raise RefusedError(400, "a PIN or password must have 4 to 200 characters")
        return self._hasher.hash(password)

    def _verified(self, typed: str, password: str) -> tuple[int, str]:
        # Sign-up tells anyone which names are taken, so there is nothing to hide here.
        if not (found := self._player(typed)):
            raise RefusedError(401, "no player has that name")
        number, name, hashed = found
        try:
            self._hasher.verify(hashed, unicodedata.normalize("NFC", password))
        except VerificationError as error:
            raise RefusedError(401, "that is not this player's PIN or password") from error
        return number, name

    def _player(self, name: str) -> tuple[int, str, str] | None:
        query = "SELECT id, name, password_hash FROM web_visitors WHERE folded_name = ?"
        return next(iter(self._library.rows(query, [folded(name)])), None)

    def _is_taken(self, name: str) -> bool:
        """Standings take names that differ only in their spaces for one person's."""
        query = "SELECT 1 FROM web_visitors WHERE replace(folded_name, ' ', '') = ?"
        return bool(self._library.rows(query, [folded(name).replace(" ", "")]))

    def _new_id(self) -> int:
        self._library.rows("INSERT INTO web_visitors DEFAULT VALUES")
        return int(self._library.rows("SELECT last_insert_rowid()")[0][0])

    def _take_over(self, number: int, name: str, before: Visitor | None) -> Visitor:
        """A guest's seats, score sheets and own games go with them."""
        if before:
            self.log_out(before)
        if before and before.name is None:
            for table in ("web_seats", "web_pads"):
                query = f"UPDATE {table} SET visitor = ? WHERE visitor = ?"
                self._library.rows(query, [number, before.id])
            OwnGames(self._library).hand_over(before.id, number)
        return self._open_session(number, name)

    def _open_session(self, number: int, name: str | None) -> Visitor:
        token = secrets.token_urlsafe(32)
        self._library.rows(
            "INSERT INTO web_sessions VALUES (?, ?, ?)",
            [_digest(token), number, int(time.time()) + SESSION_SECONDS],
        )
        return Visitor(number, name, token)
