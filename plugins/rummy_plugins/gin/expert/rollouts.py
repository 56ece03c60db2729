"""Plays moves out to the end of the hand, on deals that fit what one seat knows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from rummy import PACK, HandEnded, Move, Turn
from rummy_plugins.gin import cards_of
from rummy_plugins.gin.expert.belief import Array
from rummy_plugins.gin.expert.imagining import their_hands
from rummy_plugins.gin.expert.judgement import Judgement
from rummy_plugins.gin.expert.scripts import Script, move_of
from rummy_plugins.gin.expert.worth import worth
from rummy_plugins.gin.fast.settings import declined

Results = list[list[HandEnded]]


def valued(turn: Turn, results: Results) -> list[list[tuple[float, HandEnded]]]:
    """Each result with its worth, in which the score counts as it does for the judge."""
    observation = Judgement(turn).observation
    leads = np.array([[turn.game.lead(result, turn.seat) for result in row] for row in results])
    worths = worth(0, observation.own_need, observation.their_need, leads).tolist()
    return [list(zip(*pair, strict=True)) for pair in zip(worths, results, strict=True)]


def rollouts(turn: Turn, moves: Sequence[Move], count: int, seed: int = 0) -> Results:
    """The hand's result for each move and deal, if the expert then plays both seats.

    Every move meets the same deals. The compiled table helps if it can, and changes no result.
    """
    hands, stocks = imagined(turn, count, seed)
    if declined(turn.game) or turn.view.board.phase == "stock":
        return on_the_engine(turn, moves, hands, stocks)
    return with_the_compiled_table(turn, moves, hands, stocks)


def imagined(turn: Turn, count: int, seed: int) -> tuple[list[int], Array]:
    """The opponent's hands, and the stocks."""
    hands = their_hands(Judgement(turn), count, seed)
    stocks = np.array([cards_of(turn.view.unseen & ~hand) for hand in hands])
    return hands, np.random.default_rng(seed).permuted(stocks, axis=1)


def on_the_engine(
    turn: Turn, moves: Sequence[Move], hands: Sequence[int], stocks: Array
) -> Results:
    """The plain expert chooses every move."""
    states = [_state(turn, hand, stock) for hand, stock in zip(hands, stocks, strict=True)]
    return [[_result(turn, state, move, []) for state in states] for move in moves]


def with_the_compiled_table(
    turn: Turn, moves: Sequence[Move], hands: Sequence[int], stocks: Array
) -> Results:
    """The same results, for which the plain expert chooses only each hand's last moves."""
    from rummy_plugins.gin.expert.fast.rollouts import ordinary_moves

    states = [_state(turn, hand, stock) for hand, stock in zip(hands, stocks, strict=True)]
    first_moves = [turn.game.decide(states[0], move) for move in moves]
    by_move = ordinary_moves(turn, first_moves, hands, stocks)
    return [
        [_result(turn, state, move, script) for state, script in zip(states, scripts, strict=True)]
        for move, scripts in zip(moves, by_move, strict=True)
    ]


def _state(turn: Turn, their_hand: int, stock: Array) -> Any:
    view, start = turn.view, turn.game.start()
    held = {turn.seat: view.hand, view.board.waiting: their_hand}
    hands = tuple(held.get(seat, 0) for seat in range(1, turn.game.rules.seats + 1))
    cards = tuple(PACK[card] for card in stock)
    return replace(start, board=view.board, hands=hands, stock=cards, drawn=view.drawn)


def _result(turn: Turn, state: Any, move: Move, script: Script) -> HandEnded:
    # The expert reads nothing in the events that is not public, so both seats can share them.
    game, events = turn.game, list(turn.events)
    scripted = script[::-1]
    while True:
        for event in game.decide(state, move):
            if isinstance(event, HandEnded):
                return event
            state = game.evolve(state, event)
            events.append(event)
        if scripted and state.board.phase != "stock":
            move = move_of(scripted.pop(), state.board.phase)
        else:
            seat = game.turn(state)
            asked = Turn(game, seat, game.view(state, seat), events, turn.random)
            move = game.automatic(state) or Judgement(asked).best()
