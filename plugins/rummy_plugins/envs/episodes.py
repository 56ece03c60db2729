"""How long an episode lasts: one hand, or a whole game."""

from typing import Literal, get_args

from rummy import SetupError

Episode = Literal["hand", "game"]


def is_a_whole_game(episode: str) -> bool:
    """True for "game" and False for "hand". Any other word is a `SetupError`."""
    if episode not in get_args(Episode):
        raise SetupError.unknown("episode", str(episode), get_args(Episode))
    return episode == "game"
