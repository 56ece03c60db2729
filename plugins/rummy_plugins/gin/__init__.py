"""Gin rummy. The names listed here are its public API, for variants and bots."""

from rummy import hookimpl
from rummy_plugins.gin.game import Gin
from rummy_plugins.gin.rules.events import Discarded, Drew, Knocked, Opened, Passed, Showed, Took
from rummy_plugins.gin.rules.hooks import Deal, Opening, Seating, Showdown
from rummy_plugins.gin.rules.moves import BigGin, Discard, Draw, Knock, Pass, Show, Take
from rummy_plugins.gin.rules.sheet import Bonus, Column, Sheet, Win, score_column, target_of
from rummy_plugins.gin.rules.state import Board, View
from rummy_plugins.gin.solving.masks import cards_of, mask_of
from rummy_plugins.gin.solving.solver import Layout, Solver

__all__ = [
    "BigGin",
    "Board",
    "Bonus",
    "Column",
    "Deal",
    "Discard",
    "Discarded",
    "Draw",
    "Drew",
    "Gin",
    "Knock",
    "Knocked",
    "Layout",
    "Opened",
    "Opening",
    "Pass",
    "Passed",
    "Seating",
    "Sheet",
    "Show",
    "Showdown",
    "Showed",
    "Solver",
    "Take",
    "Took",
    "View",
    "Win",
    "cards_of",
    "mask_of",
    "score_column",
    "target_of",
]


@hookimpl
def register_games() -> list[type[Gin]]:
    return [Gin]
