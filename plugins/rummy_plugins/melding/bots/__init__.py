"""The levels for every melding game. They are one player, using more or less of its judgement."""

from collections.abc import Sequence
from typing import ClassVar

from rummy import Bot, Coach, HandEnded, Move, Turn, Voice, hookimpl
from rummy_plugins.melding.bots import skill
from rummy_plugins.melding.bots.coaching import playing_out, yardsticks
from rummy_plugins.melding.bots.coaching.assessment import Assessment
from rummy_plugins.melding.bots.coaching.habits import HABITS
from rummy_plugins.melding.bots.coaching.reasons import wording
from rummy_plugins.melding.bots.player import chosen_by, judge_of
from rummy_plugins.melding.game import MeldingGame

__all__: list[str] = []


class Level(Bot):
    """A bot for any game on the melding kit, which plays with one `skill`."""

    game = "melding"
    version = "3"
    skill: ClassVar[skill.Skill]

    def choose(self, turn: Turn) -> Move:
        """The move of the judge that suits this table."""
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


class Expert(Level, Coach):
    """The strongest, and the coach."""

    name = "expert"
    summary = "Also chooses when to lay its melds, and when to go out."
    skill = skill.EXPERT
    usual_rollouts = 100
    habits = HABITS
    _latest: Assessment | None = None

    def _assess(self, turn: Turn) -> Assessment:
        """A hint and an analysis ask several things about one turn, so the latest is kept."""
        latest = self._latest
        if latest is None or not latest.is_of(turn):
            latest = self._latest = Assessment(turn)
        return latest

    def choose(self, turn: Turn) -> Move:
        """The move that its hints and its analysis call the best."""
        return self._assess(turn).best

    def noise_in(self, game: MeldingGame) -> float:
        """The cost in points below which a move is not called a mistake in this game."""
        return yardsticks.noise_in(game)

    def scale_in(self, game: MeldingGame) -> Sequence[tuple[str, float, int]]:
        """Each level's name, its average loss on a decision in this game, and its rating."""
        return yardsticks.scale_in(game)

    def cost(self, turn: Turn, move: Move) -> float:
        """The points that a move gives up, against the expert's own."""
        return self._assess(turn).cost(move)

    def reason(self, turn: Turn, voice: Voice, instead_of: Move | None = None) -> str:
        """Why its own move is good or, given another, why it is better than that one."""
        return wording.reason(self._assess(turn), voice, instead_of)

    def kind_of_mistake(self, turn: Turn, move: Move) -> str:
        """Which of the `habits` a worse move belongs to."""
        return wording.kind_of_mistake(self._assess(turn), move)

    def rollouts(
        self, turn: Turn, moves: Sequence[Move], count: int, seed: int
    ) -> Sequence[Sequence[tuple[float, HandEnded]]] | None:
        """Each move's results in `count` deals that fit what the seat knows."""
        return playing_out.rollouts(turn, moves, count, seed)


@hookimpl
def register_bots() -> list[type[Bot]]:
    """The four levels."""
    return [Easy, Normal, Hard, Expert]
