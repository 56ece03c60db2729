"""What a side's canastas and red threes earn, and whether the canastas let it go out."""

from collections import Counter

from rummy_plugins.melding.parts.cards import RED_THREES
from rummy_plugins.melding.rulebook.book import Rulebook


def for_a_canasta(book: Rulebook, kind: str, rank: int = 0) -> int:
    """The bonus for a canasta of a kind. Only that of a special one depends on its rank."""
    bonuses = {
        "natural": book.natural_canasta,
        "mixed": book.mixed_canasta,
        "wild": book.wild_canasta,
        "run": book.run_canasta,
        "special": dict(book.special_canastas).get(rank, 0),
    }
    return bonuses[kind]


def lacking(book: Rulebook, canastas: Counter[str]) -> dict[str, int]:
    """How many more of each kind going out needs, and under `""` how many of any kind."""
    due = book.canastas_due
    spare = canastas.copy()
    found = {}
    # A special canasta that is not needed as one is still a natural one.
    extra = max(0, spare["special"] - due.get("special", 0))
    spare["natural"] += extra
    spare["special"] -= extra
    for kind, count in due.items():
        used = min(count, spare[kind] if kind else spare.total())
        spare[kind] -= used
        if used < count:
            found[kind] = count - used
    return found


def for_red_threes(book: Rulebook, count: int, has_melded: bool, canastas: Counter[str]) -> int:
    """What a side's red threes score. They count against one that has not earned them."""
    points = book.red_three * count
    if book.all_red_threes and count == len(RED_THREES) * book.packs:
        points = book.all_red_threes
    elif 0 < book.red_threes_doubled <= count:
        points *= 2
    has_earned_them = {
        "meld": has_melded,
        "canasta": canastas.total() > 0,
        "enough-canastas": not lacking(book, canastas),
        "nothing": True,
    }
    return points if has_earned_them[book.red_threes_need] else -abs(points)
