"""A judge that values a move by the best way to end the turn after it."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from rummy import Card, Move
from rummy_plugins.melding.bots.judges.judge import Judge, Verdict
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.moves import Discard, Draw, Lay, Pass, Take
from rummy_plugins.melding.parts.claims import CallRummy
from rummy_plugins.melding.parts.swapping import Swap
from rummy_plugins.melding.state import View

_MOST_LAYS = 12
_MOST_TAKES = 5


class TurnEnds(Judge):
    """Looks ahead to the end of the turn.

    After a move it may stop, or lay what needs no wild card, or lay all that it can.
    """

    known_moves: ClassVar[tuple[type[Move], ...]] = (
        Draw,
        Pass,
        Take,
        Lay,
        Discard,
        Swap,
        CallRummy,
    )

    def __init__(self, know: Knowledge) -> None:
        super().__init__(know)
        self._moves: dict[object, Sequence[Move]] = {}
        self._stops: dict[object, Verdict | None] = {}

    @abstractmethod
    def discarding(self, then: View, card: Card) -> Verdict:
        """The verdict on a discard that leaves some cards."""

    @abstractmethod
    def going_out(self, then: View, card: Card | None) -> Verdict:
        """The verdict on going out, with a last discard or without."""

    @abstractmethod
    def leaving_the_pile(self, move: Draw | Pass) -> Verdict:
        """The verdict on a draw or a pass."""

    def candidates(self) -> Sequence[Move]:
        """The moves worth weighing. One who never holds back lays natural cards first."""
        moves = [move for move in self.moves_at(self.view) if isinstance(move, self.known_moves)]
        lays = [move for move in moves if isinstance(move, Lay)]
        if not self.skill.holds_back and (natural := self._natural(lays)):
            return natural[: self.skill.breadth]
        takes = [move for move in moves if isinstance(move, Take)]
        others = [move for move in moves if not isinstance(move, Take | Lay | Discard)]
        if takes and others:
            takes = self.takes_worth_weighing(takes)
        discards = map(Discard, self._discards_at(self.view))
        return [*others, *takes, *lays[:_MOST_LAYS], *discards]

    def takes_worth_weighing(self, takes: list[Take]) -> list[Take]:
        """A few of the takes. One who counts no cards digs only a little way."""
        if not self.skill.counts_cards:
            return takes[: self.skill.breadth]
        return takes if len(takes) <= _MOST_TAKES else [takes[0], *takes[1 - _MOST_TAKES :]]

    def discards_worth_weighing(self, then: View, cards: list[Card]) -> list[Card]:
        """One or more of the legal discards. Here it is all of them."""
        return cards

    def _discards_at(self, then: View) -> list[Card]:
        cards = [move.card for move in self.moves_at(then) if isinstance(move, Discard)]
        return self.discards_worth_weighing(then, cards) if len(cards) > 1 else cards

    def weigh(self, move: Move) -> Verdict:
        """A draw, a pass or a discard is weighed as it is, and any other move by its best end."""
        if isinstance(move, Draw | Pass):
            return self.leaving_the_pile(move)
        if isinstance(move, Discard):
            return self._throwing(self.view, move.card)
        return self.best_end(self.after(self.view, move), (move,))

    def after(self, view: View, move: Move) -> View:
        """The view that a move leads to."""
        return self.game.foresee(view, self.game.events_of(view, move))

    def moves_at(self, view: View) -> Sequence[Move]:
        """The moves on offer at some point of this turn."""
        if (key := _key_of(view)) not in self._moves:
            self._moves[key] = self.game.moves(view) if view.hand else ()
        return self._moves[key]

    def best_end(self, then: View, steps: tuple[Move, ...]) -> Verdict:
        """The best way to end a turn that some steps have brought so far."""
        ends = []
        for stop, more in self._places_to_stop(then):
            if (key := _key_of(stop)) not in self._stops:
                self._stops[key] = self.stopping(stop)
            if verdict := self._stops[key]:
                ends.append(replace(verdict, steps=(*steps, *more)))
        return max(ends, key=_worth) if ends else self.leaving_the_pile(Pass())

    def _places_to_stop(self, then: View) -> Iterator[tuple[View, tuple[Move, ...]]]:
        steps: tuple[Move, ...] = ()
        while lays := [move for move in self.moves_at(then) if isinstance(move, Lay)]:
            natural = self._natural(lays)
            if not natural or (self.skill.holds_back and not steps):
                yield then, steps
            lay = (natural or lays)[0]
            then, steps = self.after(then, lay), (*steps, lay)
        yield then, steps

    def _natural(self, lays: list[Lay]) -> list[Lay]:
        return [lay for lay in lays if self.know.rules.wild.isdisjoint(lay.cards)]

    def stopping(self, then: View) -> Verdict | None:
        """The best discard, if the turn may end there."""
        if not then.hand:
            return self.going_out(then, None)
        verdicts = [self._throwing(then, card) for card in self._discards_at(then)]
        return max(verdicts, key=_worth, default=None)

    def _throwing(self, then: View, card: Card) -> Verdict:
        return self.going_out(then, card) if len(then.hand) == 1 else self.discarding(then, card)


def _key_of(view: View) -> object:
    """The same for views of one turn that different moves have made alike."""
    board = view.board
    return view.hand, board.melds, board.owed, board.taken, len(board.pile), board.phase


def _worth(verdict: Verdict) -> float:
    return verdict.worth
