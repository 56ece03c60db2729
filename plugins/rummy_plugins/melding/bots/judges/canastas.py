"""What a side's melds and a hand's cards may yet earn in canastas."""

from collections import Counter
from functools import lru_cache
from math import comb
from typing import NamedTuple

from rummy import PACK, Card
from rummy_plugins.melding.bots.knowledge import Knowledge
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.parts.tables.sides.bonuses import for_a_canasta
from rummy_plugins.melding.parts.tables.sides.side import ALL_WILD, Side

# What a canasta that going out needs is worth beyond its bonus, against a mixed one's bonus.
NEEDED = 0.7
# What a wild card is worth before it is spent, against a mixed canasta's bonus.
_A_WILD_CARD = 0.35
# A side keeps only some of the cards that come to it, and gets only so many of those unseen.
_KEPT = 0.75
_LARGEST_SHARE = 0.45
_LEAST_BONUS = 5


class Bonuses(NamedTuple):
    """What a canasta of one rank may earn.

    It has `size` cards, of which `most_wilds` may be wild, each at a `wild_price`.
    """

    size: int
    natural: float
    mixed: float
    most_wilds: int
    wild_price: float
    starts_again: bool


class CanastaProspects:
    """The bonuses that the seat's side may yet earn, with about so many `turns` to come."""

    def __init__(self, know: Knowledge, side: Side, turns: float) -> None:
        self._know, self._book, self.turns = know, know.book, turns
        board, book = know.board, know.book
        partners = [seat for seat in side.seats if seat != know.seat]
        self._with_partners = [card for seat in partners for card in board.known[seat - 1]]
        unseen_held = sum(board.sizes[seat - 1] for seat in partners) - len(self._with_partners)
        feet = sum(board.feet[seat - 1] for seat in side.seats) if board.feet else 0
        drawn = turns * max(1, book.cards_drawn) * len(side.seats)
        coming = _KEPT * (drawn + (unseen_held / 2 + feet) * min(1, turns / 3))
        self.share = round(min(_LARGEST_SHARE, coming / know.unseen), 2)
        self._live = [sum(know.live[rank:52:13]) for rank in range(13)]
        self._partners_ranks = Counter(card.rank for card in self._with_partners)
        self.unit = max(book.mixed_canasta, _LEAST_BONUS * know.pack.average_value)
        self.wild_price = _A_WILD_CARD * self.unit * min(1, turns / 2)
        self._lacking = side.canastas_lacking
        most = max(n for n in range(book.canasta_size) if n <= _allowed(know, n))
        natural, mixed = self.bonus("natural"), self.bonus("mixed")
        closes = book.full_canasta != "grows"
        self._bonuses = Bonuses(book.canasta_size, natural, mixed, most, self.wild_price, closes)

    def bonus(self, kind: str, rank: int = 0) -> float:
        """What a canasta of a kind is worth, with its share in going out."""
        points = for_a_canasta(self._book, kind, rank)
        return points + (NEEDED * self.unit if kind in self._lacking else 0)

    def of_sets(self, side: Side, hand: Cards) -> float:
        """The bonuses still to come from sets, less the wild cards that they will take."""
        held = Counter([card.rank for card in hand if card not in side.wild])
        return sum([self.of_rank(side, rank, held[rank]) for rank in {*held, *side.melds} if rank])

    def of_rank(self, side: Side, rank: int, held: int) -> float:
        """The bonuses still to come from one rank, of which so many are `held`.

        It counts only what is above the bonuses that any rank may bring.
        """
        if side.is_stop(rank):
            return 0
        bonuses, live = self._bonuses, self._live[rank - 1]
        if rank in dict(self._book.special_canastas):
            bonuses = bonuses._replace(natural=self.bonus("special", rank))
        naturals, wilds = held + self._partners_ranks[rank], 0
        unstarted = _expected(bonuses, naturals - held, 0, live, self.share)
        if meld := side.melds.get(rank):
            wilds = sum([card in side.wild for card in meld.cards])
            if side.is_full(meld):
                again = _expected(bonuses, naturals, 0, live, self.share)
                return again - unstarted if bonuses.starts_again else -unstarted
            naturals += len(meld.cards) - wilds
        return _expected(bonuses, naturals, wilds, live, self.share) - unstarted

    def of_wild_cards(self, side: Side, held: int) -> float:
        """The bonus still to come from a wild canasta, less the cards that it will take."""
        if not side.meld_rules.wild_melds:
            return 0
        meld, size = side.melds.get(ALL_WILD), self._book.canasta_size
        laid = len(meld.cards) if meld and not side.is_full(meld) else 0
        # A partner adds to such a meld only once it is on the table.
        share = self.share if laid or len(side.seats) == 1 else self.share * 0.6
        chances = _chances(self._know.live_wilds, round(share, 2))
        chance = sum(chances[max(0, size - laid - held) :])
        return chance * max(0, self.bonus("wild") - (size - laid) * self.wild_price)

    def of_runs(self, side: Side, hand: Cards) -> tuple[float, list[Card]]:
        """The bonuses still to come from runs, and the cards that the hand keeps for them."""
        total = 0.0
        spare = list(hand)
        kept: list[Card] = []
        claimed: Counter[Card] = Counter()
        for run in sorted(side.open_runs.values(), key=lambda run: -len(run.cards)):
            ways = _ways_to_fill(side, run)
            if not ways:
                continue
            chance, cards = max((self._chance_of(way, spare, claimed), way) for way in ways)
            total += chance * self.bonus("run")
            for card in cards:
                if card in spare:
                    spare.remove(card)
                    kept.append(card)
                else:
                    claimed[card] += 1
        return total, kept

    def _chance_of(self, cards: Cards, held: list[Card], claimed: Counter[Card]) -> float:
        chance = 1.0
        for card in cards:
            if card not in held and card not in self._with_partners:
                copies = max(0, self._know.live[card] - claimed[card])
                chance *= 1 - (1 - self.share) ** copies
            else:
                chance *= 0.97
        return chance


