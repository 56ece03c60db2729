"""People and bots, rated by the results of their games."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from itertools import permutations, product
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import Struct

from rummy.library.queries import forfeits
from rummy.library.seatings import Seating, game_of, seatings, sides_of
from rummy.library.store import Store
from rummy.model.events import HandEnded
from rummy.model.game import Game
from rummy.model.notes import was_seen

# With these, a lead of 400 is worth odds of ten to one, as in chess.
_START = 1500
_DOUBT_AT_THE_START = 200
_LUCK = 123
_INTERVAL = 1.96


class HeadToHead(Struct, frozen=True):
    """Of the `games` against a `player`: those finished ahead of them, and those behind."""

    player: str
    games: int
    wins: int
    losses: int


class Standing(Struct, frozen=True):
    """A person's or a `bot`'s `rating`, with its 95% `interval`, from so many `games`."""

    player: str
    rating: int
    interval: tuple[int, int]
    games: int
    wins: int
    bot: bool
    against: list[HeadToHead]


class _Player(NamedTuple):
    name: str
    is_bot: bool


class _Side(NamedTuple):
    """`place` is how many other sides finished ahead."""

    players: list[_Player]
    place: int
    won: bool


def standings(
    store: Store, game: str, since: date | None, until: date | None, among: Collection[str] | None
) -> list[Standing]:
    """Everyone's rating, the strongest first. `among` has the ids of the only games to go by."""
    results = list(_results(store, seatings(store, game, since, until), among))
    games = Counter[_Player]()
    wins = Counter[_Player]()
    meetings = _meetings(results)
    for sides in results:
        games.update({player for side in sides for player in side.players})
        wins.update({player for side in sides if side.won for player in side.players})
    found = []
    for player, (rating, doubt) in _ratings(results).items():
        interval = round(rating - _INTERVAL * doubt), round(rating + _INTERVAL * doubt)
        counts = games[player], wins[player]
        found.append(
            Standing(player.name, round(rating), interval, *counts, player.is_bot, meetings[player])
        )
    return sorted(found, key=lambda each: (-each.rating, -each.wins, each.player))


def _results(
    store: Store, played: Sequence[Seating], among: Collection[str] | None
) -> Iterator[list[_Side]]:
    notes = store.notebook.by_game()
    forfeited = forfeits(store)
    for seating in played:
        is_fair = not seating.practice and not was_seen(notes.get(seating.id, ()))
        if seating.has_a_result and is_fair and (among is None or seating.id in among):
            sides = _sides(seating, game_of(store, seating), forfeited[seating.id])
            if len({frozenset(side.players) for side in sides}) > 1:
                yield sides


def _sides(seating: Seating, game: Game[Any, Any] | None, forfeited: set[int]) -> list[_Side]:
    """The winners come first, whoever forfeited last, and the rest in the order of their totals."""
    totals = HandEnded("", tuple(seat.total for seat in seating.seats), ())
    merits = {}
    for side in sides_of(seating, game):
        won = any(seating.seats[seat - 1].won for seat in side)
        lead = game.lead(totals, side[0]) if game and not won else 0
        merits[side] = (won, forfeited.isdisjoint(side), lead)
    found = []
    for side, merit in merits.items():
        sitters = [seating.seats[seat - 1] for seat in side]
        players = [_Player(each.bot or each.name, bool(each.bot)) for each in sitters]
        found.append(_Side(players, sum(other > merit for other in merits.values()), merit[0]))
    return found


def _ratings(results: Sequence[list[_Side]]) -> dict[_Player, tuple[float, float]]:
    """Each player's rating and its standard error, by the method of Weng and Lin."""
    from openskill.models import BradleyTerryFull

    # Skill is taken to stay the same over the dates that were asked for, and each game to
    # tell all that it can, so the errors are neither widened with time nor held back.
    model = BradleyTerryFull(
        mu=_START, sigma=_DOUBT_AT_THE_START, beta=_LUCK, tau=0, gamma=lambda *_: 1
    )
    ratings: dict[_Player, tuple[float, float]] = defaultdict(lambda: (_START, _DOUBT_AT_THE_START))
    for sides in results:
        teams = [[model.rating(*ratings[player]) for player in side.players] for side in sides]
        rated = model.rate(teams, ranks=[side.place for side in sides])
        # A bot may have several seats.
        after = defaultdict(list)
        for side, team in zip(sides, rated, strict=True):
            for player, rating in zip(side.players, team, strict=True):
                after[player].append(rating)
        for player, seats in after.items():
            ratings[player] = fmean(each.mu for each in seats), fmean(each.sigma for each in seats)
    return ratings


def _meetings(results: Sequence[list[_Side]]) -> dict[_Player, list[HeadToHead]]:
    tallies: dict[tuple[_Player, _Player], Counter[str]] = defaultdict(Counter)
    for sides in results:
        for ours, theirs in permutations(sides, 2):
            for pair in product(set(ours.players), set(theirs.players)):
                ahead, behind = ours.place < theirs.place, ours.place > theirs.place
                tallies[pair].update(games=1, wins=int(ahead), losses=int(behind))
    found = defaultdict(list)
    for (player, other), tally in sorted(tallies.items()):
        if player != other:
            found[player].append(
                HeadToHead(other.name, tally["games"], tally["wins"], tally["losses"])
            )
    return found
