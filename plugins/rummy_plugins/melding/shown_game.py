"""What a player is shown of a rulebook's game. Each method hands on to a part."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rummy import Action, Card, Event, Group, Move, Table, Voice, Zone
from rummy_plugins.melding import narration
from rummy_plugins.melding.declaring.declared_game import DeclaredGame
from rummy_plugins.melding.events import Showed, Stopped
from rummy_plugins.melding.state import Board, View
from rummy_plugins.melding.words import facts
from rummy_plugins.melding.words.lessons import lessons


class ShownGame(DeclaredGame):
    """The methods of a `RulebookGame` that tell it and lay it out."""

    def narrate(self, event: Event, voice: Voice) -> Sequence[str]:
        if self._parts.claims.is_no_news(event):
            return []
        return self._parts.table.retold(event, super().narrate(event, voice), voice)

    def narrate_in(self, view: View, event: Event, voice: Voice) -> Sequence[str]:
        lines = self.narrate(event, voice)
        if isinstance(event, Stopped) and event.outcome == "dead":
            return [*filter(None, [self._parts.ending.why_unfinished(view.board)]), *lines]
        if not isinstance(event, Showed) or self._rulebook.table != "concealed":
            return lines
        if lines != narration.narrate(event, voice, self.endings):
            return lines
        groups = self.arrange(View(event.seat, view.board, event.cards))
        return [f"  {voice.name(event.seat)} had {voice.melds(each.cards for each in groups)}."]

    def facts(self, view: View) -> list[str]:
        book = self._rulebook
        found = [
            *facts.progress(book, self._parts, view),
            *facts.wild_ranks(self.meld_rules_at(view.board).wild, self.pack),
        ]
        if book.target and "target" not in {*self.rules.replaced, *self._overruled}:
            found.append(f"Game to {book.target}")
        return found

    def describe(self, view: View, voice: Voice) -> Table:
        table = self._parts.table.reworded(super().describe(view, voice), view, voice)
        table = self._parts.claims.reworded(table, view.board, voice)
        board = view.board
        first, last = facts.absent(board, voice), facts.of_the_seats(view, voice)
        table = replace(table, facts=(*first, *table.facts, *last))
        if board.cut is not None:
            table = replace(table, aside=(Group((board.cut,), "Cut"),))
        if board.phase == "over" and not board.last_winner:
            table = replace(table, outcome=self._parts.ending.why_unfinished(board))
        return table

    def _why_it_ends_the_hand(self, board: Board, move: Move) -> str:
        return self._parts.ending.why_it_ends(board, move)

    def _shown_groups(self, view: View) -> tuple[Group, ...]:
        return self._parts.table.marked(view, self.arrange(view))

    def judge_groups(self, view: View, hand: Zone, voice: Voice) -> Zone:
        groups, note = self._parts.table.judged(view, [group.cards for group in hand.groups])
        worded = [replace(group, note=voice.move(group.note)) for group in groups]
        return replace(hand, groups=tuple(worded), note=note)

    def as_arranged(
        self, view: View, groups: Sequence[Sequence[Card]], voice: Voice
    ) -> Iterable[Action]:
        for lay in self._parts.table.lays_of(view, [tuple(cards) for cards in groups]):
            if self.is_legal(view, lay):
                yield self.action_for(view, lay, voice)

    def lessons(self, view: View, move: Move) -> Sequence[str]:
        return lessons(self._rulebook, view.board, move)

    def meld_zones(self, board: Board, voice: Voice) -> list[Zone]:
        return self._parts.table.zones(board, voice)

    def arrange(self, view: View) -> tuple[Group, ...]:
        return self._parts.table.arrange(view)

    def forms(self, view: View) -> tuple[Action, ...]:
        return self._parts.table.forms(view)

    def hand_note(self, view: View) -> str:
        return self._parts.table.hand_note(view)

    def pile_note(self, view: View) -> str:
        return self._parts.drawing.pile_note(view.board)
