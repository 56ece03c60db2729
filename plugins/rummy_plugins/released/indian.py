"""Indian Rummy, as it was released."""

from collections.abc import Sequence

from msgspec import Struct

from rummy import JOKER, Card, Event, Rules
from rummy_plugins.melding import Board, MeldRules, State, View
from rummy_plugins.melding.parts.assembly import Parts
from rummy_plugins.melding.parts.tables.concealed import ConcealedTable, Hand
from rummy_plugins.released.amendments import Amended


class CutAndDrops(Struct, frozen=True):
    """The card cut for this hand, the seats that have had a turn, and what each drop costs."""

    cut: Card | None = None
    started: frozenset[int] = frozenset()
    drops: tuple[tuple[int, int], ...] = ()


class Indian(Amended):
    """Indian Rummy as released, with `wild_cards`, `solver`, `still_in`, `settle` and `track`."""

    _members_once_ignored = frozenset({"meld_rules", "usual_meld_rules", "meld_rules_at", "counts"})
    _hooks_once_ignored = frozenset({"meld_rules", "meld_objection", "going_out_objection"})

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        if not rules.is_amended and self._revalues_the_joker():
            value = self.value
            vars(self)["value"] = lambda card: 0 if card == JOKER else value(card)

    def _revalues_the_joker(self) -> bool:
        return self.value(JOKER) != self._rulebook.card_values.by_rank[0]

    @property
    def is_amended(self) -> bool:
        """Whether this table follows something once ignored, such as a value for the joker."""
        return super().is_amended or (self.rules.is_amended and self._revalues_the_joker())

    def _assembled(self, parts: Parts) -> Parts:
        parts.winning.still_in = self.still_in
        parts.ending.settle = self.settle
        if isinstance(parts.table, ConcealedTable):
            parts.table.hand = self.solver
        return parts

    def wild_cards(self, board: Board) -> frozenset[Card]:
        """The cards that are wild in this hand, before any variant."""
        return self._parts.cards.wild_before_variants(board)

    def meld_rules_at(self, board: Board) -> MeldRules:
        """The rules for melds in this hand, with the cards that `wild_cards` gives as wild."""
        return self._parts.cards.rules_with(board.hand_number, frozenset(self.wild_cards(board)))

    def solver(self, view: View) -> Hand:
        """The seat's hand, whose `best()` has its `points`, `melds` and `loose` cards."""
        return ConcealedTable.of(self).hand_by_the_book(view)

    def still_in(self, scores: Sequence[int]) -> list[int]:
        """The seats that are dealt in."""
        return self._parts.winning.under_the_target(scores)

    def settle(self, state: State, outcome: str, winner: int | None) -> list[Event]:
        """The events that end a hand."""
        return self._parts.ending.show_and_score(state, outcome, winner)

    def track(self, own: CutAndDrops, event: Event, board: Board) -> CutAndDrops:
        """Keeps `board.own` as the cut, the seats that have had a turn, and the drops."""
        drops = tuple(self._parts.ending.drops(board)) if board.made else ()
        now = CutAndDrops(board.cut, board.started, drops)
        return own if now == own else now
