"""The options at a turn, each described in whole numbers.

`fast` compiles these same functions with Numba, so they keep to the Python that it takes.
"""

from typing import NamedTuple

from rummy_plugins.gin import Solver
from rummy_plugins.gin_expert.sight import Sight
from rummy_plugins.gin_expert.survey import (
    FITS,
    GINS,
    KNOCKS,
    MELDS,
    SURE,
    TOP_VALUE,
    WHOLE_PACK,
    Belief,
    Survey,
    numbers_in,
    survey,
    uses_and_needs,
)
from rummy_plugins.gin_fast.settings import NO_CARD

MOST_OPTIONS = 11


class Option(NamedTuple):
    """Keeping the hand `kept`: by throwing `card` or, if `leaves`, by leaving it on the pile."""

    card: int
    kept: int
    loose: int
    meld_outs: int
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
    # Whether the opponent will let the outs go: they throw high cards, and keep those that meld.
    out_points: int
    fed_points: int
    wanted_outs: int
    gin_out_points: int
    draws_last: int


FEATURES_FROM = Option._fields.index("leaves")


def loose_cards(solver: Solver, hand: int) -> int:
    """The cards that one best layout leaves unmelded."""
    left, loose = solver.deadwood(hand), 0
    for card in numbers_in(hand):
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
    cards = sight.hand if sight.top == NO_CARD else sight.hand | 1 << sight.top
    hand = survey(sight, solver, counter, belief, cards)
    found = []
    if sight.top != NO_CARD:
        held = loose_cards(solver, sight.hand & ~hand.stray) | sight.hand & hand.stray
        found.append(_option(sight, solver, counter, belief, hand, sight.top, held))
    loose = loose_cards(solver, cards ^ hand.stray) | hand.stray
    worst = solver.best_discards(cards, sight.hand)[0] + 12
    for card in numbers_in(sight.hand):
        bit = 1 << card
        if loose & bit:
            found.append(_option(sight, solver, counter, belief, hand, card, loose ^ bit))
        elif thorough or solver.deadwood(cards ^ bit) <= worst:
            left = loose_cards(solver, cards ^ hand.stray ^ bit) | hand.stray
            found.append(_option(sight, solver, counter, belief, hand, card, left))
    return found


def _option(
    sight: Sight,
    solver: Solver,
    counter: Solver,
    belief: Belief,
    hand: Survey,
    card: int,
    loose: int,
) -> Option:
    values, limit, stock = solver.values, sight.limit, sight.stock
    own_bit, own_value = 1 << card, values[card]
    kept, is_stray = hand.cards ^ own_bit, hand.stray & own_bit != 0
    deadwood = hand.deadwood - own_value if is_stray else solver.deadwood(kept)
    fewest = hand.fewest - 1 if is_stray else counter.deadwood(kept)
    melded = kept ^ loose
    longer = solver.outs(melded) if melded else 0
    shown = (sight.shown | hand.cards ^ sight.hand) & kept
    neighbours = telegraphed = 0
    for pair in solver.partners(card):
        neighbours |= pair
    if shown:
        for known in numbers_in(shown):
            for pair in solver.partners(known):
                telegraphed |= pair

    melds = new = longer_chance = near_gin = low_knock = meld_gain = loose_gain = 0
    gin = knock = gin_outs = knock_outs = useful = needed = 0
    fed = fed_gain = fed_gin = told = their_layoffs = their_layoff_count = bait = 0
    out_points = fed_points = wanted_outs = gin_out_points = 0
    for bit, out, weight, thrown, uses, needs, discards, after, count in hand.outs:
        is_apart = is_stray
        if uses & own_bit:
            if needs & own_bit:
                continue
            is_apart, needs = False, uses_and_needs(solver, kept, out)[1]
        needed |= needs
        if longer & bit:
            their_layoffs += thrown * values[out]
            their_layoff_count += thrown
            longer_chance += weight
        # Throwing a card that melds with nothing only takes its value off the whole hand's answer.
        if is_apart and discards != own_bit:
            after -= own_value
        else:
            after = solver.best_discards(kept | bit, WHOLE_PACK)[0]
        if after >= deadwood:
            continue
        count = count - 1 if is_apart else counter.deadwood(kept | bit)
        useful |= bit
        melds += weight
        meld_gain += weight * (deadwood - after)
        loose_gain += weight * (fewest + 1 - count)
        fed += thrown
        out_points += weight * values[out]
        fed_points += thrown * values[out]
        wanted_outs += weight * belief[MELDS][out] // SURE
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
                gin_out_points += (weight + thrown) * values[out]

    highest = second = room = lone_count = lone_points = 0
    danger = most_danger = gin_danger = own_layoffs = 0
    least_room = least_danger = least_gin_danger = 6 * SURE if loose else 0
    for bit, value, its_room, risk, gin_risk, layoff in hand.held:
        if not loose & bit:
            continue
        if value > second:
            highest, second = (value, highest) if value > highest else (highest, value)
        if not needed & bit:
            lone_count += 1
            lone_points += value
        room += its_room
        danger += risk
        gin_danger += gin_risk
        own_layoffs += layoff
        # A call to `min` would take several times as long.
        least_room = its_room if its_room < least_room else least_room
        least_danger = risk if risk < least_danger else least_danger
        most_danger = risk if risk > most_danger else most_danger
        least_gin_danger = gin_risk if gin_risk < least_gin_danger else least_gin_danger

    slack = limit - deadwood + highest
    if slack >= 0:
        knock += hand.up_to[min(slack, TOP_VALUE)]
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
        hand.gain[min(highest, TOP_VALUE)] // stock,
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
        own_value,
        int(card == sight.drawn),
        belief[MELDS][card],
        belief[FITS][card],
        belief[KNOCKS][card],
        belief[GINS][card],
        bait,
        out_points // stock,
        fed_points,
        wanted_outs // stock,
        gin_out_points,
        (stock + int(card == sight.top) + 1) % 2,
    )
