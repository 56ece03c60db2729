"""The options for what makes a meld, and whose it is."""

from dataclasses import dataclass

from rummy_plugins.melding.melds.meld import RANKS
from rummy_plugins.melding.rulebook import needs
from rummy_plugins.melding.rulebook.notation import read_wild_ranks
from rummy_plugins.melding.rulebook.phrases import PLURALS, wild_ranks_in_words
from rummy_plugins.melding.rulebook.rule import choice, notation, number, switch


@dataclass(frozen=True)
class TheMelds:
    """Where melds lie, and what shapes they have."""

    subject = "Melds"

    table: str = choice(
        {
            "open": "Melds go on the table, and anyone may add to them.",
            "sides": "Each side has its own melds, and builds them into canastas.",
            "concealed": "Melds stay in the hand until someone declares: goes out by showing them.",
            "rearranged": "On your turn, you either draw or play cards. "
            "When you play, you may rearrange every meld on the table.",
        }
    )
    sets: str = choice(
        {
            "different-suits": "A set is three or four of a rank, with no suit twice.",
            "any-suits": "A set is three or more of a rank, in any suits.",
            "none": "There are no sets.",
        }
    )
    runs: str = choice(
        {
            "one-suit": "A run is cards in a row, in one suit.",
            "any-suits": "A run is cards in a row, in any suits.",
            "none": "There are no runs.",
        }
    )
    shortest_run: int = number(3, "A run has {} cards or more.", (3, 13), needs.RUNS)
    aces: str = choice(
        {
            "low": "A-2-3 is a run, and Q-K-A is not.",
            "high": "Q-K-A is a run, and A-2-3 is not.",
            "high-low": "A-2-3 and Q-K-A are runs, and K-A-2 is not.",
            "wrap": "A-2-3, Q-K-A and K-A-2 are all runs.",
        },
        needs.RUNS,
    )


@dataclass(frozen=True)
class TheWildCards:
    """Which cards are wild, and how many a meld may hold."""

    subject = "Wild cards"

    wild: tuple[int, ...] = notation(
        "none",
        {
            "none": "No rank is wild.",
            "cut": "A card is cut for each hand, and its rank is wild. "
            "If that card is a joker, aces are wild.",
            **{name.lower(): f"{PLURALS[n].title()} are wild." for n, name in enumerate(RANKS, 1)},
        },
        parse=read_wild_ranks,
        example="3 4 5",
        words=lambda ranks: f"The wild rank is {wild_ranks_in_words(ranks)}.",
    )
    wild_as_itself: bool = switch(
        False,
        "A card of the wild rank is always wild.",
        "A card of the wild rank counts as natural when it is used as itself, "
        "as a wild 5 is in 4-5-6 of its own suit.",
        needs.WILD_RANK,
    )
    least_naturals: int = number(
        1,
        "A meld needs at least {} natural cards.",
        (0, 3),
        needs.WILD_CARDS,
        zero="A meld may be all wild.",
    )
    most_wilds: int = number(4, "A meld may hold at most {} wild cards.", (0, 13), needs.WILD_CARDS)
    wild_limit: str = choice(
        {
            "any": "A meld may have more wild cards than natural ones.",
            "half": "A meld may not have more wild cards than natural ones.",
            "under-half": "A meld has more natural cards than wild ones.",
        },
        needs.WILD_CARDS,
    )
    wilds_in_runs: bool = switch(
        True,
        "A run has no wild cards.",
        "A run may hold wild cards.",
        needs.RUNS,
        needs.WILD_CARDS,
    )
    swap_wilds: str = choice(
        {
            "never": "A wild card stays in its meld.",
            "runs": "A joker in a run may be swapped for the card that it stands for.",
            "anywhere": "Any wild card may be swapped for the card that it stands for.",
        },
        needs.OPEN_TABLE,
        needs.WILD_CARDS,
        needs.JOKERS_IN_RUNS,
    )
    swapped_wild: str = choice(
        {
            "play": "A wild card that you take by swapping must be played on that turn.",
            "keep": "A wild card that you take by swapping may be kept.",
        },
        needs.OPEN_TABLE,
        needs.SWAPPING,
    )
