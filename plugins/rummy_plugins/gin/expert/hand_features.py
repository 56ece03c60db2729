"""What all of a turn's options share, worked out once. Numba compiles this too."""

from collections.abc import Sequence
from typing import NamedTuple

from rummy_plugins.gin import Solver
from rummy_plugins.gin.expert.observation import Observation

SURE = 1024
# A belief has a row of 52 chances, out of `SURE`, for each guess: that the card is in the stock,
# is loose in the opponent's hand, would meld there, fits a meld there, would let them knock,
# or would give them gin.
IN_STOCK, LOOSE, MELDS, FITS, KNOCKS, GINS = range(6)
GUESSES = 6
Belief = Sequence[Sequence[int]]

TOP_VALUE = 15
WHOLE_PACK = (1 << 52) - 1


class Held(NamedTuple):
    """What one card of the hand adds to an option in which it is loose.

    `room` is the chance of drawing both cards of a meld for it, and `layoff` what it may lay off.
    """

    bit: int
    points: int
    room: int
    danger: int
    gin_danger: int
    layoff: int


class Out(NamedTuple):
    """A live card that would meld, with the solver's answers for it and the whole hand.

    It `uses` the cards of any meld that it makes, and `needs` those that are in every one.
    """

    bit: int
    card: int
    points: int
    in_stock: int
    loose_with_them: int
    uses: int
    needs: int
    best_throws: int
    deadwood_after: int
    loose_count: int


class HandFeatures(NamedTuple):
    """What is known of a whole hand. A stray card is in no meld that the hand could make."""

    cards: int
    stray: int
    deadwood: int
    fewest: int
    held: list[Held]
    outs: list[Out]
    # By value: the stock's weight up to it, and the gain from swapping such a card for a draw.
    up_to: list[int]
    gain: list[int]


def numbers_in(mask: int) -> list[int]:
    """Like `cards_of`, but as plain numbers, which Numba takes and Python indexes faster."""
    numbers = [0] * mask.bit_count()
    for at in range(len(numbers) - 1, -1, -1):
        numbers[at] = highest = mask.bit_length() - 1
        mask ^= 1 << highest
    return numbers


def features_of(
    observation: Observation, solver: Solver, counter: Solver, belief: Belief, cards: int
) -> HandFeatures:
    """Work out what the options share. `cards` is the hand, with any discard on offer."""
    in_stock, values = belief[IN_STOCK], solver.values
    up_to, gain = [0] * (TOP_VALUE + 1), [0] * (TOP_VALUE + 1)
    for card in range(52):
        up_to[values[card] if values[card] < TOP_VALUE else TOP_VALUE] += in_stock[card]
    for value in range(1, TOP_VALUE + 1):
        gain[value] = gain[value - 1] + up_to[value - 1]
        up_to[value] += up_to[value - 1]

    held, stray = _held(observation, solver, belief, cards)
    outs = _outs(observation, solver, counter, belief, cards)
    deadwood, fewest = solver.deadwood(cards), counter.deadwood(cards)
    return HandFeatures(cards, stray, deadwood, fewest, held, outs, up_to, gain)


def _held(
    observation: Observation, solver: Solver, belief: Belief, cards: int
) -> tuple[list[Held], int]:
    """What each card adds to an option in which it is loose, and the stray cards."""
    in_stock, they_meld, they_gin, fits = (
        belief[IN_STOCK],
        belief[MELDS],
        belief[GINS],
        belief[FITS],
    )
    rows = []
    stray, seen = cards, cards | observation.pile | observation.theirs
    for card in numbers_in(cards):
        room, bit, value = 0, 1 << card, solver.values[card]
        for pair in solver.partners(card):
            if pair and not pair & seen:
                low = (pair & -pair).bit_length() - 1
                room += in_stock[low] * in_stock[pair.bit_length() - 1] // SURE
            elif pair and pair & cards == pair:
                stray &= ~bit
        rows.append(Held(bit, value, room, they_meld[card], they_gin[card], fits[card] * value))
    return rows, stray


def _outs(
    observation: Observation, solver: Solver, counter: Solver, belief: Belief, cards: int
) -> list[Out]:
    rows = []
    for out in numbers_in(solver.outs(cards) & WHOLE_PACK & ~observation.pile):
        bit, in_stock, loose = 1 << out, belief[IN_STOCK][out], belief[LOOSE][out]
        uses, needs = uses_and_needs(solver, cards, out)
        after, throws = solver.best_discards(cards | bit, WHOLE_PACK)
        points, count = solver.values[out], counter.deadwood(cards | bit)
        rows.append(Out(bit, out, points, in_stock, loose, uses, needs, throws, after, count))
    return rows


def uses_and_needs(solver: Solver, cards: int, out: int) -> tuple[int, int]:
    """The `cards` that are in any meld with `out`, and those that are in every one."""
    uses, needs = 0, cards
    for pair in solver.partners(out):
        if pair and pair & cards == pair:
            uses, needs = uses | pair, needs & pair
    return uses, needs
