"""How a seat's knowledge becomes an observation, and how an action becomes a move."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from rummy import HIDDEN, Card, Event, Game, Move
from rummy_plugins.envs.choosing import Choosing, Spelling

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]

# A row of cards has a place for each of the 52, and then one for jokers.
CARDS = 53
_MOST_ALIKE = 8


def card_row(cards: Iterable[Card]) -> Observation:
    """The count of each card that shows, as a share of the most there may be."""
    seen = np.array([card for card in cards if card != HIDDEN], int)
    return (np.bincount(seen, minlength=CARDS) / _MOST_ALIKE).astype(np.float32)


class Coding(ABC):
    """One game's observations and actions.

    Any change to an observation or an action needs a new `version`, beside the old one.
    """

    version: ClassVar[int] = 1
    action_count: ClassVar[int]
    size: int

    def __init__(self, game: Game[Any, Any]) -> None:
        self.game = game

    @abstractmethod
    def spellings(self, moves: Sequence[Move]) -> dict[Spelling, Move]:
        """The moves on offer, by the actions that choose them."""

    @abstractmethod
    def observe(
        self, seat: int, view: Any, events: Sequence[Event], choosing: Choosing
    ) -> Observation:
        """What a seat knows, as `size` numbers from 0 to 1."""

    def observation_space(self) -> spaces.Box:
        """The Gymnasium space that holds every result of `observe`."""
        return spaces.Box(0, 1, (self.size,), np.float32)

    def mask(self, choosing: Choosing) -> Mask:
        """1 for each action that may come next, and 0 for the rest."""
        mask = np.zeros(self.action_count, np.int8)
        mask[choosing.allowed] = 1
        return mask
