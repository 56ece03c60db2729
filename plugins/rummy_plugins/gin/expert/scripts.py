"""Moves as numbers, in which the compiled table hands a rollout over to the engine."""

from rummy import PACK, Move
from rummy_plugins.gin import Discard, Draw, Knock, Pass, Take

# Any other number is the card to discard or, with `GIN` added, the card to throw in going gin.
END, LEAVE, TAKE = -1, -2, -3
GIN = 64

Script = list[int]


def move_of(number: int, phase: str) -> Move:
    """The move that one of a script's numbers stands for."""
    if number == TAKE:
        return Take()
    if number == LEAVE:
        return Pass() if phase == "offer" else Draw()
    return Knock(PACK[number - GIN]) if number >= GIN else Discard(PACK[number])
