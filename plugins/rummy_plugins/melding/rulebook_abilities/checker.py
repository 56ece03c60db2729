"""What `rummy check` looks for under a rulebook."""

from collections.abc import Iterable, Mapping, Sequence

from rummy import Checker, Doubt, Event
from rummy_plugins.melding.checking.doubts import doubts
from rummy_plugins.melding.checking.happenings import happenings
from rummy_plugins.melding.declaring.declared_game import DeclaredGame
from rummy_plugins.melding.state import State


class RulebookChecker(Checker[DeclaredGame]):
    """It works from the options in force."""

    def doubts(self) -> Iterable[Doubt]:
        """What the cards can never do, such as make a contract."""
        return doubts(self.game, self.game._rulebook, self.game._parts)

    def happenings(self, state: State, events: Sequence[Event]) -> Mapping[str, bool]:
        """Each move and score that an option makes possible."""
        return happenings(self.game, self.game._rulebook, self.game._parts, state.board, events)
