"""Each player's results, read from the derived tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date

from msgspec import Struct

from rummy.library.derived import WON_BY, amounts_of, pairing
from rummy.library.queries import IS_PRACTICE
from rummy.library.store import Store
from rummy.model.options import normal_name
from rummy.plugins.registry import installed
from rummy.text import same_name

# A game, whether it is practice, a player, their opponents, a measure and its amount.
_Row = tuple[str, bool, str, str, str, int]

_HINTS = """
    SELECT json_extract(line, '$.event.seat') FROM events
    WHERE game_id = ? AND instr(line, '"event":{"type":"hint"') AND json_valid(line)
"""


class Stats(Struct, frozen=True):
    """`opponent` is None for a player's results against everyone.

    `rates` gives, for each outcome, the share of all their hands that they won that way. Practice
    games are counted apart from the rest.
    """

    game: str
    player: str
    opponent: str | None
    games: int
    games_won: int
    hands: int
    hands_won: int
    points: int
    points_per_hand: float
    rates: dict[str, float]
    hints: int = 0
    practice: bool = False


def statistics(
    store: Store, game: str | None, player: str | None, since: date | None, variant: str | None
) -> list[Stats]:
    tallies: dict[tuple[str, bool, str, str], Counter[str]] = defaultdict(Counter)
    for name, practice, who, opponent, measure, amount in _rows(store, since, variant):
        is_wanted = game in (None, name)
        if is_wanted and (player is None or same_name(who, player)):
            for against in {"", opponent}:
                tallies[name, practice, who, against][measure] += amount
    played = [key for key, tally in tallies.items() if tally["hands"] or tally["games"]]
    return [_stats(*key, tallies[key]) for key in sorted(played)]


def _rows(store: Store, since: date | None, variant: str | None) -> Iterator[_Row]:
    """The tallies have every game but practice, and no hints. Only people have either."""
    if is_whole := since is None and variant is None:
        yield from store.rows("SELECT game, FALSE, player, opponent, measure, amount FROM tallies")
    query = f"""
        SELECT id, game, {IS_PRACTICE}, has_person FROM (
          SELECT game_id, max(bot IS NULL) AS has_person FROM seats GROUP BY game_id
        ) JOIN games ON id = game_id
        WHERE (has_person OR NOT ?1) AND (?2 IS NULL OR date(started) >= ?2)
          AND (?3 IS NULL OR instr(' ' || variants || ' ', ' ' || ?3 || ' '))
    """
    wanted = [is_whole, since and str(since), variant and normal_name(variant)]
    for game_id, game, practice, has_person in store.rows(query, wanted):
        seats = store.rows("SELECT player FROM seats WHERE game_id = ? ORDER BY seat", [game_id])
        names = [name for (name,) in seats]
        found = list(amounts_of(store.rows, game_id)) if practice or not is_whole else []
        if has_person:
            found += [(seat, {"hints": 1}) for (seat,) in store.rows(_HINTS, [game_id])]
        for seat, amounts in found:
            for measure, amount in amounts.items():
                if amount:
                    yield game, bool(practice), *pairing(names, seat), measure, amount


def _stats(game: str, practice: bool, player: str, opponent: str, tally: Counter[str]) -> Stats:
    hands = tally["hands"] or 1
    kind = installed().of_kind("game").get(game)
    rates = dict.fromkeys(kind.outcomes if kind else (), 0.0) | {
        measure.removeprefix(WON_BY): round(amount / hands, 4)
        for measure, amount in sorted(tally.items())
        if measure.startswith(WON_BY)
    }
    counts = [tally[measure] for measure in ("games", "games won", "hands", "hands won", "points")]
    games, games_won, played, won, points = counts
    return Stats(
        game,
        player,
        opponent or None,
        games,
        games_won,
        played,
        won,
        points,
        round(points / hands, 2),
        rates,
        tally["hints"],
        bool(practice),
    )
