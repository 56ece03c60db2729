"""Gin with wild cards."""

from collections.abc import Sequence

from rummy import JOKER, PACK, Card, Option, Variant, hookimpl

# Logs from before these options leave them out, so they are further ones, not `options`.
WILD_VALUE = Option("wild-value", 20, "A wild card that is in no meld counts {}.", (0, 100))
JOKERS = Option("jokers", 1, "The number of jokers in the pack is {}.", (1, 2))


class DeucesWild(Variant):
    """The usual pack, in which the four twos are wild."""

    name = "deuces-wild"
    game = "gin"
    version = "1"
    summary = "A two stands for any card in a meld or a layoff."

    @classmethod
    def all_options(cls, seats: int, is_amended: bool = True) -> Sequence[Option]:
        """Those of any subclass, and `wild-value`."""
        return (*cls.options, WILD_VALUE)

    @hookimpl
    def wild_cards(self, wild: frozenset[Card]) -> frozenset[Card]:
        """Add the twos to any that are wild already."""
        return wild | {card for card in PACK if card.rank == 2}

    @hookimpl
    def card_value(self, card: Card) -> int | None:
        """A two counts `wild-value`, and other cards are left as they are."""
        return self.rules["wild-value"] if card.rank == 2 else None


class Joker(Variant):
    """A pack with one or two jokers, which are wild."""

    name = "joker"
    game = "gin"
    version = "1"
    summary = "A joker stands for any card in a meld or a layoff."

    @classmethod
    def all_options(cls, seats: int, is_amended: bool = True) -> Sequence[Option]:
        """Those of any subclass, and `jokers` and `wild-value`."""
        return (*cls.options, JOKERS, WILD_VALUE)

    @hookimpl
    def pack(self, pack: tuple[Card, ...]) -> tuple[Card, ...]:
        """Add as many jokers as the table plays with."""
        return (*pack, *[JOKER] * self.rules["jokers"])

    @hookimpl
    def card_value(self, card: Card) -> int | None:
        """A joker counts `wild-value`, if the table has set that.

        Left as it is, the option does not undo what an earlier variant made a joker count.
        """
        is_changed = self.rules["wild-value"] != WILD_VALUE.default
        return self.rules["wild-value"] if card == JOKER and is_changed else None
