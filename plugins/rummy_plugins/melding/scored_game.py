"""How every game on the kit scores a hand that has ended, and finds who has won the game."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from rummy import Event, GameEnded, HandEnded, PluginError
from rummy_plugins.melding import scoring
from rummy_plugins.melding.events import Counted, Showed, Stopped, Tallied
from rummy_plugins.melding.hooks import Ending
from rummy_plugins.melding.settings import TableSettings
from rummy_plugins.melding.state import Board, State


class ScoredGame(TableSettings):
    """The scoring of a game on the kit. If `lowest_wins`, points are penalties."""

    lowest_wins: ClassVar[bool] = False

    def game_winners(self, board: Board, scores: tuple[int, ...]) -> tuple[int, ...]:
        """Who has won the game. A score must reach the option `target`, and a tie plays on."""
        if "target" not in self.rules:
            raise PluginError(f"the game {self.name!r} needs an option `target`, or `game_winners`")
        if max(scores) < self.rules["target"]:
            return ()
        best = min(scores) if self.lowest_wins else max(scores)
        return scoring.sole_leaders(scores, board.sides, best)

    def end_hand(
        self, state: State, outcome: str, out: int | None, counts: Sequence[Counted]
    ) -> list[Event]:
        """Show the hands and score them. `out` is the seat that won the hand, if any did."""
        board = state.board
        hooks = self.rules.hooks
        seats = range(1, self.rules.seats + 1)
        fault = partial(scoring.counts_fault, seats=len(seats))
        if reason := fault(counts):
            raise PluginError(f"the game {self.name!r} gave end_hand {counts}, but {reason}")
        given = {"counts": tuple(counts), "ending": Ending(outcome, out, state.hands, board)}
        counts = hooks.apply("hand_counts", given, fault)
        if "hand_counts" in hooks or len(board.sides) < len(seats):
            counts = scoring.by_side(counts, board.sides)
        # Seats that are counted together are partners.
        sides = (*(each.seats for each in counts if len(each.seats) > 1), *board.sides)
        points = tuple(sum(each.points for each in counts if seat in each.seats) for seat in seats)
        return [
            Stopped(outcome, out),
            *(Showed(seat, hand) for seat, hand in enumerate(state.hands, 1) if hand),
            *counts,
            *self._tally(replace(board, sides=sides), outcome, out, points),
        ]

    def _tally(
        self, board: Board, outcome: str, out: int | None, points: tuple[int, ...]
    ) -> list[Event]:
        """The events that add a hand's `points` to the scores, and perhaps end the game."""
        scores = tuple(map(sum, zip(board.scores, points, strict=True)))
        seats = set(range(1, len(scores) + 1))
        winners = tuple(self.game_winners(board, scores))
        asked = {"winners": winners, "scores": scores, "number": board.hand_number}
        winners = self.rules.hooks.apply(
            "winners", asked, lambda won: None if seats.issuperset(won) else "not seats"
        )
        hand_winners = next((side for side in board.sides if out in side), ())
        events: list[Event] = [Tallied(scores), HandEnded(outcome, points, hand_winners)]
        if winners:
            events.append(GameEnded(scores, winners))
        return events

    def partners_of(self, seat: int) -> Sequence[int]:
        """The other seats of a seat's side."""
        return [each for side in self._sides if seat in side for each in side if each != seat]

    def lead(self, result: HandEnded, seat: int) -> float:
        """What a hand gained a seat over the average of its opponents. More is always better."""
        side = (seat, *self.partners_of(seat))
        others = [points for each, points in enumerate(result.points, 1) if each not in side]
        lead = result.points[seat - 1] - sum(others) / max(1, len(others))
        return -lead if self.lowest_wins else lead
