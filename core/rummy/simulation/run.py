"""One table of bots, for many games."""

import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from os import PathLike

from msgspec.structs import replace

from rummy.errors import PluginError, SetupError
from rummy.model.game_file import GameRef
from rummy.play.lineup import BOT_TIMEOUT, Seat
from rummy.simulation.batch import Totals
from rummy.simulation.plans import make_plan, new_seed
from rummy.simulation.report import Report, is_decided, make_report
from rummy.simulation.saving import saved_batches
from rummy.simulation.workers import Job, count_workers

BATCH_GAMES = 20


def simulate(
    game: GameRef,
    players: Sequence[Seat],
    *,
    games: int = 1000,
    seed: int | None = None,
    variants: Sequence[str] = (),
    rules: Mapping[str, object] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    save: str | PathLike[str] | None = None,
    bot_timeout: float = BOT_TIMEOUT,
    progress: Callable[[int], None] | None = None,
    forfeit: bool = False,
    until_decided: bool = False,
) -> Report:
    """Play bots against each other. The seed alone decides the result.

    A player is a bot's name or class, or `exec:COMMAND`; `bot_timeout` limits the last.
    `save` names a library for the logs. `progress` is told of each batch of games as it ends.
    With `forfeit`, a bad answer loses its game; without, the `PluginError` has the `result` so far.
    `until_decided` stops once one of two players is shown to be stronger. On Ctrl-C the report
    covers the batches that had ended.
    """
    started = time.perf_counter()
    if games < 1:
        raise SetupError("games must be 1 or more")
    if until_decided and len(players) != 2:
        raise SetupError(f"a test of which is stronger needs two players, not {len(players)}")
    seed = new_seed() if seed is None else seed
    plan, names = make_plan(
        game, players, variants, rules, seed, save is not None, bot_timeout, forfeit
    )
    workers = min(count_workers(workers, scheduler, players), games)
    size = BATCH_GAMES if until_decided else max(1, min(BATCH_GAMES, games // (8 * workers)))
    jobs = (Job(plan, first, min(size, games - first)) for first in range(0, games, size))
    totals = Totals()
    # For each player, the deals that they won from both sides.
    sweeps = Counter[int]()
    interrupted = decided = False
    fault = ""
    try:
        with saved_batches(jobs, workers, scheduler, save) as batches:
            for batch in batches:
                totals.add(batch.totals)
                if progress:
                    progress(batch.totals.games)
                if until_decided:
                    pairs = zip(batch.winners[::2], batch.winners[1::2], strict=False)
                    sweeps.update(one[0] for one, other in pairs if one and one == other)
                    decided = is_decided(sweeps[0], sweeps[1])
                fault = batch.fault
                if fault or decided:
                    break
    except KeyboardInterrupt:
        interrupted = True
    report = make_report(totals, names, time.perf_counter() - started, seed, interrupted)
    if fault:
        raise PluginError.after(fault, report)
    if not decided:
        return report
    first, second = report.players
    stronger = second if sweeps[1] > sweeps[0] else first
    return replace(report, stronger=stronger.name)
