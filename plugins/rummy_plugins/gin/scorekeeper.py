"""Gin on the score pad: who won, how, and by what count."""

from collections.abc import Sequence
from typing import Any

from rummy import NotationError, PadEntry, Question, Scorekeeper, Stated
from rummy_plugins.gin.rules.partnership import has_partners, round_so_far


class GinScorekeeper(Scorekeeper):
    """Reads a hand of gin from the pad, and adds the table's bonus to its count."""

    @classmethod
    def running_rules(cls, game: Any) -> dict[str, Any] | None:
        """With a target of 0, the score runs on for ever."""
        return {"target": 0}

    @property
    def score_label(self) -> str:
        """A bare number is the deadwood that the hand was won by, before any bonus."""
        return "Count"

    @property
    def _may_double(self) -> bool:
        return "hand_score" in self.game.rules.hooks

    def due(self) -> Sequence[str]:
        """Between partners, how the round stands."""
        return [round_so_far(self.state.board, self.voice)] if has_partners(self.game.rules) else []

    def questions(self) -> Sequence[Question]:
        """Big gin is asked about only if it is played, and doubling if a variant may."""
        has_big_gin = self.game.rules["big-gin"]
        found = [each for each in super().questions() if has_big_gin or each.word != "big gin"]
        if self._may_double:
            found.append(Question("x2", "Doubled", "tick", ("doubled", "double")))
        return found

    def examples(self) -> Sequence[tuple[str, str]]:
        """A knock, a gin, a whole score and a dead hand, and doubling if it may apply."""
        name = self.voice.name(self.state.board.first)
        found = [
            (f"{name} 12", "A knock that won by 12."),
            (f"{name} gin 14", "Or undercut, or big gin. The bonus is added to the count."),
            (f"{name} gin =39", "The hand's whole score, with nothing added."),
            ("dead", "A hand with no score."),
        ]
        if self._may_double:
            found.insert(2, (f"{name} gin 14 x2", "The same, doubled."))
        return found

    def result(self, entry: PadEntry) -> tuple[Stated, Sequence[str]]:
        """Add the outcome's bonus to the winner's count, and then double it if asked."""
        times = 2 if entry.ticks.get("x2") else entry.times
        if times > 1 and not self._may_double:
            raise NotationError("no rule at this table doubles a score")
        if len(entry.scores) == 1:
            ((seat, count),) = entry.scores.items()
            if entry.out not in (0, seat):
                raise NotationError("write the count beside the name of whoever won")
            if count < 0:
                raise NotationError("a count is the winner's, so it has no minus sign")
            entry.outcome = entry.outcome or "knock"
            bonus = 0 if entry.is_whole else self.game.rules.get(f"{entry.outcome}-bonus", 0)
            entry.scores = {seat: (count + bonus) * times}
        elif times > 1:
            raise NotationError("double a winner's count, as in 'p1 gin 14 x2'")
        entry.times = 1
        return super().result(entry)
