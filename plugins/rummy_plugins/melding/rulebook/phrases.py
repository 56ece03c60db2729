"""Ranks, values and lists in a card player's words."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rummy_plugins.melding.rulebook.notation import CUT, NO_RANK, CardValues, Minimums

# By rank, with the jokers first.
PLURALS = (
    *("jokers", "aces", "twos", "threes", "fours", "fives", "sixes", "sevens"),
    *("eights", "nines", "tens", "jacks", "queens", "kings"),
)
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
# The end of the sentence for an option that is a list.
ONE_FOR_EACH_HAND = (
    "Give one number, or a list with a number for each hand. "
    "The last number also applies to any later hands: {}."
)
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def listed(items: Iterable[object], last_word: str = "and") -> str:
    """As in `a, b and c`."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {last_word} {last}" if others else last


def number_word(number: int) -> str:
    """Up to ten in letters, and after that in figures."""
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"


def counted(number: int, noun: str) -> str:
    """As in `one card` and `two cards`."""
    return f"{number_word(number)} {noun}" if number == 1 else f"{number_word(number)} {noun}s"


def hand_by_hand(values: Sequence[object]) -> str:
    """As in `10`, or `10, 11 and then 12, hand by hand`."""
    if len(set(values)) == 1:
        return str(values[0])
    return f"{listed(values, 'and then')}, hand by hand"


def ranks_in_words(ranks: Iterable[int]) -> str:
    """As in `aces to sevens, jacks and kings`."""
    spans = []
    # Ranks in a row are all equally far from their places in the list.
    for _, pairs in groupby(enumerate(sorted(ranks)), key=lambda pair: pair[1] - pair[0]):
        names = [PLURALS[rank] for _, rank in pairs]
        spans += [f"{names[0]} to {names[-1]}"] if len(names) > 2 else names
    return listed(spans)


def wild_ranks_in_words(ranks: Sequence[int]) -> str:
    """As in `twos`, or `threes, fours and then fives, hand by hand`."""
    special = {NO_RANK: "no rank", CUT: "the rank of a card cut for the hand"}
    return hand_by_hand([special.get(rank) or PLURALS[rank] for rank in ranks])


def values_in_words(
    values: CardValues, ranks: Iterable[int] = range(14), has_wild_rank: bool = True
) -> str:
    """As in `aces count 15, twos to nines their number, and tens to kings 10`."""
    by_worth: dict[str, list[int]] = {}
    for rank in sorted(ranks, key=lambda rank: rank or 14):
        is_plain = 2 <= rank <= 9 and values.by_rank[2:10] == tuple(range(2, 10))
        worth = "their number" if is_plain else str(values.by_rank[rank])
        # A space after the jokers' worth keeps them apart from the ranks that count the same.
        by_worth.setdefault(worth if rank else f"{worth} ", []).append(rank)
    pairs = [(ranks_in_words(some), worth.strip()) for worth, some in by_worth.items()]
    for card, points in values.by_card:
        pairs.append((f"{PLURALS[card.rank]} of {SUITS[card.suit]}", str(points)))
    if values.wild is not None and has_wild_rank:
        pairs.append(("cards of the wild rank", str(values.wild)))
    (first, worth), *others = pairs
    return listed([f"{first} count {worth}", *(" ".join(pair) for pair in others)])


def minimums_in_words(minimums: Minimums) -> str:
    """As in `15 with a score under 0, 50 from 0 and 90 from 1,500`."""
    if not minimums.steps:
        return str(minimums.least)
    steps = [f"{points} from {score:,}" for score, points in minimums.steps]
    first_score, _ = minimums.steps[0]
    return listed([f"{minimums.least} with a score under {first_score:,}", *steps])
