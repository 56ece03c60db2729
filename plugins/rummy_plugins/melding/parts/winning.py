"""Who is still in the game, and who has won it."""

from collections.abc import Callable, Sequence
from itertools import chain

from rummy_plugins.melding.parts.part import Host, Part
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.state import Board


class Winning(Part):
    """A game is played to a target, until one side is left, or for some `hands`."""

    def __init__(self, game: Host, book: Rulebook) -> None:
        super().__init__(game, book)
        self.hands = book.hands_in_game
        self.still_in: Callable[[Sequence[int]], list[int]] = self.under_the_target

    def under_the_target(self, scores: Sequence[int]) -> list[int]:
        """The seats that are dealt in. If a hand puts everyone out, the lowest of them stay."""
        seats = range(1, len(scores) + 1)
        if not self.book.knock_out or "target" in self.game.rules.replaced:
            return list(seats)
        limit = max(self.book.target, min(scores) + 1)
        return [seat for seat in seats if scores[seat - 1] < limit]

    def rejoining(self, scores: Sequence[int]) -> dict[int, int]:
        """The seats that may come back, each with what brings its total to the highest plus one."""
        if not self.book.rejoin:
            return {}
        playing = self.still_in(scores)
        if not playing:
            return {}
        highest = max(scores[seat - 1] for seat in playing)
        if highest > self.book.rejoin:
            return {}
        out = [seat for seat in range(1, len(scores) + 1) if seat not in playing]
        return {seat: highest + 1 - scores[seat - 1] for seat in out}

    def out(self, board: Board) -> list[int]:
        """The seats that are dealt no more hands. Any that may rejoin will."""
        staying = {*self.still_in(board.scores), *self.rejoining(board.scores)}
        return [seat for seat in range(1, len(board.scores) + 1) if seat not in staying]

    def winners(self, board: Board, scores: tuple[int, ...]) -> tuple[int, ...]:
        """The seats that have won the game with these scores, or none if it goes on."""
        if self.book.endless:
            return ()
        if self.book.has_own_contracts:
            return self._furthest(board, scores)
        if self.book.knock_out:
            playing = tuple(self.still_in(scores))
            if len(playing) == 1 or playing in board.sides:
                return playing
            is_over = min(scores) >= self.book.target and "target" not in self.game.rules.replaced
        elif self.book.target:
            is_over = max(scores) >= self.book.target
        else:
            is_over = board.hand_number >= self.hands
        if not is_over:
            return ()
        return self._best_of(range(1, len(scores) + 1), board, scores)

    def _furthest(self, board: Board, scores: tuple[int, ...]) -> tuple[int, ...]:
        """Those who have made most contracts, once the list, the target or the hands run out."""
        book, made = self.book, board.contracts_made
        most = min(max(made), len(book.contracts))
        has_ended_early = 0 < book.target <= max(scores) or 0 < self.hands <= board.hand_number
        if most < len(book.contracts) and not has_ended_early:
            return ()
        sides = [side for side in board.sides if any(made[seat - 1] >= most for seat in side)]
        return self._best_of(sorted(chain(*sides)), board, scores)

    def _best_of(
        self, seats: Sequence[int], board: Board, scores: tuple[int, ...]
    ) -> tuple[int, ...]:
        totals = [scores[seat - 1] for seat in seats]
        best = min(totals) if self.game.lowest_wins else max(totals)
        leaders = tuple(seat for seat in seats if scores[seat - 1] == best)
        is_settled = self.book.ties == "share" or len(leaders) == 1 or leaders in board.sides
        return leaders if is_settled else ()
