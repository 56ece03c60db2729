"""The reflexes of sides that build canastas."""

from collections.abc import Iterator

from rummy import Card, Move
from rummy_plugins.melding.bots.reflexes.base import Reflexes
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.moves import Discard, Draw, Lay, Pass
from rummy_plugins.melding.parts.tables.sides import offers
from rummy_plugins.melding.parts.tables.sides.side import MELD_NAMES, Side
from rummy_plugins.melding.parts.tables.sides.table import SideTables
from rummy_plugins.melding.rulebook_game import RulebookGame
from rummy_plugins.melding.state import Board, View

# So few natural cards in hand make any wild card worth laying, to reach the foot.
_SMALL_HAND = 3


class SideReflexes(Reflexes):
    """Take the pile, lay the natural cards, spend wild ones on canastas, and go out."""

    def __init__(self, game: RulebookGame, rules: MeldRules) -> None:
        super().__init__(game, rules)
        self._table = SideTables.of(game)
        self._melds: tuple[Meld, ...] = ()
        self._sides: dict[int, Side] = {}

    def _side(self, board: Board, seat: int) -> Side:
        """Its melds are up to date, though its pile may not be."""
        if board.melds is not self._melds:
            self._melds, self._sides = board.melds, {}
        if seat not in self._sides:
            side = self._table.side(board, seat)
            self._sides |= dict.fromkeys(side.seats, side)
        return self._sides[seat]

    def moves(self, view: View) -> Iterator[Move]:
        """A take before a draw, and then every lay before any discard."""
        board = view.board
        side = self._side(board, board.turn)
        if board.phase == "play":
            yield from self._lays(view, side)
            yield from self._discards(board, side, view.hand)
            return
        if board.pile and self._may_take(side, view.hand, board.pile[-1]):
            yield from offers.takes(self._table.side(board), view.hand, board.pile[-1])
        yield Draw()
        yield Pass()

    def _may_take(self, side: Side, hand: Cards, top: Card) -> bool:
        if top in side.wild:
            return False
        has_a_pair = [card.rank for card in hand].count(top.rank) > 1
        return has_a_pair or top.rank in side.melds or bool(side.runs)

    def _lays(self, view: View, side: Side) -> Iterator[Move]:
        hand = view.hand
        if not side.all_melds:
            yield from offers.lays(side, hand)
            return
        ranks = [card.rank for card in hand if card not in side.wild]
        wilds = len(hand) - len(ranks)
        unmelded = [rank for rank in ranks if rank not in side.melds]
        single_cards = [unmelded.count(rank) for rank in unmelded].count(1)
        if single_cards <= 1 and side.canastas:
            yield from offers.going_out(side, hand)
        if side.meld_rules.aces or len(unmelded) < len(ranks) or len(ranks) - len({*ranks}) > 1:
            yield from offers.natural_lays(side, hand)
        if wilds:
            yield from self._wild_lays(view, side, len(ranks))

    def _wild_lays(self, view: View, side: Side, naturals: int) -> Iterator[Lay]:
        """The longest clean melds stay so, if going out needs natural canastas."""
        clean = [meld for meld in side.melds.values() if side.wild.isdisjoint(meld.cards)]
        clean.sort(key=lambda meld: -len(meld.cards))
        due = side.canastas_lacking.get("natural", 0) if "natural" in self.book.canastas_due else 0
        kept = [MELD_NAMES[meld.rank] for meld in clean if not side.is_full(meld)][:due]
        lays = list(offers.finishing_lays(side, view.hand))
        if view.board.has_foot(view.board.turn) and naturals <= _SMALL_HAND:
            lays += offers.wild_lays(side, view.hand)
        return (lay for lay in lays if lay.plays[0].on not in kept)

    def _discards(self, board: Board, side: Side, hand: Cards) -> Iterator[Discard]:
        """A card that stops the pile comes first, and one that the next side has melded late."""
        theirs = self._side(board, board.turn % len(board.sizes) + 1).melds
        ranks = [card.rank for card in hand]

        def use(card: Card, rank: int) -> int:
            if card in side.wild:
                return 100
            if side.is_stop(rank):
                return 0
            return ranks.count(rank) + 2 if rank in theirs else ranks.count(rank)

        ranked = sorted([(use(card, rank), card) for card, rank in zip(hand, ranks, strict=True)])
        return (Discard(card) for _, card in ranked)
