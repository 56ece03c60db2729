"""Whole games at the compiled table, in mirrored pairs."""

from collections.abc import Sequence

import numpy as np

from rummy_plugins.gin.expert.fast.nets import Brain
from rummy_plugins.gin.expert.fast.player import play_out
from rummy_plugins.gin.fast.settings import Settings
from rummy_plugins.gin.fast.tables import new_tables, set_deals


def win_rate(
    brain: Brain, opponent: Sequence[int], rival: Brain, settings: Settings, pairs: int, seed: int
) -> float:
    """The share of games that `brain` wins. `rival` plays if the `opponent` is of that kind."""
    random = np.random.default_rng(seed)
    tables = new_tables(settings, 2 * pairs, seed)
    opponents = np.array([opponent] * len(tables))
    playing = np.arange(len(tables))
    wins = 0
    size = settings.hand_size
    swapped = np.r_[size : 2 * size, :size, 2 * size : 52]
    while len(tables):
        decks = random.permuted(np.tile(np.arange(52, dtype=np.int8), (pairs, 1)), axis=1)
        set_deals(tables, np.stack([decks, decks[:, swapped]], 1).reshape(-1, 52)[playing])
        play_out(tables, opponents, brain, rival)
        wins += int((tables["scores"][:, 0] >= settings.target).sum())
        goes_on = tables["scores"].max(1) < settings.target
        tables, playing = tables[goes_on], playing[goes_on]
    return wins / (2 * pairs)
