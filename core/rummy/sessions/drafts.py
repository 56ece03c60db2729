"""A turn in the making, which only the seat on turn sees."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from rummy.errors import blame
from rummy.model.events import HandEnded
from rummy.model.move import Move
from rummy.model.table import Action, Table
from rummy.play.match import Match
from rummy.play.steps import Step

UNDO = Action("undo", "Undo", "u", minor=True)
RESET = Action("reset", "Reset", "z", minor=True)


class Draft:
    """The steps of a turn that can still be undone.

    A step is one of the game's own, as `Game.is_draft` tells, or a whole move held back.
    """

    def __init__(self, match: Match) -> None:
        self._match = match
        self._held: list[Move] = []
        # The state after each step. The moves held back come first.
        self._states: list[Any] = []

    @property
    def position(self) -> Match:
        """A copy of the match as it stands after the draft's steps."""
        return self._match.supposing(self._states[-1] if self._states else self._match.state)

    def offering_undo(self, table: Table) -> Table:
        """The table with Undo if a step can be undone, and Reset if any is the game's own."""
        if not (self._states and (table.prompt or table.actions)):
            return table
        ways_back = [UNDO] if len(self._held) == len(self._states) else [UNDO, RESET]
        offered = {action.move for action in table.actions}
        added = [action for action in ways_back if action.move not in offered]
        return replace(table, actions=(*table.actions, *added), is_draft=True)

    def takes_back(self, typed: str) -> bool:
        """Undo the last step or all of them, if there are any and that is what was typed."""
        word = typed.strip().lower()
        if not self._states or word not in (UNDO.move, RESET.move):
            return False
        kept = len(self._states) - 1 if word == UNDO.move else 0
        del self._held[kept:], self._states[kept:]
        return True

    def clear(self) -> None:
        """Drop every step, with none of them made."""
        self._held = []
        self._states = []

    def play(self, move: Move, may_hold: bool) -> None:
        """Add a move to the draft if it can wait, or else make it after all that were held back."""
        if self._match.game.is_draft(move):
            _, state = self._after(move)
            self._states.append(state)
            return
        # A whole move says all that the game's own steps did, so it cannot be tried after them.
        if len(self._held) == len(self._states) and (may_hold or self._held):
            step, state = self._after(move)
            if may_hold and self._only_lays_cards(step, state):
                self._held.append(move)
                self._states.append(state)
                return
        self.make_held_moves()
        self._match.play(move)
        self.clear()

    def make_held_moves(self) -> None:
        """Make the moves that were held back in the real match, after which they are final."""
        while self._held:
            self._match.play(self._held[0])
            del self._held[0], self._states[0]

    def _after(self, move: Move) -> tuple[Step, Any]:
        position = self.position
        step = position.next_live_move(move)
        return step, position.state_after(position.state, step)

    def _only_lays_cards(self, step: Step, state: Any) -> bool:
        """If so, the player has learnt nothing that would make an undo unfair."""
        game = self._match.game
        seat = self._match.turn or 0
        with blame(self._match.culprit):
            if any(
                event.seen_by(None) != event or type(event) is HandEnded for event in step.events
            ):
                return False
            held = Counter(game.places(self.position.state).hands[seat - 1])
            is_offer = self._match.claimants or game.claimants(state)
            goes_on = game.turn(state) == seat and not is_offer and game.automatic(state) is None
            return goes_on and Counter(game.places(state).hands[seat - 1]) < held
