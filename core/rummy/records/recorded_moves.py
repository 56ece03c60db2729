"""A move as logs and histories record it."""

import re
from collections.abc import Sequence
from typing import Any

from rummy.errors import NotationError, blame
from rummy.model.game import Game
from rummy.model.move import Move
from rummy.text import MAX_NAME, same_name

MAX_MOVE_LENGTH = 1000

_SEAT_AND_MOVE = re.compile(r"\s*p\s*([0-9]{1,3})\s*[:\s]\s*(\S.*)", re.IGNORECASE | re.DOTALL)


def parse_recorded(game: Game[Any, Any], text: str, names: Sequence[str] = ()) -> tuple[int, Move]:
    """Read `p1 draw 7h`, or with the players' `names` also `Ann draw 7h`."""
    if len(text) > MAX_MOVE_LENGTH:
        raise NotationError(f"a move may have {MAX_MOVE_LENGTH} characters at most")
    seat, move = after_a_name(text, names)
    if seat is None:
        raise NotationError(
            "write the seat or the player's name and then the move, as in 'p1 draw 7h'"
        )
    with blame(f"the game {game.name!r}"):
        return seat, game.parse_move(move)


def after_a_name(text: str, names: Sequence[str]) -> tuple[int | None, str]:
    """The seat that a text starts by naming, if any, and the rest."""
    if found := _SEAT_AND_MOVE.fullmatch(text):
        return int(found[1]), found[2]
    # The longest name first, since `Ann Lee` may play against `Ann`.
    for gap in reversed(list(re.finditer(r"[:\s]+", text.rstrip()[: 4 * MAX_NAME]))):
        named = text[: gap.start()]
        seats = [seat for seat, name in enumerate(names, 1) if same_name(name, named)]
        if len(seats) > 1:
            raise NotationError(f"several players have that name; write p{seats[0]} or p{seats[1]}")
        if seats:
            return seats[0], text[gap.end() :]
    return None, text
