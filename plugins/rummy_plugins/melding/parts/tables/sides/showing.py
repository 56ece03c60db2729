"""A side's melds and a player's hand, as groups of cards to be drawn."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from rummy import Group, Voice, Zone
from rummy_plugins.melding.hands import Cards
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.parts.tables.sides.offers import sort_out
from rummy_plugins.melding.parts.tables.sides.side import MELD_NAMES, Side
from rummy_plugins.melding.parts.tables.table import with_cards
from rummy_plugins.melding.showing.groups import as_group
from rummy_plugins.melding.state import Board


def zone_of(side: Side, board: Board, voice: Voice) -> Zone:
    """A side's place on the table: its red threes, its sets by rank, and then its runs."""
    red_threes = Group(side.red_threes if board.aside else (), "Red threes")
    melds = _melds(side, is_on_turn=board.turn in side.seats)
    names = " and ".join(map(voice.name, side.seats))
    return Zone("melds", f"Melds of {names}", with_cards(red_threes, *melds), side.seats[0])


def _melds(side: Side, is_on_turn: bool) -> Iterator[Group]:
    sets = [(meld.rank, number) for number, meld in side.all_melds.items() if not meld.start]
    named = [*((MELD_NAMES[rank], number) for rank, number in sorted(sets)), *side.runs.items()]
    for name, number in named:
        takes_more = name in side.open_runs or number in side.numbers.values()
        form = f"layoff {{}} on {name}" if is_on_turn and takes_more else ""
        yield replace(_labelled(side, side.all_melds[number]), name=name, form=form)


def _labelled(side: Side, meld: Meld) -> Group:
    group = as_group(meld)
    if not meld.start:
        # In a set, what a wild card stands for is plain to see.
        group = replace(group, stands_for=())
    kind = side.kind_of(meld)
    if not kind:
        return replace(group, label=f"{len(meld.cards)} cards")
    if not meld.start:
        # A finished set may be drawn squared up, so its rank must lie on top.
        wild_first = sorted(meld.cards, key=lambda card: card not in side.wild)
        group = replace(group, cards=tuple(wild_first))
    return replace(group, label=side.book.canasta_called(kind).capitalize(), standing="finished")


def arranged(side: Side, hand: Cards) -> tuple[Group, ...]:
    """A hand's wild cards, each of its sets, its pairs, and its single cards."""
    naturals, wilds = sort_out(side, hand)
    alike = [tuple(cards) for _, cards in sorted(naturals.items())]
    sets = [Group(cards, "Set") for cards in alike if len(cards) > 2]
    pairs = Group(tuple(chain(*(cards for cards in alike if len(cards) == 2))), "Pairs")
    singles = Group(tuple(chain(*(cards for cards in alike if len(cards) == 1))), "Singles")
    return with_cards(Group(tuple(wilds), "Wild"), *sets, pairs, singles)
