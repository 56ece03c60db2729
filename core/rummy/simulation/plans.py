"""Checks what a run of games is asked to be, before any is played."""

import os
from collections.abc import Mapping, Sequence

import msgspec

from rummy.errors import SetupError
from rummy.model.game_file import GameRef
from rummy.play.lineup import Lineup, Seat, check_timeout
from rummy.plugins.registry import installed
from rummy.simulation.batch import SimulationPlan


def new_seed() -> int:
    """A random seed that is short enough to type again."""
    return int.from_bytes(os.urandom(4))


def make_plan(
    game: GameRef,
    players: Sequence[Seat],
    variants: Sequence[str],
    rules: Mapping[str, object] | None,
    seed: int,
    save: bool,
    bot_timeout: float,
    forfeit: bool,
) -> tuple[SimulationPlan, list[str]]:
    """The plan, and its players' names."""
    table = installed().new_game(game, variants, rules, len(players))
    lineup = Lineup.named(installed(), table, players, check_timeout(bot_timeout))
    if len(lineup.bots) < len(players):
        raise SetupError("only bots can be simulated; `rummy play` seats people")
    in_force = msgspec.json.encode(table.rules.in_force())
    named = tuple(variant.name for variant in table.rules.variants)
    seats = zip(players, lineup.players, strict=True)
    names = [seat if isinstance(seat, str) else player.name for seat, player in seats]
    return SimulationPlan(
        table.reference, named, in_force, tuple(players), seed, save, bot_timeout, forfeit
    ), names
