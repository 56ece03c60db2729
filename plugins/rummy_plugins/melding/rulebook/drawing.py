"""The options for the stock, the pile, and claims on a discard."""

from dataclasses import dataclass

from rummy_plugins.melding.rulebook import needs
from rummy_plugins.melding.rulebook.rule import choice, number, switch


@dataclass(frozen=True)
class TheDraw:
    """How a turn starts, and what becomes of an empty stock."""

    subject = "Drawing and discarding"

    cards_drawn: int = number(1, "The cards in a draw: {}.", (1, 3), needs.MELDS_ARE_LAID)
    pile: str = choice(
        {
            "top": "Only the top discard may be taken.",
            "any-card": "Any discard may be taken with all above it, and must then be played.",
            "whole-pile": "The pile is taken whole, by melding its top card.",
        },
        needs.PILE,
    )
    cards_taken: int = number(
        0,
        "Melding the top discard takes only the top {} cards of the pile.",
        (0, 20),
        needs.WHOLE_PILE,
        zero="Melding the top discard takes all of the pile.",
    )
    take_before_opening: str = choice(
        {
            "always": "A player who has yet to go down may take from the pile.",
            "to-open": "A player who has yet to go down takes a discard only to go down with it.",
            "never": "A player who has yet to go down may not take from the pile.",
        },
        needs.PILE,
        needs.MELDS_ARE_LAID,
        needs.GOING_DOWN,
    )
    meld_top_card: bool = switch(
        False,
        "The top discard may be taken and kept.",
        "Even the top discard must be played by whoever takes it.",
        needs.OPEN_TABLE,
    )
    deep_card: str = choice(
        {
            "at-once": "A card that must be played is played before anything else.",
            "this-turn": "A card that must be played is played at some time before the discard.",
        },
        needs.OPEN_TABLE,
        needs.CARD_IS_OWED,
    )
    take_wild: str = choice(
        {
            "always": "A wild card may be taken from the pile.",
            "upcard": "A wild card may be taken from the pile only on the hand's first turn.",
        },
        needs.PILE,
        needs.CARDS_ARE_TAKEN,
        needs.WILD_CARDS,
    )
    throw_back: str = choice(
        {
            "never": "The card just taken may never be thrown on that turn.",
            "last-card": "The card just taken may be thrown only if it is the last in hand.",
            "always": "The card just taken may be thrown back.",
        },
        needs.PILE,
        needs.CARDS_ARE_TAKEN,
    )
    empty_stock: str = choice(
        {
            "ends": "With the stock empty, the hand ends once the pile is declined.",
            "turn-over": "An empty stock is refilled by turning the pile over.",
            "shuffle": "An empty stock is refilled by shuffling the pile under its top card.",
        },
        needs.PILE,
    )
    refills: int = number(
        2,
        "The times that the stock is refilled before the hand ends: {}.",
        (1, 10),
        needs.PILE,
        needs.REFILLING,
        zero="The stock is refilled as often as it runs out.",
    )


@dataclass(frozen=True)
class TheClaims:
    """Who else may have a card that was just thrown."""

    subject = "Claims out of turn"

    call_rummy: bool = switch(
        False,
        "A discard that fits a meld stays on the pile.",
        "Anyone but its thrower may claim a discard that fits a meld, and play on.",
        needs.OPEN_TABLE,
    )
    buys: int = number(
        0,
        "A player may buy {} times in a hand.",
        (0, 99),
        needs.OPEN_TABLE,
        zero="Nobody buys a discard out of turn.",
    )
    buy_penalty: int = number(
        1,
        "The cards from the stock that come with a buy: {}.",
        (0, 3),
        needs.OPEN_TABLE,
        needs.BUYING,
    )
    buy_in_turn: bool = switch(
        False,
        "The player whose turn it is cannot buy.",
        "The player whose turn it is may buy too, and then draws as usual.",
        needs.OPEN_TABLE,
        needs.BUYING,
    )
