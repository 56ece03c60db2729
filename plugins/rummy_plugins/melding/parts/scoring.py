"""What a hand is worth, item by item."""

from collections.abc import Callable

from rummy_plugins.melding.events import Counted
from rummy_plugins.melding.parts.cards import CardsInPlay
from rummy_plugins.melding.parts.part import Host, Part
from rummy_plugins.melding.parts.tables.sides.table import SideTables
from rummy_plugins.melding.parts.tables.table import MeldTable
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.state import Board, State

Item = tuple[str, int]


class Scoring(Part):
    """Counts a hand that has ended, in the way that the option `scoring` names."""

    def __init__(self, game: Host, book: Rulebook, cards: CardsInPlay, table: MeldTable) -> None:
        super().__init__(game, book)
        self._cards, self._table = cards, table
        self.table_points: Callable[[Board, int], int] = self.points_played

    def counts(self, state: State, out: int | None) -> list[Counted]:
        """The score of a hand. `out` is the seat that won it, if any did."""
        if self.book.scoring == "melds" and isinstance(self._table, SideTables):
            return self._by_side(self._table, state, out)
        if self.book.scoring == "melds":
            counts = self._melds_less_hands(state)
        elif self.book.scoring == "transfer":
            counts = self._transfers(state, out or self.lowest_hand(state))
        elif self.game.lowest_wins:
            counts = [self._penalty(state, seat) for seat in self._paying(state.board, out)]
        else:
            counts = self._for_the_winner(state, out) if out else []
        if out:
            counts = self._with_bonus(counts, out, "going out", self.book.going_out_points)
        if out and not state.hands[out - 1] and out not in state.board.laid_before:
            counts = self._with_bonus(counts, out, "out in one turn", self.book.rummy_points)
        return counts

    def _with_bonus(
        self, counts: list[Counted], seat: int, label: str, bonus: int
    ) -> list[Counted]:
        """Where points are penalties, a bonus is taken off."""
        if not bonus:
            return counts
        return _with_item(counts, seat, (label, -bonus if self.game.lowest_wins else bonus))

    def _held(self, state: State, seat: int) -> Item:
        return self._table.held(self.game.view(state, seat))

    def _points_held(self, state: State, seat: int) -> int:
        _, points = self._held(state, seat)
        return points

    def _paying(self, board: Board, out: int | None) -> list[int]:
        """The seats whose cards count. A declaration has none, and a drop has its own price."""
        if self.book.table == "concealed" and out:
            return board.seats_after(out)
        has_forfeits = self.book.drops or self.book.table == "concealed"
        seats = range(1, self.book.seats + 1)
        return [seat for seat in seats if not (has_forfeits and seat in board.absent)]

    def _for_the_winner(self, state: State, out: int) -> list[Counted]:
        spared = self.game.partners_of(out) if self.book.partners != "none" else ()
        paying = [seat for seat in self._paying(state.board, out) if seat not in spared]
        points = sum(self._points_held(state, seat) for seat in paying)
        return [Counted((out,), (("cards left", points),))]

    def _penalty(self, state: State, seat: int) -> Counted:
        label, points = self._held(state, seat)
        items = [(label, points)]
        if (limit := self.book.capped(points)) < points:
            items.append(("over the limit", limit - points))
            points = limit
        if self.book.deal_show == "half" and points and seat not in state.board.started:
            items.append(("half, with no turn", points // 2 - points))
        return Counted((seat,), tuple(items))

    def lowest_hand(self, state: State) -> int:
        """The seat whose cards count least. Of equals, the one whose turn would come first."""
        board = state.board
        in_order = [board.turn, *board.seats_after(board.turn)]
        return min(in_order, key=lambda seat: self._points_held(state, seat))

    def _transfers(self, state: State, winner: int) -> list[Counted]:
        least = self._points_held(state, winner)
        side = (winner, *self.game.partners_of(winner))
        spared = side if self.book.partners != "none" else (winner,)
        paying = [seat for seat in range(1, self.book.seats + 1) if seat not in spared]
        lost = {seat: self._points_held(state, seat) - least for seat in paying}
        counts = [Counted((seat,), (("in hand", -points),)) for seat, points in lost.items()]
        return [*counts, Counted((winner,), (("the others' cards", sum(lost.values())),))]

    def points_played(self, board: Board, seat: int) -> int:
        """What the cards that a seat has played count."""
        return sum(
            self._cards.as_placed(board, meld, at, card)
            for meld in board.melds
            for at, card in enumerate(meld.cards)
            if meld.by[at] == seat
        )

    def _melds_less_hands(self, state: State) -> list[Counted]:
        counts = []
        for seat in range(1, self.book.seats + 1):
            played = "played", self.table_points(state.board, seat)
            counts.append(Counted((seat,), (played, ("in hand", -self._points_held(state, seat)))))
        return counts

    def _by_side(self, table: SideTables, state: State, out: int | None) -> list[Counted]:
        is_concealed = out is not None and table.is_concealed(state.board, out)
        bonus = self.book.concealed_points if is_concealed else self.book.going_out_points
        sides = table.sides(state.board)
        return [side.count(state.hands, bonus if out in side.seats else 0) for side in sides]


def _with_item(counts: list[Counted], seat: int, item: Item) -> list[Counted]:
    if all(count.seats != (seat,) for count in counts):
        return [*counts, Counted((seat,), (item,))]
    return [
        Counted(count.seats, (*count.items, item)) if count.seats == (seat,) else count
        for count in counts
    ]