def _allowed(know: Knowledge, wilds: int) -> int:
    return know.rules.wilds_allowed(know.book.canasta_size - wilds)


def _ways_to_fill(side: Side, run: Meld) -> list[Cards]:
    """The cards that would make a run full, for each place where it could then start."""
    rules, size = side.meld_rules, side.book.canasta_size
    ways = []
    ace = 13 * "cdhs".index(rules.suit_of(run) or "c")
    for start in range(run.start + len(run.cards) - size, run.start + 1):
        if rules.aces == "wrap" or start in rules.starts(size):
            places = [*range(start, run.start), *range(run.start + len(run.cards), start + size)]
            cards = tuple(PACK[ace + rules.rank_at(place) - 1] for place in places)
            if not any(card in side.wild or side.is_stop(card.rank) for card in cards):
                ways.append(cards)
    return ways


@lru_cache(maxsize=1 << 12)
def _chances(live: int, share: float) -> list[float]:
    """That none, one, two and so on of some live cards come to the side."""
    return [comb(live, n) * share**n * (1 - share) ** (live - n) for n in range(live + 1)]


@lru_cache(maxsize=1 << 15)
def _expected(bonuses: Bonuses, naturals: int, wilds: int, live: int, share: float) -> float:
    chances = enumerate(_chances(live, share))
    return sum([chance * _earned(bonuses, naturals + more, wilds) for more, chance in chances])


def _earned(bonuses: Bonuses, naturals: int, wilds: int) -> float:
    """By a meld that ends with so many natural cards, and has some wild ones already."""
    lacking = bonuses.size - naturals - wilds
    if lacking > 0:
        is_possible = wilds + lacking <= bonuses.most_wilds
        return max(0, bonuses.mixed - lacking * bonuses.wild_price) if is_possible else 0
    another = _earned(bonuses, -lacking, 0) if bonuses.starts_again else 0
    return another + (bonuses.mixed if wilds else bonuses.natural)
