"""A table's description as plain lines, which read as well aloud as on a screen."""

from collections.abc import Iterator

from rummy import HIDDEN, Group, Table, Voice, Zone, counted


def surroundings(table: Table, voice: Voice, seat: int) -> Iterator[str]:
    """The scores, the facts, and in brief every zone but the melds and the seat's own hand."""
    scores = [f"{row.label}: {voice.scores(row.points)}" for row in table.scores]
    facts = facts_of(table, voice)
    lines = [*([row] for row in scores), facts]
    if len(scores) == 1:
        lines = [[*scores, *facts]]
    yield from (". ".join(line) + "." for line in lines if line)
    brief = [zone for zone in table.zones if zone.kind != "melds" and not _is_own(zone, seat)]
    yield " ".join(_in_brief(zone, voice) for zone in brief)


def facts_of(table: Table, voice: Voice) -> list[str]:
    """A table's facts, after any cards that lie aside."""
    return [*(f"{group.title}: {voice.group(group)}" for group in table.aside), *table.facts]


def holdings(table: Table, voice: Voice, seat: int, owner: str) -> Iterator[str]:
    """The melds on the table, and the seat's own hand."""
    for zone in table.zones:
        if _is_own(zone, seat) or (zone.kind == "melds" and zone.groups):
            title = f"{owner} hand" if zone.kind == "hand" else zone.label
            yield f"{title}, {zone.note}:" if zone.note else f"{title}:"
            yield from (f"  {_in_full(group, voice)}" for group in zone.groups)


def _in_full(group: Group, voice: Voice) -> str:
    text = voice.group(group)
    if group.title:
        text = f"{group.title}: {text}"
    if len(group.new) == len(group.cards):
        return f"{text} (new)"
    if group.new:
        return f"{text} (new: {voice.cards(group.cards[at] for at in group.new)})"
    return text


def keyed_moves(table: Table) -> dict[str, str]:
    """The move that each key stands for.

    Moves that share a key are known by their verb, and the player is then asked which.
    """
    moves: dict[str, str] = {}
    for action in table.actions:
        if action.key:
            moves[action.key] = action.move.split()[0] if action.key in moves else action.move
    return moves


def question(table: Table) -> str:
    """The table's prompt, with the keys that answer it."""
    keys = [f"{key} {move}" for key, move in keyed_moves(table).items()]
    return f"{table.prompt} ({', '.join(keys)})" if keys else table.prompt


def _is_own(zone: Zone, seat: int) -> bool:
    return zone.kind == "hand" and zone.seat == seat


def _in_brief(zone: Zone, voice: Voice) -> str:
    cards = zone.cards
    if zone.kind == "stock" or (cards and set(cards) == {HIDDEN}):
        content = counted(len(cards), "card")
    else:
        content = voice.cards(cards[-1:] if zone.kind == "pile" else cards)
    if zone.note:
        content += f" ({zone.note})"
    return f"{zone.label}: {content}."
