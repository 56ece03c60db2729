"""Explains a table from the rules in force."""

from collections.abc import Sequence

from msgspec.structs import replace

from rummy import Event, Move, Voice, Zone
from rummy_plugins.melding import narration
from rummy_plugins.melding.abilities.presenter import KitPresenter
from rummy_plugins.melding.declaring.declared_game import DeclaredGame
from rummy_plugins.melding.events import Showed, Stopped
from rummy_plugins.melding.state import Board, View
from rummy_plugins.melding.words.lessons import lessons


class RulebookPresenter(KitPresenter[DeclaredGame]):
    """It also judges a player's own groups, and teaches."""

    def narrate_with_view(self, view: View, event: Event, voice: Voice) -> Sequence[str]:
        """Says why a hand is dead, and groups a concealed hand that is shown."""
        lines = self.game.narrate(event, voice)
        if isinstance(event, Stopped) and event.outcome == "dead":
            why = self.game._parts.ending.why_unfinished(view.board)
            return [why, *lines] if why else list(lines)
        if not isinstance(event, Showed) or self.game._rulebook.table != "concealed":
            return lines
        if lines != narration.narrate(event, voice, self.game.endings):
            return lines
        groups = self.game.arrange(View(event.seat, view.board, event.cards))
        return [f"  {voice.name(event.seat)} had {voice.melds(each.cards for each in groups)}."]

    def _why_it_ends_the_hand(self, board: Board, move: Move) -> str:
        return self.game._parts.ending.why_it_ends(board, move)

    def judge_groups(self, view: View, hand: Zone, voice: Voice) -> Zone:
        """The note says how near the hand is to its contract or its opening."""
        groups, note = self.game._parts.table.judged(view, [group.cards for group in hand.groups])
        worded = [replace(group, note=voice.move(group.note)) for group in groups]
        return replace(hand, groups=tuple(worded), note=note)

    def lessons(self, view: View, move: Move) -> Sequence[str]:
        """From the options that bear on this move."""
        return lessons(self.game._rulebook, view.board, move)
