"""The ability to understand what a player types, picks or points at."""

from collections.abc import Iterable, Sequence
from typing import Any

from rummy.cards import Card
from rummy.model.abilities.ability import Ability, AnyGame
from rummy.model.events import Event
from rummy.model.move import Move
from rummy.model.table import Action, Group, Voice


class MoveReader(Ability[AnyGame]):
    """Turns what a player does at the table into moves. The plain one reads only full notation."""

    def read_typed(self, view: Any, text: str) -> Move:
        """The move that was typed, where the position may explain a short form such as `7h`."""
        move: Move = self.game.parse_move(text)
        return move

    def read_picked(self, view: Any, text: str) -> Iterable[Move]:
        """Each move that a form could mean, once it is filled with the cards that were picked.

        The engine leaves out those that are illegal.
        """
        return [MoveReader.of(self.game).read_typed(view, text)]

    def read_groups(
        self, view: Any, groups: Sequence[Sequence[Card]], voice: Voice
    ) -> Iterable[Action]:
        """Moves that lay the hand down as its player has grouped it, where that is their choice.

        The engine leaves out those that are illegal.
        """
        return ()

    def usual_move_at(self, zone: str, card: Card | None) -> str | None:
        """The notation for pointing at a zone of this kind, or at one card of it.

        A card of the `hand` is one that was brought to the pile. Where that move is not on offer,
        it is tried so that the player can be told why.
        """
        verb = {"stock": "draw", "pile": "take", "spread": "take", "hand": "discard"}.get(zone)
        return verb if verb is None or card is None else f"{verb} {card}"

    def move_from_meld(self, card: Card, meld: Group, to: Group | None, to_hand: bool) -> str:
        """The notation for carrying a card to the hand, `to` another meld, or else to a new one."""
        place = to.name if to else "new"
        return meld.move_form.replace("{}", str(card)).replace("{to}", "hand" if to_hand else place)

    def effect_of(self, state: Any, events: Sequence[Event]) -> object:
        """What a move's events do, less how the move was written. Equal effects are one move."""
        return list(events)
