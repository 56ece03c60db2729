"""The most promising ways to share a hand's cards among melds, by a beam search."""

from operator import attrgetter

from msgspec import Struct

from rummy_plugins.melding.bots.distance.aims import Aim
from rummy_plugins.melding.bots.distance.prices import Prices
from rummy_plugins.melding.bots.distance.starts import Need, Start, layoff_starts, starts_on
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.groups import holds, packed
from rummy_plugins.melding.melds.rules import SMALLEST_SET

# How much more a gap matters in a meld that the hand needs before any other counts.
PRIORITY = 1.6
_MOST_GAPS_IN_A_NEED = 9
_BY_SAVING = attrgetter("saving")


class Piece(Struct, frozen=True, gc=False):
    """A start, the `prices` of its gaps, and its `saving` against having no cards for its place.

    It may meet a `need`. One that has no cards stands for a need that has not been started.
    """

    start: Start
    prices: list[float]
    saving: float
    need: Need | None = None


class Sharing(Struct, frozen=True, gc=False):
    """Some `pieces` of `size` cards in all, and the packed cards that they leave `spare`.

    The free pieces are tried in order, and those before `next_piece` have had their turn.
    """

    saving: float
    pieces: tuple[Piece, ...]
    size: int
    spare: int
    next_piece: int = 0


class Search:
    """Shares one hand's cards among the melds of one aim."""

    def __init__(self, know: Knowledge, prices: Prices, hand: Cards, aim: Aim) -> None:
        self._know, self._prices, self._hand, self._aim = know, prices, hand, aim
        self._breadth = know.skill.breadth
        new_meld = sum(prices.from_one_card(SMALLEST_SET)) / SMALLEST_SET
        self._empty_place = new_meld if aim.more_melds else prices.usual * 0.7

    def best(self, room: int) -> list[Sharing]:
        """The sharings that save most, the best first.

        They need no more than `room` cards, unless the aim's needs alone are more.
        """
        found = [Sharing(0, (), 0, packed(self._hand))]
        still_due = sum(need.size for need in self._aim.needs)
        for need in self._aim.needs:
            still_due -= need.size
            found = self._with_a_need(found, need, room - still_due)
        pieces = self._free_pieces()
        latest = found
        while latest := self._with_a_free_piece(latest, pieces, room):
            found = found + latest
        return sorted(found, key=_BY_SAVING, reverse=True)[: 2 * self._breadth]

    def _with_a_need(self, before: list[Sharing], need: Need, room: int) -> list[Sharing]:
        pieces = self._pieces_for(need)
        found = {}
        keeps_runs_apart = need.kind == "run" and self._know.book.runs_apart
        for way in before:
            for piece in pieces:
                start = piece.start
                is_too_long = start.size > max(need.size, room - way.size)
                if is_too_long or not holds(way.spare, start.held):
                    continue
                if keeps_runs_apart and _follows_on(start, way):
                    continue
                longer = _with(way, piece, 0)
                # Two runs of one size are the same in either order.
                found[longer.spare, round(longer.saving, 6)] = longer
        return sorted(found.values(), key=_BY_SAVING, reverse=True)[: self._breadth + 2]

    def _with_a_free_piece(
        self, before: list[Sharing], pieces: list[Piece], room: int
    ) -> list[Sharing]:
        found = []
        for way in before:
            tried = 0
            for at in range(way.next_piece, len(pieces)):
                start = pieces[at].start
                if way.size + start.size <= room and holds(way.spare, start.held):
                    found.append(_with(way, pieces[at], at if start.kind else at + 1))
                    tried += 1
                    if tried == self._breadth:
                        break
        return sorted(found, key=_BY_SAVING, reverse=True)[: self._breadth]

    def _pieces_for(self, need: Need) -> list[Piece]:
        starts = starts_on(self._know.rules, need, self._hand, _MOST_GAPS_IN_A_NEED)
        pieces = sorted([self._piece(start, need) for start in starts], key=_BY_SAVING)
        prices = [PRIORITY * each for each in self._prices.from_one_card(need.size, need.is_pure)]
        saving = need.size * self._empty_place - sum(prices)
        unstarted = Piece(Start(need.kind, (), 0, need.size), prices, saving, need)
        return [*pieces[-self._breadth - 4 :][::-1], unstarted]

    def _free_pieces(self) -> list[Piece]:
        rules, hand = self._know.rules, self._hand
        starts = layoff_starts(rules, list(self._aim.table), hand)
        if self._aim.more_melds and rules.sets:
            starts += starts_on(rules, Need("set", SMALLEST_SET), hand, 1)
        if self._aim.more_melds and rules.aces:
            starts += starts_on(
                rules, Need("run", rules.shortest_run), hand, rules.shortest_run - 2
            )
        return sorted(map(self._piece, starts), key=_BY_SAVING, reverse=True)

    def _piece(self, start: Start, need: Need | None = None) -> Piece:
        weight = PRIORITY if need else 1
        prices = [weight * self._prices.of(gap) for gap in start.gaps]
        return Piece(start, prices, start.size * self._empty_place - sum(prices), need)


def _with(way: Sharing, piece: Piece, next_piece: int) -> Sharing:
    size, spare = way.size + piece.start.size, way.spare - piece.start.held
    return Sharing(way.saving + piece.saving, (*way.pieces, piece), size, spare, next_piece)


def _follows_on(start: Start, way: Sharing) -> bool:
    """Whether a run would begin or end just beside another of its suit."""
    if start.stretch is None:
        return False
    suit, low, high = start.stretch
    others = [piece.start.stretch for piece in way.pieces if piece.start.stretch]
    return any(suit == each and (top + 1 == low or high + 1 == foot) for each, foot, top in others)
