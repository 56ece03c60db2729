"""Gin's levels and baselines, written on the public API like anyone's."""

from rummy import Bot, hookimpl
from rummy_plugins.gin.bots.easy import Easy
from rummy_plugins.gin.bots.hard import Hard
from rummy_plugins.gin.bots.normal import Normal
from rummy_plugins.gin.bots.patient import Patient
from rummy_plugins.gin.bots.simple import Simple

__all__: list[str] = []


@hookimpl
def register_bots() -> list[type[Bot]]:
    return [Easy, Normal, Hard, Simple, Patient]
