"""Keeps the derived tables in step with the events. It reads core events, so needs no plugin."""

import sqlite3
from collections.abc import Iterable
from hashlib import sha256

from msgspec import UNSET

from rummy.cards import by_rank, format_cards
from rummy.model.events import Dealt, Event, GameEnded, HandEnded, Rejoined, Started


def first_deal(dealt: Dealt, header: Started) -> str:
    """A key that a game's log and its history share. With no cards, only the date tells."""
    if dealt.is_blank:
        return f"scored {header.time}"
    known = dealt.as_known()
    cards = [format_cards(sorted(cards)) for cards in (*known.hands, known.upcards)]
    return sha256(repr(cards).encode()).hexdigest()[:16]


class Deriver:
    """Writes one game's rows in the derived tables, within the caller's transaction."""

    def __init__(self, connection: sqlite3.Connection, game_id: str, header: Started) -> None:
        self._sql = connection
        self._id = game_id
        self._header = header

    def add(self, events: Iterable[Event]) -> None:
        """Bring the rows up to date with events that have just been stored."""
        for event in events:
            match event:
                case Started():
                    self._started(self._header)
                case Dealt():
                    self._dealt(event)
                case Rejoined():
                    self._add_to_totals(event.points)
                case HandEnded():
                    self._hand_ended(event)
                case GameEnded():
                    self._game_ended(event)
        self._sql.execute(
            "UPDATE games SET last_event = "
            "(SELECT id FROM events WHERE game_id = ?1 ORDER BY seq DESC LIMIT 1) WHERE id = ?1",
            [self._id],
        )

    def remove(self) -> None:
        """Take back all that `add` derived for this game."""
        for table, key in (("hand_seats", "game_id"), ("seats", "game_id"), ("games", "id")):
            self._sql.execute(f"DELETE FROM {table} WHERE {key} = ?", [self._id])

    def rename(self) -> None:
        """Give the players the names that the header now has."""
        rows = [(name, self._id, seat) for seat, name in enumerate(self._header.names, 1)]
        self._sql.executemany("UPDATE seats SET player = ? WHERE game_id = ? AND seat = ?", rows)

    def _started(self, header: Started) -> None:
        variants = " ".join(variant.name for variant in header.variants)
        self._sql.execute(
            "INSERT INTO games (id, game, variants, started) VALUES (?, ?, ?, ?)",
            [self._id, header.game.name, variants, header.time],
        )
        for seat, player in enumerate(header.players, 1):
            self._sql.execute(
                "INSERT INTO seats (game_id, seat, player, bot) VALUES (?, ?, ?, ?)",
                [self._id, seat, player.name, player.bot.name if player.bot else None],
            )

    def _hand_in_play(self) -> int:
        (ended,) = self._sql.execute("SELECT hands FROM games WHERE id = ?", [self._id]).fetchone()
        return int(ended) + 1

    def _dealt(self, dealt: Dealt) -> None:
        hand = self._hand_in_play()
        if hand == 1:
            key = first_deal(dealt, self._header)
            self._sql.execute("UPDATE games SET first_deal = ? WHERE id = ?", [key, self._id])
        if self._header.fork is not UNSET and hand < self._header.fork.hand:
            return  # It counts in the game that it was copied from.
        for seat, cards in enumerate(dealt.as_known().hands, 1):
            if cards:
                self._sql.execute(
                    "INSERT INTO hand_seats (game_id, hand, seat, dealer, dealt) "
                    "VALUES (?, ?, ?, ?, ?)",
                    [self._id, hand, seat, seat == dealt.dealer, format_cards(by_rank(cards))],
                )

    def _hand_ended(self, result: HandEnded) -> None:
        hand = self._hand_in_play()
        self._sql.execute("UPDATE games SET hands = ? WHERE id = ?", [hand, self._id])
        self._add_to_totals(result.points)
        for seat, points in enumerate(result.points, 1):
            won = seat in result.winners
            self._sql.execute(
                "UPDATE hand_seats SET outcome = ?, points = ?, won = ? "
                "WHERE game_id = ? AND hand = ? AND seat = ?",
                [result.outcome, points, won, self._id, hand, seat],
            )

    def _add_to_totals(self, points: Iterable[int]) -> None:
        rows = [(each, self._id, seat) for seat, each in enumerate(points, 1)]
        query = "UPDATE seats SET total = total + ? WHERE game_id = ? AND seat = ?"
        self._sql.executemany(query, rows)

    def _game_ended(self, ending: GameEnded) -> None:
        self._sql.execute("UPDATE games SET finished = 1 WHERE id = ?", [self._id])
        for seat, total in enumerate(ending.totals, 1):
            won = seat in ending.winners
            self._sql.execute(
                "UPDATE seats SET total = ?, won = ? WHERE game_id = ? AND seat = ?",
                [total, won, self._id, seat],
            )
