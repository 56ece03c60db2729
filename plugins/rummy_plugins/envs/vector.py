"""The Gymnasium environment, on the compiled table."""

from typing import Any

import numpy as np
from gymnasium import error, spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from rummy import Game, IllegalMoveError, SetupError
from rummy_plugins.envs import compiled
from rummy_plugins.envs.compiled import Array
from rummy_plugins.envs.episodes import is_a_whole_game
from rummy_plugins.envs.gin_coding import Facts, GinCoding, observations
from rummy_plugins.gin import Gin
from rummy_plugins.gin.expert.fast.player import shipped
from rummy_plugins.gin.fast.bots import STYLES
from rummy_plugins.gin.fast.settings import settings_of
from rummy_plugins.gin.fast.tables import new_tables

MAX_TABLES = 65_536
OPPONENTS = (*STYLES, "expert")


class GinVectorEnv(VectorEnv[Array, Array, Array]):
    """Many gin tables that step together, each with the learner against a compiled bot."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}

    def __init__(self, game: Game[Any, Any], num_envs: int, opponent: str, episode: str) -> None:
        if not isinstance(game, Gin):
            raise SetupError(f"only gin has a vector environment; for {game.name} use envs.env")
        if not 1 <= num_envs <= MAX_TABLES:
            raise SetupError(f"num_envs must be from 1 to {MAX_TABLES:,}")
        if opponent not in OPPONENTS:
            raise SetupError(
                f"the compiled table's opponents are {', '.join(OPPONENTS)}, not {opponent!r:.40}"
            )
        self._settings = settings_of(game)
        self._is_a_whole_game = is_a_whole_game(episode)
        self._style = STYLES.get(opponent, STYLES["simple"])
        self._brain = shipped() if opponent == "expert" else None
        self._tables = new_tables(self._settings, 0, 0)
        self.num_envs = num_envs
        self.single_observation_space = GinCoding(game).observation_space()
        self.single_action_space = spaces.Discrete(GinCoding.action_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start an episode at every table, or with the option `reset_mask` only at those."""
        if unknown := set(options or ()) - {"reset_mask"}:
            raise SetupError.unknown("option", unknown.pop(), ["reset_mask"])
        super().reset(seed=seed)
        if options:
            wanted = self._one_per_table(options["reset_mask"], np.bool_, "reset_mask")
            if seed is not None:
                self._tables[wanted] = self._new_tables()[wanted]
        else:
            wanted = np.ones(self.num_envs, bool)
            self._tables = self._new_tables()
        self._start(wanted)
        return self._look()

    def _new_tables(self) -> Array:
        return new_tables(self._settings, self.num_envs, int(self.np_random.integers(2**63)))

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Make an action at each table. One that had ended ignores it, and starts again."""
        actions = self._one_per_table(actions, np.int64, "actions")
        tables = self._tables
        was_over = tables["over"] > 0
        self._refuse_the_masked(actions, was_over)
        compiled.step(tables, actions, self._is_a_whole_game, self._style, self._brain)
        self._start(was_over)
        is_over = tables["over"] > 0
        if self._is_a_whole_game:
            rewards = np.where(tables["scores"][:, 0] >= self._settings.target, 1.0, -1.0)
        else:
            rewards = np.subtract(*tables["points"].T, dtype=float)
        observation, info = self._look()
        return observation, np.where(is_over, rewards, 0), is_over, np.zeros_like(is_over), info

    def _start(self, wanted: Array) -> None:
        compiled.start(self._tables, wanted, self._is_a_whole_game, self._style, self._brain)

    def _look(self) -> tuple[Array, dict[str, Any]]:
        facts = np.zeros((self.num_envs, len(Facts._fields)), np.int64)
        self._masks = np.zeros((self.num_envs, GinCoding.action_count), np.int8)
        compiled.look(self._tables, facts, self._masks)
        info = {"action_mask": self._masks.copy(), "_action_mask": np.ones(self.num_envs, bool)}
        return observations(facts, self._settings.target), info

    def _one_per_table(self, given: Any, kind: type[np.generic], name: str) -> Array:
        if not len(self._tables):
            raise error.ResetNeeded("call reset first")
        array = np.asarray(given)
        if array.shape != (self.num_envs,) or not np.can_cast(array.dtype, kind, "same_kind"):
            raise SetupError(
                f"{name} must be {self.num_envs} values of type {kind.__name__}, "
                f"not an array of {array.dtype} with the shape {array.shape}"
            )
        return np.array(array, kind)

    def _refuse_the_masked(self, actions: Array, is_ignored: Array) -> None:
        known = actions.clip(0, GinCoding.action_count - 1)
        allowed = (known == actions) & (self._masks[np.arange(self.num_envs), known] > 0)
        refused = np.flatnonzero(~(allowed | is_ignored))
        if len(refused):
            number = refused[0]
            raise IllegalMoveError(
                f"the action mask of table {number} does not allow {actions[number]}; "
                "no table has moved"
            )
