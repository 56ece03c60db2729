"""The options for the pack and the deal."""

from dataclasses import dataclass

from rummy import sentence
from rummy_plugins.melding.rulebook import needs
from rummy_plugins.melding.rulebook.notation import (
    MOST_CARDS_DEALT,
    CardValues,
    read_card_values,
    read_hand_sizes,
    read_ranks,
)
from rummy_plugins.melding.rulebook.phrases import (
    ONE_FOR_EACH_HAND,
    hand_by_hand,
    ranks_in_words,
    values_in_words,
)
from rummy_plugins.melding.rulebook.rule import choice, notation, number


@dataclass(frozen=True)
class TheCards:
    """What is shuffled, what it counts, and how it is dealt."""

    subject = "The cards and the deal"

    packs: int = number(1, "The game is played with {} packs.", (1, 8))
    jokers_per_pack: int = number(
        0, "Each pack has {} jokers. Jokers are wild.", (0, 4), zero="There are no jokers."
    )
    ranks: tuple[int, ...] = notation(
        "A-K",
        "List the ranks that are in the pack: {}.",
        parse=read_ranks,
        example="A-7 J-K",
        words=lambda ranks: f"The pack has {ranks_in_words(ranks)}.",
    )
    card_values: CardValues = notation(
        "A=1 T-K=10 Jk=15",
        {
            "face": "Cards count their number, court cards 10, and aces 15.",
            "5-10-15": "Twos to nines count 5, tens to kings 10, and aces 15.",
        },
        parse=read_card_values,
        example="A=15 2-9=5 T-K=10 Qs=40 wild=20 Jk=50",
        words=lambda values: sentence(values_in_words(values)),
    )
    hand_sizes: tuple[int, ...] = notation(
        "7",
        f"How many cards is each player dealt? {ONE_FOR_EACH_HAND}",
        parse=read_hand_sizes,
        example="10 10 12",
        words=lambda sizes: f"The cards dealt to each player: {hand_by_hand(sizes)}.",
    )
    foot: int = number(
        0,
        "Each player also gets a foot of {} cards, face down, to pick up when their hand is gone.",
        (0, MOST_CARDS_DEALT),
        needs.PILE,
        needs.MELDS_ARE_LAID,
        zero="Nobody is dealt a foot.",
    )
    partners: str = choice(
        {
            "none": "Everyone plays alone.",
            "opposite": "Those who sit opposite are partners.",
            "alternate": "There are two sides, whose players sit alternately round the table.",
        }
    )
    next_dealer: str = choice(
        {"rotate": "The deal moves to the left.", "winner": "The winner of a hand deals the next."}
    )
    low_ace: int = choice(
        {
            1: "An ace at the low end of a run counts 1. "
            "If the card values make a two worth 5, that ace counts 5 as well.",
            15: "An ace counts the same wherever it is played.",
        },
        needs.ACES_ARE_PLACED,
        needs.RUNS,
        needs.LOW_ACES,
    )
