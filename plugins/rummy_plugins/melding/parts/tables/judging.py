"""What a group of a player's own cards is, or why it is no meld."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rummy import PACK, Group
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.contracts import Contract, MeldDue, in_words
from rummy_plugins.melding.melds.meld import Kind, Meld, kind_of
from rummy_plugins.melding.melds.rules import SMALLEST_SET, MeldRules
from rummy_plugins.melding.showing.groups import as_group, stood_for


class Judged(NamedTuple):
    """A group as it is shown, and the `meld` that it makes, if it makes one."""

    group: Group
    meld: Meld | None = None


def judge(rules: MeldRules, cards: Cards, kinds: Sequence[Kind] = ()) -> Judged:
    """What some cards are. If they could be several melds, the first of `kinds` that fits."""
    wanted = [(card, 0) for card in cards]
    for begun in (*(Meld(0, kind=kind) for kind in kinds), Meld(0)):
        if ways := rules.ways(begun, 0, wanted):
            in_this_order = [way for way in ways if way.cards == cards] or ways
            # A set comes first if there is one, and the highest run last.
            meld = in_this_order[0] if in_this_order[0].rank else in_this_order[-1]
            return as_judged(meld, cards)
    return no_meld(rules, cards, rules.fault_of(Meld(0), cards))


def as_judged(meld: Meld, cards: Cards) -> Judged:
    """A meld, with its cards as their player has them."""
    return Judged(replace(as_group(meld), cards=cards, stands_for=stood_for(meld, cards)), meld)


def no_meld(rules: MeldRules, cards: Cards, reason: str) -> Judged:
    """Cards that are no meld. Only three or more are marked as broken, for that `reason`."""
    if rules.wild.issuperset(cards):
        return Judged(Group(cards, "Wild"))
    if len(cards) >= SMALLEST_SET:
        return Judged(Group(cards, "No meld", standing="broken", note=reason))
    is_a_start = len(cards) == 2 and _could_be_completed(rules, cards)
    return Judged(Group(cards, "One short" if is_a_start else "Loose"))


def _could_be_completed(rules: MeldRules, cards: Cards) -> bool:
    return any(rules.ways(Meld(0), 0, [(each, 0) for each in (*cards, card)]) for card in PACK)


def toward_the_contract(contract: Contract, melds: Sequence[Meld]) -> str:
    """As in `lacks 1 run of 4`. A longer meld holds a shorter one."""
    spare = sorted(melds, key=lambda meld: len(meld.cards))
    lacking = list[MeldDue]()
    for need in sorted(contract.needs, key=lambda need: -need.size):
        fitting = [m for m in spare if kind_of(m) == need.kind and len(m.cards) >= need.size]
        if fitting:
            spare.remove(fitting[0])
        else:
            lacking.append(need)
    if lacking:
        return f"contract lacks {in_words(sorted(lacking, key=contract.needs.index))}"
    return "contract's melds held" if contract.is_whole else "contract held"


def toward_the_opening(worth: int, due: int) -> str:
    """As in `25 of the 30 to open`."""
    return f"{worth} of the {due} to open" if worth < due else "enough to open"
