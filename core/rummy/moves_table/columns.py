"""The columns. Apart from the rows, so that listing the formats imports little."""

from msgspec import Struct


class MoveRow(Struct, frozen=True, gc=False):
    """One move of a game, as a row of the table of moves.

    docs/analysis/moves.md explains the columns. Later versions add theirs at the end.
    """

    game_id: str
    hand: int
    move_number: int
    turn: int
    seat: int
    player: str
    move: str
    verb: str
    card: str | None
    cards_held: int | None
    stock_size: int | None
    deadwood: int | None
    score: int
    other_score: int
    outcome: str | None
    points: int | None
    won: int | None
    cost: float | None
    game: str
    variants: str
    cards: str | None = None
    top_discard: str | None = None
