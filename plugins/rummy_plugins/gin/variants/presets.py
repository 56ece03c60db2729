"""Variants that only set options."""

from rummy import Variant


class _Preset(Variant):
    game = "gin"
    version = "1"


class Classic(_Preset):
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
    name = "straight"
    summary = "Only gin ends a hand."
    sets = {"knock-limit": 0}


class AcesHigh(_Preset):
    name = "aces-high"
    summary = "Q-K-A is a run too."
    sets = {"aces": "high-low"}


class RoundTheCorner(_Preset):
    name = "round-the-corner"
    summary = "Q-K-A and K-A-2 are runs too, and aces count 15."
    sets = {"aces": "wrap", "ace-value": 15}


class Shutout(_Preset):
    name = "shutout"
    summary = "Winning every scored hand doubles the total."
    sets = {"shutout": "total"}


class Eaai(_Preset):
    name = "eaai"
    summary = "The EAAI-2021 contest: no big gin, no boxes and no game bonus."
    sets = {"big-gin": False, "box-bonus": 0, "game-bonus": 0}
