"""What a game tells the score pad, and how it turns what was typed there into a result."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct, field

from rummy.errors import NotationError
from rummy.model.events import Stated
from rummy.model.options import Value
from rummy.model.table import Voice


class Question(Struct, frozen=True):
    """Something that the pad takes: its `word`, or one of the `others`, as it is typed.

    A `tick` is said of a player. A `count` and `points` go with a number, and `cards` with some
    cards or their points. A `win` is an outcome with a winner, and an `ending` one with none.
    """

    word: str
    label: str
    kind: Literal["tick", "count", "points", "cards", "win", "ending"]
    others: tuple[str, ...] = ()


class PadEntry(Struct):
    """One hand as it was typed. `scores` has the bare numbers, by seat, and `out` is its winner.

    `ticks` has the seats for each word that was typed, and `amounts` each seat's number for it.
    A score may be doubled some `times`, or be marked as one that `is_whole`, with no bonus to add.
    When a hand is corrected, `before` has its points as they were.
    """

    outcome: str = ""
    out: int = 0
    scores: dict[int, int] = field(default_factory=dict)
    ticks: dict[str, set[int]] = field(default_factory=dict)
    amounts: dict[str, dict[int, int]] = field(default_factory=dict)
    times: int = 1
    is_whole: bool = False
    before: tuple[int, ...] = ()


class Scorekeeper:
    """Turns what is typed on a score pad into a hand's result.

    For one hand, whose `state` is that just after its deal. The cards in it are stand-ins. Left as
    it is, it takes the winner's score or everyone's. The game's `Importer` checks it.
    """

    def __init__(self, game: Any, state: Any, voice: Voice) -> None:
        self.game = game
        self.state = state
        self.voice = voice

    @classmethod
    def running_rules(cls, game: Any) -> dict[str, Value] | None:
        """The house rules under which the game has no end, if there are any."""
        return None

    @property
    def score_label(self) -> str:
        """What a bare number beside a name is."""
        return "Score"

    def due(self) -> Sequence[str]:
        """What the players need to know before this hand, such as its contract."""
        return ()

    def questions(self) -> Sequence[Question]:
        """All that may be typed beside the scores."""
        wins = [
            Question(word.replace("-", " "), word.replace("-", " ").capitalize(), "win")
            for word in self.game.outcomes
        ]
        return [*wins, Question("dead", "Dead hand", "ending")]

    def examples(self) -> Sequence[tuple[str, str]]:
        """Entries that this table takes, each with what it means. The usual one is first."""
        winner = self.voice.name(1)
        scores = " ".join(["12", *["0"] * (self.game.rules.seats - 1)])
        return [(f"{winner} 12", f"{winner} scored 12."), (scores, "Each player's score.")]

    def worth(self, card: str) -> int | None:
        """What a card counts when it is left in hand, if the word is one. It may lack its suit."""
        return None

    def result(self, entry: PadEntry) -> tuple[Stated, Sequence[str]]:
        """The hand's result, and any lines of working. It may raise `NotationError`."""
        if entry.times > 1:
            raise NotationError("no rule at this table doubles a score")
        if not entry.scores and (entry.out or not entry.outcome):
            raise NotationError(f"give the score too, as in '{self.examples()[0][0]}'")
        points = tuple(entry.scores.get(seat, 0) for seat in range(1, self.game.rules.seats + 1))
        return Stated(entry.outcome, points, out=entry.out), ()
