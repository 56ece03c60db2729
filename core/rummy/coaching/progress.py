"""A player's skill over time, and the kinds of mistake that cost them most."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec import Struct

from rummy.coaching.analysis import Track
from rummy.coaching.decisions import Decision
from rummy.coaching.player_games import GradedGame, PlayerGames, Who
from rummy.library.library import LibraryOrPath, as_library
from rummy.model.game_file import GameRef

Scale = Sequence[tuple[str, float, int]]

_LEAST_HANDS = 5


class GameLoss(Struct, frozen=True):
    """The points that a player lost per decision in one game."""

    id: str
    started: str | None
    decisions: int
    loss: float


class Weakness(Struct, frozen=True):
    """One kind of mistake that a player makes, and how often.

    `cost` is that of all these mistakes. The `example`, from `game`, is the costliest.
    """

    kind: str
    mistakes: int
    cost: float
    game: str
    example: Decision


class Progress(Struct, frozen=True):
    """A player's skill in one game, over all the times that they have played it.

    `loss` is in points a decision. A `rating` and its 95% `interval` need five hands. `levels` has
    the bots' ratings. `games` are the oldest first, and `kinds` the costliest. `played` names every
    game that the player has played.
    """

    player: str
    game: str
    decisions: int
    loss: float | None
    rating: int | None
    interval: tuple[int, int] | None
    levels: dict[str, int]
    games: list[GameLoss]
    kinds: list[Weakness]
    left_out: dict[str, int]
    played: list[str] = []


def progress(
    player: Who = None, *, db: LibraryOrPath, game: GameRef | None = None, track: Track = iter
) -> Progress:
    """Rate a player by the coach's grades of their saved games, and find their weaknesses.

    `player` is a name, or maps games' ids to their seat. By default it is who played last. Without
    a `game` it is gin, or for someone who has not played that, their latest. Practice games and
    decisions with a hint are left out.
    """
    player_games = PlayerGames(as_library(db), player, game, track)
    hands = [
        [decision.cost or 0 for decision in decisions]
        for graded in player_games.games
        for _, decisions in groupby(graded.decisions, lambda each: each.hand)
    ]
    count = sum(map(len, hands))
    scale: Scale = ()
    if hands:
        latest = player_games.games[-1]
        scale = latest.coach.scale_in(latest.record.game)
    loss = sum(map(sum, hands)) / max(1, count)
    rating = interval = None
    if len(scale) > 1 and len(hands) >= _LEAST_HANDS:
        # A hand's mistakes go together, so hands and not decisions are the samples.
        squares = sum((sum(costs) - loss * len(costs)) ** 2 for costs in hands)
        margin = 1.96 * (squares * len(hands) / (len(hands) - 1)) ** 0.5 / count
        rating = rating_of(loss, scale)
        interval = rating_of(loss + margin, scale), rating_of(max(0, loss - margin), scale)
    return Progress(
        player_games.name,
        player_games.game,
        count,
        round(loss, 3) if count else None,
        rating,
        interval,
        {level: anchor for level, _, anchor in scale},
        list(map(_game_loss, player_games.games)),
        _weaknesses(player_games.games),
        player_games.left_out,
        player_games.played,
    )


class _Level(NamedTuple):
    name: str
    loss: float
    rating: int


def rating_of(loss: float, scale: Scale) -> int:
    """The rating for a loss per decision, on the straight line between the two nearest levels."""
    neighbours = list(pairwise(_Level(*level) for level in scale))
    around = ((weaker, stronger) for weaker, stronger in neighbours if loss >= stronger.loss)
    weaker, stronger = next(around, neighbours[-1])
    gain = (stronger.rating - weaker.rating) * (weaker.loss - loss) / (weaker.loss - stronger.loss)
    return max(0, round(weaker.rating + gain))


def _game_loss(graded: GradedGame) -> GameLoss:
    costs = [each.cost or 0 for each in graded.decisions]
    loss = round(sum(costs) / len(costs), 3)
    return GameLoss(graded.record.id, graded.record.header.time, len(costs), loss)


class _Mistake(NamedTuple):
    cost: float
    game_id: str
    decision: Decision


def _weaknesses(games: Sequence[GradedGame]) -> list[Weakness]:
    by_kind: dict[str, list[_Mistake]] = defaultdict(list)
    for graded in games:
        for each in graded.decisions:
            if each.mistake:
                by_kind[each.kind].append(_Mistake(each.cost or 0, graded.record.id, each))
    found = []
    for kind, mistakes in by_kind.items():
        cost = round(sum(each.cost for each in mistakes), 1)
        worst = max(mistakes, key=lambda each: each.cost)
        found.append(Weakness(kind, len(mistakes), cost, worst.game_id, worst.decision))
    return sorted(found, key=lambda each: -each.cost)
