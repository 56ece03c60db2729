"""Gin's observation and actions, which the engine and the compiled table share."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rummy import Dealt, Event, Move
from rummy_plugins import gin
from rummy_plugins.envs.choosing import Choosing, Spelling
from rummy_plugins.envs.coding import CARDS, Coding, Observation
from rummy_plugins.gin import target_of

PASS, DRAW, TAKE, BIG_GIN, DISCARD = range(5)
KNOCK = DISCARD + CARDS

_PLAIN_ACTIONS: dict[type[Move], int] = {
    gin.Pass: PASS,
    gin.Draw: DRAW,
    gin.Take: TAKE,
    gin.BigGin: BIG_GIN,
}


class Facts(NamedTuple):
    """What a seat knows, as masks of cards and from `deadwood` on as numbers.

    docs/building/training.md explains each.
    """

    hand: int
    gained: int
    top: int
    pile: int
    upcard: int
    theirs: int
    shown: int
    thrown: int
    declined: int
    outs: int
    spare: int
    deadwood: int
    knock_limit: int
    stock: int
    turns: int
    jokers: int
    score: int
    their_score: int


ROWS = Facts._fields.index("deadwood")


def observations(facts: NDArray[np.int64], target: int) -> Observation:
    """An observation for each row of `Facts`: the masks as bits, then the numbers scaled."""
    result = np.empty((len(facts), GinCoding.size), np.float32)
    masks = np.ascontiguousarray(facts[:, :ROWS], "<i8").view(np.uint8).reshape(-1, ROWS, 8)
    bits = np.unpackbits(masks, axis=2, count=CARDS, bitorder="little")
    result[:, : ROWS * CARDS] = bits.reshape(len(facts), -1)
    scales = np.array([100, 100, 50, 50, 4, target, target])
    result[:, ROWS * CARDS :] = np.clip(facts[:, ROWS:] / scales, 0, 1)
    return result


class GinCoding(Coding):
    """Version 1 for gin, in which every move is one action with a fixed meaning."""

    game: gin.Gin
    action_count = KNOCK + CARDS
    size = ROWS * CARDS + len(Facts._fields) - ROWS

    def spellings(self, moves: Sequence[Move]) -> dict[Spelling, Move]:
        """Each move under its one action: a plain verb, or a discard or knock with a card."""
        return {(_action_of(move),): move for move in moves}

    def observe(
        self, seat: int, view: Any, events: Sequence[Event], choosing: Choosing
    ) -> Observation:
        """The seat's `Facts`, coded just as the compiled table's are."""
        facts = np.array([self._facts(seat, view, events)], np.int64)
        observation: Observation = observations(facts, target_of(self.game.rules))[0]
        return observation

    def _facts(self, seat: int, view: gin.View, events: Sequence[Event]) -> Facts:
        board, hand, solver = view.board, view.hand, self.game.solver
        if board.turn == seat and board.phase in ("discard", "knock"):
            outs = 0
            deadwood, spare = solver.best_discards(hand, view.discardable)
        else:
            outs = solver.outs(hand)
            deadwood, spare = solver.deadwood(hand), 0
        column = board.sheet.open_column
        other = board.second if seat == board.first else board.first
        return Facts(
            hand,
            0 if view.drawn is None else 1 << view.drawn,
            gin.mask_of(board.pile[-1:]),
            gin.mask_of(board.pile),
            0 if board.upcard is None else 1 << board.upcard,
            board.known & ~hand,
            board.known & hand,
            *_thrown_and_declined(events, other),
            outs,
            spare,
            deadwood,
            board.knock_limit,
            board.stock_size,
            board.turns,
            (hand >> 52).bit_count(),
            column.points[seat - 1],
            column.points[other - 1],
        )


def _action_of(move: Move) -> int:
    if isinstance(move, gin.Knock):
        return KNOCK + move.card
    if isinstance(move, gin.Discard):
        return DISCARD + move.card
    return _PLAIN_ACTIONS.get(type(move), PASS)


def _thrown_and_declined(events: Sequence[Event], seat: int) -> tuple[int, int]:
    """Masks of the cards that a seat has discarded in this hand, and of those it left lying."""
    backwards = list(takewhile(lambda event: type(event) is not Dealt, reversed(events)))
    thrown = declined = on_offer = 0
    for event in reversed(backwards):
        if type(event) is gin.Discarded:
            on_offer = 1 << event.card
            if event.seat == seat:
                thrown |= on_offer
        elif type(event) is gin.Drew and event.seat == seat:
            declined |= on_offer
        elif type(event) is gin.Passed and event.seat == seat:
            declined |= 1 << event.card
    return thrown, declined
