"""One way to finish a hand, with its wild cards placed and its empty places priced."""

from msgspec import Struct

from rummy import Card
from rummy_plugins.melding.bots.distance.aims import Aim
from rummy_plugins.melding.bots.distance.prices import Prices
from rummy_plugins.melding.bots.distance.search import Piece, Sharing
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.groups import mask_of, unpacked
from rummy_plugins.melding.melds.rules import SMALLEST_SET

# A meld that is still to be made will take layoffs too: so many live cards for each pack.
_FUTURE_ENDS = 1.0
_WEIGHT_OF_THE_OPENING = 0.5
# Two cards toward a meld are not yet safe, but count for less than two that are loose.
_SAFETY_OF_A_START = 0.25


class HandPlan(Struct, frozen=True, gc=False):
    """One way to meld a whole hand, and what it still lacks.

    `distance` adds up the prices of the missing cards, of which there are `missing`.

    `to_go_down` is the part of it that must come first. `waiting` has the pieces that lack a card
    even with the wild ones placed, and `gains` what each natural card would take off the distance.
    `safe_points` are those of the cards in melds, and a share of those on the way to one.
    """

    distance: float
    missing: int
    to_go_down: float
    safe_points: float
    pieces: tuple[Piece, ...]
    waiting: list[Piece]
    gains: dict[Card, float]
    spare: int

    @property
    def spare_cards(self) -> Cards:
        """The cards that are in no piece, wild ones included."""
        return unpacked(self.spare)


class _Hole(Struct, gc=False):
    """A missing card of a `piece`, or of none. It `is_open` unless a wild card fills it."""

    price: float
    takes_wild: bool
    outs: Cards = ()
    piece: Piece | None = None
    is_open: bool = True


class HandPlanner:
    """Prices the ways to finish a hand that will have `size` cards at the end of the turn."""

    def __init__(self, know: Knowledge, prices: Prices, aim: Aim, size: int) -> None:
        self._know, self._prices, self._aim, self._size = know, prices, aim, size
        book, rules = know.book, know.rules
        self._wild_mask = mask_of(rules.wild)
        self._on_the_table = know.layoffs(aim.table)
        self._new_meld = prices.from_one_card(SMALLEST_SET if rules.sets else rules.shortest_run)
        # With no last discard to keep, the card that is drawn can be melded with all the rest.
        self.room = size if book.final_discard or book.table == "concealed" else size + 1

    def plan(self, way: Sharing) -> HandPlan:
        """The plan that a sharing of the cards leads to."""
        holes = [hole for piece in way.pieces for hole in _holes_of(piece)]
        holes += self._empty_places(way)
        wilds = unpacked(way.spare & self._wild_mask)
        freed = _place_wild_cards(holes, len(wilds))
        gains: dict[Card, float] = {}
        waiting: list[Piece] = []
        distance = to_go_down = 0.0
        missing = 0
        for hole in holes:
            gain = hole.price if hole.is_open else min(hole.price, freed)
            for card in hole.outs:
                if gain > gains.get(card, 0):
                    gains[card] = gain
            if hole.is_open:
                distance += hole.price
                missing += 1
                if hole.piece:
                    waiting.append(hole.piece)
                    to_go_down += hole.price if hole.piece.need else 0
        if self._aim.opening and not self._aim.needs:
            to_go_down = self._to_open(way.pieces, holes)
            distance += _WEIGHT_OF_THE_OPENING * to_go_down
        safe = self._know.points(wilds) + self._safe_points(way.pieces, waiting)
        if self._aim.is_whole:
            to_go_down = distance
        return HandPlan(distance, missing, to_go_down, safe, way.pieces, waiting, gains, way.spare)

    def _empty_places(self, way: Sharing) -> list[_Hole]:
        """The cards that the pieces leave to find, as layoffs or as new melds."""
        places = self._size - way.size
        if places <= 0:
            return []
        laid_off = [piece.start.cards for piece in way.pieces if not piece.start.kind]
        ends = self._on_the_table.difference(*laid_off)
        ends = ends.union(*[piece.start.ends for piece in way.pieces])
        unmade = sum([1 for piece in way.pieces if not piece.start.ends and piece.prices])
        count = self._know.count_live(tuple(ends)) + unmade * _FUTURE_ENDS * self._know.book.packs
        layoff = self._prices.of_outs(count)
        size = len(self._new_meld) + 1
        most_melds = (self.room - way.size) // size if self._aim.more_melds else 0

        def price_with(melds: int) -> float:
            return melds * sum(self._new_meld) + max(0, places - melds * size) * layoff

        melds = min(range(most_melds + 1), key=price_with)
        holes = [_Hole(price, True) for price in self._new_meld * melds]
        return holes + [_Hole(layoff, True, tuple(ends)) for _ in range(places - melds * size)]

    def _safe_points(self, pieces: tuple[Piece, ...], waiting: list[Piece]) -> float:
        total = 0.0
        for piece in pieces:
            is_made = not any(piece is each for each in waiting)
            total += self._know.points(piece.start.cards) * (1 if is_made else _SAFETY_OF_A_START)
        return total

    def _to_open(self, pieces: tuple[Piece, ...], holes: list[_Hole]) -> float:
        """The price of the cheapest melds that are worth the opening."""
        offers = []
        for piece in pieces:
            if piece.start.kind:
                start = piece.start
                worth = self._know.points(start.cards) * start.size / len(start.cards)
                price = sum([hole.price for hole in holes if hole.piece is piece and hole.is_open])
                offers.append((price, max(1, worth)))
        short, total = float(self._aim.opening), 0.0
        for price, worth in sorted(offers, key=lambda offer: offer[0] / offer[1]):
            if short > 0:
                short -= worth
                total += price
        usual_worth = SMALLEST_SET * self._know.pack.average_value
        new_melds = 0 if short <= 0 else 0.5 + 0.5 * short / usual_worth
        return total + new_melds * sum(self._new_meld)


def _holes_of(piece: Piece) -> list[_Hole]:
    if piece.start.cards:
        gaps = zip(piece.start.gaps, piece.prices, strict=True)
        return [_Hole(price, gap.takes_wild, gap.outs, piece) for gap, price in gaps]
    takes_wild = not (piece.need and piece.need.is_pure)
    return [_Hole(price, takes_wild, (), piece) for price in piece.prices]


def _place_wild_cards(holes: list[_Hole], wilds: int) -> float:
    """Fill the dearest holes. It gives the price of the one that another wild card would fill."""
    if not wilds:
        return 0
    dearest = sorted([hole for hole in holes if hole.takes_wild], key=lambda hole: -hole.price)
    for hole in dearest[:wilds]:
        hole.is_open = False
    return dearest[wilds].price if wilds < len(dearest) else 0
