"""The judge of a table that is rearranged, where a turn that plays nothing draws."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from rummy import Move
from rummy_plugins.melding.bots import weights
from rummy_plugins.melding.bots.judges.judge import Judge, Verdict
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.hands import Cards, without, without_any
from rummy_plugins.melding.moves import Draw, Pass
from rummy_plugins.melding.parts.tables.rearranged.changes import change
from rummy_plugins.melding.parts.tables.rearranged.moves import Rearrange
from rummy_plugins.melding.parts.tables.rearranged.table import RearrangedTable

# The chance that a player with one card goes out on their turn, and what each more leaves of it.
_WITH_ONE_CARD = 0.5
_FOR_EACH_CARD = 0.55
_SINGLE_CARDS_TRIED = 2
_LARGEST_HAND = 18
_LEAST_STOCK = 10
_POINTS_PER_WORTH = 2

Table = list[Cards]


class Rearranged(Judge):
    """Chooses between playing cards now and keeping them.

    A card that could be played is as good as gone, and nobody else can use it meanwhile.
    """

    known_moves = (Draw, Pass, Rearrange)

    def __init__(self, know: Knowledge) -> None:
        super().__init__(know)
        self._part = RearrangedTable.of(self.game)
        self._finder = self._part.rearranger(self.view)
        self._table = [meld.cards for meld in know.board.melds]

    @cached_property
    def weights(self) -> Mapping[str, float]:
        """The same for every game whose table is rearranged."""
        return weights.REARRANGED

    @property
    def points_per_worth(self) -> float:
        """One figure for every such game."""
        return _POINTS_PER_WORTH

    def candidates(self) -> Sequence[Move]:
        """The fullest play, some smaller ones, and the draw or the pass."""
        view, part = self.view, self._part
        plays = []
        if part.may_draft_on_the_table(view):
            plays += [change(self._finder.rules, self._table, table) for table in self._tables()]
        if not part.going_down.may_use_the_table(view.board, self.know.seat):
            plays += part.plays_from_the_hand(view)
            if plays and self.skill.holds_back:
                plays += self._smaller_openings(plays[-1])
        legal = [play for play in plays if play.melds and self.game.is_legal(view, play)]
        return [*dict.fromkeys(legal), Draw() if view.board.stock_size else Pass()]

    def _smaller_openings(self, play: Rearrange) -> list[Rearrange]:
        melds = sorted(play.melds, key=self.know.points, reverse=True)
        return [Rearrange(tuple(melds[:count])) for count in range(1, len(melds))]

    def _tables(self) -> Iterator[Table]:
        """The table as each play worth thinking of would leave it."""
        yield self._fullest
        hand, finder = self.view.hand, self._finder
        playable = self._played(self._fullest)
        if not self.skill.counts_cards or len(playable) in (0, 1, len(hand)):
            return
        naturals = tuple(card for card in hand if card not in finder.rules.wild)
        if not finder.rules.wild.isdisjoint(playable):
            yield finder.best_table(naturals, self._table)
        if self.skill.holds_back:
            yield from self._small_plays(tuple(card for card in playable if card in naturals))

    def _small_plays(self, cards: Cards) -> Iterator[Table]:
        table, finder = self._table, self._finder
        fits = list(finder.fits(cards, table))
        for card, at in fits:
            yield [*table[:at], (*table[at], card), *table[at + 1 :]]
        for meld in finder.best_table(cards, ()):
            yield [*table, meld]
        if not fits:
            for card in sorted(cards, key=lambda card: -card.rank)[:_SINGLE_CARDS_TRIED]:
                yield finder.best_table((card,), table)

    @cached_property
    def _fullest(self) -> Table:
        """The most that a player of this skill sees."""
        hand, finder = self.view.hand, self._finder
        if self.skill.counts_cards:
            return finder.best_table(hand, self._table)
        after = self._table + finder.best_table(hand, ())
        while fit := next(finder.fits(without(hand, self._played(after)), after), None):
            card, at = fit
            after[at] += (card,)
        if self.skill.looks_ahead:
            return finder.meld_by_meld(without(hand, self._played(after)), after)
        return after

    def _played(self, after: Table) -> Cards:
        return without(chain(*after), chain(*self._table))

    @cached_property
    def playable(self) -> Cards:
        """The most cards that could be played on this turn."""
        if self._part.may_draft_on_the_table(self.view):
            return self._played(self._fullest)
        return tuple(chain(*self._finder.best_table(self.view.hand, ())))

    @cached_property
    def danger(self) -> float:
        """The chance that the hand ends before the seat's next turn."""
        board, safety = self.know.board, 1.0
        for seat in self.know.opponents:
            safety *= 1 - _WITH_ONE_CARD * _FOR_EACH_CARD ** (board.sizes[seat - 1] - 1)
        return 1 - safety if board.stock_size else 1

    @property
    def _has_room_to_wait(self) -> bool:
        """A large hand has more ways to fit together, and can then go down all at once."""
        return len(self.view.hand) < _LARGEST_HAND and self.view.board.stock_size > _LEAST_STOCK

    def weigh(self, move: Move) -> Verdict:
        """Weigh the cards that stay stuck in the hand, and those that the others can then use."""
        know, view, stake = self.know, self.view, self.know.pack.average_value
        then = view
        if isinstance(move, Rearrange):
            events = self.game.events_of(view, move)[:1]
            then = self.game.foresee(view, events)
        if not then.hand:
            return replace(self.summed({"going out": stake}, then), steps=(move,))
        played = without(view.hand, then.hand)
        terms = {
            "late points": -self.danger * know.points(then.hand),
            "cards stuck": -stake * len(without_any(then.hand, self.playable)),
            "going down": stake if know.seat in then.board.laid_before else 0,
            "drawing": 0 if played else -stake,
        }
        if self.skill.holds_back and isinstance(move, Draw) and self._has_room_to_wait:
            terms["waiting"] = stake
        if self.skill.counts_cards:
            terms["wild cards given"] = -stake * sum(card in know.rules.wild for card in played)
        terms["cards given"] = stake * len(played) * (-1 if self.skill.holds_back else 1)
        return replace(self.summed(terms, then), steps=(move,))
