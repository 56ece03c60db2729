"""A game as a page steps through it. Nothing here needs the server."""

from msgspec import Struct
from msgspec.structs import replace

from rummy import Decision, Group, Playback, Table, Voice, Zone


class Frame(Struct, frozen=True):
    """The table after a `move`, and what happened in it."""

    move: int
    table: Table
    lines: list[str]


class Grade(Struct, frozen=True):
    """What the coach says of a decision."""

    decision: Decision
    played: str
    verdict: str

    @classmethod
    def of(cls, decision: Decision, voice: Voice) -> "Grade":
        """The grade of a decision, with its cards named in a voice."""
        return cls(decision, voice.move(decision.played), voice.move(decision.verdict(voice)))


def frames_of(playback: Playback, hand: int, seat: int | None) -> list[Frame]:
    """One hand as a seat saw it, or with every card open."""
    return [
        Frame(moment.move, face_up(playback.table(at, seat)), playback.lines(at, seat))
        for at, moment in enumerate(playback.moments)
        if moment.hand == hand
    ]


def face_up(table: Table) -> Table:
    """A table without the cards that a pile covers, naming only the wild cards in sight."""

    def trimmed(zone: Zone) -> Zone:
        return replace(zone, groups=(Group(zone.cards[-1:]),)) if zone.kind == "pile" else zone

    zones = tuple(map(trimmed, table.zones))
    in_sight = {card for zone in zones for card in zone.cards}
    in_sight |= {card for group in table.aside for card in group.cards}
    return replace(table, zones=zones, wild=tuple(card for card in table.wild if card in in_sight))
