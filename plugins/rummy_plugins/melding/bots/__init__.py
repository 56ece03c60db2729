"""The levels for every melding game. They are one player, using more or less of its judgement."""

from typing import ClassVar

from rummy import Bot, Move, Turn, hookimpl
from rummy_plugins.melding.bots import skill
from rummy_plugins.melding.bots.player import chosen_by, judge_of

__all__: list[str] = []


class Level(Bot):
    """It plays any game on the melding kit."""

    game = "melding"
    version = "3"
    skill: ClassVar[skill.Skill]

    def choose(self, turn: Turn) -> Move:
        return chosen_by(judge_of(turn, self.skill))


class Easy(Level):
    """The weakest."""

    name = "easy"
    summary = "Plays all it can, but discards carelessly and overlooks chances."
    skill = skill.EASY


class Normal(Level):
    """The usual opponent."""

    name = "normal"
    summary = "Keeps cards that go together, and takes a discard that it can use."
    skill = skill.NORMAL


class Hard(Level):
    """A good club player."""

    name = "hard"
    summary = "Counts the live cards, plans ahead, and holds back what others want."
    skill = skill.HARD


class Expert(Level):
    """The strongest."""

    name = "expert"
    summary = "Also chooses when to lay its melds, and when to go out."
    skill = skill.EXPERT


@hookimpl
def register_bots() -> list[type[Bot]]:
    """The four levels."""
    return [Easy, Normal, Hard, Expert]
