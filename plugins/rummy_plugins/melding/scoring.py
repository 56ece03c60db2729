"""The end of a hand: who scores with whom, and who has won."""

from collections import Counter
from collections.abc import Sequence

from rummy_plugins.melding.events import Counted
from rummy_plugins.melding.hooks import Sides


def by_side(counts: Sequence[Counted], sides: Sides) -> list[Counted]:
    """One count for each side that has any, with items of the same label added up."""
    merged: dict[tuple[int, ...], Counter[str]] = {}
    for count in counts:
        seats = next((side for side in sides if set(count.seats) <= set(side)), count.seats)
        items = merged.setdefault(seats, Counter())
        for label, points in count.items:
            items[label] += points
    return [Counted(seats, tuple(items.items())) for seats, items in merged.items()]


def sole_leaders(
    scores: Sequence[int], sides: Sequence[tuple[int, ...]], best: int
) -> tuple[int, ...]:
    """The seats that have the `best` score, unless they are of different sides."""
    leaders = tuple(seat for seat, score in enumerate(scores, 1) if score == best)
    return leaders if len(leaders) == 1 or leaders in sides else ()


def counts_fault(counts: Sequence[Counted], seats: int) -> str | None:
    """What is wrong with the counts that a game or a variant gave, if anything is."""
    for count in counts:
        if not isinstance(count, Counted) or not isinstance(count.seats, tuple):
            return 'each count is like Counted((1,), (("bonus", 50),))'
        if not count.seats or not set(count.seats) <= set(range(1, seats + 1)):
            return f"a count's seats are from 1 to {seats}"
        if not all(isinstance(i, tuple) and list(map(type, i)) == [str, int] for i in count.items):
            return 'a count\'s items are labels with whole numbers, as in (("bonus", 50),)'
    return None
