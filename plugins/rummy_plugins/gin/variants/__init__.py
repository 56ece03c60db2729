"""Gin's built-in variants, written on the public API like anyone's."""

from rummy import Variant, hookimpl
from rummy_plugins.gin.variants.hollywood import Hollywood
from rummy_plugins.gin.variants.oklahoma import Oklahoma
from rummy_plugins.gin.variants.partners import Partners
from rummy_plugins.gin.variants.presets import (
    AcesHigh,
    Classic,
    Eaai,
    RoundTheCorner,
    Shutout,
    Straight,
)
from rummy_plugins.gin.variants.three_players import DealerSitsOut, WinnerStays
from rummy_plugins.gin.variants.wild import DeucesWild, Joker

__all__: list[str] = []


@hookimpl
def register_variants() -> list[type[Variant]]:
    return [
        Oklahoma,
        Classic,
        Straight,
        AcesHigh,
        RoundTheCorner,
        Shutout,
        Eaai,
        Hollywood,
        WinnerStays,
        DealerSitsOut,
        Partners,
        DeucesWild,
        Joker,
    ]
