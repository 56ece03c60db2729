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


class _Out(NamedTuple):
    """A live card that would meld with the whole hand, before the turn's discard."""

    bit: int
    card: int
    weight: int
    thrown: int
    # The held cards that are in any of its melds, and in all of them.
    uses: int
    needs: int
    # With it: the best discards, the deadwood that they leave, and the fewest loose cards.
    discards: int
    deadwood: int
    fewest: int


class _Held(NamedTuple):
    bit: int
    value: int
    room: int
    risk: int
    gin_risk: int
    layoff: int


class _Hand(NamedTuple):
    """What a turn's options share. A stray card is in no meld that the hand could make."""

    cards: int
    stray: int
    deadwood: int
    fewest: int
    held: list[_Held]
    outs: list[_Out]
    # By value: the stock's weight up to it, and the gain from swapping such a card for a draw.
    up_to: list[int]
    gain: list[int]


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
    cards = sight.hand if sight.top == NO_CARD else sight.hand | 1 << sight.top
    hand = _survey(sight, solver, counter, belief, cards)
    found = []
    if sight.top != NO_CARD:
        held = loose_cards(solver, sight.hand & ~hand.stray) | sight.hand & hand.stray
        found.append(_option(sight, solver, counter, belief, hand, sight.top, held))
    loose = loose_cards(solver, cards ^ hand.stray) | hand.stray
    worst = solver.best_discards(cards, sight.hand)[0] + 12
    for card in cards_of(sight.hand):
        bit = 1 << card
        if loose & bit:
            found.append(_option(sight, solver, counter, belief, hand, card, loose ^ bit))
        elif thorough or solver.deadwood(cards ^ bit) <= worst:
            left = loose_cards(solver, cards ^ hand.stray ^ bit) | hand.stray
            found.append(_option(sight, solver, counter, belief, hand, card, left))
    return found


def _survey(sight: Sight, solver: Solver, counter: Solver, belief: Belief, cards: int) -> _Hand:
    in_stock, values = belief[IN_STOCK], solver.values
    up_to, gain = [0] * (_TOP_VALUE + 1), [0] * (_TOP_VALUE + 1)
    for card in range(52):
        up_to[values[card] if values[card] < _TOP_VALUE else _TOP_VALUE] += in_stock[card]
    for value in range(1, _TOP_VALUE + 1):
        gain[value] = gain[value - 1] + up_to[value - 1]
        up_to[value] += up_to[value - 1]

    held, stray, seen = [], cards, cards | sight.pile | sight.theirs
    for card in cards_of(cards):
        room, bit, value = 0, 1 << card, values[card]
        for pair in solver.partners(card):
            if pair and not pair & seen:
                low = (pair & -pair).bit_length() - 1
                room += in_stock[low] * in_stock[pair.bit_length() - 1] // SURE
            elif pair and pair & cards == pair:
                stray &= ~bit
        risk, gin_risk = belief[MELDS][card], belief[GINS][card]
        held.append(_Held(bit, value, room, risk, gin_risk, belief[FITS][card] * value))

    outs = []
    for card in cards_of(solver.outs(cards) & _WHOLE_PACK & ~sight.pile):
        bit, weight, thrown = 1 << card, in_stock[card], belief[LOOSE][card]
        uses, needs = _uses_and_needs(solver, cards, card)
        least, discards = solver.best_discards(cards | bit, _WHOLE_PACK)
        fewest = counter.deadwood(cards | bit)
        outs.append(_Out(bit, card, weight, thrown, uses, needs, discards, least, fewest))
    deadwood, fewest = solver.deadwood(cards), counter.deadwood(cards)
    return _Hand(cards, stray, deadwood, fewest, held, outs, up_to, gain)


def _uses_and_needs(solver: Solver, cards: int, out: int) -> tuple[int, int]:
    uses, needs = 0, cards
    for pair in solver.partners(out):
        if pair and pair & cards == pair:
            uses, needs = uses | pair, needs & pair
    return uses, needs


def _option(
    sight: Sight,
    solver: Solver,
    counter: Solver,
    belief: Belief,
    hand: _Hand,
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
    for known in cards_of(shown):
        for pair in solver.partners(known):
            telegraphed |= pair

    melds = new = longer_chance = near_gin = low_knock = meld_gain = loose_gain = 0
    gin = knock = gin_outs = knock_outs = useful = needed = 0
    fed = fed_gain = fed_gin = told = their_layoffs = their_layoff_count = bait = 0
    for bit, out, weight, thrown, uses, needs, discards, after, count in hand.outs:
        is_apart = is_stray
        if uses & own_bit:
            uses, needs = _uses_and_needs(solver, kept, out)
            if not uses:
                continue
            is_apart = False
        needed |= needs
        if longer & bit:
            their_layoffs += thrown * values[out]
            their_layoff_count += thrown
            longer_chance += weight
        # Throwing a card that melds with nothing only takes its value off the whole hand's answer.
        if is_apart and discards != own_bit:
            after -= own_value
        else:
            after = solver.best_discards(kept | bit, _WHOLE_PACK)[0]
        if after >= deadwood:
            continue
        count = count - 1 if is_apart else counter.deadwood(kept | bit)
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
        knock += hand.up_to[min(slack, _TOP_VALUE)]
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
        hand.gain[min(highest, _TOP_VALUE)] // stock,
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
    )
