"""The rules and the opponents that the learner meets. It sits in seat 0."""

import numpy as np

from rummy_plugins.gin.expert.fast.player import ITSELF, RIVAL, SCRIPT
from rummy_plugins.gin.fast.bots import STYLES, Style
from rummy_plugins.gin.fast.settings import Settings

_NO_STYLE = (0,) * 6
# A rival is one of the learner's past selves.
OPPONENTS = {
    "itself": (ITSELF, *_NO_STYLE, 0),
    "rival": (RIVAL, *_NO_STYLE, 0),
    **{name: (SCRIPT, *style, 0) for name, style in STYLES.items()},
}
_SHARES = {
    "itself": 0.2,
    "rival": 0.14,
    "rival with a habit": 0.12,
    "stranger": 0.2,
    "patient": 0.2,
    "simple": 0.14,
}
# From a rival that plays only for gin to one that knocks as soon as it can.
_EAGERNESS = (-40, -40, -12, -5, 5, 12, 40)
_STRANGE_STYLES = {
    "lookahead": (0, 2, 5, 18, 40),
    "caution": (0, 3, 10, 25),
    "noise": (0, 10, 40),
    "taking": (0, 1, 2),
    "early": (0, 2, 4, 6, 99),
    "late_limit": (0, 2, 5),
}

EAAI = Settings(big_gin=0)
_TABLES = [
    (0.42, EAAI),
    (0.22, Settings()),
    (0.13, Settings(oklahoma=1)),
    (0.03, Settings(limit=0)),
    (0.05, Settings(gin_bonus=20, undercut_bonus=10, big_gin=0)),
    (0.05, Settings(aces=2, ace_value=15)),
]
_HOUSE_RULES = {
    "target": (30, 50, 150, 200, 250),
    "limit": tuple(range(10)),
    "gin_bonus": (0, 10, 20, 40, 60),
    "undercut_bonus": (0, 10, 15, 40, 60),
    "ties_push": (1,),
    "aces": (1, 2),
    "ace_value": (15,),
    "hand_size": (7, 8, 9),
    "oklahoma": (1,),
}


def draw_settings(random: np.random.Generator) -> Settings:
    """The rules for a new game: mostly a common table's, and sometimes a random mixture."""
    lot = random.random()
    for share, settings in _TABLES:
        if (lot := lot - share) < 0:
            return settings
    chosen = [name for name in _HOUSE_RULES if random.random() < 0.3]
    return Settings(**{name: int(random.choice(_HOUSE_RULES[name])) for name in chosen})


def draw_opponent(random: np.random.Generator) -> tuple[int, ...]:
    """The row for a new game's opponent: the learner, a past self, or a script."""
    name = str(random.choice(list(_SHARES), p=list(_SHARES.values())))
    if name == "rival with a habit":
        return (RIVAL, *_NO_STYLE, int(random.choice(_EAGERNESS)))
    if name == "stranger":
        habits = {habit: int(random.choice(values)) for habit, values in _STRANGE_STYLES.items()}
        return (SCRIPT, *Style(**habits), 0)
    return OPPONENTS[name]
