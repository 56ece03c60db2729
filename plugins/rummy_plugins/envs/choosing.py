"""One move, chosen in one action or in several."""

from collections.abc import Mapping
from operator import index
from typing import Any

from rummy import IllegalMoveError, Move

Spelling = tuple[int, ...]


class Choosing:
    """Narrows the moves on offer, action by action, until one is left.

    `said` has the actions so far. One that is the only way on is said without asking.
    """

    def __init__(self, spellings: Mapping[Spelling, Move]) -> None:
        self._left = dict(spellings)
        self.said: Spelling = ()
        self._say_what_is_forced()

    @property
    def allowed(self) -> list[int]:
        """The actions that may come next."""
        return sorted({spelling[len(self.said)] for spelling in self._left})

    @property
    def moves(self) -> dict[int, Move]:
        """The allowed actions that settle the move, each with that move."""
        ahead = {action: list(self._after(action).values()) for action in self.allowed}
        return {action: moves[0] for action, moves in ahead.items() if len(moves) == 1}

    def say(self, action: Any) -> Move | None:
        """Take an action, and give the move if that settles it."""
        try:
            left = self._after(index(action))
        except TypeError:
            left = {}
        if not left:
            allowed = ", ".join(map(str, self.allowed))
            raise IllegalMoveError(f"the action mask allows {allowed}, not {action!r:.40}")
        if len(left) == 1:
            return next(iter(left.values()))
        self._left = left
        self.said += (index(action),)
        self._say_what_is_forced()
        return None

    def _after(self, action: int) -> dict[Spelling, Move]:
        place = len(self.said)
        return {each: move for each, move in self._left.items() if each[place] == action}

    def _say_what_is_forced(self) -> None:
        while len(self._left) > 1:
            allowed = self.allowed
            if len(allowed) != 1:
                return
            self.said += (allowed[0],)
