"""Scripted players: the two baselines, and others between and around them."""

from typing import NamedTuple

import numpy as np

from rummy_plugins.gin.fast import table as rules
from rummy_plugins.gin.fast.compiling import jit
from rummy_plugins.gin.fast.settings import NO_CARD
from rummy_plugins.gin.fast.solver import (
    EVERY_SUIT,
    WHOLE_PACK,
    FastSolver,
    best_discards,
    deadwood,
    lowest,
    outs,
    value,
)
from rummy_plugins.gin.fast.table import GAINED, THROWN, Table, solver_of

ANY_MELD, BETTER_MELD, LOW_CARDS_TOO = range(3)
_DRAWS_WEIGHED = 7
_MOST_DEADWOOD = 160
# How often in a hundred a careless player takes a card that melds, and one that does not.
_CARELESS_TAKES, _IDLE_TAKES = 85, 12


class Style(NamedTuple):
    """How a script plays.

    `caution` and `noise` are in tenths. After `early` turns, a knock needs `late_limit`.
    """

    lookahead: int
    caution: int
    noise: int
    taking: int
    early: int
    late_limit: int


STYLES = {
    "simple": Style(0, 0, 0, ANY_MELD, 9999, 0),
    "patient": Style(18, 10, 0, BETTER_MELD, 3, 0),
}


@jit
def play_turn(table: Table, style: Style) -> None:
    """Pass the upcard, or play a turn to its end."""
    seat = table.turn
    if table.gained == NO_CARD:
        if takes(table, style):
            rules.take(table)
        else:
            rules.leave(table)
        if table.turn != seat:
            return
    card = _any_of(table, best_throws(table, style))
    limit = table.limit if table.turns // 2 < style.early else min(table.limit, style.late_limit)
    if deadwood(solver_of(table), table.hands[seat] ^ 1 << card) <= limit:
        rules.knock_with_best(table, table.hands[seat] ^ 1 << card)
    else:
        rules.discard(table, card)


@jit
def play_carelessly(table: Table) -> None:
    """Play a beginner's turn: take a discard on a whim, throw any loose card, and never knock."""
    seat = table.turn
    if table.gained == NO_CARD:
        melds = outs(solver_of(table), table.hands[seat]) >> rules.top_card(table) & 1
        if rules.below(table, 100) < (_CARELESS_TAKES if melds else _IDLE_TAKES):
            rules.take(table)
        else:
            rules.leave(table)
        if table.turn != seat:
            return
    allowed = rules.discardable(table)
    loose = _loose(solver_of(table), table.hands[seat], allowed)
    rules.discard(table, _any_of(table, loose or allowed))


@jit
def _any_of(table: Table, cards: int) -> int:
    if cards.bit_count() > 1:
        for _ in range(rules.below(table, cards.bit_count())):
            cards &= cards - 1
    return lowest(cards)


@jit
def takes(table: Table, style: Style) -> bool:
    """Whether a script of this style wants the top discard."""
    solver, hand, top = solver_of(table), table.hands[table.turn], rules.top_card(table)
    if style.taking == ANY_MELD:
        return bool(outs(solver, hand) >> top & 1)
    before, after = deadwood(solver, hand), best_discards(solver, hand | 1 << top, hand)[0]
    if style.taking == LOW_CARDS_TOO and value(solver, top) <= 3 and after <= before - 5:
        return True
    return deadwood(solver, hand | 1 << top) < before + value(solver, top) and after < before


@jit
def best_throws(table: Table, style: Style) -> int:
    """The cards that this style would be equally glad to throw."""
    solver, hand, allowed = solver_of(table), table.hands[table.turn], rules.discardable(table)
    if not (style.lookahead or style.caution or style.noise):
        return best_discards(solver, hand, allowed & ~_repeats(table) or allowed)[1]
    least, best = best_discards(solver, hand, allowed)
    return _least_costly(table, style, _candidates(solver, hand, allowed)) if least else best


@jit
def _repeats(table: Table) -> int:
    """The cards that this seat has already swapped with the one that it has just taken."""
    paired = 0
    for turn in range(table.turns - 2 if table.takes_in_a_row else -1, -1, -2):
        pair = 1 << table.log[turn, GAINED] | 1 << table.log[turn, THROWN]
        paired |= pair * (pair >> table.gained & 1)
    return paired


@jit
def _loose(solver: FastSolver, hand: int, allowed: int) -> int:
    """The cards of `allowed` that some best layout leaves out."""
    whole, loose = deadwood(solver, hand), 0
    for card in range(52):
        if (
            allowed >> card & 1
            and deadwood(solver, hand ^ 1 << card) + value(solver, card) == whole
        ):
            loose |= 1 << card
    return loose


@jit
def _candidates(solver: FastSolver, hand: int, allowed: int) -> int:
    """The loose cards within 5 points of the highest, or all if none is loose."""
    loose, highest, high = _loose(solver, hand, allowed), 0, 0
    for card in range(52):
        if loose >> card & 1:
            highest = max(highest, value(solver, card))
    for card in range(52):
        high |= (value(solver, card) >= highest - 5) << card
    return loose & high or allowed


@jit
def _least_costly(table: Table, style: Style, cards: int) -> int:
    solver, hand = solver_of(table), table.hands[table.turn]
    known = table.known & ~hand
    unseen = WHOLE_PACK & ~(hand | known | table.pile)
    weight, least, best = style.lookahead * 0.9 ** (table.turns // 2), np.inf, 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        kept, whim = hand ^ 1 << card, style.noise * rules.below(table, 1000) / 1000
        cost = deadwood(solver, kept) + (style.caution * _danger(card, known, unseen) + whim) / 10
        if weight:
            cost += weight * _best_draws(solver, kept, unseen)
        if cost < least - 1e-9:
            least, best = cost, 0
        best |= (cost < least + 1e-9) << card
    return best


@jit
def _best_draws(solver: FastSolver, kept: int, unseen: int) -> float:
    """The mean of the lowest deadwoods that one more card could bring."""
    melding, now = outs(solver, kept), deadwood(solver, kept)
    lighter, counts = best_discards(solver, kept, kept)[0], np.zeros(_MOST_DEADWOOD, np.int8)
    for card in range(52):
        if (unseen & melding) >> card & 1:
            counts[best_discards(solver, kept | 1 << card, kept | 1 << card)[0]] += 1
        elif unseen >> card & 1:
            counts[min(now, lighter + value(solver, card))] += 1
    total = weighed = 0
    for result in range(now + 1):
        count = min(counts[result], _DRAWS_WEIGHED - weighed)
        total, weighed = total + count * result, weighed + count
    return total / weighed


@jit
def _danger(card: int, known: int, unseen: int) -> int:
    rank, suit = card % 13, card // 13 * 13
    # Five bits, with the card in the middle.
    held = (known >> suit & 8191) << 2 >> rank & 0b11011
    gone = ~(((known | unseen) >> suit & 8191) << 2 >> rank) & 0b11011
    completes = held & 3 == 3 or held & 10 == 10 or held & 24 == 24
    blocked = gone & 3 and gone & 10 and gone & 24
    danger = 20 if completes else 5 * (held & 10).bit_count() + 3 * (held & 17).bit_count()
    danger -= 10 if blocked else 5 * (gone & 10).bit_count() + 3 * (gone & 17).bit_count()
    others = EVERY_SUIT << rank ^ 1 << card
    danger += (0, 4, 20, 20)[(others & known).bit_count()]
    return danger - (0, 4, 10, 10)[(others & ~(known | unseen)).bit_count()]
