"""The judge of a hand that stays concealed until it is declared."""

from collections.abc import Mapping
from functools import cached_property
from statistics import fmean

from msgspec.structs import replace

from rummy import Card, Move
from rummy_plugins.melding.bots import weights
from rummy_plugins.melding.bots.distance.outlook import Prospect
from rummy_plugins.melding.bots.judges.dropping import gain_by_dropping
from rummy_plugins.melding.bots.judges.judge import Verdict
from rummy_plugins.melding.bots.judges.race import Race
from rummy_plugins.melding.hands import without
from rummy_plugins.melding.moves import Draw, Pass, Take
from rummy_plugins.melding.parts.ending import Declare, Drop
from rummy_plugins.melding.parts.tables.concealed import ConcealedTable
from rummy_plugins.melding.state import View

_DRAWS_TRIED = 12


class Concealed(Race):
    """A race in which nothing is laid, and a hand may be declared or dropped.

    On a last turn only the points matter, and they can be counted exactly.
    """

    known_moves = (*Race.known_moves, Declare, Drop)

    @cached_property
    def weights(self) -> Mapping[str, float]:
        """Points count for more where the others get a last turn."""
        return weights.LAST_TURNS if self.know.book.last_turn else weights.CONCEALED

    def weigh(self, move: Move) -> Verdict:
        """A drop is worth the best other move, plus what dropping gains over playing on."""
        if isinstance(move, Declare):
            return self._declaring(self.view, move)
        if isinstance(move, Drop):
            gain = gain_by_dropping(self.know, self.prices, self.playing_on)
            others = [each for each in self.candidates() if not isinstance(each, Drop)]
            terms = self.verdict(max(others, key=self.worth)).terms
            return self.summed({**terms, "dropping": gain}, self.view)
        return super().weigh(move)

    @property
    def playing_on(self) -> Prospect:
        """The prospect of the hand as it stands, or with the top discard if that is better."""
        if Take() in self.candidates() and self.worth(Take()) > self.worth(Draw()):
            taking = self.verdict(Take())
            return self.outlook(taking.then).after(taking.thrown)
        return self.as_it_stands

    def stopping(self, then: View) -> Verdict | None:
        """A declaration if one is on offer, and otherwise the best discard."""
        for move in self.moves_at(then):
            if isinstance(move, Declare):
                return self._declaring(then, move)
        return super().stopping(then)

    def _declaring(self, then: View, move: Declare) -> Verdict:
        if move.is_wise(self.know.turn.game, then):
            return self.going_out(then, *move.cards)
        return self.summed({"points": -self.know.book.wrong_show}, then, *move.cards)

    def discarding(self, then: View, card: Card) -> Verdict:
        """On a last turn a discard is worth only the points that it leaves."""
        if not then.board.went_out:
            return super().discarding(then, card)
        return self.summed({"points": -self.points_without(then, card)}, then, card)

    def points_without(self, then: View, card: Card | None) -> int:
        """What a hand would count after a discard, or as it is."""
        kept = replace(then, hand=without(then.hand, () if card is None else [card]))
        return self.know.book.capped(ConcealedTable.of(self.game).held(kept)[1])

    def leaving_the_pile(self, move: Draw | Pass) -> Verdict:
        """On a last turn a draw is worth the average over a sample of the live cards."""
        if not self.view.board.went_out:
            return super().leaving_the_pile(move)
        live = [Card(card) for card, copies in enumerate(self.know.live) for _ in range(copies)]
        tries = _DRAWS_TRIED if self.skill.counts_cards else 2
        draws = [live[(2 * at + 1) * len(live) // (2 * tries)] for at in range(tries) if live]
        points = [self._points_after_drawing(card) for card in draws]
        return self.summed({"points": -fmean(points or [0])}, self.view)

    def _points_after_drawing(self, card: Card) -> int:
        view = replace(self.view, hand=tuple(sorted((*self.view.hand, card))))
        shown = ConcealedTable.of(self.game).hand(view).best()
        return max(0, shown.points - max(map(self.value, shown.loose), default=0))
