"""A round-robin on mirrored deals, which can stop and go on."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from os import PathLike
from pathlib import Path

import msgspec
from msgspec import Struct

from rummy.errors import FileError, PluginError, SetupError
from rummy.model.game_file import GameRef
from rummy.model.text_files import read_text
from rummy.play.lineup import BOT_TIMEOUT, Seat
from rummy.simulation.batch import Batch
from rummy.simulation.plans import make_plan, new_seed
from rummy.simulation.run import BATCH_GAMES
from rummy.simulation.saving import saved_batches
from rummy.simulation.standings import Standings, rank
from rummy.simulation.workers import Job, count_workers

MAX_PLAYERS = 32
MAX_GAMES = 100_000


class _PairResults(Struct):
    """`winners` has a mark for each of a pair's games: 0 or 1 for one of the two, or else -."""

    winners: str = ""
    forfeits: tuple[int, int] = (0, 0)
    own_names: dict[int, str] = {}

    def add(self, batch: Batch) -> None:
        self.winners += "".join(str(each[0]) if len(each) == 1 else "-" for each in batch.winners)
        one, other = (self.forfeits[side] + batch.totals.forfeits[side] for side in (0, 1))
        self.forfeits, self.own_names = (one, other), batch.totals.own_names | self.own_names


class _State(Struct, forbid_unknown_fields=True):
    """`table` has all that must be the same for the results to count."""

    seed: int
    table: str = ""
    pairs: list[_PairResults] = []
    format: int = 1


def tournament(
    game: GameRef,
    players: Sequence[Seat],
    *,
    games: int = 200,
    seed: int | None = None,
    variants: Sequence[str] = (),
    rules: Mapping[str, object] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    save: str | PathLike[str] | None = None,
    state: str | PathLike[str] | None = None,
    bot_timeout: float = BOT_TIMEOUT,
    forfeit: bool = False,
    progress: Callable[[int], None] | None = None,
) -> Standings:
    """Play `games` between each two bots, and rate them. The options are those of `simulate`.

    `state` names a file that keeps the results, from which the same call goes on.
    """
    if not 2 <= len(players) <= MAX_PLAYERS or len(set(players)) < len(players):
        raise SetupError(f"a tournament is for 2 to {MAX_PLAYERS} different players")
    if games not in range(2, MAX_GAMES + 1, 2):
        raise SetupError(f"each deal is played twice, so give an even 2 to {MAX_GAMES:,} games")
    kept = _read(Path(state)) if state and Path(state).exists() else None
    if seed is None:
        seed = kept.seed if kept else new_seed()
    pairs = list(combinations(range(len(players)), 2))
    names = [""] * len(players)
    plans = []
    for one, other in pairs:
        seats = players[one], players[other]
        plan, (names[one], names[other]) = make_plan(
            game, seats, variants, rules, seed, save is not None, bot_timeout, forfeit
        )
        plans.append(plan)
    table = f"{plan.game} {plan.variants} {plan.rules.decode()} {names}"
    so_far = kept or _State(seed, table, [_PairResults() for _ in pairs])
    if (so_far.seed, so_far.table, len(so_far.pairs)) != (seed, table, len(pairs)):
        raise SetupError(f"{state} is from a tournament with other players, rules or seed")

    played = dict(zip(plans, so_far.pairs, strict=True))
    jobs = [
        Job(plan, first, min(BATCH_GAMES, games - first))
        for plan, pair in played.items()
        for first in range(len(pair.winners), games, BATCH_GAMES)
    ]
    jobs.sort(key=lambda job: job.first)
    tell_progress = progress or (lambda _: None)
    interrupted = False
    fault = ""
    tell_progress(sum(min(len(pair.winners), games) for pair in so_far.pairs))
    _write(so_far, state)
    try:
        with saved_batches(
            jobs, count_workers(workers, scheduler, players), scheduler, save
        ) as batches:
            for batch in batches:
                played[batch.plan].add(batch)
                _write(so_far, state)
                tell_progress(batch.totals.games)
                if fault := batch.fault:
                    break
    except KeyboardInterrupt:
        interrupted = True
    standings = _standings(so_far, pairs, names, games, interrupted)
    if fault:
        raise PluginError.after(fault, standings)
    return standings


def _standings(
    state: _State, pairs: list[tuple[int, int]], names: list[str], games: int, interrupted: bool
) -> Standings:
    winners = {}
    forfeits = [0] * len(names)
    names = list(names)
    for pair, played in zip(pairs, state.pairs, strict=True):
        winners[pair] = ["01".find(mark) for mark in played.winners[:games]]
        for side, player in enumerate(pair):
            forfeits[player] += played.forfeits[side]
            if (own := played.own_names.get(side)) and own not in names:
                names[player] = own
    return Standings(*rank(names, winners, forfeits), state.seed, interrupted)


def _read(path: Path) -> _State:
    try:
        return msgspec.json.decode(read_text(path), type=_State)
    except (msgspec.DecodeError, FileError, RecursionError) as error:
        raise FileError(
            f"{path} is not a tournament's state, and is left as it is: {error}"
        ) from error


def _write(state: _State, path: str | PathLike[str] | None) -> None:
    if path:
        draft = Path(f"{path}.part")
        try:
            draft.write_bytes(msgspec.json.encode(state))
            draft.replace(path)
        except OSError as error:
            raise FileError(f"cannot write {path}: {error.strerror}") from error
