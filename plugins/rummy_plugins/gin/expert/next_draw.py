"""What the next card could do for the hand that one option keeps. Numba compiles this too.

Each chance is a sum over cards, out of `SURE` for each card, and is yet to be divided by the stock.
"""

from typing import NamedTuple

from rummy_plugins.gin import Solver
from rummy_plugins.gin.expert.hand_features import (
    MELDS,
    SURE,
    WHOLE_PACK,
    Belief,
    HandFeatures,
    Out,
    numbers_in,
    uses_and_needs,
)

_LOW_KNOCK, _FEW_LOOSE = 4, 3


class Kept(NamedTuple):
    """The hand that is left without `card`. `loose_count` is the fewest cards left unmelded."""

    card: int
    cards: int
    loose: int
    unmelded_points: int
    loose_count: int


class Improvement(NamedTuple):
    """An out that lowers the deadwood, and what the hand comes to after the best discard."""

    out: Out
    deadwood: int
    loose_count: int


class Prospects(NamedTuple):
    """What the outs would do for the hand that one option keeps.

    `needed` has the cards that some out cannot meld without. The rest is about the outs that would
    lengthen a meld: the chance of drawing one, and what the opponent could lay off.
    """

    improvements: list[Improvement]
    needed: int
    longer_meld_chance: int
    their_layoffs: int
    their_layoff_count: int


def prospects_of(solver: Solver, counter: Solver, hand: HandFeatures, kept: Kept) -> Prospects:
    """Try each of the whole hand's outs without the card that is thrown."""
    thrown, melded = 1 << kept.card, kept.cards ^ kept.loose
    lengthening = solver.outs(melded) if melded else 0
    improvements = []
    needed = longer_meld_chance = their_layoffs = their_layoff_count = 0
    for out in hand.outs:
        if out.needs & thrown:
            continue
        is_involved = out.uses & thrown != 0
        needed |= uses_and_needs(solver, kept.cards, out.card)[1] if is_involved else out.needs
        if lengthening & out.bit:
            longer_meld_chance += out.in_stock
            their_layoffs += out.loose_with_them * out.points
            their_layoff_count += out.loose_with_them
        # Throwing a card that melds with nothing only takes its value off the whole hand's answer.
        is_apart = hand.stray & thrown != 0 and not is_involved
        if is_apart and out.best_throws != thrown:
            after = out.deadwood_after - solver.values[kept.card]
        else:
            after = solver.best_discards(kept.cards | out.bit, WHOLE_PACK)[0]
        if after < kept.unmelded_points:
            count = out.loose_count - 1 if is_apart else counter.deadwood(kept.cards | out.bit)
            improvements.append(Improvement(out, after, count))
    return Prospects(improvements, needed, longer_meld_chance, their_layoffs, their_layoff_count)


class Melding(NamedTuple):
    """The sums over every out that improves the hand. `Option` has the same names."""

    meld_outs: int
    meld_chance: int
    new_meld_chance: int
    near_gin_chance: int
    meld_gain: int
    loose_gain: int
    out_points: int
    wanted_outs: int
    fed_outs: int
    fed_gain: int
    fed_points: int


def melding_of(improvements: list[Improvement], kept: Kept, belief: Belief) -> Melding:
    """Add up the outs that improve a hand.

    An out is `fed` if the opponent throws it, and `wanted` if it melds for them too.
    """
    meld_outs = meld_chance = new_meld_chance = near_gin_chance = meld_gain = loose_gain = 0
    out_points = wanted_outs = fed_outs = fed_gain = fed_points = 0
    for out, deadwood, loose_count in improvements:
        drawn, fed, gain = out.in_stock, out.loose_with_them, kept.unmelded_points - deadwood
        meld_outs |= out.bit
        meld_chance += drawn
        meld_gain += drawn * gain
        loose_gain += drawn * (kept.loose_count + 1 - loose_count)
        out_points += drawn * out.points
        wanted_outs += drawn * belief[MELDS][out.card] // SURE
        fed_outs += fed
        fed_gain += fed * gain
        fed_points += fed * out.points
        if loose_count < kept.loose_count:
            new_meld_chance += drawn
        if loose_count <= _FEW_LOOSE:
            near_gin_chance += drawn
    return Melding(
        meld_outs,
        meld_chance,
        new_meld_chance,
        near_gin_chance,
        meld_gain,
        loose_gain,
        out_points,
        wanted_outs,
        fed_outs,
        fed_gain,
        fed_points,
    )


class Ending(NamedTuple):
    """The sums over the outs that allow a knock, or gin. `Option` has the same names."""

    knock_outs: int
    knock_chance: int
    low_knock_chance: int
    gin_outs: int
    gin_chance: int
    fed_gin: int
    gin_out_points: int


def ending_of(improvements: list[Improvement], limit: int) -> Ending:
    """Add up the outs that allow a knock, for which `limit` is the most deadwood."""
    knock_outs = knock_chance = low_knock_chance = 0
    gin_outs = gin_chance = fed_gin = gin_out_points = 0
    for out, deadwood, _ in improvements:
        if deadwood > limit:
            continue
        knock_outs |= out.bit
        knock_chance += out.in_stock
        if deadwood <= _LOW_KNOCK:
            low_knock_chance += out.in_stock
        if deadwood == 0:
            gin_outs |= out.bit
            gin_chance += out.in_stock
            fed_gin += out.loose_with_them
            gin_out_points += (out.in_stock + out.loose_with_them) * out.points
    return Ending(
        knock_outs, knock_chance, low_knock_chance, gin_outs, gin_chance, fed_gin, gin_out_points
    )


def neighbours_of(solver: Solver, cards: int) -> int:
    """The cards that could be in a meld with any of these."""
    neighbours = 0
    for card in numbers_in(cards):
        for pair in solver.partners(card):
            neighbours |= pair
    return neighbours


def bait_of(improvements: list[Improvement], solver: Solver, thrown: int) -> int:
    """How likely the opponent is to hold the outs that the card thrown makes look safe."""
    neighbours, bait = neighbours_of(solver, 1 << thrown), 0
    for out, _, _ in improvements:
        if neighbours & out.bit:
            bait += SURE - out.in_stock
    return bait
