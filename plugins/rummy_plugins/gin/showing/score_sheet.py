"""The score sheet as players read it: the hands that counted in each column, and its bonuses."""

from collections import defaultdict
from collections.abc import Sequence

from rummy import Event, HandEnded, ScoreColumn, ScoreRow
from rummy_plugins.gin.rules.events import RoundScored, Scored, Tallied
from rummy_plugins.gin.rules.sheet import Column, Sheet


def score_sheet(blank: Sheet, events: Sequence[Event], seats: int) -> list[ScoreColumn]:
    """A column for each race to the target and, if there are several, one that adds them up."""
    sheet, entered = _rows_by_column(blank, events, seats)
    columns = []
    for index, column in enumerate(sheet.columns):
        title = f"Column {index + 1}" if len(sheet.columns) > 1 else ""
        bonuses = [ScoreRow(bonus.label.capitalize(), bonus.points) for bonus in column.bonuses]
        columns.append(ScoreColumn.adding_up(title, entered[index] + bonuses, seats))
    if len(columns) == 1:
        return columns
    sums = [ScoreRow(column.title, column.totals) for column in columns]
    return [*columns, ScoreColumn.adding_up("All columns", sums, seats)]


def _rows_by_column(
    blank: Sheet, events: Sequence[Event], seats: int
) -> tuple[Sheet, dict[int, list[ScoreRow]]]:
    """The latest sheet, and for each of its columns a row for every hand that counted there."""
    entered: dict[int, list[ScoreRow]] = defaultdict(list)
    before = sheet = blank
    hands = 0
    is_netted = False
    for event in events:
        if isinstance(event, Tallied):
            sheet = event.sheet
        elif isinstance(event, RoundScored):
            is_netted = True
        elif isinstance(event, HandEnded):
            hands += 1
            label = f"{hands} {event.outcome}"
            if is_netted and any(event.points):
                label += f" for {sum(event.points)}"
            for index, added in _points_added(before, sheet, seats).items():
                entered[index].append(ScoreRow(label, added))
            before = sheet
    return sheet, entered


def _points_added(before: Sheet, after: Sheet, seats: int) -> dict[int, tuple[int, ...]]:
    """What one hand added to each column that it counted in. A lone column counts every hand."""
    empty = Column((0,) * seats, (0,) * seats)
    found = {}
    for index, column in enumerate(after.columns):
        was = before.columns[index] if index < len(before.columns) else empty
        added = tuple(now - then for now, then in zip(column.points, was.points, strict=True))
        if any(added) or column.hands_won != was.hands_won or len(after.columns) == 1:
            found[index] = added
    return found


def score_breakdown(events: Sequence[Event], seats: int) -> list[ScoreRow]:
    """The rows that add up to one hand's score. There are none if it was not counted."""
    scored = next((event for event in events if isinstance(event, Scored)), None)
    if scored is None:
        return []
    loser, winner = scored.loser_deadwood, scored.winner_deadwood
    items = [(f"Deadwood, {loser} less {winner}", loser - winner)]
    if scored.bonus:
        items.append(("Bonus", scored.bonus))
    for adjustment in scored.adjustments:
        so_far = sum(points for _, points in items)
        items.append((adjustment.variant.capitalize(), adjustment.points - so_far))
    every_seat = range(1, seats + 1)
    return [
        ScoreRow(label, tuple(points if seat == scored.seat else 0 for seat in every_seat))
        for label, points in items
    ]
