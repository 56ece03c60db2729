"""The state of a game with melds on the table, and what each seat sees of it."""

from typing import Any, Literal, TypeVar

from msgspec import Struct

from rummy import Card
from rummy_plugins.melding.events import Drafted, Made, Took, WentOut
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import Meld

T = TypeVar("T")


class Board(Struct, frozen=True):
    """What everyone can see. A field with an entry for each seat is in seat order.

    `known` has the cards that each seat took from the pile and still holds; `aside` its bonus
    cards, and `due` the replacements it has yet to draw. On this turn, `taken` came from the pile
    and `owed` must be laid at once. `laid_before` has the seats that laid cards on earlier turns.
    `idle` counts the turns since a card was drawn or laid, and `gained` the cards that this turn's
    draw has left in the hand. `sides` has the seats that score together, and `last_winner` won the
    hand before this. While a discard is on offer, `claimants` have yet to answer, and play then
    `resumes` with that seat. `made` has this hand's moves of the game's own, and `own` is whatever
    its `track` keeps. `absent` seats were dealt no cards, or have left the hand.

    `cut` is the card that was cut for this hand. The `thrower` made the latest discard, and there
    have been `passes` since then, or since the table was rearranged. `started` has the seats that
    have discarded, and `wrong_shows` those that have declared wrongly. Only a player who is
    drafting a turn has `before_draft`, with their hand and the table as they really are.

    `feet` has the size of each foot that lies face down, and is empty in a game without them.
    During the last turns, `went_out` says who has. `contracts_made` counts each seat's over the
    game, where players go through them at their own pace. `claimed` is the latest discard that was
    taken out of turn.
    """

    scores: tuple[int, ...]
    dealer: int = 0
    turn: int = 0
    phase: Literal["draw", "play", "claim", "over"] = "over"
    pile: Cards = ()
    stock_size: int = 0
    sizes: tuple[int, ...] = ()
    melds: tuple[Meld, ...] = ()
    known: tuple[Cards, ...] = ()
    aside: tuple[Cards, ...] = ()
    due: tuple[int, ...] = ()
    taken: Card | None = None
    owed: Card | None = None
    melds_this_turn: int = 0
    laid_before: frozenset[int] = frozenset()
    turnovers: int = 0
    idle: int = 0
    gained: int = 0
    hand_number: int = 0
    sides: tuple[tuple[int, ...], ...] = ()
    last_winner: int | None = None
    claimants: tuple[int, ...] = ()
    resumes: int = 0
    made: tuple[Made, ...] = ()
    absent: frozenset[int] = frozenset()
    own: Any = None
    cut: Card | None = None
    thrower: int | None = None
    passes: int = 0
    started: frozenset[int] = frozenset()
    wrong_shows: tuple[int, ...] = ()
    before_draft: Drafted | None = None
    feet: tuple[int, ...] = ()
    went_out: WentOut | None = None
    contracts_made: tuple[int, ...] = ()
    claimed: Took | None = None

    def has_foot(self, seat: int) -> bool:
        """Whether a seat has a foot that it has yet to pick up."""
        return bool(self.feet and self.feet[seat - 1])

    def seats_after(self, seat: int) -> list[int]:
        """The others who are in this hand, in the order of play."""
        count = len(self.scores)
        onward = ((seat + step) % count + 1 for step in range(count - 1))
        return [each for each in onward if each not in self.absent]


class State(Struct, frozen=True):
    """A whole position: the `board`, and the cards that are hidden.

    `hands` and `feet` are in seat order, and the `stock` has its top card first. `drawn` is the
    card that the seat on turn has just gained, and `fresh` has all of this turn's.
    """

    board: Board
    hands: tuple[Cards, ...]
    stock: Cards
    drawn: Card | None = None
    fresh: Cards = ()
    feet: tuple[Cards, ...] = ()


class View(Struct, frozen=True):
    """All that one `seat` may know: the `board` and its own `hand`. An onlooker's seat is None.

    `drawn` is the card that the seat has just gained, and `fresh` has all of this turn's. `shown`
    has every hand once play stops.
    """

    seat: int | None
    board: Board
    hand: Cards = ()
    drawn: Card | None = None
    shown: tuple[Cards, ...] = ()
    fresh: Cards = ()


def put(items: tuple[T, ...], number: int, item: T) -> tuple[T, ...]:
    """`items` with its entry of this number, from 1, replaced or added."""
    return (*items[: number - 1], item, *items[number:])
