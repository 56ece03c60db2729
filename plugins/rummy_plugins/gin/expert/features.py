"""The options at a turn, each described in whole numbers.

`fast` compiles these same functions with Numba, so they keep to the Python that it takes.
"""

from typing import NamedTuple

from rummy_plugins.gin import Solver
from rummy_plugins.gin.expert.hand_features import (
    FITS,
    GINS,
    KNOCKS,
    MELDS,
    SURE,
    TOP_VALUE,
    Belief,
    HandFeatures,
    features_of,
    numbers_in,
)
from rummy_plugins.gin.expert.loose_cards import loose_of
from rummy_plugins.gin.expert.next_draw import (
    Kept,
    bait_of,
    ending_of,
    melding_of,
    neighbours_of,
    prospects_of,
)
from rummy_plugins.gin.expert.observation import Observation
from rummy_plugins.gin.fast.settings import NO_CARD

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


def worth_a_look(observation: Observation, solver: Solver) -> bool:
    """Whether the top discard could be better than a draw."""
    if solver.outs(observation.hand) >> observation.top & 1:
        return True
    least = solver.best_discards(observation.hand | 1 << observation.top, observation.hand)[0]
    is_low = solver.values[observation.top] <= 4
    return least < solver.deadwood(observation.hand) and (is_low or least <= observation.limit)


def options(
    observation: Observation, solver: Solver, counter: Solver, belief: Belief, thorough: bool
) -> list[Option]:
    """Each way to go on from an observation, described for the judge.

    `counter` values every card at 1. Only `thorough` includes the plainly bad discards.
    """
    cards = (
        observation.hand if observation.top == NO_CARD else observation.hand | 1 << observation.top
    )
    hand = features_of(observation, solver, counter, belief, cards)
    found = []
    if observation.top != NO_CARD:
        held = loose_cards(solver, observation.hand & ~hand.stray) | observation.hand & hand.stray
        found.append(_option(observation, solver, counter, belief, hand, observation.top, held))
    loose = loose_cards(solver, cards ^ hand.stray) | hand.stray
    worst = solver.best_discards(cards, observation.hand)[0] + 12
    for card in numbers_in(observation.hand):
        bit = 1 << card
        if loose & bit:
            found.append(_option(observation, solver, counter, belief, hand, card, loose ^ bit))
        elif thorough or solver.deadwood(cards ^ bit) <= worst:
            left = loose_cards(solver, cards ^ hand.stray ^ bit) | hand.stray
            found.append(_option(observation, solver, counter, belief, hand, card, left))
    return found


def _kept(solver: Solver, counter: Solver, hand: HandFeatures, card: int, loose: int) -> Kept:
    cards = hand.cards ^ 1 << card
    if hand.stray >> card & 1:
        return Kept(card, cards, loose, hand.deadwood - solver.values[card], hand.fewest - 1)
    return Kept(card, cards, loose, solver.deadwood(cards), counter.deadwood(cards))


def _option(
    observation: Observation,
    solver: Solver,
    counter: Solver,
    belief: Belief,
    hand: HandFeatures,
    card: int,
    loose: int,
) -> Option:
    kept, limit, stock = (
        _kept(solver, counter, hand, card, loose),
        observation.limit,
        observation.stock,
    )
    prospects = prospects_of(solver, counter, hand, kept)
    melding = melding_of(prospects.improvements, kept, belief)
    ending = ending_of(prospects.improvements, limit)
    unmelded = loose_of(hand, loose, prospects.needed)

    shown = (observation.shown | hand.cards ^ observation.hand) & kept.cards
    telegraphed = neighbours_of(solver, shown) & melding.meld_outs if shown else 0
    # A low enough card allows a knock without melding, in place of the highest loose one.
    low_enough = limit - kept.unmelded_points + unmelded.highest
    by_swapping = hand.up_to[min(low_enough, TOP_VALUE)] if low_enough >= 0 else 0
    leaves = int(card == observation.top)
    return Option(
        card=card,
        kept=kept.cards,
        loose=loose,
        meld_outs=melding.meld_outs,
        gin_outs=ending.gin_outs,
        knock_outs=ending.knock_outs,
        leaves=leaves,
        takes=int(observation.top not in (NO_CARD, card)),
        deadwood=kept.unmelded_points,
        over_limit=min(max(kept.unmelded_points - limit, 0), 12),
        can_knock=int(kept.unmelded_points <= limit),
        is_gin=int(kept.unmelded_points == 0),
        loose_count=loose.bit_count(),
        fewest_loose=kept.loose_count,
        one_loose=int(kept.loose_count == 1),
        two_loose=int(kept.loose_count == 2),
        highest=unmelded.highest,
        second_highest=unmelded.second_highest,
        meld_chance=melding.meld_chance // stock,
        new_meld_chance=melding.new_meld_chance // stock,
        longer_meld_chance=prospects.longer_meld_chance // stock,
        gin_chance=ending.gin_chance // stock,
        near_gin_chance=melding.near_gin_chance // stock,
        knock_chance=min((ending.knock_chance + by_swapping) // stock, SURE),
        low_knock_chance=ending.low_knock_chance // stock,
        meld_gain=melding.meld_gain // stock,
        swap_gain=hand.gain[min(unmelded.highest, TOP_VALUE)] // stock,
        loose_gain=melding.loose_gain // stock,
        fed_outs=melding.fed_outs,
        fed_gain=melding.fed_gain,
        fed_gin=ending.fed_gin,
        telegraphed_outs=SURE * telegraphed.bit_count(),
        shown_count=shown.bit_count(),
        room=unmelded.room,
        least_room=unmelded.least_room,
        lone_count=unmelded.lone_count,
        lone_points=unmelded.lone_points,
        danger=unmelded.danger,
        least_danger=unmelded.least_danger,
        most_danger=unmelded.most_danger,
        gin_danger=unmelded.gin_danger,
        least_gin_danger=unmelded.least_gin_danger,
        own_layoffs=unmelded.own_layoffs,
        their_layoffs=prospects.their_layoffs,
        their_layoff_count=prospects.their_layoff_count,
        value=solver.values[card],
        was_drawn=int(card == observation.drawn),
        card_melds=belief[MELDS][card],
        card_fits=belief[FITS][card],
        card_knocks=belief[KNOCKS][card],
        card_gins=belief[GINS][card],
        bait=bait_of(prospects.improvements, solver, card),
        out_points=melding.out_points // stock,
        fed_points=melding.fed_points,
        wanted_outs=melding.wanted_outs // stock,
        gin_out_points=ending.gin_out_points,
        draws_last=(stock + leaves + 1) % 2,
    )
