"""Who is still in the game, and who has won it."""

from collections.abc import Callable, Sequence

from rummy_plugins.melding.parts.part import Host, Part
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.scoring import sole_leaders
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

    def winners(self, board: Board, scores: tuple[int, ...]) -> tuple[int, ...]:
        """The seats that have won the game with these scores, or none if it goes on."""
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
        best = min(scores) if self.game.lowest_wins else max(scores)
        if self.book.ties == "share":
            return tuple(seat for seat, score in enumerate(scores, 1) if score == best)
        return sole_leaders(scores, board.sides, best)
