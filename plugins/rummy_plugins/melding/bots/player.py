"""The one player of every melding game. The rulebook picks its judge."""

from rummy import Move, Turn
from rummy_plugins.melding.bots.judges.concealed import Concealed
from rummy_plugins.melding.bots.judges.judge import Judge
from rummy_plugins.melding.bots.judges.points import Points
from rummy_plugins.melding.bots.judges.race import Race
from rummy_plugins.melding.bots.judges.rearranged import Rearranged
from rummy_plugins.melding.bots.judges.sides import Sides
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.bots.own_moves import worthwhile_own_move
from rummy_plugins.melding.bots.skill import Skill

_JUDGES: dict[str, type[Judge]] = {"concealed": Concealed, "sides": Sides, "rearranged": Rearranged}


def judge_of(turn: Turn, skill: Skill) -> Judge:
    """A new judge for this decision, of the kind that suits the table."""
    know = Knowledge(turn, skill)
    if know.book.table in _JUDGES:
        return _JUDGES[know.book.table](know)
    return Points(know) if know.book.scoring == "melds" else Race(know)


def chosen_by(judge: Judge) -> Move:
    """A move that the game has added if that proves good, and otherwise the judge's best."""
    return worthwhile_own_move(judge) or judge.best
