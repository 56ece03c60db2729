"""What a play changes: the melds that it replaces, and the cards that come from the hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from rummy import Card, IllegalMoveError, format_cards
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.rearranging import as_meld
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.parts.tables.rearranged.moves import Rearrange

NOTHING_PLAYED = "a turn plays a card from the hand, or else draws"
_MOST_TRIED = 2000


def change(rules: MeldRules, before: Sequence[Cards], after: Sequence[Cards]) -> Rearrange:
    """The play that makes one table into another. It names only the melds that differ."""
    new = Counter(as_meld(rules, cards).cards for cards in after)
    using = []
    for number, cards in enumerate(before, 1):
        same = as_meld(rules, cards).cards
        if new[same] > 0:
            new[same] -= 1
        else:
            using.append(number)
    return Rearrange(tuple(new.elements()), tuple(using))


def played(hand: Cards, replaced: Sequence[Cards], melds: Sequence[Cards]) -> Cards:
    """The cards that must come from the hand for some melds to replace others."""
    before, after = Counter(chain(*replaced)), Counter(chain(*melds))
    if lost := before - after:
        raise IllegalMoveError(f"{format_cards(lost.elements())} must stay on the table")
    if stray := after - before - Counter(hand):
        cards = format_cards(stray.elements())
        raise IllegalMoveError(f"{cards} is not in the hand, nor in a meld named after 'using'")
    if not (cards_played := tuple(sorted((after - before).elements()))):
        raise IllegalMoveError(NOTHING_PLAYED)
    return cards_played


def melds_used(hand: Cards, table: Sequence[Cards], melds: Sequence[Cards]) -> tuple[int, ...]:
    """The numbers that `using` would give: those of the melds with the cards that are not held."""
    tries = islice(_covers(Counter(hand), table, Counter(chain(*melds)), ()), _MOST_TRIED)
    by_cards: dict[Cards, tuple[int, ...]] = {}
    for numbers in tries:
        if numbers is not None:
            cards = tuple(sorted(chain(*(table[number - 1] for number in numbers))))
            by_cards.setdefault(cards, tuple(sorted(numbers)))
    if len(by_cards) > 1:
        one, other, *_ = (" ".join(map(str, numbers)) for numbers in by_cards.values())
        raise IllegalMoveError(f"say which melds that replaces: 'using {one}' or 'using {other}'")
    return next(iter(by_cards.values()), ())


def _covers(
    hand: Counter[Card], table: Sequence[Cards], wanted: Counter[Card], used: tuple[int, ...]
) -> Iterator[tuple[int, ...] | None]:
    """Each choice of melds that gives the cards wanted, and None for each step toward one."""
    missing = wanted - hand
    if not missing:
        yield used
        return
    yield None
    for number, cards in enumerate(table, 1):
        if number not in used and min(missing) in cards and Counter(cards) <= wanted:
            yield from _covers(hand, table, wanted - Counter(cards), (*used, number))
