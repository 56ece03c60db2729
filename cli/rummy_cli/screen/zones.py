"""A table's zones, drawn as large as the room allows."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from rummy import HIDDEN, JOKER, Card, Group, Zone, counted
from rummy_cli.screen.cards import Marks, Size, Wildness, draw_card
from rummy_cli.screen.text_blocks import Block, beside, flow, in_rows, spotted, width_of, words

_LABEL = "#b5d6c0"


class Brush(NamedTuple):
    """How cards are to be drawn: in what width, how large, in which deck, and which are wild."""

    width: int
    size: Size = Size.LARGE
    four_colours: bool = False
    wild: Sequence[Card] = ()

    def card(self, card: Card | None, marks: Marks | None = None, stands_for: str = "") -> Block:
        """One card. A joker is plainly wild, and is marked only with what it stands for."""
        is_marked = stands_for or (card in self.wild and card != JOKER)
        wildness = Wildness(stands_for) if is_marked else None
        return draw_card(card, self.size, self.four_colours, marks, wildness)

    def cards(self, group: Group) -> list[Block]:
        """The cards of a group that is only looked at, with any new ones marked."""
        return [
            self.card(
                card, Marks(fresh=True) if place in group.new else None, _stands_for(group, place)
            )
            for place, card in enumerate(group.cards)
        ]

    def at_most(self, size: Size) -> "Brush":
        """The same brush, made no larger than `size`."""
        return self._replace(size=min(self.size, size))


def fitted(draw: Callable[[Brush], Block], brush: Brush, height: int) -> Block:
    """The largest drawing that fits, or else the smallest."""
    for size in sorted(Size, reverse=True):
        if size <= brush.size and len(block := draw(brush._replace(size=size))) <= height:
            break
    return block


def _stands_for(group: Group, place: int) -> str:
    return group.stands_for[place] if group.stands_for else ""


def _caption(group: Group, size: Size) -> str:
    """However small the table, it says which meld this is, and if it is finished or broken."""
    sign = {"finished": "■", "broken": "✗"}.get(group.standing, "")
    if size == Size.TINY:
        return f"{group.name or group.label}{sign} ".lstrip()
    title = replace(group, note="").title if group.standing == "broken" else group.title
    return f"{sign} {title}".strip()


def _title(zone: Zone) -> Block:
    return [words(zone.label, "bold") + words(f"  {zone.note}" if zone.note else "", _LABEL)]


def _group(cards: Iterable[Block], label: str, brush: Brush, gap: int = 0) -> list[Block]:
    """One block, or several if the group is wider than the table."""
    if brush.size > Size.SMALL:
        rows = in_rows(cards, brush.width)
        return [[*row, words(label, _LABEL)] for row in rows] if label else rows
    if label:
        cards = [[words(label, _LABEL)], *cards]
    return in_rows(cards, brush.width, gap)


def held_cards(zone: Zone, brush: Brush, marks: Callable[[int], Marks]) -> Block:
    """The player's own hand, with a spot `card N` on each card, whose `marks` are asked by N."""
    places = count()
    blocks = []
    for group in zone.groups:
        cards = [
            spotted(brush.card(card, marks(place), _stands_for(group, at)), f"card {place}")
            for (at, card), place in zip(enumerate(group.cards), places, strict=False)
        ]
        blocks += _group(cards, _caption(group, max(brush.size, Size.SMALL)), brush)
    return _title(zone) + flow(blocks, brush.width, 2)


def _other_hand(zone: Zone, brush: Brush) -> Block:
    cards = zone.cards
    if set(cards) - {HIDDEN}:
        return _title(zone) + _groups(zone.groups, brush)
    title = [_title(zone)[0] + words(f"  {counted(len(cards), 'card')}", _LABEL)]
    if brush.size <= Size.SMALL or not cards:
        return title
    back = brush.at_most(Size.MEDIUM).card(HIDDEN)
    fan = [[line[:2] for line in back]] * (min(len(cards), brush.width // 2 - 3) - 1)
    return title + beside([*fan, back])


def _groups(groups: Sequence[Group], brush: Brush, spot: str = "") -> Block:
    blocks = []
    gap = 0 if brush.size == Size.TINY else 1
    for number, group in enumerate(groups):
        parts = _group(brush.cards(group), _caption(group, brush.size), brush, gap)
        blocks += [spotted(part, f"{spot} {number}") if spot else part for part in parts]
    return flow(blocks, brush.width, 2)


def _heap(zone: Zone, brush: Brush, spot: str) -> Block:
    cards = zone.cards
    note = counted(len(cards), "card") if zone.kind == "stock" else zone.note
    top = brush.card(cards[-1] if cards else None)
    label = words(zone.label, "bold")
    if brush.size <= Size.SMALL:
        caption = [label + words(f" {note}" if note else "", _LABEL)]
    else:
        caption = [label, *(words(part, _LABEL) for part in note.split(", "))]
    return spotted(beside([top, caption], 1), spot)


def _spread(zone: Zone, brush: Brush, spot: str) -> Block:
    drawn = [card for group in zone.groups for card in brush.cards(group)]
    cards = [spotted(card, f"{spot} {place}") for place, card in enumerate(drawn)]
    gap = 1 if brush.size <= Size.SMALL else 0
    return _title(zone) + flow(cards, brush.width, gap)


def surroundings(zones: Sequence[Zone], brush: Brush, but: Zone | None = None) -> Block:
    """All the zones but one. Their spots are `zone N`, or `zone N M` for a card or group in it."""
    hands, heaps, rest = [], [], []
    # Melds are many, so they shrink before the stock and the pile do.
    has_melds = any(zone.kind == "melds" for zone in zones)
    smaller = brush
    if has_melds and brush.size > Size.SMALL:
        smaller = brush.at_most(Size(brush.size - 1))
    crowded = sum(zone.kind == "hand" for zone in zones) > 2 and has_melds
    for number, zone in enumerate(zones):
        spot = f"zone {number}"
        if zone is but or (zone.kind == "melds" and not zone.groups):
            continue
        if zone.kind == "hand":
            hands.append(_other_hand(zone, smaller.at_most(Size.SMALL) if crowded else smaller))
        elif zone.kind in ("stock", "pile"):
            heaps.append(_heap(zone, brush, spot))
        elif zone.kind == "spread":
            rest.append(_spread(zone, smaller, spot))
        else:
            rest.append(_title(zone) + _groups(zone.groups, smaller, spot))
    parts = [flow(hands, brush.width, 3), flow(heaps, brush.width, 3), *rest]
    return _stacked(parts, is_spaced=brush.size > Size.SMALL)


def _stacked(parts: Iterable[Block], is_spaced: bool) -> Block:
    """The parts that are not blank, one under another."""
    lines: Block = []
    for part in filter(width_of, parts):
        if lines and is_spaced:
            lines.append(words(""))
        lines += part
    return lines
