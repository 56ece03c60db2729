"""What a player is shown of a rulebook's game. Each method hands on to a part."""

from collections.abc import Sequence

from msgspec.structs import replace

from rummy import Action, Event, Group, Table, Voice, Zone
from rummy_plugins.melding.declaring.declared_game import DeclaredGame
from rummy_plugins.melding.state import Board, View
from rummy_plugins.melding.words import facts


class ShownGame(DeclaredGame):
    """The methods of a `RulebookGame` that tell it and lay it out."""

    def narrate(self, event: Event, voice: Voice) -> Sequence[str]:
        """The lines that tell an event. Where discards are bought, a pass has none."""
        if self._parts.claims.is_no_news(event):
            return []
        return self._parts.table.retold(event, super().narrate(event, voice), voice)

    def facts(self, view: View) -> list[str]:
        """The short sentences above a seat's table: the hand, what is due, wild cards, target."""
        book = self._rulebook
        found = [
            *facts.progress(book, self._parts, view),
            *facts.wild_ranks(self.meld_rules_at(view.board).wild, self.pack),
        ]
        if book.target and "target" not in {*self.rules.replaced, *self._overruled}:
            found.append(f"Game to {book.target}")
        return found

    def describe(self, view: View, voice: Voice) -> Table:
        """A seat's table, with the prompts, the facts and the cut card that its rules add."""
        table = self._parts.table.reworded(super().describe(view, voice), view, voice)
        table = self._parts.claims.reworded(table, view.board, voice)
        board = view.board
        first = facts.absent(board, voice)
        last = facts.of_the_seats(view, voice)
        table = replace(table, facts=(*first, *table.facts, *last))
        if board.cut is not None:
            table = replace(table, aside=(Group((board.cut,), "Cut"),))
        if board.phase == "over" and not board.last_winner:
            table = replace(table, outcome=self._parts.ending.why_unfinished(board))
        return table

    def _shown_groups(self, view: View) -> tuple[Group, ...]:
        return self._parts.table.marked(view, self.arrange(view))

    def meld_zones(self, board: Board, voice: Voice) -> list[Zone]:
        """The zones of melds: one for all, one for each side, or none if they are concealed."""
        return self._parts.table.zones(board, voice)

    def arrange(self, view: View) -> tuple[Group, ...]:
        """The seat's hand in the groups that suit this kind of table."""
        return self._parts.table.arrange(view)

    def forms(self, view: View) -> tuple[Action, ...]:
        """The moves that a player completes by picking cards, such as `meld {}`."""
        return self._parts.table.forms(view)

    def hand_note(self, view: View) -> str:
        """The words beside the seat's hand: its points, and how near it is to going down."""
        return self._parts.table.hand_note(view)

    def pile_note(self, view: View) -> str:
        """The words beside the pile: its size and whether it is frozen, if it is taken whole."""
        return self._parts.drawing.pile_note(view.board)
