"""The options for a player's first melds, and for what may follow them."""

from dataclasses import dataclass

from rummy_plugins.melding.melds.contracts import MeldDue, in_words
from rummy_plugins.melding.rulebook import needs
from rummy_plugins.melding.rulebook.notation import (
    Minimums,
    read_contracts,
    read_minimums,
    read_openings,
)
from rummy_plugins.melding.rulebook.phrases import (
    ONE_FOR_EACH_HAND,
    hand_by_hand,
    minimums_in_words,
)
from rummy_plugins.melding.rulebook.rule import choice, notation, switch


def _opening_in_words(openings: tuple[int, ...]) -> str:
    if not any(openings):
        return "First melds may be worth anything."
    return f"The points that first melds need: {hand_by_hand(openings)}."


def _by_score_in_words(minimums: Minimums | None) -> str:
    if minimums is None:
        return "What first melds need does not depend on the score."
    return f"First melds need {minimums_in_words(minimums)}."


def contracts_in_words(contracts: tuple[tuple[MeldDue, ...], ...]) -> str:
    """What each deal asks for."""
    if not contracts:
        return "No deal asks for certain melds."
    return f"The contracts, in order: {'; '.join(map(in_words, contracts))}."


def _contracts_with_their_key(contracts: tuple[tuple[MeldDue, ...], ...]) -> str:
    key = "In this option, S is a set, R a run and F cards of one suit."
    return f"{contracts_in_words(contracts)} {key}"


@dataclass(frozen=True)
class TheFirstMelds:
    """What first melds need, and what they allow."""

    subject = "Going down"

    opening: tuple[int, ...] = notation(
        0,
        f"How many points must first melds be worth? {ONE_FOR_EACH_HAND}",
        needs.MELDS_ARE_LAID,
        parse=read_openings,
        example="50 90 120",
        words=_opening_in_words,
    )
    opening_by_score: Minimums | None = notation(
        "none",
        "Give the points that first melds need at the lowest scores, "
        "and then what they need from each higher score: {}.",
        needs.MELDS_ARE_LAID,
        parse=read_minimums,
        example="15, 50 from 0, 90 from 1500",
        words=_by_score_in_words,
    )
    opening_counts: str = choice(
        {
            "stood-for": "Toward the opening, a wild card counts as the card that it stands for.",
            "held": "Toward the opening, each card has the value that it would have in a hand.",
            "rank": "Toward the opening, cards count by rank, from 1 for an ace to 13 for a king. "
            "A wild card counts as the rank that it stands for.",
        },
        needs.MELDS_HAVE_NUMBERS,
        needs.OPENING,
    )
    contracts: tuple[tuple[MeldDue, ...], ...] = notation(
        "none",
        "List the contracts, with a comma between one deal and the next. "
        "S3 is a set of three, R4 a run of four, and F7 seven cards of one suit: {}.",
        needs.OPEN_TABLE,
        parse=read_contracts,
        example="S3 S3, S3 R4",
        words=_contracts_with_their_key,
    )
    next_contract: str = choice(
        {
            "each-deal": "Everyone has the same contract, and each deal has the next one.",
            "once-made": "A player keeps the same contract, deal after deal, until they make it. "
            "The first to make every contract wins.",
        },
        needs.OPEN_TABLE,
        needs.CONTRACTS,
    )
    last_deal: str = choice(
        {
            "plain": "The last deal is played like the others.",
            "whole-hand": "In the last deal the whole hand goes down at once.",
        },
        needs.OPEN_TABLE,
        needs.CONTRACTS,
    )
    runs_apart: bool = switch(
        False,
        "Two runs of a contract may be consecutive in one suit, as 2-5 and 6-9.",
        "A contract's runs in one suit need a gap or an overlap.",
        needs.OPEN_TABLE,
        needs.CONTRACTS,
        needs.RUNS,
    )
    meld_first: bool = switch(
        False,
        "Anyone may lay off.",
        "Only a player who has put down a meld may lay off.",
        needs.MELDS_HAVE_NUMBERS,
        needs.FREE_FIRST_MELDS,
    )
    lay_off_on: str = choice(
        {
            "anyone": "Cards may be laid off on anyone's melds.",
            "own-side": "Cards may be laid off only on one's own melds, or a partner's.",
        },
        needs.OPEN_TABLE,
    )
    after_opening: str = choice(
        {
            "play-on": "A player who has gone down may lay off, swap or rearrange "
            "on the same turn.",
            "next-turn": "A player who has gone down may lay off, swap or rearrange "
            "from their next turn.",
        },
        needs.MELDS_HAVE_NUMBERS,
        needs.GOING_DOWN,
    )
    more_melds: bool = switch(
        True,
        "After their first melds, a player may only lay off.",
        "A player who has gone down may make more melds.",
        needs.OPEN_TABLE,
    )
    one_meld: bool = switch(
        False,
        "A turn may have any number of new melds.",
        "A turn may have one new meld at most.",
        needs.OPEN_TABLE,
    )
