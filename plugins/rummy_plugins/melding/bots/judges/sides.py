"""The judge of sides that build canastas."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property

from msgspec.structs import replace

from rummy import Card, Move
from rummy_plugins.melding.bots import weights
from rummy_plugins.melding.bots.judges.canastas import NEEDED, CanastaProspects
from rummy_plugins.melding.bots.judges.judge import Judge, Terms, Verdict
from rummy_plugins.melding.bots.judges.pile import PileFight
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.moves import Discard, Draw, Lay, Pass, Take
from rummy_plugins.melding.parts.tables.sides.offers import finishing_lays
from rummy_plugins.melding.parts.tables.sides.side import Side
from rummy_plugins.melding.parts.tables.sides.table import SideTables
from rummy_plugins.melding.state import View

# The turns that each canasta still needed adds to a hand, and those that going out then takes.
_TURNS_A_CANASTA = 3
_TURNS_TO_GO_OUT = 2
_LONGEST_WAIT = 12
_SHARE_THAT_IS_WILD = 1 / 6
_POINTS_PER_WORTH_IN_A_FIGHT = 0.55


class Sides(Judge):
    """Plays for its side's canastas, and for the pile.

    A lay is valued by the hand that it leaves, with the discard that is best as things stand.
    """

    known_moves = (Draw, Pass, Take, Lay, Discard)

    def __init__(self, know: Knowledge) -> None:
        super().__init__(know)
        self._table = SideTables.of(self.game)
        self.ours = self._table.side(know.board, know.seat)
        self.theirs = self._table.side(know.board, (know.opponents or [know.seat])[0])
        self.prospects = CanastaProspects(know, self.ours, self.turns_left)
        self.pile = PileFight(know, self.ours, self.theirs, self.prospects)
        self._on_the_table = cache(self._count_the_table)

    @cached_property
    def weights(self) -> Mapping[str, float]:
        """They depend on how much of the pile is taken, and on whether it fights for that."""
        book = self.know.book
        if book.cards_taken or book.pile != "whole-pile":
            return weights.BOOKS
        is_worth_a_fight = self.skill.reads_others and book.runs == "none"
        return weights.PILE_FIGHT if is_worth_a_fight else weights.CANASTAS

    @property
    def points_per_worth(self) -> float:
        """Less in a fight for the pile, whose weights are larger."""
        if self.weights is weights.PILE_FIGHT:
            return _POINTS_PER_WORTH_IN_A_FIGHT
        return super().points_per_worth

    @property
    def slip(self) -> float:
        """What carelessness may cost: a tenth of a mixed canasta."""
        return self.prospects.unit / 10

    def candidates(self) -> Sequence[Move]:
        """The moves on offer, and the lays of several cards that finish a canasta."""
        moves = super().candidates()
        if self.view.board.phase != "play" or not self.ours.all_melds:
            return moves
        more = [lay for lay in finishing_lays(self.ours, self.view.hand) if len(lay.cards) > 1]
        return [*moves, *(lay for lay in more if self.game.is_legal(self.view, lay))]

    @cached_property
    def turns_left(self) -> float:
        """About how many more turns the seat will have."""
        board, book = self.know.board, self.know.book
        by_the_stock = board.stock_size / (len(board.sizes) * max(1, book.cards_drawn))
        if book.empty_stock != "ends":
            by_the_stock += _LONGEST_WAIT
        others = [self._table.side(board, seat) for seat in self.know.opponents]
        waits = [self._turns_to_go_out(side) for side in others]
        return 0 if board.went_out else min(_LONGEST_WAIT, by_the_stock, *waits)

    def _turns_to_go_out(self, side: Side) -> float:
        board = self.know.board
        feet = board.feet or (0,) * len(board.sizes)
        fewest = min(board.sizes[seat - 1] + feet[seat - 1] for seat in side.seats)
        return _TURNS_A_CANASTA * side.canastas_needed + _TURNS_TO_GO_OUT + fewest / 2

    def weigh(self, move: Move) -> Verdict:
        """Weigh the melds and the hand that a move leaves, and what it gains or throws."""
        view = self.view
        if isinstance(move, Discard):
            return self._throwing(view, self.ours, move.card)
        if isinstance(move, Draw | Pass):
            cards = max(1, self.know.book.cards_drawn) if isinstance(move, Draw) else 0
            terms = self.holding(view, self.ours, view.hand)
            return self.summed({**terms, "a fresh card": cards * self._scale}, view)
        then = self.game.foresee(view, self.game.events_of(view, move))
        side = self._table.side(then.board)
        if isinstance(move, Take):
            taken = len(view.board.pile) - len(then.board.pile)
            terms = {**self.holding(then, side, then.hand), "the pile": taken * self._scale}
            return replace(self.summed(terms, then), steps=(move,))
        return replace(self._after_a_lay(then, side), steps=(move,))

    def _after_a_lay(self, then: View, side: Side) -> Verdict:
        if not then.hand:
            return self._with_no_cards(then, side, None)
        ranked = [card for card in self._discards_by_worth if card in then.hand]
        return self._throwing(then, side, (ranked or then.hand)[0])

    @cached_property
    def _discards_by_worth(self) -> Sequence[Card]:
        moves = [move for move in self.offered if isinstance(move, Discard)]
        return [move.card for move in sorted(moves, key=lambda move: -self.verdict(move).worth)]

    def _throwing(self, then: View, side: Side, card: Card) -> Verdict:
        if not (hand := without(then.hand, [card])):
            return self._with_no_cards(then, side, card)
        terms = self.holding(then, side, hand)
        terms.update(self.pile.throwing(card))
        return self.summed(terms, then, card)

    @cached_property
    def _scale(self) -> float:
        """1 where a mixed canasta earns 300."""
        return self.prospects.unit / 300

    def _count_the_table(self, side: Side) -> Terms:
        prospects, melds = self.prospects, side.all_melds.values()
        kinds = [(side.kind_of(meld), meld.rank) for meld in melds if side.is_full(meld)]
        has_a_partner = len(side.seats) > 1
        return {
            "canastas": sum([prospects.bonus(kind, rank) for kind, rank in kinds]),
            "melded": sum([side.points(meld.cards) for meld in melds]),
            "cards laid": self._scale * sum([len(meld.cards) for meld in melds]),
            "melds begun": self._scale * (len(melds) - len(kinds)) if has_a_partner else 0,
            "going down": self._scale if melds else 0,
            "ready to go out": -NEEDED * prospects.unit * side.canastas_lacking.get("", 0),
        }

    def holding(self, then: View, side: Side, hand: Cards) -> Terms:
        """The terms for a side's melds, and the cards that the seat keeps."""
        prospects, terms = self.prospects, dict(self._on_the_table(side))
        terms["runs"], for_runs = prospects.of_runs(side, hand) if side.runs else (0, [])
        wilds = sum([card in side.wild for card in hand])
        terms["prospects"] = prospects.of_sets(side, without(hand, for_runs))
        terms["wild cards"] = wilds * prospects.wild_price
        terms["points to meld"] = side.points(tuple(card for card in hand if card in side.wild))
        terms["wild canasta"] = prospects.of_wild_cards(side, wilds)
        terms["late points"] = -side.points(hand) / (1 + self.turns_left) ** 2
        if then.board.has_foot(self.know.seat):
            terms["the foot"] = -self._scale * (len(hand) + 2)
        elif self.ours.all_melds and self.ours.canastas_needed <= 1:
            terms["cards to shed"] = -self._cards_to_shed(side, hand) * self._keenness_to_go_out
        if self.skill.looks_ahead:
            terms.update(self.pile.keeping(side, hand))
        return terms

    def _cards_to_shed(self, side: Side, hand: Cards) -> float:
        """Those that could not be laid, with a pair counting as less than two."""
        held = Counter([card.rank for card in hand if card not in side.wild])
        sizes = [count for rank, count in held.items() if count < 3 and rank not in side.melds]
        return sizes.count(1) + 1.2 * sizes.count(2)

    @cached_property
    def _keenness_to_go_out(self) -> float:
        return 15 * self._scale

    def _with_no_cards(self, then: View, side: Side, card: Card | None) -> Verdict:
        if then.board.has_foot(self.know.seat):
            terms = self.holding(then, side, ())
            terms["the foot"] = self._scale if card is None else 0
            return self.summed(terms, then, card)
        know, terms = self.know, dict(self._on_the_table(side))
        is_concealed = self._table.is_concealed(then.board, know.seat)
        terms["going out"] = (
            know.book.concealed_points if is_concealed else know.book.going_out_points
        )
        terms["cards caught"] = self.points_held(know.opponents) - self.points_held(side.seats)
        in_partners_hands = sum(
            then.board.sizes[seat - 1] for seat in side.seats if seat != know.seat
        )
        terms["the partner's cards"] = (
            -self._scale * in_partners_hands * min(1, self.turns_left / 3)
        )
        terms["chances lost"] = self._their_chances()
        terms["winning"] = self._end_of_the_game(then, side)
        return self.summed(terms, then, card)

    def points_held(self, seats: Sequence[int]) -> float:
        """About what some other players hold."""
        know, board = self.know, self.know.board
        total = 0.0
        for seat in set(seats) - {know.seat}:
            known = board.known[seat - 1]
            foot = board.feet[seat - 1] if board.feet else 0
            unknown = board.sizes[seat - 1] - len(known) + foot
            total += know.points(known) + 1.5 * unknown * know.pack.average_value
        return total

    def _their_chances(self) -> float:
        """The canastas that the other side may yet make, which going out takes from it."""
        theirs, board = self.theirs, self.know.board
        seen = tuple(card for seat in theirs.seats for card in board.known[seat - 1])
        cards = sum(board.sizes[seat - 1] for seat in theirs.seats)
        from_wild_cards = cards * _SHARE_THAT_IS_WILD * self.prospects.wild_price
        chances = self.prospects.of_sets(theirs, seen) + from_wild_cards + self.pile.worth
        return chances if self.skill.holds_back else 10 * self.prospects.unit

    def _end_of_the_game(self, then: View, side: Side) -> float:
        """Much for going out if that wins the game, and as much against if it loses."""
        know, scores = self.know, then.board.scores
        if not know.book.target or not self.skill.holds_back:
            return 0
        no_hands = ((),) * len(scores)
        ours = scores[know.seat - 1] + side.count(no_hands, know.book.going_out_points).points
        ours_left = ours - self.points_held(side.seats)
        theirs = scores[self.theirs.seats[0] - 1] + self.theirs.count(no_hands).points
        theirs_left = theirs - self.points_held(self.theirs.seats)
        if max(ours_left, theirs_left) < know.book.target:
            return 0
        return 5 * self.prospects.unit * (1 if ours_left > theirs_left else -1)
