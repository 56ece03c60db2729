"""The public API of rummy-engine. Any name not listed here is private."""

from importlib import import_module
from typing import TYPE_CHECKING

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
from rummy.errors import (
    FileError,
    IllegalMoveError,
    LibraryError,
    NotationError,
    PluginError,
    RummyError,
    SetupError,
    StaleGameError,
)
from rummy.model.abilities.analyst import Analyst, Solution
from rummy.model.abilities.checker import Checker, Doubt
from rummy.model.abilities.importer import Importer
from rummy.model.abilities.move_reader import MoveReader
from rummy.model.abilities.presenter import Presenter
from rummy.model.bots import Bot, Coach, Turn
from rummy.model.chance import Random
from rummy.model.events import (
    Dealt,
    Event,
    GameEnded,
    HandEnded,
    PublicEvent,
    Rejoined,
    Shuffled,
    Stated,
)
from rummy.model.game import Game, Places
from rummy.model.game_file import GameFile
from rummy.model.move import Move
from rummy.model.options import Option
from rummy.model.part import hookimpl, hookspec
from rummy.model.positions import Position
from rummy.model.rules import Rules, Variant
from rummy.model.scorekeeping import PadEntry, Question, Scorekeeper
from rummy.model.table import Action, Group, ScoreColumn, ScoreRow, Table, Voice, Zone
from rummy.moves_table.columns import MoveRow
from rummy.records.formats import Format
from rummy.text import clean_name, counted, printable, sentence

if TYPE_CHECKING:
    from rummy.auditing.sources import audit, load
    from rummy.auditing.verdict import Check, Problem, Verdict
    from rummy.checkup.results import Checkup
    from rummy.checkup.run import check
    from rummy.coaching.analysis import Analysis, analyse
    from rummy.coaching.decisions import Decision
    from rummy.coaching.drills import Exercise, drill
    from rummy.coaching.hints import Hint
    from rummy.coaching.progress import Progress, progress
    from rummy.coaching.rankings import RankedMove
    from rummy.coaching.reviews import PlayerReview, Review, review
    from rummy.coaching.typed_positions import analyse_cards
    from rummy.display.buttons import Button, buttons_for
    from rummy.display.rulebook import differences, rulebook
    from rummy.display.scenes import Scene
    from rummy.library.importing import Imported
    from rummy.library.library import Library
    from rummy.library.people import Person
    from rummy.library.queries import Listing
    from rummy.library.ratings import Standing
    from rummy.library.statistics import Stats
    from rummy.moves_table.rows import move_rows
    from rummy.moves_table.stored import tabulate_moves
    from rummy.pads.next_hand import PadPrompt
    from rummy.pads.score_pad import ScorePad
    from rummy.parallel.mapping import in_parallel
    from rummy.plugins.parts import Plugin, PluginFault, PluginPart
    from rummy.plugins.registry import Registry, installed
    from rummy.records.playback import Moment, Playback
    from rummy.records.record import Record
    from rummy.records.rules_file import read_rules
    from rummy.sessions.opening import resume, retry, start
    from rummy.sessions.session import Session
    from rummy.simulation.report import PlayerReport, Report
    from rummy.simulation.run import simulate
    from rummy.simulation.standings import Standings
    from rummy.simulation.tournament import tournament

__all__ = [
    "HIDDEN",
    "JOKER",
    "PACK",
    "Action",
    "Analysis",
    "Analyst",
    "Bot",
    "Button",
    "Card",
    "Check",
    "Checker",
    "Checkup",
    "Coach",
    "Dealt",
    "Decision",
    "Doubt",
    "Event",
    "Exercise",
    "FileError",
    "Format",
    "Game",
    "GameEnded",
    "GameFile",
    "Group",
    "HandEnded",
    "Hint",
    "IllegalMoveError",
    "Imported",
    "Importer",
    "Library",
    "LibraryError",
    "Listing",
    "Moment",
    "Move",
    "MoveReader",
    "MoveRow",
    "NotationError",
    "Option",
    "PadEntry",
    "PadPrompt",
    "Person",
    "Places",
    "Playback",
    "PlayerReport",
    "PlayerReview",
    "Plugin",
    "PluginError",
    "PluginFault",
    "PluginPart",
    "Position",
    "Presenter",
    "Problem",
    "Progress",
    "PublicEvent",
    "Question",
    "Random",
    "RankedMove",
    "Record",
    "Registry",
    "Rejoined",
    "Report",
    "Review",
    "Rules",
    "RummyError",
    "Scene",
    "ScoreColumn",
    "ScorePad",
    "ScoreRow",
    "Scorekeeper",
    "Session",
    "SetupError",
    "Shuffled",
    "Solution",
    "StaleGameError",
    "Standing",
    "Standings",
    "Stated",
    "Stats",
    "Table",
    "Turn",
    "Variant",
    "Verdict",
    "Voice",
    "Zone",
    "analyse",
    "analyse_cards",
    "audit",
    "buttons_for",
    "by_rank",
    "check",
    "clean_name",
    "counted",
    "differences",
    "drill",
    "format_cards",
    "format_melds",
    "hookimpl",
    "hookspec",
    "in_parallel",
    "installed",
    "load",
    "move_rows",
    "parse_card",
    "parse_cards",
    "parse_melds",
    "printable",
    "progress",
    "read_rules",
    "resume",
    "retry",
    "review",
    "rulebook",
    "sentence",
    "simulate",
    "start",
    "tabulate_moves",
    "tournament",
]

# Imported on first use, so that a command which needs few of them starts sooner.
_LAZY = {
    "auditing.sources": ["audit", "load"],
    "auditing.verdict": ["Check", "Problem", "Verdict"],
    "checkup.results": ["Checkup"],
    "checkup.run": ["check"],
    "coaching.analysis": ["Analysis", "analyse"],
    "coaching.rankings": ["RankedMove"],
    "coaching.typed_positions": ["analyse_cards"],
    "coaching.decisions": ["Decision"],
    "coaching.drills": ["Exercise", "drill"],
    "coaching.hints": ["Hint"],
    "coaching.progress": ["Progress", "progress"],
    "coaching.reviews": ["PlayerReview", "Review", "review"],
    "display.buttons": ["Button", "buttons_for"],
    "display.rulebook": ["differences", "rulebook"],
    "display.scenes": ["Scene"],
    "library.importing": ["Imported"],
    "library.library": ["Library"],
    "library.people": ["Person"],
    "library.queries": ["Listing"],
    "library.ratings": ["Standing"],
    "library.statistics": ["Stats"],
    "moves_table.rows": ["move_rows"],
    "moves_table.stored": ["tabulate_moves"],
    "pads.next_hand": ["PadPrompt"],
    "pads.score_pad": ["ScorePad"],
    "parallel.mapping": ["in_parallel"],
    "plugins.parts": ["Plugin", "PluginFault", "PluginPart"],
    "plugins.registry": ["Registry", "installed"],
    "records.playback": ["Moment", "Playback"],
    "records.record": ["Record"],
    "records.rules_file": ["read_rules"],
    "sessions.opening": ["resume", "retry", "start"],
    "sessions.session": ["Session"],
    "simulation.report": ["PlayerReport", "Report"],
    "simulation.run": ["simulate"],
    "simulation.standings": ["Standings"],
    "simulation.tournament": ["tournament"],
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                globals()[name] = found = getattr(import_module(f"rummy.{module}"), name)
                return found
        raise AttributeError(f"module 'rummy' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
