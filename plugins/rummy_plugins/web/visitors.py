"""Guests, players and their sessions."""

import secrets
import time
import unicodedata
from hashlib import sha256
from typing import NamedTuple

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
    """A player, or a guest, who has no name. `token` is the cookie of the session at hand."""

    id: int
    name: str | None
    token: str


class _Account(NamedTuple):
    id: int
    name: str
    password_hash: str


def folded(name: str) -> str:
    """The same for names that differ only in case, spacing, encoding or invisible characters."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())


def require_player(visitor: Visitor | None) -> Visitor:
    """The visitor if they have made a player, or else a refusal that asks them to."""
    if visitor is None or visitor.name is None:
        raise RefusedError(401, "make a player or log in, to play with friends")
    return visitor


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


class Visitors:
    """The store of guests, players and sessions. Tokens and PINs are kept only as hashes."""

    def __init__(self, library: Library) -> None:
        self._library, self._hasher = library, PasswordHasher()

    def find(self, token: str) -> Visitor | None:
        """Whose session a cookie belongs to, unless it has ended or expired."""
        found = self._library.rows(
            "SELECT id, name FROM web_sessions JOIN web_visitors ON id = visitor "
            "WHERE token_hash = ? AND expires > ?",
            [_digest(token), time.time()],
        )
        if not found:
            return None
        [(number, name)] = found
        return Visitor(number, name, token)

    def new_guest(self) -> Visitor:
        """A visitor with no name, and a session for them."""
        with self._library.writing():
            return self._open_session(self._new_id(), None)

    def sign_up(self, typed: str, password: str, before: Visitor | None) -> Visitor:
        """Make a player and log them in. If they were a guest `before`, they keep what they had."""
        name = clean_name(typed)
        hashed = self._hashed(password)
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
        """Start a player's session. If they were a guest `before`, they keep what they had."""
        account = self._verified(typed, password)
        with self._library.writing():
            return self._take_over(account.id, account.name, before)

    def log_out(self, visitor: Visitor) -> None:
        """End this session, and clear away any that have expired."""
        with self._library.writing() as sql:
            sql.execute(
                "DELETE FROM web_sessions WHERE token_hash = ? OR expires < ?",
                [_digest(visitor.token), time.time()],
            )

    def change_password(self, player: Visitor, old: str, new: str) -> None:
        """Set a new PIN if the old one is right, and end the player's other sessions."""
        self._set_password(self._verified(player.name or "", old).id, new, player.token)

    def lock_on(self, typed: str) -> str:
        """What tries at a player's PIN count against. A PIN that is reset has had none."""
        found = self._account(typed)
        return found.password_hash if found else folded(typed)

    def reset_password(self, typed: str) -> tuple[str, str]:
        """Give a player a random PIN and end their sessions. The result is their name and PIN."""
        if not (found := self._account(typed)):
            raise SetupError(f"no player is named {typed!r:.60} in {self._library.path}")
        pin = f"{secrets.randbelow(10**8):08}"
        self._set_password(found.id, pin, "")
        return found.name, pin

    def _set_password(self, number: int, password: str, kept_token: str) -> None:
        """Every other browser is logged out, as it may be the reason for the change."""
        hashed = self._hashed(password)
        with self._library.writing() as sql:
            sql.execute("UPDATE web_visitors SET password_hash = ? WHERE id = ?", [hashed, number])
            query = "DELETE FROM web_sessions WHERE visitor = ? AND token_hash != ?"
            sql.execute(query, [number, _digest(kept_token)])

    def _hashed(self, password: str) -> str:
        password = unicodedata.normalize("NFC", password)
        if len(password) not in _PASSWORD_LENGTHS:
            raise RefusedError(400, "a PIN or password must have 4 to 200 characters")
        return self._hasher.hash(password)

    def _verified(self, typed: str, password: str) -> _Account:
        # Sign-up tells anyone which names are taken, so there is nothing to hide here.
        if not (found := self._account(typed)):
            raise RefusedError(401, "no player has that name")
        try:
            self._hasher.verify(found.password_hash, unicodedata.normalize("NFC", password))
        except VerificationError as error:
            raise RefusedError(401, "that is not this player's PIN or password") from error
        return found

    def _account(self, name: str) -> _Account | None:
        query = "SELECT id, name, password_hash FROM web_visitors WHERE folded_name = ?"
        found = self._library.rows(query, [folded(name)])
        return _Account(*found[0]) if found else None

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
