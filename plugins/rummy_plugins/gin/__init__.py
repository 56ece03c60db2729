"""Gin rummy. The names listed here are its public API, for variants and bots."""

from rummy import hookimpl
from rummy_plugins.gin.events import Discarded, Drew, Knocked, Opened, Passed, Showed, Took
from rummy_plugins.gin.game import Gin
from rummy_plugins.gin.hooks import Deal, Opening, Seating, Showdown
from rummy_plugins.gin.masks import cards_of, mask_of
from rummy_plugins.gin.moves import BigGin, Discard, Draw, Knock, Pass, Show, Take
from rummy_plugins.gin.sheet import Bonus, Column, Sheet, Win, score_column, target_of
from rummy_plugins.gin.solver import Layout, Solver
from rummy_plugins.gin.state import Board, View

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
