"""The public API of rummy-engine. Any name not listed here is private."""

from importlib import import_module
from typing import TYPE_CHECKING

from rummy.bots import Bot, Coach, Turn
from rummy.cards import (
    HIDDEN,
    JOKER,
    PACK,
    Card,
    by_rank,
    format_cards,
    format_melds,
    parse_card,
    parse_cards,
    parse_melds,
)
from rummy.errors import IllegalMoveError, NotationError, RummyError, SetupError
from rummy.events import Dealt, Event, GameEnded, HandEnded, PublicEvent
from rummy.exports import Format
from rummy.game import Game, Move, Places, Solution
from rummy.options import Option
from rummy.plugin import hookimpl, hookspec
from rummy.rules import Rules
from rummy.table import Action, Group, ScoreRow, Table, Voice, Zone
from rummy.variants import Variant

if TYPE_CHECKING:
    from rummy.reading import audit
    from rummy.record import Record
    from rummy.simulation.run import simulate

__all__ = [
    "HIDDEN",
    "JOKER",
    "PACK",
    "Action",
    "Bot",
    "Card",
    "Coach",
    "Dealt",
    "Event",
    "Format",
    "Game",
    "GameEnded",
    "Group",
    "HandEnded",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Option",
    "Places",
    "PublicEvent",
    "Record",
    "Rules",
    "RummyError",
    "ScoreRow",
    "SetupError",
    "Solution",
    "Table",
    "Turn",
    "Variant",
    "Voice",
    "Zone",
    "audit",
    "by_rank",
    "format_cards",
    "format_melds",
    "hookimpl",
    "hookspec",
    "parse_card",
    "parse_cards",
    "parse_melds",
    "simulate",
]

# Imported on first use, so that commands which read no saved game start sooner.
_LAZY = {"audit": "rummy.reading", "Record": "rummy.record", "simulate": "rummy.simulation.run"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'rummy' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)
