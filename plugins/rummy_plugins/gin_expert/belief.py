"""What a net is told about each card, and what is made of its guesses. Sights come in batches."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from rummy_plugins.gin_expert.features import GUESSES, SURE
from rummy_plugins.gin_expert.sight import MASKS, NUMBERS, Sight

Array = NDArray[Any]

_REACH = 3
_CARDS = np.arange(52)
_RANKS = _CARDS % 13
_PADDED_RANKS = np.arange(-_REACH, 13 + _REACH) % 13
_PADDED = 13 * np.arange(4)[:, None] + _PADDED_RANKS
_WITHIN_SUIT = np.arange(-_REACH, 13 + _REACH) == _PADDED_RANKS
_ACES, _ACE_VALUE, _TOP = map(Sight._fields.index, ("aces", "ace_value", "top"))
_WINDOW = (2 * _REACH + 1) * (MASKS + 1)
_PER_CARD = _WINDOW + 3 * (MASKS + 1) + 1
# The score says little about the opponent's cards, so it is left out.
_TOLD = slice(NUMBERS, Sight._fields.index("own_need"))
INPUTS = _PER_CARD + _TOLD.stop - _TOLD.start
# Log odds are rounded to sixteenths and looked up, so that every machine gets the same chances.
_CHANCES = np.rint(SURE / (1 + np.exp(-np.arange(-128, 129) / 16))).astype(np.int64)


def card_values(sights: Array) -> Array:
    return np.where(_RANKS == 0, sights[:, _ACE_VALUE, None], np.minimum(_RANKS + 1, 10))


def card_inputs(sights: Array) -> Array:
    """For each sight and card: all that is known of its neighbours in suit and in rank."""
    count = len(sights)
    bits = np.unpackbits(sights[:, :MASKS].astype("<i8").view(np.uint8), 1, bitorder="little")
    planes = np.ones((count, 4, 13 + 2 * _REACH, MASKS + 1), np.uint8)
    planes[..., :MASKS] = bits.reshape(count, MASKS, 64).transpose(0, 2, 1)[:, _PADDED]
    planes *= (_WITHIN_SUIT | (sights[:, _ACES, None] > 0))[:, None, :, None]
    by_rank = planes.sum(1, np.uint8, keepdims=True)[:, :, _REACH - 1 :]
    inputs = np.empty((count, 4, 13, INPUTS), np.float32)
    inputs[..., :_WINDOW] = _windows(planes, _WINDOW)
    inputs[..., _WINDOW : _PER_CARD - 1] = _windows(by_rank, 3 * (MASKS + 1))
    inputs[..., _PER_CARD - 1] = card_values(sights).reshape(count, 4, 13)
    inputs[..., _PER_CARD:] = sights[:, None, None, _TOLD]
    return inputs.reshape(-1, INPUTS)


def _windows(planes: Array, width: int) -> Array:
    """For each of 13 ranks, the `width` numbers that start at its place in `planes`."""
    flat = planes.reshape(*planes.shape[:2], -1)
    return sliding_window_view(flat, width, 2)[:, :, :: MASKS + 1][:, :, :13]


def open_questions(sights: Array) -> Array:
    """For each sight, guess and card, whether the answer is hidden."""
    hand, pile, theirs = (sights[:, :3, None] >> _CARDS & 1).astype(bool).transpose(1, 0, 2)
    unseen = ~(hand | pile | theirs)
    playable = unseen | hand | (sights[:, _TOP, None] == _CARDS)
    return np.stack([unseen, unseen | theirs, *[playable] * (GUESSES - 2)], 1)


def chances(sights: Array, log_odds: Array) -> Array:
    """A `Belief` for each sight."""
    steps = np.rint(np.clip(log_odds, -8, 8) * 16).astype(np.int64) + 128
    guessed = _CHANCES[steps].reshape(-1, 52, GUESSES).transpose(0, 2, 1)
    return np.ascontiguousarray(guessed * open_questions(sights))


def context(sights: Array, beliefs: Array) -> Array:
    """What is the same for all of a sight's options."""
    their_deadwood = (beliefs[:, 1] * card_values(sights)).sum(1, keepdims=True)
    return np.concatenate([sights[:, NUMBERS:], beliefs[:, 1:].sum(2), their_deadwood], 1)


CONTEXT = len(Sight._fields) - NUMBERS + GUESSES
