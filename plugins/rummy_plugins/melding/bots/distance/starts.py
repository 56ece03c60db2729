"""The melds that a hand has, or has made a start on."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from rummy import JOKER, PACK, Card
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.groups import packed
from rummy_plugins.melding.melds.meld import Kind, Meld
from rummy_plugins.melding.melds.rules import MeldRules

_CACHED = 1 << 15
_ACE = 1


class Need(NamedTuple):
    """A meld to make. One that `is_pure` has no card standing for another."""

    kind: Kind
    size: int
    is_pure: bool = False


class Gap(Struct, frozen=True, gc=False):
    """A card that is missing. Any of the `outs` will do, and so may a wild card."""

    outs: Cards
    takes_wild: bool


class Start(Struct, frozen=True, gc=False):
    """Some `cards` of a hand, which will be `size` melded cards once their `gaps` are filled.

    `held` has the same cards, packed. The `ends` could then be added. A run has a `stretch`: its
    suit, and the places of its lowest and highest card. Layoffs are a start of no `kind`.
    """

    kind: Kind | None
    cards: Cards
    held: int
    size: int
    gaps: tuple[Gap, ...] = ()
    ends: Cards = ()
    stretch: tuple[str, int, int] | None = None


def starts_on(rules: MeldRules, need: Need, hand: Cards, most_gaps: int) -> list[Start]:
    """Each group of two or more cards toward a meld, with `most_gaps` at most."""
    lines: dict[int, list[Card]] = {}
    for card in hand:
        if card not in rules.wild or (need.is_pure and rules.wild_as_itself and card != JOKER):
            lines.setdefault(_line_of(rules, need.kind, card), []).append(card)
    found: list[Start] = []
    for line in lines.values():
        if len(line) > 1:
            found += _in_line(rules, need, tuple(line), most_gaps)
    return found


def _line_of(rules: MeldRules, kind: Kind, card: Card) -> int:
    """The same number for cards that could share a meld."""
    if kind == "set":
        return card % 13
    return 0 if kind == "run" and rules.mixed_runs else card // 13


@lru_cache(_CACHED)
def _in_line(rules: MeldRules, need: Need, line: Cards, most_gaps: int) -> list[Start]:
    find = {"set": _sets, "run": _runs}.get(need.kind, _of_one_suit)
    return [start for start in find(rules, need, line) if len(start.gaps) <= most_gaps]


def _gaps(rules: MeldRules, need: Need, size: int, outs: list[Cards]) -> tuple[Gap, ...]:
    """The first of them take wild cards, as far as a meld of this size may have any."""
    wilds = 0 if need.is_pure or (need.kind == "run" and not rules.wild_runs) else len(outs)
    while wilds and (wilds > rules.wilds_allowed(size - wilds)):
        wilds -= 1
    wilds = min(wilds, size - rules.least_naturals)
    return tuple(Gap(cards, at < wilds) for at, cards in enumerate(outs))


def _sets(rules: MeldRules, need: Need, line: Cards) -> Iterator[Start]:
    cards = tuple(dict.fromkeys(line)) if rules.different_suits else line
    choices = [cards, *combinations(cards, len(cards) - 1)]
    if len(cards) >= 2 * need.size - 1:
        choices += [cards[: need.size], cards[need.size :]]
    for some in dict.fromkeys(choices):
        if len(some) > 1:
            alike = PACK[some[0].rank - 1 :: 13]
            outs = tuple(card for card in alike if not (rules.different_suits and card in some))
            size = max(need.size, len(some))
            gaps = _gaps(rules, need, size, [outs] * (size - len(some)))
            yield Start("set", some, packed(some), size, gaps, () if gaps else outs)


def _of_one_suit(rules: MeldRules, need: Need, line: Cards) -> Iterator[Start]:
    outs = tuple(card for card in PACK if card.suit == line[0].suit and card not in rules.wild)
    size = max(need.size, len(line))
    gaps = _gaps(rules, need, size, [outs] * (size - len(line)))
    yield Start("suit", line, packed(line), size, gaps, outs)


def _runs(rules: MeldRules, need: Need, line: Cards) -> Iterator[Start]:
    """One for each stretch from a card that is held to a higher one."""
    suit = "" if rules.mixed_runs else line[0].suit
    by_rank = {card.rank: card for card in line}
    places = [place for place in _places(rules) if rules.rank_at(place) in by_rank]
    for low, high in combinations(places, 2):
        if low > rules.longest or high - low >= rules.longest:
            continue
        ranks = [rules.rank_at(place) for place in range(low, high + 1)]
        cards = tuple(by_rank[rank] for rank in ranks if rank in by_rank)
        inside = [_of_rank(rank, suit) for rank in ranks if rank not in by_rank]
        ends = _of_places(rules, [low - 1, high + 1], suit)
        size = max(need.size, len(ranks))
        gaps = _gaps(rules, need, size, inside + [ends] * (size - len(ranks)))
        beyond = ends if size == len(ranks) else ()
        yield Start("run", cards, packed(cards), size, gaps, beyond, (suit, low, high))


def _places(rules: MeldRules) -> range:
    """Where a run's cards may lie. Runs that turn the corner go along the suit twice."""
    return range(1, 2 * rules.longest) if rules.aces == "wrap" else rules.starts(1)


def _of_places(rules: MeldRules, places: list[int], suit: str) -> Cards:
    allowed = [at for at in places if rules.aces == "wrap" or at in rules.starts(1)]
    ranks = dict.fromkeys(map(rules.rank_at, allowed))
    return tuple(card for rank in ranks for card in _of_rank(rank, suit))


def _of_rank(rank: int, suit: str) -> Cards:
    return tuple(card for card in PACK[rank - _ACE :: 13] if suit in ("", card.suit))


def layoff_starts(rules: MeldRules, melds: list[Meld], hand: Cards) -> list[Start]:
    """The cards that fit melds on the table, or would after one more."""
    found: list[Start] = []
    naturals = frozenset(hand) - rules.wild
    for meld in melds:
        for steps in _ways_on(rules, meld):
            found += _along(rules, meld, steps, naturals)
    return found


@lru_cache(1 << 12)
def _ways_on(rules: MeldRules, meld: Meld) -> list[list[Cards]]:
    """For each way in which a meld can grow, the cards that may come first, second and so on."""
    if not meld.start:
        return [[(card,)] for card in PACK if card not in rules.wild and rules.fits(meld, card)]
    suit, room = rules.suit_of(meld), rules.longest - len(meld.cards)
    down = [meld.start - 1 - step for step in range(room)]
    up = [meld.start + len(meld.cards) + step for step in range(room)]
    return [[_of_places(rules, [place], suit) for place in way] for way in (down, up)]


def _along(
    rules: MeldRules, meld: Meld, steps: list[Cards], naturals: frozenset[Card]
) -> Iterator[Start]:
    cards: list[Card] = []
    gaps: list[Gap] = []
    for at, wanted in enumerate(steps):
        if held := naturals.intersection(wanted):
            cards.append(min(held))
            ends = steps[at + 1] if at + 1 < len(steps) else ()
            yield Start(None, tuple(cards), packed(cards), at + 1, tuple(gaps), ends)
        elif gaps or not wanted:
            return
        else:
            gaps.append(Gap(wanted, rules.wild_runs and rules.room(meld.cards) > 0))
