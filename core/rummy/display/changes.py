"""Marks the cards that have come to the table since a seat last moved."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rummy.cards import Card
from rummy.model.table import Group, Table, Zone


def with_changes(table: Table, before: Table) -> Table:
    """`table`, with `Group.new` set in its melds and its spread pile."""
    earlier = {(zone.kind, zone.seat): zone for zone in before.zones}
    zones = [_marked(zone, earlier.get((zone.kind, zone.seat))) for zone in table.zones]
    return replace(table, zones=tuple(zones))


def _marked(zone: Zone, before: Zone | None) -> Zone:
    if before is None or zone.kind not in ("melds", "spread"):
        return zone
    unmatched = [group.cards for group in before.groups]
    changed = []
    for place, group in enumerate(zone.groups):
        if group.cards in unmatched:
            unmatched.remove(group.cards)
        else:
            changed.append(place)
    groups = list(zone.groups)
    for place in changed:
        new = _new_places(groups[place], unmatched)
        if zone.kind == "melds" and not new:
            new = tuple(range(len(groups[place].cards)))  # It has lost cards.
        groups[place] = replace(groups[place], new=new)
    return replace(zone, groups=tuple(groups))


def _new_places(group: Group, earlier: Sequence[Sequence[Card]]) -> tuple[int, ...]:
    """Those of its cards that the earlier group most like it did not have."""
    now = Counter(group.cards)
    likest = max(map(Counter, earlier), key=lambda old: (old & now).total(), default=Counter())
    new = []
    for place, card in enumerate(group.cards):
        likest[card] -= 1
        if likest[card] < 0:
            new.append(place)
    return tuple(new)
