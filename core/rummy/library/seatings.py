"""Who sat in each game that counts, with whom, and how they finished."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from msgspec import Struct

from rummy.errors import RummyError
from rummy.library.queries import IS_PRACTICE
from rummy.library.store import Store
from rummy.model.game import Game
from rummy.model.options import normal_name
from rummy.records.record import Record
from rummy.text import name_key

_SEATS = f"""
    SELECT id, games.game, games.finished, {IS_PRACTICE}, player, bot, total, won
    FROM games JOIN game_results ON game_id = id
    WHERE games.game = coalesce(:game, games.game)
      AND (:since IS NULL OR date(games.started) >= :since)
      AND (:until IS NULL OR date(games.started) <= :until)
      AND (:variant IS NULL OR instr(' ' || games.variants || ' ', ' ' || :variant || ' '))
    ORDER BY date(games.started), last_event, seat
"""


class Sitter(NamedTuple):
    """One seat of a game. `bot` is None for a person."""

    name: str
    bot: str | None
    total: int
    won: bool


class Seating(Struct):
    """One game, with its `seats` in order."""

    id: str
    game: str
    finished: bool
    practice: bool
    seats: list[Sitter]

    @property
    def has_a_result(self) -> bool:
        """Whether it is over, and was not called off."""
        return self.finished and any(seat.won for seat in self.seats)


def seatings(
    store: Store,
    game: str | None = None,
    since: date | None = None,
    until: date | None = None,
    variant: str | None = None,
) -> list[Seating]:
    """The games that match, the earliest first. Each person's name has one spelling in all."""
    asked = {
        "game": game,
        "since": str(since) if since else None,
        "until": str(until) if until else None,
        "variant": None if variant is None else normal_name(variant),
    }
    usual = usual_spellings(store)
    found = dict[str, Seating]()
    for game_id, name, finished, practice, player, bot, total, won in store.rows(_SEATS, asked):
        if game_id not in found:
            found[game_id] = Seating(game_id, name, bool(finished), bool(practice), [])
        found[game_id].seats.append(Sitter(usual[player], bot, total, bool(won)))
    return list(found.values())


def usual_spellings(store: Store) -> dict[str, str]:
    """For each spelling of a name, the one that is used most, or else was used first."""
    query = """
        SELECT player, count(*) FROM seats JOIN games ON id = game_id
        GROUP BY player ORDER BY min(last_event)
    """
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for spelling, count in store.rows(query):
        uses[name_key(spelling)][spelling] = count
    return {spelling: each.most_common(1)[0][0] for each in uses.values() for spelling in each}


def game_of(store: Store, seating: Seating) -> Game[Any, Any] | None:
    """The rules that it was played under. It is None where their plugin is not installed."""
    query = "SELECT CAST(line AS BLOB) FROM events WHERE game_id = ? AND seq = 1"
    try:
        return Record([store.rows(query, [seating.id])[0][0]]).game
    except RummyError:
        return None


def sides_of(seating: Seating, game: Game[Any, Any] | None) -> list[tuple[int, ...]]:
    """The seats that win and lose together. With no `game`, each is taken to play alone."""

    def partners(seat: int) -> Iterable[int]:
        return game.partners_of(seat) if game else ()

    seats = range(1, len(seating.seats) + 1)
    return list(dict.fromkeys(tuple(sorted({seat, *partners(seat)})) for seat in seats))
