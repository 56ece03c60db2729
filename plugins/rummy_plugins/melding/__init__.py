"""The rulebook under every rummy but gin. The names listed here are its public API."""

from rummy_plugins.melding.declaring.defaults import option
from rummy_plugins.melding.events import (
    Counted,
    Discarded,
    Drew,
    Laid,
    Left,
    Made,
    Offered,
    Passed,
    Retrieved,
    SetAside,
    Showed,
    Stopped,
    Tallied,
    Took,
    TurnBegan,
    TurnedOver,
)
from rummy_plugins.melding.game import MeldingGame
from rummy_plugins.melding.hands import Cards, without, without_any
from rummy_plugins.melding.hooks import Ending, MeldingHooks, Opening
from rummy_plugins.melding.melds.meld import RANKS, Meld, Play
from rummy_plugins.melding.melds.offers import triples
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.melds.solver import best_layout
from rummy_plugins.melding.moves import Discard, Draw, Lay, Pass, Replace, Take
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.parts.ending import IDLE_LIMIT
from rummy_plugins.melding.rulebook_game import RulebookGame
from rummy_plugins.melding.state import Board, State, View
from rummy_plugins.melding.words.move_help import MOVE_HELP

# Earlier names, which released plugins use.
OpenTableGame = RulebookGame
FINAL_DISCARD = option("final-discard")

__all__ = [
    "FINAL_DISCARD",
    "IDLE_LIMIT",
    "MOVE_HELP",
    "RANKS",
    "Board",
    "Cards",
    "Counted",
    "Discard",
    "Discarded",
    "Draw",
    "Drew",
    "Ending",
    "Laid",
    "Lay",
    "Left",
    "Made",
    "Meld",
    "MeldRules",
    "MeldingGame",
    "MeldingHooks",
    "Offered",
    "OpenTableGame",
    "Opening",
    "OwnMove",
    "Pass",
    "Passed",
    "Play",
    "Replace",
    "Retrieved",
    "RulebookGame",
    "SetAside",
    "Showed",
    "State",
    "Stopped",
    "Take",
    "Tallied",
    "Took",
    "TurnBegan",
    "TurnedOver",
    "View",
    "best_layout",
    "option",
    "triples",
    "without",
    "without_any",
]
