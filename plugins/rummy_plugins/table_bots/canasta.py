"""The levels for Canasta."""

from abc import abstractmethod
from collections import Counter

from rummy import Bot, Card, Move, Turn
from rummy_plugins.canasta import WILD, Canasta, Side
from rummy_plugins.melding import Discard, Laid, Lay, Meld, Take, View


class Seat:
    """A turn, with the facts that every level looks at."""

    def __init__(self, turn: Turn) -> None:
        self.game: Canasta = turn.game
        self.view: View = turn.view
        self.board, self.hand, self.random = self.view.board, self.view.hand, turn.random
        self.following = turn.seat % self.game.rules.seats + 1
        self.ours, self.theirs = Side(self.board, turn.seat), Side(self.board, self.following)
        self.held = Counter(card.rank for card in self.hand if card not in WILD)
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
        gap = 7 - len(cards)
        return 0 <= gap <= min(self.wilds - 1, 3 - sum(card in WILD for card in cards))


class Level(Bot):
    game = "canasta"
    version = "1"

    @abstractmethod
    def lay(self, seat: Seat, lays: list[Lay]) -> Lay | None: ...

    @abstractmethod
    def discard(self, seat: Seat, cards: list[Card]) -> Card: ...

    def choose(self, turn: Turn) -> Move:
        moves = turn.moves()
        if turn.view.board.phase == "draw":
            return next((move for move in moves if isinstance(move, Take)), moves[0])
        seat = Seat(turn)
        cards = [move.card for move in moves if isinstance(move, Discard)]
        if not cards:
            return moves[0]
        lays = [move for move in moves if isinstance(move, Lay)]
        return (lays and self.lay(seat, lays)) or Discard(self.discard(seat, cards))


def _should_freeze(seat: Seat, pile_size: int) -> bool:
    """Whether a wild card is worth spending to keep the other side from a large pile."""
    exposed = all(rank in seat.theirs.melds for rank in seat.held)
    outplayed = len(seat.theirs.melds) > len(seat.ours.melds) + 1 and seat.wilds > 1
    return not seat.theirs.frozen and len(seat.board.pile) >= pile_size and (exposed or outplayed)


class Easy(Level):
    name = "easy"
    summary = "Melds all it can at once, wild cards too, and throws almost at random."

    def lay(self, seat: Seat, lays: list[Lay]) -> Lay | None:
        return max(lays, key=lambda lay: (len(lay.cards), len(seat.result(lay).cards)))

    def discard(self, seat: Seat, cards: list[Card]) -> Card:
        return min(seat.random.choice(cards), seat.random.choice(cards), key=WILD.__contains__)


class Normal(Level):
    name = "normal"
    summary = "Saves wild cards for canastas, keeps its pairs, and goes out when it can."

    def lay(self, seat: Seat, lays: list[Lay]) -> Lay | None:
        for lay in lays:
            if seat.goes_out(lay) or not seat.ours.melds or WILD.isdisjoint(lay.cards):
                return lay
        return _best_use_of_a_wild_card(seat, lays)

    def discard(self, seat: Seat, cards: list[Card]) -> Card:
        def worth(card: Card) -> tuple[int, int]:
            if card in WILD:
                return -1 if _should_freeze(seat, 8) else 9, seat.game.value(card)
            return 0 if card.rank == 3 else seat.held[card.rank], seat.game.value(card)

        return min(cards, key=worth)


def _best_use_of_a_wild_card(seat: Seat, lays: list[Lay]) -> Lay | None:
    useful = [lay for lay in lays if lay.cards[-1] in WILD and seat.builds_a_canasta(lay)]
    return max(useful, key=lambda lay: len(seat.result(lay).cards), default=None)


class Hard(Level):
    name = "hard"
    summary = "Fights for the pile, tracks the cards taken from it, and times going out."

    def lay(self, seat: Seat, lays: list[Lay]) -> Lay | None:
        ending = self._ending_soon(seat)
        out = [lay for lay in lays if seat.goes_out(lay)]
        if out and (ending or self._worth_going_out(seat)):
            return out[0]
        lays = [lay for lay in lays if lay not in out]
        if not seat.ours.melds:
            return next(iter(lays), None)
        for lay in lays:
            if WILD.isdisjoint(lay.cards) and (ending or not self._spends_a_pair(seat, lay)):
                return lay
        wild = _best_use_of_a_wild_card(seat, lays)
        return (
            wild
            if wild and (ending or not seat.ours.canastas or len(seat.result(wild).cards) == 7)
            else None
        )

    def _ending_soon(self, seat: Seat) -> bool:
        fewest = min(seat.board.sizes[other - 1] for other in seat.theirs.seats)
        return seat.board.stock_size < 6 or (not seat.theirs.canastas_needed and fewest <= 3)

    def _worth_going_out(self, seat: Seat) -> bool:
        """Not while its side holds more cards, and so has more canastas to come."""
        ours, theirs = (
            sum(seat.board.sizes[n - 1] for n in side.seats) for side in (seat.ours, seat.theirs)
        )
        building = [
            sum(len(m.cards) for m in side.melds.values()) for side in (seat.ours, seat.theirs)
        ]
        return ours + building[0] < theirs + building[1] + 8

    def _spends_a_pair(self, seat: Seat, lay: Lay) -> bool:
        """Whether `lay` gives up a pair that could take a frozen pile, and makes no canasta."""
        held = seat.held[lay.cards[0].rank]
        gives_up = held >= 2 > held - len(lay.cards)
        return seat.ours.frozen and gives_up and len(seat.result(lay).cards) < 7

    def discard(self, seat: Seat, cards: list[Card]) -> Card:
        board, pile = seat.board, len(seat.board.pile)
        known = Counter(card.rank for card in board.known[seat.following - 1])
        seen = Counter(
            c.rank for c in (*board.pile, *seat.hand, *(c for m in board.melds for c in m.cards))
        )

        def cost(card: Card) -> int:
            if card in WILD:
                return (25 if _should_freeze(seat, 4) else 60) + seat.game.value(card)
            if card.rank == 3:
                return -pile
            fits = card.rank in seat.theirs.melds and not seat.theirs.frozen
            chance = (
                100
                if fits or known[card.rank] >= 2
                else 5 * (7 - seen[card.rank]) + 20 * known[card.rank]
            )
            keeping = 12 * seat.held[card.rank] + 20 * (card.rank in seat.ours.melds)
            return max(0, chance) * (pile + 3) // 12 + keeping + seat.game.value(card) // 5

        return min(cards, key=cost)


LEVELS = [Easy, Normal, Hard]
