"""The options for the stock, the pile, and claims on a discard."""

from dataclasses import dataclass

from rummy import Card, sentence
from rummy_plugins.melding.rulebook import needs
from rummy_plugins.melding.rulebook.notation import ANY_BUYS, read_buys, read_cards
from rummy_plugins.melding.rulebook.phrases import ONE_FOR_EACH_HAND, PLURALS, hand_by_hand, listed
from rummy_plugins.melding.rulebook.rule import choice, notation, number, switch


def buys_in_words(buys: tuple[int, ...]) -> str:
    """How often a player may buy."""
    if not any(buys):
        return "Nobody buys a discard out of turn."
    if set(buys) == {ANY_BUYS}:
        return "A player may buy as often as they like."
    return f"The buys that a player has in a hand: {hand_by_hand(buys)}."


def barred_discards_in_words(cards: frozenset[Card]) -> str:
    """Which cards stay in the hand."""
    if not cards:
        return "Any card may be discarded."
    names = listed(PLURALS[rank] for rank in sorted({card.rank for card in cards}))
    return sentence(f"{names} may be discarded only when no other card can be")


@dataclass(frozen=True)
class TheDraw:
    """How a turn starts, and what becomes of an empty stock."""

    subject = "Drawing and discarding"

    cards_drawn: int = number(
        1, "Each draw takes {} cards from the stock.", (1, 3), needs.MELDS_ARE_LAID
    )
    pile: str = choice(
        {
            "top": "Only the top discard may be taken.",
            "any-card": "Any discard may be taken with all above it, and must then be played.",
            "whole-pile": "The pile is taken by melding its top card.",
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
    smallest_pile: int = number(
        0,
        "The pile may be taken only if it has {} cards or more.",
        (0, 20),
        needs.WHOLE_PILE,
        zero="A pile of any size may be taken.",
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
            "at-once": "A card that you took and must play has to be played first.",
            "this-turn": "A card that you took and must play may be played at any time "
            "before you discard.",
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
    barred_discards: frozenset[Card] = notation(
        "none",
        "List the ranks that may be discarded only when no other card can be: {}.",
        needs.PILE,
        needs.MELDS_ARE_LAID,
        parse=read_cards,
        example="2 7 Jk",
        words=barred_discards_in_words,
    )
    empty_stock: str = choice(
        {
            "ends": "With no stock left, a player who does not take from the pile ends the hand.",
            "turn-over": "An empty stock is refilled by turning the pile over.",
            "shuffle": "An empty stock is refilled by shuffling the pile under its top card.",
        },
        needs.PILE,
    )
    refills: int = number(
        2,
        "The stock may be refilled {} times before the hand ends.",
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
        "A discard that fits a meld may be claimed by anyone but the player who threw it. "
        "The claimant lays it off and finishes the turn.",
        needs.OPEN_TABLE,
    )
    buys: tuple[int, ...] = notation(
        0,
        f"How many times may a player buy in a hand? {ONE_FOR_EACH_HAND}",
        needs.OPEN_TABLE,
        parse=read_buys,
        example="3 3 4",
        words=buys_in_words,
    )
    buy_penalty: int = number(
        1,
        "A player who buys a discard also draws {} cards from the stock.",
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
