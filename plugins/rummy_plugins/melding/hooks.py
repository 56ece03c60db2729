"""The rule hooks that a variant of any game on the kit may implement, and what they are given.

Each hook's first argument is the value so far: the game's own, as earlier variants left it. Return
a new value, or None to leave it. An implementation names only the arguments it needs.
"""

from msgspec import Struct

from rummy import Card, Move, hookspec
from rummy_plugins.melding.events import Counted
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.state import Board, View

Sides = tuple[tuple[int, ...], ...]


class Opening(Struct, frozen=True):
    """Who deals and who starts, each seat's number of cards, and how many are turned up."""

    dealer: int
    first: int
    sizes: tuple[int, ...]
    upcards: int = 1


class Ending(Struct, frozen=True):
    """A hand as play stops. `seat` won it, or is None; `hands` has what each seat still holds."""

    outcome: str
    seat: int | None
    hands: tuple[Cards, ...]
    board: Board


class MeldingHooks:
    """The hooks through which a variant changes the rules of any game on the kit."""

    @hookspec
    def pack(self, pack: Cards) -> Cards | None:
        """Every card that is shuffled, copies and `JOKER`s included. Asked once."""

    @hookspec
    def card_value(self, value: int, card: Card) -> int | None:
        """What `card` counts. Asked once for each card."""

    @hookspec
    def sides(self, sides: Sides) -> Sides | None:
        """The seats that score together, as in `((1, 3), (2, 4))`. Asked once."""

    @hookspec
    def opening(self, opening: Opening, board: Board) -> Opening | None:
        """How the next hand is dealt. `board` is as the last hand left it."""

    @hookspec
    def meld_rules(self, meld_rules: MeldRules, number: int) -> MeldRules | None:
        """What makes a meld in the hand of this `number`, from 1, wild cards included."""

    @hookspec
    def own_moves(self, moves: tuple[type[OwnMove], ...]) -> tuple[type[OwnMove], ...] | None:
        """The game's moves beyond the usual ones. Asked once."""

    @hookspec
    def take_objection(self, objection: str, cards: Cards, view: View, move: Move) -> str | None:
        """Why the seat may not play `move`, which takes from the pile.

        `cards` are the cards that it would take, deepest first.
        """

    @hookspec
    def meld_objection(self, objection: str, meld: Meld, view: View) -> str | None:
        """Why the seat may not make or add to a meld, which would then be `meld`."""

    @hookspec
    def discard_objection(self, objection: str, card: Card, view: View) -> str | None:
        """Why the seat may not throw `card`. It is ignored if no other card may be thrown."""

    @hookspec
    def going_out_objection(self, objection: str, view: View) -> str | None:
        """Why the seat may not go out. `view` is as it would be after going out."""

    @hookspec
    def hand_counts(
        self, counts: tuple[Counted, ...], ending: Ending
    ) -> tuple[Counted, ...] | None:
        """What a hand scores. Add a `Counted` for a bonus or a penalty."""

    @hookspec
    def winners(
        self, winners: tuple[int, ...], scores: tuple[int, ...], number: int
    ) -> tuple[int, ...] | None:
        """Who has won the game, after the hand of this `number`. With none, play goes on."""

    @hookspec
    def facts(self, facts: tuple[str, ...], view: View) -> tuple[str, ...] | None:
        """The short sentences above a seat's table, such as `Game to 500`."""
