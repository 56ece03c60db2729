"""Reads the options that are written as lists."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from rummy import JOKER, PACK, Card, NotationError, parse_card
from rummy_plugins.melding.melds.contracts import MeldDue
from rummy_plugins.melding.melds.meld import RANKS, Kind

T = TypeVar("T")

MOST_CARDS_DEALT = 40
# So many that they are no limit.
ANY_BUYS = 99
_MOST_DEALS = 30
_MOST_POINTS = 10_000
_KINDS: dict[str, Kind] = {"S": "set", "R": "run", "F": "suit"}
_COURT_CARDS = "T-K=10"
_NAMED_VALUES = {
    "face": f"A=15 2=2 3=3 4=4 5=5 6=6 7=7 8=8 9=9 {_COURT_CARDS}",
    "5-10-15": f"A=15 2-9=5 {_COURT_CARDS}",
}

# In place of a rank: no rank is wild, or that of a card cut for the hand is.
NO_RANK, CUT = 0, -1


class CardValues(NamedTuple):
    """What each rank counts, a joker first; and the cards that count something else.

    Those are any card of the `wild` rank, and single cards such as the queen of spades.
    """

    by_rank: tuple[int, ...] = (15, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)
    wild: int | None = None
    by_card: tuple[tuple[Card, int], ...] = ()


class Minimums(NamedTuple):
    """First melds need `least`. `steps` has pairs of a score, and what they need from there on."""

    least: int
    steps: tuple[tuple[int, int], ...]


def for_hand(values: Sequence[T], number: int) -> T:
    """The entry for the hand of this number, from 1. The last entry repeats."""
    return values[min(max(number, 1), len(values)) - 1]


def read_hand_sizes(text: str) -> tuple[int, ...]:
    """As in `10 10 12`."""
    return tuple(_number(word, 1, MOST_CARDS_DEALT) for word in _words(text))


def read_buys(text: str) -> tuple[int, ...]:
    """As in `3 3 4`."""
    return tuple(_number(word, 0, ANY_BUYS) for word in _words(text))


def read_cards(text: str) -> frozenset[Card]:
    """As in `2 7 Jk`: every card of those ranks."""
    if text.lower() == "none":
        return frozenset()
    ranks = {0 if word in ("JK", "JOKER") else _rank(word) for word in _words(text)}
    return frozenset(card for card in (*PACK, JOKER) if card.rank in ranks)


def read_openings(text: str) -> tuple[int, ...]:
    """As in `50 90 120`."""
    return tuple(_number(word, 0, _MOST_POINTS) for word in _words(text))


def read_wild_ranks(text: str) -> tuple[int, ...]:
    """As in `none 2 cut`."""
    special = {"NONE": NO_RANK, "CUT": CUT}
    return tuple(special[word] if word in special else _rank(word) for word in _words(text))


def read_ranks(text: str) -> tuple[int, ...]:
    """As in `A-7 J-K`."""
    ranks = sorted({rank for word in _words(text) for rank in _span(word)})
    if len(ranks) < 3:
        raise NotationError("a pack has three ranks or more")
    return tuple(ranks)


def read_card_values(text: str, before: CardValues | None = None) -> CardValues:
    """As in `2-9=5 Qs=40 wild=20 Jk=50`. A card that is not named keeps its value from `before`."""
    before = before or CardValues()
    by_rank = list(before.by_rank)
    wild = before.wild
    by_card = dict(before.by_card)
    named: dict[Card, int] = {}
    for word in _words(re.sub(r"\s*=\s*", "=", _NAMED_VALUES.get(text.lower(), text))):
        name, equals, points = word.partition("=")
        if not equals:
            raise NotationError(f"{word.lower()!r:.20} is not face, 5-10-15, or cards with a value")
        if name == "WILD":
            wild = _number(points, 0, _MOST_POINTS)
        elif re.fullmatch("(10|[A2-9TJQK])[CDHS♣♦♥♠]", name):
            named[parse_card(name)] = _number(points, 0, _MOST_POINTS)
        else:
            ranks = [0] if name in ("JK", "JOKER") else _span(name)
            for rank in ranks:
                by_rank[rank] = _number(points, 0, _MOST_POINTS)
                by_card = {card: each for card, each in by_card.items() if card.rank != rank}
    return CardValues(tuple(by_rank), wild, tuple(sorted((by_card | named).items())))


def write_card_values(values: CardValues) -> str:
    """A text that names every card."""
    words = []
    for points, ranks in groupby(range(1, 14), key=values.by_rank.__getitem__):
        first, *others = (RANKS[rank - 1] for rank in ranks)
        words.append(f"{first}-{others[-1]}={points}" if others else f"{first}={points}")
    words += [f"{card}={points}" for card, points in values.by_card]
    if values.wild is not None:
        words.append(f"wild={values.wild}")
    return " ".join([*words, f"Jk={values.by_rank[0]}"])


def read_rank_bonuses(text: str) -> tuple[tuple[int, int], ...]:
    """As in `7=1500 5=3000`: pairs of a rank and its points."""
    if text.lower() == "none":
        return ()
    bonuses: dict[int, int] = {}
    for word in _words(re.sub(r"\s*=\s*", "=", text)):
        name, equals, points = word.partition("=")
        if not equals:
            raise NotationError(f"{word.lower()!r:.20} is not a rank with its points")
        bonuses |= dict.fromkeys(_span(name), _number(points, 0, _MOST_POINTS))
    return tuple(sorted(bonuses.items()))


def read_suits(text: str) -> int:
    """Only to refuse a pack that cannot be played."""
    if text != "4":
        raise NotationError("a pack has four suits, and no other number can be played")
    return 4


def read_minimums(text: str) -> Minimums | None:
    """As in `15, 50 from 0, 90 from 1500`."""
    if text.lower() == "none":
        return None
    # A comma before three digits that end a number is one between thousands.
    least, *steps = re.split("[,;]", re.sub(r"(?<=\d),(?=\d{3}\b(?! from))", "", text.lower()))
    pairs = []
    for step in steps:
        if not (found := re.fullmatch(r" ?(\S+) from (-?[0-9]{1,6}) ?", step)):
            raise NotationError(f"{step.strip()!r:.30} is not a minimum from some score")
        pairs.append((int(found[2]), _number(found[1], 0, _MOST_POINTS)))
    return Minimums(_number(least.strip(), 0, _MOST_POINTS), tuple(sorted(pairs)))


def read_contracts(text: str) -> tuple[tuple[MeldDue, ...], ...]:
    """As in `S3 S3, S3 R4`: the melds that each deal asks for."""
    if text.lower() == "none":
        return ()
    deals = text.upper().replace(";", ",").strip(", ").split(",")
    if len(deals) > _MOST_DEALS:
        raise NotationError(f"it lists {len(deals)} deals, and a game has {_MOST_DEALS} at most")
    return tuple(
        tuple(_meld_due(word, number) for word in deal.split() or [""])
        for number, deal in enumerate(deals, 1)
    )


def _meld_due(word: str, deal: int) -> MeldDue:
    if not re.fullmatch("S[2-8]|[RF]([3-9]|1[0-3])", word):
        raise NotationError(
            f"deal {deal}: {word!r:.20} is not a set (S2 to S8), a run (R3 to R13) "
            "or cards of one suit (F3 to F13)"
        )
    return MeldDue(_KINDS[word[0]], int(word[1:]))


def _words(text: str) -> list[str]:
    tidy = re.sub(r"\s*[-\u2010-\u2015]\s*", "-", text.upper())
    # A comma in a number after `=` is one between thousands.
    tidy = re.sub(r"(=[0-9]{1,2}),([0-9]{3})\b", r"\1\2", tidy)
    if not (words := re.findall(r"[^\s,;]+", tidy)):
        raise NotationError("it is empty")
    return words


def _number(word: str, least: int, most: int) -> int:
    if not re.fullmatch("[0-9]{1,6}", word) or not least <= int(word) <= most:
        raise NotationError(f"{word.lower()!r:.20} is not a whole number from {least} to {most:,}")
    return int(word)


def _rank(word: str) -> int:
    name = "T" if word == "10" else word
    if len(name) != 1 or name not in RANKS:
        raise NotationError(f"{word.lower()!r:.20} is not a rank (A, 2 to 10, J, Q or K)")
    return RANKS.index(name) + 1


def _span(word: str) -> list[int]:
    """The ranks of `7`, of `7-K`, or of `7-A`, where the ace is high."""
    first, dash, last = word.partition("-")
    low, high = _rank(first), _rank(last if dash else first)
    if high == 1 and low > 1:
        return [*range(low, 14), 1]
    if high < low:
        raise NotationError(f"in {word}, the lower rank goes first")
    return list(range(low, high + 1))
