"""The ways in which a card can meld with others of a hand, in a form that is quick to search.

A hand is packed into one whole number, with a field for each card that counts its copies. The
fields go rank by rank, and the jokers' is last. Taking cards from a hand is then a subtraction.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec import UNSET

from rummy import JOKER, PACK, Card
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.melds.rules import SMALLEST_SET, MeldRules

WIDTH = 6
FIELD = (1 << WIDTH) - 1
# The card of each field, and the field of each card.
CARD_AT = (*sorted(PACK, key=lambda card: (card.rank, card)), JOKER)
FIELD_OF = tuple(CARD_AT.index(card) for card in (*PACK, JOKER))
ONE = tuple(1 << WIDTH * field for field in FIELD_OF)

_CACHED = 1 << 15


def packed(cards: Iterable[Card]) -> int:
    """The number that stands for these cards."""
    return sum([ONE[card] for card in cards])


def unpacked(cards: int) -> Cards:
    """The cards that a number stands for, by rank."""
    found: list[Card] = []
    while cards:
        card = first_of(cards)
        found.append(card)
        cards -= ONE[card]
    return tuple(found)


def first_of(cards: int) -> Card:
    """The lowest of some packed cards."""
    return CARD_AT[((cards & -cards).bit_length() - 1) // WIDTH]


def copies(cards: int, card: Card) -> int:
    """How many of a card some packed cards have."""
    return cards >> WIDTH * FIELD_OF[card] & FIELD


def mask_of(cards: Iterable[Card]) -> int:
    """With `&`, it keeps only the copies of these cards."""
    return FIELD * packed(set(cards))


_TOP_BITS = packed(CARD_AT) << WIDTH - 1
_OF_RANK = tuple(mask_of(PACK[card.rank - 1 :: 13]) for card in PACK)
_OF_SUIT = tuple(mask_of(each for each in PACK if each.suit == card.suit) for card in PACK)


def holds(cards: int, some: int) -> bool:
    """Whether some packed cards are all among others. No field borrows from its top bit if so."""
    return ((cards | _TOP_BITS) - some) & _TOP_BITS == _TOP_BITS


class PackedGroup(NamedTuple):
    """Packed `cards` that meld with from `least` to `most` wild cards.

    Of those cards, `as_themselves` are wild ones that stand for themselves.
    """

    cards: int
    least: int
    most: int
    as_themselves: int
    is_run: bool


class _Shape(NamedTuple):
    """Natural `ranks` that make a run with from `least` to `most` wild cards."""

    ranks: tuple[int, ...]
    least: int
    most: int


class GroupFinder:
    """The groups under one table's rules. `groups_under` gives one that remembers its answers.

    A run passes over `most_gaps` missing cards at most. Unless `suits_matter`, a run in any suits
    takes the first card of each rank, and tries no other.
    """

    def __init__(self, rules: MeldRules, most_gaps: int, suits_matter: bool) -> None:
        self._rules, self._suits_matter = rules, suits_matter
        self._most_gaps = min(most_gaps, rules.most_wilds)
        self._wild = mask_of(rules.wild)
        self._sets = lru_cache(_CACHED)(self._find_sets)
        self._suited_runs = lru_cache(_CACHED)(self._find_suited_runs)
        self._shapes = lru_cache(_CACHED)(self._find_shapes)

    def holding(self, card: Card, cards: int, wilds: int) -> Iterable[PackedGroup]:
        """The groups of a card with others of the packed `cards`, given so many wild cards."""
        sets = self._sets(card, cards & _OF_RANK[card], wilds)
        if self._rules.mixed_runs:
            return self._with_mixed_runs(sets, card, cards, wilds)
        runs = self._suited_runs(card, cards & _OF_SUIT[card], wilds)
        return sets + runs if sets and runs else sets or runs

    def _find_sets(self, card: Card, alike: int, wilds: int) -> list[PackedGroup]:
        rules = self._rules
        if not rules.sets:
            return []
        found = []
        choices = []
        for other in PACK[card.rank - 1 :: 13]:
            most = min(copies(alike, other), 1 if rules.different_suits else FIELD)
            choices.append(
                [(other,) * count for count in range(most, -1, -1) if count or other != card]
            )
        for parts in product(*choices):
            some = sum(parts, ())
            least, most = self._wilds_for(len(some), SMALLEST_SET, rules.largest_set)
            if least <= min(most, wilds):
                found.append(self._group(some, least, most, False))
        return sorted(found, key=lambda group: group.least)

    def _find_suited_runs(self, card: Card, suited: int, wilds: int) -> list[PackedGroup]:
        line = unpacked(suited)
        ace = card - card.rank + 1
        shapes = self._shapes(card.rank, frozenset([each.rank for each in line]), wilds)
        return [
            self._group([PACK[ace + rank - 1] for rank in ranks], least, most, True)
            for ranks, least, most in shapes
        ]

    def _with_mixed_runs(
        self, sets: list[PackedGroup], card: Card, cards: int, wilds: int
    ) -> Iterator[PackedGroup]:
        yield from sets
        by_rank: dict[int, list[Card]] = {card.rank: [card]}
        for other in dict.fromkeys(unpacked(cards)):
            if other.rank in (0, card.rank):
                continue
            if self._suits_matter or other.rank not in by_rank:
                by_rank.setdefault(other.rank, []).append(other)
        for ranks, least, most in self._shapes(card.rank, frozenset(by_rank), wilds):
            for some in product(*[by_rank[rank] for rank in ranks]):
                yield self._group(some, least, most, True)

    def _find_shapes(self, rank: int, held: frozenset[int], wilds: int) -> list[_Shape]:
        """The ranks that make a run with one, the fullest first, and the wild cards for each."""
        rules = self._rules
        found = []
        wilds = wilds if rules.wild_runs else 0
        for ranks, span in self._spans(rank, held, min(wilds, self._most_gaps)).items():
            least, most = self._wilds_for(len(ranks), max(span, rules.shortest_run), rules.longest)
            if least <= min(most, wilds):
                found.append(_Shape(ranks, least, most if rules.wild_runs else 0))
        return sorted(found, key=lambda shape: (2 * shape.least - len(shape.ranks), shape.least))

    def _spans(self, rank: int, held: frozenset[int], gaps: int) -> dict[tuple[int, ...], int]:
        """For each choice of ranks around one, the length of the shortest run that has them."""
        rules = self._rules
        spans = dict[tuple[int, ...], int]()
        for place in rules.starts(1):
            if rules.rank_at(place) != rank:
                continue
            above = self._reaches(place, 1, held, gaps)
            for (low, down), (high, up) in product(self._reaches(place, -1, held, gaps), above):
                ranks = tuple(sorted((*low, rank, *high)))
                span = down + 1 + up
                if span - len(ranks) <= gaps and span < spans.get(ranks, rules.longest + 1):
                    spans[ranks] = span
        return spans

    def _reaches(
        self, place: int, step: int, held: frozenset[int], gaps: int
    ) -> list[tuple[tuple[int, ...], int]]:
        """Each choice of ranks to one side of a place, and how far its last one is."""
        rules = self._rules
        found = [(tuple[int, ...](), 0)]
        places = rules.starts(1)
        for distance in range(1, rules.longest):
            at = place + step * distance
            if rules.aces != "wrap" and at not in places:
                break
            if (rank := rules.rank_at(at)) in held:
                near = [ranks for ranks, _ in found if distance - len(ranks) - 1 <= gaps]
                found += [((*ranks, rank), distance) for ranks in near]
        return found

    def _wilds_for(self, naturals: int, smallest: int, largest: int) -> tuple[int, int]:
        """The fewest and the most wild cards that make a meld of a size; the most is -1 if none."""
        if naturals < self._rules.least_naturals:
            return 0, -1
        most = min(largest - naturals, self._rules.wilds_allowed(naturals))
        return max(0, smallest - naturals), most

    def _group(self, some: Sequence[Card], least: int, most: int, is_run: bool) -> PackedGroup:
        cards = packed(some)
        as_themselves = len(unpacked(cards & self._wild)) if cards & self._wild else 0
        return PackedGroup(cards, least, most, as_themselves, is_run)


@lru_cache(maxsize=64)
def groups_under(rules: MeldRules, most_gaps: int = 13, suits_matter: bool = True) -> GroupFinder:
    """The `GroupFinder` that all searches under these rules share."""
    return GroupFinder(rules, most_gaps, suits_matter)


@lru_cache(maxsize=64)
def natural_masks(rules: MeldRules) -> tuple[int, int]:
    """Masks for the cards that are natural, and for those that may serve as natural."""
    naturals = mask_of(set(PACK) - rules.wild)
    return naturals, mask_of(PACK) if rules.wild_as_itself else naturals


@lru_cache(maxsize=1 << 14)
def readings(rules: MeldRules, group: PackedGroup, wilds: Cards) -> list[Meld]:
    """Every meld that the rules make of a group and these wild cards."""
    own = [(card, card.rank if card in rules.wild else 0) for card in unpacked(group.cards)]
    begun = Meld(0, kind=("run" if group.is_run else "set") if group.cards else UNSET)
    return rules.ways(begun, 0, [*own, *((card, 0) for card in wilds)])
