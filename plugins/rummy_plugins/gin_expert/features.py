"""The options at a turn, each described in whole numbers.

Training compiles these same functions with Numba, so they keep to the Python that it takes.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rummy_plugins.gin import Solver, cards_of
from rummy_plugins.gin_expert.sight import NO_CARD, Sight

SURE = 1024
# A belief has a row of 52 chances, out of `SURE`, for each guess: that the card is in the stock,
# is loose in the opponent's hand, would meld there, fits a meld there, would let them knock,
# or would give them gin.
IN_STOCK, LOOSE, MELDS, FITS, KNOCKS, GINS = range(6)
GUESSES = 6
Belief = Sequence[Sequence[int]]

MOST_OPTIONS = 11
_TOP_VALUE = 15
_WHOLE_PACK = (1 << 52) - 1


class Option(NamedTuple):
    """Keeping the hand `kept`: by throwing `card` or, if `leaves`, by leaving it on the pile."""

    card: int
    kept: int
    loose: int
    outs: int
    gin_outs: int
    knock_outs: int
    # The net is told the rest.
    leaves: int
    takes: int
    deadwood: int
    over_limit: int
    can_knock: int
    is_gin: int
    loose_count: int
    fewest_loose: int
    one_loose: int
    two_loose: int
    highest: int
    second_highest: int
    # The next draw. Chances are out of `SURE`.
    meld_chance: int
    new_meld_chance: int
    longer_meld_chance: int
    gin_chance: int
    near_gin_chance: int
    knock_chance: int
    low_knock_chance: int
    meld_gain: int
    swap_gain: int
    loose_gain: int
    # The opponent's discards, and what they have seen of this hand.
    fed_outs: int
    fed_gain: int
    fed_gin: int
    telegraphed_outs: int
    shown_count: int
    # The loose cards.
    room: int
    least_room: int
    lone_count: int
    lone_points: int
    danger: int
    least_danger: int
    most_danger: int
    gin_danger: int
    least_gin_danger: int
    own_layoffs: int
    their_layoffs: int
    their_layoff_count: int
    # The card.
    value: int
    was_drawn: int
    card_melds: int
    card_fits: int
    card_knocks: int
    card_gins: int
    bait: int


FEATURES_FROM = Option._fields.index("leaves")


class _Odds(NamedTuple):
    """By value: the stock's weight up to it, and the gain from swapping such a card for a draw."""

    up_to: list[int]
    gain: list[int]
    room: list[int]


def loose_cards(solver: Solver, hand: int) -> int:
    """The cards that one best layout leaves unmelded."""
    left, loose = solver.deadwood(hand), 0
    for card in cards_of(hand):
        bit = 1 << card
        if solver.deadwood(hand ^ bit) + solver.values[card] == left:
            hand, loose, left = hand ^ bit, loose | bit, left - solver.values[card]
    return loose


def worth_a_look(sight: Sight, solver: Solver) -> bool:
    """Whether the top discard could be better than a draw."""
    if solver.outs(sight.hand) >> sight.top & 1:
        return True
    least = solver.best_discards(sight.hand | 1 << sight.top, sight.hand)[0]
    is_low = solver.values[sight.top] <= 4
    return least < solver.deadwood(sight.hand) and (is_low or least <= sight.limit)


def options(
    sight: Sight, solver: Solver, counter: Solver, belief: Belief, thorough: bool
) -> list[Option]:
    """`counter` values every card at 1. Only `thorough` includes the plainly bad discards."""
    hand = sight.hand if sight.top == NO_CARD else sight.hand | 1 << sight.top
    odds = _odds(sight, solver, belief[IN_STOCK], hand)
    found = []
    if sight.top != NO_CARD:
        held = loose_cards(solver, sight.hand)
        found.append(_option(sight, solver, counter, belief, odds, hand, sight.top, held))
    loose = loose_cards(solver, hand)
    worst = solver.best_discards(hand, sight.hand)[0] + 12
    for card in cards_of(sight.hand):
        bit = 1 << card
        if loose & bit:
            found.append(_option(sight, solver, counter, belief, odds, hand, card, loose ^ bit))
        elif thorough or solver.deadwood(hand ^ bit) <= worst:
            left = loose_cards(solver, hand ^ bit)
            found.append(_option(sight, solver, counter, belief, odds, hand, card, left))
    return found


def _odds(sight: Sight, solver: Solver, in_stock: Sequence[int], hand: int) -> _Odds:
    up_to, gain, room = [0] * (_TOP_VALUE + 1), [0] * (_TOP_VALUE + 1), [0] * 52
    for card in range(52):
        up_to[min(solver.values[card], _TOP_VALUE)] += in_stock[card]
    for value in range(1, _TOP_VALUE + 1):
        gain[value] = gain[value - 1] + up_to[value - 1]
        up_to[value] += up_to[value - 1]
    for held in cards_of(hand):
        for pair in solver.partners(held):
            if pair and not pair & (hand | sight.pile | sight.theirs):
                low = (pair & -pair).bit_length() - 1
                room[held] += in_stock[low] * in_stock[pair.bit_length() - 1] // SURE
    return _Odds(up_to, gain, room)


