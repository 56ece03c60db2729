"""The levels for sides that build canastas, and take the pile whole."""

from abc import abstractmethod
from collections import Counter
from itertools import chain

from rummy import Card, Move, Turn
from rummy_plugins.melding.bots.own_moves import worthwhile_own_move
from rummy_plugins.melding.bots.strategy import Strategy
from rummy_plugins.melding.events import Laid
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.moves import Discard, Lay, Take
from rummy_plugins.melding.parts.tables.sides.side import Side
from rummy_plugins.melding.parts.tables.sides.table import SideTables
from rummy_plugins.melding.rulebook_game import RulebookGame
from rummy_plugins.melding.state import View


def _side_of(turn: Turn, seat: int) -> Side:
    return SideTables.of(turn.game).side(turn.view.board, seat)


class Seat:
    """A turn, with the facts that every level looks at."""

    def __init__(self, turn: Turn) -> None:
        self.game: RulebookGame = turn.game
        self.view: View = turn.view
        self.board, self.hand, self.random = self.view.board, self.view.hand, turn.random
        self.following = turn.seat % self.game.rules.seats + 1
        self.ours, self.theirs = _side_of(turn, turn.seat), _side_of(turn, self.following)
        self.wild, self.size = self.ours.wild, self.ours.book.canasta_size
        self.held = Counter(card.rank for card in self.hand if card not in self.wild)
        self.wilds = len(self.hand) - self.held.total()

    def result(self, lay: Lay) -> Meld:
        laid = self.game.check(self.view, lay)[0]
        assert isinstance(laid, Laid)
        return laid.meld

    def goes_out(self, lay: Lay) -> bool:
        return len(self.hand) - len(lay.cards) <= 1

    def builds_a_canasta(self, lay: Lay) -> bool:
        """Whether the wild cards in hand would finish the meld that `lay` adds one to."""
        cards = self.result(lay).cards
        gap = self.size - len(cards)
        return 0 <= gap <= min(self.wilds - 1, self.ours.meld_rules.room(cards))

    @property
    def is_ending_soon(self) -> bool:
        """Whether the stock or the other side may end the hand before the next turn."""
        fewest = min(self.board.sizes[other - 1] for other in self.theirs.seats)
        return self.board.stock_size < 4 or (not self.theirs.canastas_needed and fewest <= 2)

    def danger_of_a_pair(self, rank: int) -> float:
        """About 1 if the next player surely holds a pair of this rank."""
        board, seats = self.board, self.game.rules.seats
        known = sum(card.rank == rank for card in board.known[self.following - 1])
        if known >= 2:
            return 1.2
        others = [cards for n, cards in enumerate(board.known, 1) if n != self.view.seat]
        placed = chain(self.hand, board.pile, *others, *(meld.cards for meld in board.melds))
        unseen: int = 4 * self.game.packs - sum(card.rank == rank for card in placed)
        danger = (0.23 * unseen + 0.9 * known) * min(1, board.sizes[self.following - 1] / 11)
        if any(card.rank == rank for card in board.pile[::-1][seats - 2 :: seats]):
            danger *= 0.35  # They threw one themselves.
        if not self.theirs.melds:
            return 0.15 * danger
        return 0.4 * danger if rank in self.theirs.melds else danger


class Level(Strategy):
    """What the three levels share."""

    @abstractmethod
    def lay(self, seat: Seat, lays: list[Lay]) -> Lay | None: ...

    @abstractmethod
    def discard(self, seat: Seat, cards: list[Card]) -> Card: ...

    def takes(self, turn: Turn, take: Take) -> bool:
        return True

    def choose(self, turn: Turn) -> Move:
        moves = turn.moves()
        if own := worthwhile_own_move(turn, self.level):
            return own
        if turn.view.board.claimants:
            return moves[0]
        if turn.view.board.phase == "draw":
            takes = (move for move in moves if isinstance(move, Take) and self.takes(turn, move))
            return next(takes, moves[0])
        seat = Seat(turn)
        cards = [move.card for move in moves if isinstance(move, Discard)]
        if not cards:
            return moves[0]
        lays = [move for move in moves if isinstance(move, Lay)]
        return (lays and self.lay(seat, lays)) or Discard(self.discard(seat, cards))


def _drawing_is_better(turn: Turn, worthwhile_pile: int) -> bool:
    """A draw of two cards beats a small pile, once the side has melded."""
    board, side = turn.view.board, _side_of(turn, turn.seat)
    return side.book.cards_drawn > 1 and len(board.pile) < worthwhile_pile and bool(side.melds)


