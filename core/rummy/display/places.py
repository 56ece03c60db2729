"""The places on a table that a player can point at."""

from rummy.model.table import Group, Table, Zone

# A zone's place in a table, and a group's or a spread card's place in that zone.
Place = tuple[int, int]

PILES = ("pile", "spread")


def zone_at(table: Table, at: Place) -> Zone | None:
    """The zone that a place lies in, if the table has it."""
    number, _ = at
    return table.zones[number] if 0 <= number < len(table.zones) else None


def meld_at(table: Table, at: Place) -> Group | None:
    """The meld that lies at a place, if one does."""
    zone = zone_at(table, at)
    _, place = at
    if zone and zone.kind == "melds" and 0 <= place < len(zone.groups):
        return zone.groups[place]
    return None


def first_place(table: Table, *kinds: str) -> Place | None:
    """The start of the first zone of any of these kinds."""
    for number, zone in enumerate(table.zones):
        if zone.kind in kinds:
            return number, 0
    return None
