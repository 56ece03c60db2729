"""Training environments. They need the `envs` extra, and docs/building/training.md has the rest."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

try:
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("environments need the envs extra: pip install '.[envs]'") from error

import rummy
from rummy_plugins.envs.episodes import Episode
from rummy_plugins.envs.policy import Policy
from rummy_plugins.envs.turns import RummyEnv

if TYPE_CHECKING:
    from gymnasium.vector import VectorEnv

__all__ = ["Policy", "env", "vector_env"]


def env(
    game: str | PathLike[str] | rummy.GameFile = "gin",
    *,
    variants: Sequence[str] = (),
    rules: Mapping[str, object] | None = None,
    seats: int | None = None,
    episode: Episode = "hand",
    render_mode: str | None = None,
    version: int = 1,
) -> "AECEnv[str, Any, Any]":
    """A PettingZoo environment of any installed game, in which agents take every seat.

    An `episode` is a "hand", rewarded with the lead in points, or a "game", rewarded with 1 or -1.
    `render_mode` is None, "ansi" or "human".
    In `version` 2, for the games besides gin, an action has the same meaning on every turn.
    """
    table = rummy.installed().new_game(game, variants, rules, seats)
    return OrderEnforcingWrapper(RummyEnv(table, episode, render_mode, version))


def vector_env(
    game: str | PathLike[str] | rummy.GameFile = "gin",
    *,
    num_envs: int = 1024,
    opponent: str = "simple",
    variants: Sequence[str] = (),
    rules: Mapping[str, object] | None = None,
    episode: Episode = "hand",
) -> "VectorEnv[Any, Any, Any]":
    """A Gymnasium environment of `num_envs` compiled gin tables, with a bot in each second seat.

    That bot is the `opponent`, and `episode` is as for `env`. Each step's `info` has the
    `action_mask`, and a table whose episode has ended starts another at the next step.
    """
    # Imported here, so that only those who use the compiled table wait for Numba.
    from rummy_plugins.envs.vector import GinVectorEnv

    table = rummy.installed().new_game(game, variants, rules)
    return GinVectorEnv(table, num_envs, opponent, episode)
