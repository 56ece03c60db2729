"""The work that one process does: a run of games, each fixed by the seed and its number."""

from collections import Counter
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from rummy.errors import IllegalMoveError, PluginError
from rummy.model import chance
from rummy.model.game import Game
from rummy.model.game_file import GameFile
from rummy.model.notes import now
from rummy.play.lineup import Lineup, Seat
from rummy.play.match import Match
from rummy.play.referee import MAX_HANDS
from rummy.play.steps import Step
from rummy.plugins.registry import installed
from rummy.records.log_writer import LogWriter, new_header


class SimulationPlan(Struct, frozen=True):
    """All that a worker needs to play any game of a run. `rules` is JSON, so that it hashes."""

    game: str | GameFile
    variants: tuple[str, ...]
    rules: bytes
    players: tuple[Seat, ...]
    seed: int
    save: bool
    bot_timeout: float
    forfeit: bool = False


class Totals(Struct):
    """Whole-number sums, so that the order in which batches arrive cannot matter.

    Players are keyed by their place in the plan.
    """

    games: int = 0
    unfinished: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    wins: Counter[int] = field(default_factory=Counter)
    points: Counter[int] = field(default_factory=Counter)
    hands_won: Counter[tuple[int, str]] = field(default_factory=Counter)
    forfeits: Counter[int] = field(default_factory=Counter)
    own_names: dict[int, str] = {}

    def add(self, other: "Totals") -> None:
        """Take in the sums of other games."""
        self.games += other.games
        self.unfinished += other.unfinished
        for name in ("outcomes", "wins", "points", "hands_won", "forfeits"):
            getattr(self, name).update(getattr(other, name))
        self.own_names = other.own_names | self.own_names

    def count(self, match: Match, places: list[int], forfeiter: int | None) -> list[int]:
        """Add one game, and give its winners' places. Of more than two, none wins by a forfeit."""
        seats = match.ending.winners if match.ending else ()
        if forfeiter:
            self.forfeits[places[forfeiter - 1]] += 1
            seats = (3 - forfeiter,) if len(places) == 2 else ()
        self.games += 1
        if not (match.ending or forfeiter):
            self.unfinished += 1
        winners = [places[seat - 1] for seat in seats]
        self.wins.update(winners)
        self.outcomes.update([result.outcome for result in match.results])
        self.hands_won.update(
            [(places[seat - 1], each.outcome) for each in match.results for seat in each.winners]
        )
        for index, place in enumerate(places):
            self.points[place] += sum([result.points[index] for result in match.results])
        return winners


class Batch(Struct):
    """The results of a run of games.

    `winners` has their places for each game. A `fault` ended the batch before its last.
    """

    plan: SimulationPlan
    totals: Totals = field(default_factory=Totals)
    logs: list[list[bytes]] = []
    winners: list[list[int]] = []
    fault: str = ""


@lru_cache(maxsize=64)
def game_of(plan: SimulationPlan) -> Game[Any, Any]:
    """The game under a plan's rules, which each process sets up once."""
    rules = msgspec.json.decode(plan.rules)
    return installed().new_game(plan.game, plan.variants, rules, len(plan.players))


def play_batch(plan: SimulationPlan, first: int, count: int) -> Batch:
    """Play `count` games from the one numbered `first`, or until a plugin fails."""
    batch = Batch(plan)
    for number in range(first, first + count):
        try:
            _play_game(batch, number)
        except PluginError as error:
            batch.fault = f"game {number + 1} of seed {plan.seed}: {error}"
            break
    return batch


def _play_game(batch: Batch, number: int) -> None:
    plan = batch.plan
    seats = len(batch.plan.players)
    # Each set of deals is played once for every rotation of the seats.
    deals, rotation = divmod(number, seats)
    places = [(seat + rotation) % seats for seat in range(seats)]
    game = game_of(plan)
    secret = chance.new_secret(f"{plan.seed} {deals}")
    steps = list[Step]()
    match = Match(game, secret, steps.extend if plan.save else None)
    seated = [plan.players[place] for place in places]
    with Lineup.named(installed(), game, seated, plan.bot_timeout) as lineup:
        forfeiter = _play_out(match, lineup, plan.forfeit)
        names = lineup.own_names
        if not forfeiter:
            lineup.rest()
    batch.winners.append(batch.totals.count(match, places, forfeiter))
    batch.totals.own_names |= {places[seat - 1]: name for seat, name in names.items()}
    if plan.save:
        # The log is written last, since a program gives its name only when it first moves.
        players = [replace(p, name=names.get(n, p.name)) for n, p in enumerate(lineup.players, 1)]
        header = new_header(installed(), game, players, secret, time=now(), seeded=True)
        writer = LogWriter.starting(game, header)
        writer(steps)
        batch.logs.append(writer.lines)


def _play_out(match: Match, lineup: Lineup, may_forfeit: bool) -> int | None:
    """The result is the seat that gave a bad answer, if one did."""
    while not match.ending and match.hand < MAX_HANDS:
        match.deal()
        while may_forfeit and (seat := match.turn):
            try:
                move = match.ask(lineup.bots[seat])
            except PluginError:
                return seat
            try:
                match.play(move)
            except IllegalMoveError:
                return seat
        match.play_out(lineup.bots, match.hand)
        lineup.tell_result(match)
    return None
