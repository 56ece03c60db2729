"""A trained policy as a bot."""

from abc import abstractmethod
from functools import lru_cache
from typing import Any, ClassVar

from rummy import Bot, Game, Move, SetupError, Turn
from rummy_plugins.envs.choosing import Choosing
from rummy_plugins.envs.coding import Coding, Mask, Observation
from rummy_plugins.envs.gin_coding import GinCoding
from rummy_plugins.envs.table_coding import TableCoding
from rummy_plugins.envs.word_coding import WordCoding
from rummy_plugins.gin import Gin
from rummy_plugins.melding import MeldingGame


@lru_cache(maxsize=8)
def coding_for(game: Game[Any, Any], version: int = 1) -> Coding:
    """The coding that a version of the environment uses for a game, or a `SetupError`."""
    if version == 1:
        return GinCoding(game) if isinstance(game, Gin) else TableCoding(game)
    if version == WordCoding.version and isinstance(game, MeldingGame):
        return WordCoding(game)
    raise SetupError(f"the environment of {game.name} has no version {version!r:.20}")


class Policy(Bot):
    """A bot that is given an environment's observation, and answers with an action.

    `env_version` is that of the environment in which it learnt.
    """

    env_version: ClassVar[int] = 1

    @abstractmethod
    def act(self, observation: Observation, action_mask: Mask) -> int:
        """The action to take, which must be one whose place in `action_mask` holds 1.

        It is not called for a forced move, and may be called several times for one in version 2.
        """

    def choose(self, turn: Turn) -> Move:
        """The move that `act` picks, from observations made as the environment makes them."""
        moves = turn.moves()
        coding = coding_for(turn.game, self.env_version)
        if len(moves) == 1:
            return moves[0]
        choosing = Choosing(coding.spellings(moves))
        move = None
        while move is None:
            observation = coding.observe(turn.seat, turn.view, turn.events, choosing)
            move = choosing.say(self.act(observation, coding.mask(choosing)))
        return move
