"""A hand sorted at a glance: each meld takes the best cards that are left, with no search."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rummy import PACK, Card
from rummy_plugins.melding.bots.distance.starts import Need
from rummy_plugins.melding.bots.reading import partners
from rummy_plugins.melding.hands import Cards, without_any
from rummy_plugins.melding.melds.offers import rows_of
from rummy_plugins.melding.melds.rules import SMALLEST_SET, MeldRules

_CACHED = 1 << 15


class Glance(NamedTuple):
    """A quick count of what a hand lacks.

    The melds that are needed have `missing` cards, which the `outs` would give.

    The `loose` cards are natural, and in no meld. Those `in_use` are for the last meld needed.
    """

    missing: int
    outs: frozenset[Card]
    loose: Cards
    in_use: Cards
    wilds: int


class _Gathered(NamedTuple):
    """Some cards toward one meld, and the `outs` that would join them."""

    size: int
    choices: int
    cards: Cards
    outs: frozenset[Card]


_NOTHING = _Gathered(0, 0, (), frozenset())


@lru_cache(1 << 8)
def glance(rules: MeldRules, needs: tuple[Need, ...], more_melds: bool, hand: Cards) -> Glance:
    """Sort a hand toward its `needs`.

    With `more_melds`, those that the hand has beyond its needs are kept too.
    """
    left = tuple([card for card in hand if card not in rules.wild])
    wilds = len(hand) - len(left)
    missing = 0
    outs: frozenset[Card] = frozenset()
    gathered = _NOTHING
    for need in needs:
        gathered = _best_gathered(rules, need, left)
        left = without_any(left, gathered.cards)
        missing += max(0, need.size - gathered.size)
        if gathered.size < need.size or more_melds:
            outs |= gathered.outs
    if more_melds:
        for need in _plain_melds(rules):
            while (meld := _best_gathered(rules, need, left)).size >= need.size:
                left, outs = without_any(left, meld.cards), outs | meld.outs
    return Glance(missing, outs, left, gathered.cards, wilds)


def _plain_melds(rules: MeldRules) -> Iterator[Need]:
    if rules.aces:
        yield Need("run", rules.shortest_run)
    if rules.sets:
        yield Need("set", SMALLEST_SET)


def _best_gathered(rules: MeldRules, need: Need, cards: Cards) -> _Gathered:
    lines: dict[int, Cards] = {}
    is_mixed = need.kind == "run" and rules.mixed_runs
    for card in cards:
        if need.kind == "set":
            key = card % 13
        elif is_mixed:
            key = 0
        else:
            key = card // 13
        lines[key] = (*lines.get(key, ()), card)
    found = [_gathered_from(rules, need, line) for line in lines.values() if len(line) > 1]
    return max(found, default=_NOTHING)


@lru_cache(_CACHED)
def _gathered_from(rules: MeldRules, need: Need, line: Cards) -> _Gathered:
    if need.kind == "run":
        cards, ranks = _toward_a_run(rules, need.size, line)
        suits = "cdhs" if rules.mixed_runs else line[0].suit
        outs = {card for rank in ranks for card in PACK[rank - 1 :: 13] if card.suit in suits}
    elif need.kind == "set":
        cards = tuple(dict.fromkeys(line)) if rules.different_suits else line
        outs = set(PACK[line[0].rank - 1 :: 13]) - set(cards if rules.different_suits else ())
    else:
        cards, outs = line, {card for card in PACK if card.suit == line[0].suit}
    return _Gathered(len(cards), len(outs), cards, frozenset(outs))


def _toward_a_run(rules: MeldRules, size: int, line: Cards) -> tuple[Cards, set[int]]:
    """The most cards that lie in one run, which may be longer, and the ranks that would join."""
    by_rank = {card.rank: card for card in line}
    rows = _rank_sets(rules, size)
    best = max([row.intersection(by_rank) for row in rows], key=len, default=frozenset[int]())
    while len(best) == size:
        size += 1
        rows = [row for row in _rank_sets(rules, size) if row > best]
        best = next((row for row in rows if row <= by_rank.keys()), best)
    ranks = {rank for row in rows if row >= best for rank in row - best}
    return tuple([by_rank[rank] for rank in sorted(best)]), ranks


@cache
def _rank_sets(rules: MeldRules, size: int) -> list[frozenset[int]]:
    return [frozenset(row) for row in rows_of(rules, size)]


@lru_cache(1 << 6)
def pairs_for(rules: MeldRules) -> list[list[frozenset[Card]]]:
    """By card, every two that make a meld with it."""
    return [[frozenset(pair) for pair in partners(rules, card)] for card in PACK]


@lru_cache(1 << 6)
def company_for(rules: MeldRules, sets: bool, runs: bool) -> list[frozenset[Card]]:
    """By card, the others that could be in a meld of three with it, of the kinds given."""
    found = []
    for card, pairs in zip(PACK, pairs_for(rules), strict=True):
        near = {other for pair in pairs for other in pair} - {card}
        found.append(frozenset(each for each in near if (sets if each.rank == card.rank else runs)))
    return found