def _should_freeze(seat: Seat) -> bool:
    """Whether a wild card is worth spending to keep the other side from a large pile."""
    exposed = all(rank in seat.theirs.melds for rank in seat.held)
    outplayed = len(seat.theirs.melds) > len(seat.ours.melds) + 1 and seat.wilds > 1
    return not seat.theirs.frozen and len(seat.board.pile) >= 8 and (exposed or outplayed)


class Easy(Level):
    """Melds all it can at once, wild cards too, and throws almost at random."""

    def lay(self, seat: Seat, lays: list[Lay]) -> Lay | None:
        return max(lays, key=lambda lay: (len(lay.cards), len(seat.result(lay).cards)))

    def discard(self, seat: Seat, cards: list[Card]) -> Card:
        return min(seat.random.choice(cards), seat.random.choice(cards), key=seat.wild.__contains__)


class Normal(Level):
    """Saves wild cards for canastas, keeps its pairs, and goes out when it can."""

    def takes(self, turn: Turn, take: Take) -> bool:
        return not _drawing_is_better(turn, worthwhile_pile=2)

    def lay(self, seat: Seat, lays: list[Lay]) -> Lay | None:
        for lay in lays:
            if seat.goes_out(lay) or not seat.ours.melds or seat.wild.isdisjoint(lay.cards):
                return lay
        return _best_use_of_a_wild_card(seat, lays)

    def discard(self, seat: Seat, cards: list[Card]) -> Card:
        def worth(card: Card) -> tuple[int, int]:
            if card in seat.wild:
                return -1 if _should_freeze(seat) else 9, seat.game.value(card)
            return 0 if seat.ours.is_stop(card.rank) else seat.held[card.rank], seat.game.value(
                card
            )

        return min(cards, key=worth)


def _best_use_of_a_wild_card(seat: Seat, lays: list[Lay]) -> Lay | None:
    useful = [lay for lay in lays if lay.cards[-1] in seat.wild and seat.builds_a_canasta(lay)]
    return max(useful, key=lambda lay: len(seat.result(lay).cards), default=None)


class Hard(Level):
    """Fights for the pile: keeps pairs, counts cards, and starves the other side's melds.

    Its weights come from a search over games of Canasta against `normal`.
    """

    def takes(self, turn: Turn, take: Take) -> bool:
        """A small pile is not worth a wild card, unless it comes with the side's first melds."""
        if _drawing_is_better(turn, worthwhile_pile=4):
            return False
        board = turn.view.board
        side = _side_of(turn, turn.seat)
        spends = any(card in side.wild for play in take.plays for card in play.cards)
        return not (spends and len(board.pile) < 12 and side.melds)

    def lay(self, seat: Seat, lays: list[Lay]) -> Lay | None:
        ending = seat.is_ending_soon
        for lay in lays:
            if seat.goes_out(lay) or not seat.ours.melds:
                return lay
            if seat.wild.isdisjoint(lay.cards) and (ending or not self._spends_a_pair(seat, lay)):
                return lay
        return _best_use_of_a_wild_card(seat, lays)

    def _spends_a_pair(self, seat: Seat, lay: Lay) -> bool:
        """Whether `lay` gives up a pair that could take a frozen pile, and makes no canasta."""
        held, size = seat.held[lay.cards[0].rank], len(seat.result(lay).cards)
        finishes = size - len(lay.cards) < seat.size <= size
        return seat.ours.frozen and held >= 2 > held - len(lay.cards) and not finishes

    def discard(self, seat: Seat, cards: list[Card]) -> Card:
        pile, theirs = len(seat.board.pile), seat.theirs

        def cost(card: Card) -> float:
            rank, value = card.rank, seat.game.value(card)
            if card in seat.wild:
                return 150 + value - 4 * pile * (not theirs.frozen)
            if seat.ours.is_stop(rank):
                return 12 - 8 * pile
            keeping = 20 * min(3, seat.held[rank] - 1) + 30 * (rank in seat.ours.melds)
            keeping += value * (1 if seat.ours.melds else 4)
            if rank in theirs.melds and not theirs.frozen:
                size = len(theirs.melds[rank].cards)
                return keeping + 20 * (pile - 4) + 30 * (size - 2) * (size < seat.size)
            # A pile of a few cards is bait: taking it costs them a draw, and often a pair.
            return keeping + 20 * (pile - 4) * seat.danger_of_a_pair(rank)

        return min(cards, key=cost)