def _option(
    sight: Sight,
    solver: Solver,
    counter: Solver,
    belief: Belief,
    odds: _Odds,
    hand: int,
    card: int,
    loose: int,
) -> Option:
    in_stock, they_throw, they_meld = belief[IN_STOCK], belief[LOOSE], belief[MELDS]
    values, limit, stock = solver.values, sight.limit, sight.stock
    kept = hand ^ 1 << card
    deadwood, fewest = solver.deadwood(kept), counter.deadwood(kept)
    outs = solver.outs(kept) & _WHOLE_PACK & ~(hand | sight.pile)
    longer = solver.outs(kept ^ loose)
    shown = (sight.shown | hand ^ sight.hand) & kept
    neighbours = telegraphed = 0
    for pair in solver.partners(card):
        neighbours |= pair
    for known in cards_of(shown):
        for pair in solver.partners(known):
            telegraphed |= pair

    highest = second = room = lone_count = lone_points = 0
    danger = most_danger = gin_danger = own_layoffs = 0
    least_room = least_danger = least_gin_danger = 6 * SURE if loose else 0
    for each in cards_of(loose):
        value = values[each]
        if value > second:
            highest, second = (value, highest) if value > highest else (highest, value)
        room += odds.room[each]
        least_room = min(least_room, odds.room[each])
        if not solver.outs(kept ^ 1 << each) & outs ^ outs:
            lone_count += 1
            lone_points += value
        risk, gin_risk = they_meld[each], belief[GINS][each]
        danger += risk
        least_danger, most_danger = min(least_danger, risk), max(most_danger, risk)
        gin_danger += gin_risk
        least_gin_danger = min(least_gin_danger, gin_risk)
        own_layoffs += belief[FITS][each] * value

    melds = new = longer_chance = near_gin = low_knock = meld_gain = loose_gain = 0
    gin = knock = gin_outs = knock_outs = useful = 0
    fed = fed_gain = fed_gin = told = their_layoffs = their_layoff_count = bait = 0
    for out in cards_of(outs):
        bit, weight, thrown = 1 << out, in_stock[out], they_throw[out]
        if longer & bit:
            their_layoffs += thrown * values[out]
            their_layoff_count += thrown
            longer_chance += weight
        after = solver.best_discards(kept | bit, _WHOLE_PACK)[0]
        if after >= deadwood:
            continue
        count = counter.deadwood(kept | bit)
        useful |= bit
        melds += weight
        meld_gain += weight * (deadwood - after)
        loose_gain += weight * (fewest + 1 - count)
        fed += thrown
        fed_gain += thrown * (deadwood - after)
        if count < fewest:
            new += weight
        if count <= 3:
            near_gin += weight
        if telegraphed & bit:
            told += SURE
        if neighbours & bit:
            bait += SURE - weight
        if after <= limit:
            knock += weight
            knock_outs |= bit
            if after <= 4:
                low_knock += weight
            if not after:
                gin += weight
                gin_outs |= bit
                fed_gin += thrown

    slack = limit - deadwood + highest
    if slack >= 0:
        knock += odds.up_to[min(slack, _TOP_VALUE)]
    return Option(
        card,
        kept,
        loose,
        useful,
        gin_outs,
        knock_outs,
        int(card == sight.top),
        int(sight.top not in (NO_CARD, card)),
        deadwood,
        min(max(deadwood - limit, 0), 12),
        int(deadwood <= limit),
        int(deadwood == 0),
        loose.bit_count(),
        fewest,
        int(fewest == 1),
        int(fewest == 2),
        highest,
        second,
        melds // stock,
        new // stock,
        longer_chance // stock,
        gin // stock,
        near_gin // stock,
        min(knock // stock, SURE),
        low_knock // stock,
        meld_gain // stock,
        odds.gain[min(highest, _TOP_VALUE)] // stock,
        loose_gain // stock,
        fed,
        fed_gain,
        fed_gin,
        told,
        shown.bit_count(),
        room,
        least_room,
        lone_count,
        lone_points,
        danger,
        least_danger,
        most_danger,
        gin_danger,
        least_gin_danger,
        own_layoffs,
        their_layoffs,
        their_layoff_count,
        values[card],
        int(card == sight.drawn),
        they_meld[card],
        belief[FITS][card],
        belief[KNOCKS][card],
        belief[GINS][card],
        bait,
    )
