"""Version 1 for any game, from the table that it describes to a seat."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import Any
from zlib import crc32

import numpy as np

from rummy import JOKER, PACK, Card, Event, Game, HandEnded, Move, Voice, Zone
from rummy_plugins.envs.choosing import Choosing, Spelling
from rummy_plugins.envs.coding import CARDS, Coding, Observation, card_row

_BY_NAME = {str(card): card for card in (*PACK, JOKER)}
_MOST_CARDS, _MOST_POINTS = 200, 10_000
_TAG_BITS = 16


class TableCoding(Coding):
    """An action is a place in the list of moves, so the observation describes each move."""

    action_count = 128

    def __init__(self, game: Game[Any, Any]) -> None:
        super().__init__(game)
        seats = game.rules.seats
        self._voice = Voice([f"p{seat}" for seat in range(1, seats + 1)])
        self.size = (4 + seats) * CARDS + 1 + 2 * seats + self.action_count * (CARDS + _TAG_BITS)

    def spellings(self, moves: Sequence[Move]) -> dict[Spelling, Move]:
        """Each move under its place in the list. Any past `action_count` cannot be chosen."""
        return {(action,): move for action, move in enumerate(moves[: self.action_count])}

    def observe(
        self, seat: int, view: Any, events: Sequence[Event], choosing: Choosing
    ) -> Observation:
        """Rows of cards, the sizes of the stock and hands, the scores, and the moves on offer."""
        zones = self.game.describe(view, self._voice).zones
        count = self.game.rules.seats
        seats = [(seat - 1 + step) % count + 1 for step in range(count)]
        pile = _cards(zones, ("pile", "spread"))
        rows = [_cards(zones, ("hand",), seat), pile[-1:], pile, _cards(zones, ("melds",))]
        rows += [_cards(zones, ("melds",), each) for each in seats]
        sizes = [_cards(zones, ("stock",)), *(_cards(zones, ("hand",), each) for each in seats)]
        results = [event for event in events if type(event) is HandEnded]
        scores = np.array([sum(result.points[each - 1] for result in results) for each in seats])
        offered = np.zeros((self.action_count, CARDS + _TAG_BITS))
        for action, move in choosing.moves.items():
            offered[action] = _move_row(str(move))
        parts = [
            *map(card_row, rows),
            np.array(list(map(len, sizes))) / _MOST_CARDS,
            (scores / _MOST_POINTS + 1) / 2,
            offered.ravel(),
        ]
        observation: Observation = np.concatenate(parts, dtype=np.float32).clip(0, 1)
        return observation


def _cards(zones: Sequence[Zone], kinds: Sequence[str], seat: int | None = None) -> list[Card]:
    wanted = (zone for zone in zones if zone.kind in kinds and seat in (None, zone.seat))
    return list(chain.from_iterable(zone.cards for zone in wanted))


def _move_row(text: str) -> Observation:
    """The cards that a move names, and the bits of a hash of its other words."""
    words = re.findall(r"[\w-]+", text)
    tag = crc32(" ".join(word for word in words if word not in _BY_NAME).encode())
    cards = card_row(_BY_NAME[word] for word in words if word in _BY_NAME)
    return np.concatenate([cards, tag >> np.arange(_TAG_BITS) & 1], dtype=np.float32)
