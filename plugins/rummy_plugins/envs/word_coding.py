"""Version 2 for the melding games: a move is said word by word, and all the view is observed."""

import re
import string
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rummy import JOKER, PACK, Card, Dealt, Event, Move
from rummy_plugins.envs.choosing import Choosing, Spelling
from rummy_plugins.envs.coding import CARDS, Coding, Observation, card_row
from rummy_plugins.melding import Board, Discarded, Meld, MeldingGame, View

END = "(end)"
# An action is a place in this list, so words may only be added at its end, in a new version.
WORDS = (
    *map(str, (*PACK, JOKER)),
    END,
    *("draw", "take", "meld", "layoff", "discard", "pass", "declare", "drop", "buy", "no-buys"),
    *("swap", "rummy", "play", "lift", "on", "with", "using", ",", "="),
    *string.digits,
    *string.ascii_lowercase,
    "(other)",
)
_ACTIONS = {word: action for action, word in enumerate(WORDS)}
_PHASES = ("draw", "play", "claim", "over")
_MOST_CARDS = 500
_MOST_POINTS = 20_000
_MOST_HANDS = 50
_MOST_WORDS = 16
_MELDS_SHOWN = 40
_PLACES_IN_A_SUIT = 26


class WordCoding(Coding):
    """An action is one of `WORDS`, and so means the same on every turn.

    docs/building/training.md lists the parts of the observation.
    """

    version = 2
    action_count = len(WORDS)

    def __init__(self, game: MeldingGame) -> None:
        super().__init__(game)
        self._melding = game
        start = game.start()
        for event in game.deal(start, game.pack, 1):
            start = game.evolve(start, event)
        self.size = len(self.observe(1, game.view(start, 1), (), Choosing({})))

    def spellings(self, moves: Sequence[Move]) -> dict[Spelling, Move]:
        """Each move under the words of its notation, and then `END`."""
        return {_spelling(str(move)): move for move in moves}

    def observe(
        self, seat: int, view: View, events: Sequence[Event], choosing: Choosing
    ) -> Observation:
        """The cards, the turn, each seat from this one on, the melds, and the words said."""
        board, count = view.board, self.game.rules.seats
        seats = [(seat - 1 + step) % count + 1 for step in range(count)]
        melds = [_of_a_meld(meld, seats) for meld in board.melds[:_MELDS_SHOWN]]
        melds += [_of_a_meld(Meld(0), seats)] * (_MELDS_SHOWN - len(melds))
        thrown = _discards(events)
        parts: list[NDArray[Any]] = [
            *self._of_the_cards(view),
            _of_the_turn(board, seats),
            *(_of_a_seat(board, each, seat, thrown) for each in seats),
            *melds,
            np.bincount(np.array(choosing.said, int), minlength=len(WORDS)) / _MOST_WORDS,
            np.bincount(np.array(choosing.said[-1:], int), minlength=len(WORDS)),
        ]
        observation: Observation = np.concatenate(parts, dtype=np.float32).clip(0, 1)
        return observation

    def _of_the_cards(self, view: View) -> list[Observation]:
        board = view.board
        wild = self._melding.meld_rules_at(board).wild
        single = (board.cut, board.taken, board.owed)
        singles = [[] if card is None else [card] for card in single]
        rows = [view.hand, view.fresh, wild, *singles, board.pile[-1:], board.pile]
        return [*map(card_row, rows), _recency(board.pile)]


def _spelling(text: str) -> Spelling:
    """A word that is not in the list, such as a meld's number, is said letter by letter."""
    words = re.findall(r"[\w-]+|\S", text)
    said = chain(*([word] if word in _ACTIONS else word.lower() for word in words), [END])
    return tuple(_ACTIONS.get(word, len(WORDS) - 1) for word in said)


def _recency(cards: Sequence[Card]) -> Observation:
    """1 for the last of some cards, a half for the one before, then a third, and so on."""
    row = np.zeros(CARDS, np.float32)
    for at, card in enumerate(cards):
        row[card] = 1 / (len(cards) - at)
    return row


def _discards(events: Sequence[Event]) -> list[Discarded]:
    found: list[Discarded] = []
    for event in reversed(events):
        if isinstance(event, Dealt):
            break
        if isinstance(event, Discarded):
            found.insert(0, event)
    return found


def _of_the_turn(board: Board, seats: Sequence[int]) -> Observation:
    counts = (board.stock_size, len(board.pile))
    small = (board.hand_number, board.turnovers, board.idle, board.passes, board.melds_this_turn)
    marked = (board.turn, board.dealer, board.thrower, board.resumes if board.claimants else 0)
    figures = [
        *(board.phase == phase for phase in _PHASES),
        *(count / _MOST_CARDS for count in counts),
        *(count / _MOST_HANDS for count in small),
        *(seat == each for each in marked for seat in seats),
    ]
    return np.array(figures, np.float32)


def _of_a_seat(board: Board, seat: int, observer: int, thrown: Sequence[Discarded]) -> Observation:
    at = seat - 1
    verbs = [made.verb for made in board.made if made.seat == seat]
    figures = [
        board.sizes[at] / _MOST_CARDS,
        (board.feet[at] if board.feet else 0) / _MOST_CARDS,
        (board.scores[at] / _MOST_POINTS + 1) / 2,
        (board.contracts_made[at] if board.contracts_made else 0) / _MOST_HANDS,
        verbs.count("buy") / _MOST_HANDS,
        "no-buys" in verbs,
        any(seat in side and observer in side for side in board.sides),
        seat in board.laid_before,
        seat in board.started,
        seat in board.absent,
        board.went_out is not None and board.went_out.seat == seat,
    ]
    discards = [each.card for each in thrown if each.seat == seat]
    rows = [
        card_row(board.known[at]),
        card_row(board.aside[at]),
        card_row(discards),
        _recency(discards),
    ]
    return np.concatenate([np.array(figures, np.float32), *rows])


def _of_a_meld(meld: Meld, seats: Sequence[int]) -> Observation:
    figures = [meld.rank / 13, meld.start / _PLACES_IN_A_SUIT]
    figures += [meld.owner == seat for seat in seats]
    figures += [meld.by.count(seat) / _MOST_WORDS for seat in seats]
    return np.concatenate([card_row(meld.cards), np.array(figures, np.float32)])
