"""Moves as numbers, in which the compiled table hands a rollout over to the engine."""

from rummy import PACK, Move
from rummy_plugins.gin import Discard, Draw, Pass, Take

# Any other number is the card to discard.
END, LEAVE, TAKE = -1, -2, -3

Script = list[int]


def move_of(number: int, phase: str) -> Move:
    """The move that one of a script's numbers stands for."""
    if number == TAKE:
        return Take()
    if number == LEAVE:
        return Pass() if phase == "offer" else Draw()
    return Discard(PACK[number])
