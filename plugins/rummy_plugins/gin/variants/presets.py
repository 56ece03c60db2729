"""Variants that only set options."""

from rummy import Variant


class _Preset(Variant):
    game = "gin"
    version = "1"


class Classic(_Preset):
    """Gin with the bonuses of the older rule books."""

    name = "classic"
    summary = "The older scoring, with smaller bonuses and no big gin."
    sets = {
        "gin-bonus": 20,
        "undercut-bonus": 10,
        "big-gin": False,
        "box-bonus": 20,
        "shutout": "game-bonus",
    }


class Straight(_Preset):
    """Gin with no knocking."""

    name = "straight"
    summary = "Only gin ends a hand."
    sets = {"knock-limit": 0}


class AcesHigh(_Preset):
    """An ace may end a run as well as begin one."""

    name = "aces-high"
    summary = "Q-K-A is a run too."
    sets = {"aces": "high-low"}


class RoundTheCorner(_Preset):
    """An ace may lie anywhere in a run, and costs more as deadwood."""

    name = "round-the-corner"
    summary = "Q-K-A and K-A-2 are runs too, and aces count 15."
    sets = {"aces": "wrap", "ace-value": 15}


class Shutout(_Preset):
    """The largest of the rewards for a game in which the others won no hand."""

    name = "shutout"
    summary = "A shutout earns the largest reward."
    sets = {"shutout": "total"}


class Eaai(_Preset):
    """The table at which results can be compared with those of published bots."""

    name = "eaai"
    summary = (
        "The rules of the EAAI-2021 contest for gin bots: no big gin, no boxes and no game bonus."
    )
    sets = {"big-gin": False, "box-bonus": 0, "game-bonus": 0}
