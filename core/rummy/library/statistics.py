"""Each player's results, read from the derived tables."""

import json
from collections import Counter, defaultdict
from datetime import date

from msgspec import Struct

from rummy.library.seatings import Seating, game_of, seatings, sides_of
from rummy.library.store import Store
from rummy.plugins.registry import installed
from rummy.text import same_name

WON_BY = "won by "

_HANDS = """
    SELECT seat, outcome, count(*), sum(won), sum(points) FROM hand_seats
    WHERE game_id IN (SELECT value FROM json_each(?)) AND outcome NOT NULL GROUP BY seat, outcome
"""
_HINTS = """
    SELECT json_extract(line, '$.event.seat'), count(*) FROM events
    WHERE game_id IN (SELECT value FROM json_each(?))
      AND instr(line, '"event":{"type":"hint"') AND json_valid(line)
    GROUP BY 1
"""


class Stats(Struct, frozen=True):
    """One player's results in one game, as `Library.stats` gives them.

    `opponent` is None for a player's results against everyone. `rates` gives, for each outcome, the
    share of all their hands that they won that way. Practice games are counted apart from the rest.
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
    """Each player's results against everyone, and then against each opponent."""
    # Games with the same players in the same seats are counted together.
    tables: dict[object, list[Seating]] = defaultdict(list)
    for seating in seatings(store, game, since, variant=variant):
        names = tuple(seat.name for seat in seating.seats)
        tables[seating.game, seating.practice, names, _opponents(store, seating)].append(seating)
    tallies: dict[tuple[str, bool, str, str], Counter[str]] = defaultdict(Counter)
    for games in tables.values():
        first = games[0]
        amounts = _amounts(store, games)
        opponents = zip(first.seats, _opponents(store, first), strict=True)
        for seat, (sitter, against) in enumerate(opponents, 1):
            if player is None or same_name(sitter.name, player):
                for opponent in {"", against}:
                    tallies[first.game, first.practice, sitter.name, opponent].update(amounts[seat])
    played = [key for key, tally in tallies.items() if tally["hands"] or tally["games"]]
    return [_stats(*key, tallies[key]) for key in sorted(played)]


def _opponents(store: Store, seating: Seating) -> tuple[str, ...]:
    """For each seat, the names of those on other sides."""
    names = dict(enumerate((seat.name for seat in seating.seats), 1))
    sides = sides_of(seating, game_of(store, seating) if len(names) > 2 else None)
    side_of = {seat: side for side in sides for seat in side}
    return tuple(
        ", ".join(sorted(names[other] for other in names if other not in side_of[seat]))
        for seat in names
    )


def _amounts(store: Store, games: list[Seating]) -> dict[int, Counter[str]]:
    """What each seat did in some games."""
    found: dict[int, Counter[str]] = defaultdict(Counter)
    ids = json.dumps([seating.id for seating in games])
    for seat, outcome, hands, won, points in store.rows(_HANDS, [ids]):
        found[seat].update({"hands": hands, "hands won": won, "points": points})
        if won:
            found[seat][WON_BY + outcome] = won
    for seating in games:
        if not seating.has_a_result:
            continue
        for seat, sitter in enumerate(seating.seats, 1):
            found[seat]["games"] += 1
            if sitter.won:
                found[seat]["games won"] += 1
    with_people = [each.id for each in games if not all(seat.bot for seat in each.seats)]
    for seat, hints in store.rows(_HINTS, [json.dumps(with_people)]):
        found[seat]["hints"] = hints
    return found


def _stats(game: str, practice: bool, player: str, opponent: str, tally: Counter[str]) -> Stats:
    hands = tally["hands"] or 1
    kind = installed().of_kind("game").get(game)
    rates = dict.fromkeys(kind.outcomes if kind else (), 0.0) | {
        measure.removeprefix(WON_BY): round(amount / hands, 4)
        for measure, amount in sorted(tally.items())
        if measure.startswith(WON_BY)
    }
    return Stats(
        game=game,
        player=player,
        opponent=opponent or None,
        games=tally["games"],
        games_won=tally["games won"],
        hands=tally["hands"],
        hands_won=tally["hands won"],
        points=tally["points"],
        points_per_hand=round(tally["points"] / hands, 2),
        rates=rates,
        hints=tally["hints"],
        practice=bool(practice),
    )
