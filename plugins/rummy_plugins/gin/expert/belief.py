"""What a net is told about each card, and what is made of its guesses.

Observations come in batches, one to a row.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rummy_plugins.gin.expert.hand_features import GUESSES, SURE
from rummy_plugins.gin.expert.observation import MASKS, NUMBERS, Observation
from rummy_plugins.gin.fast.settings import NO_CARD

Array = NDArray[Any]

REACH = 3
_CARDS = np.arange(52)
_ACES, _ACE_VALUE = map(Observation._fields.index, ("aces", "ace_value"))
_ASKED = np.array([Observation._fields.index(name) for name in ("hand", "pile", "theirs", "top")])
_IS_ACE = (_CARDS % 13 == 0).astype(np.int64)
_OTHER_VALUES = np.minimum(_CARDS % 13 + 1, 10) * (1 - _IS_ACE)
# The score says little about the opponent's cards, so it is left out.
TOLD = slice(NUMBERS, Observation._fields.index("own_need"))
# A plane for each mask, and one of the whole pack, which shows where a suit ends.
PLANES = MASKS + 1
# Log odds are rounded to sixteenths and looked up, so that every machine gets the same chances.
CHANCES = np.rint(SURE / (1 + np.exp(-np.arange(-128, 129) / 16))).astype(np.int64)


def _places_of_inputs(card: int) -> list[int]:
    """Where each of a card's inputs lies among the facts that `card_inputs` lines up."""
    suit, rank = divmod(card, 13)
    size = PLANES * 65
    near = [
        (0 if 0 <= other < 13 else size) + 65 * plane + 13 * row + other % 13
        for row, reach in ((suit, REACH), (4, 1))
        for other in range(rank - reach, rank + reach + 1)
        for plane in range(PLANES)
    ]
    told = 2 * size + 52
    return [*near, 2 * size + card, *range(told, told + TOLD.stop - TOLD.start)]


_PLACES = np.array([_places_of_inputs(card) for card in range(52)])
INPUTS = _PLACES.shape[1]


def card_values(observations: Array) -> Array:
    """For each observation, what each of the 52 cards counts."""
    values: Array = _OTHER_VALUES + _IS_ACE * observations[:, _ACE_VALUE, None]
    return values


def card_inputs(observations: Array) -> Array:
    """For each observation and card: all that is known of its neighbours in suit and in rank."""
    count = len(observations)
    # A plane has a row for each suit, and a fifth that counts each rank.
    planes = np.ones((count, PLANES, 5, 13), np.int64)
    planes[:, :MASKS, :4] = observations[:, :MASKS, None, None] >> _CARDS.reshape(4, 13) & 1
    planes[:, :, 4] = np.add.reduce(planes[:, :, :4], 2)
    within = planes.reshape(count, -1)
    past_the_ends = within * (observations[:, _ACES, None] > 0)
    facts = [within, past_the_ends, card_values(observations), observations[:, TOLD]]
    return np.concatenate(facts, 1, dtype=np.float32).take(_PLACES, 1).reshape(-1, INPUTS)


def open_questions(observations: Array) -> Array:
    """For each observation, guess and card, whether the answer is hidden."""
    masks = []
    for hand, pile, theirs, top in observations[:, _ASKED].tolist():
        unseen = ~(hand | pile | theirs)
        playable = unseen | hand | (0 if top == NO_CARD else 1 << top)
        masks.append([unseen, unseen | theirs, *[playable] * (GUESSES - 2)])
    hidden: Array = np.array(masks)[:, :, None] >> _CARDS & 1
    return hidden


def chances(observations: Array, log_odds: Array) -> Array:
    """A `Belief` for each observation."""
    steps = (np.rint(log_odds * 16) + 128).astype(np.int64)
    guessed = CHANCES.take(steps, mode="clip").reshape(-1, 52, GUESSES).transpose(0, 2, 1)
    beliefs: Array = np.multiply(guessed, open_questions(observations), order="C")
    return beliefs


def context(observations: Array, beliefs: Array) -> Array:
    """What is the same for all of an observation's options."""
    their_deadwood = (beliefs[:, 1] * card_values(observations)).sum(1, keepdims=True)
    return np.concatenate([observations[:, NUMBERS:], beliefs[:, 1:].sum(2), their_deadwood], 1)


CONTEXT = len(Observation._fields) - NUMBERS + GUESSES
