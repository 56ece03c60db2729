"""The score sheet as players read it: the hands that counted in each column, and its bonuses."""

from collections import defaultdict
from collections.abc import Sequence

from rummy import Event, HandEnded, ScoreColumn, ScoreRow
from rummy_plugins.gin.rules.events import RoundScored, Scored, Tallied
from rummy_plugins.gin.rules.sheet import Column, Sheet


def score_sheet(blank: Sheet, events: Sequence[Event], seats: int) -> list[ScoreColumn]:
    entered: dict[int, list[ScoreRow]] = defaultdict(list)
    before = sheet = blank
    hands, is_netted = 0, False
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
            for index, column in enumerate(sheet.columns):
                was = (*before.columns[index:], Column((0,) * seats, (0,) * seats))[0]
                added = tuple(
                    now - then for now, then in zip(column.points, was.points, strict=True)
                )
                if any(added) or column.hands_won != was.hands_won or len(sheet.columns) == 1:
                    entered[index].append(ScoreRow(label, added))
            before = sheet
    columns = [
        ScoreColumn.adding_up(
            f"Column {index + 1}" if len(sheet.columns) > 1 else "",
            entered[index] + [ScoreRow(b.label.capitalize(), b.points) for b in column.bonuses],
            seats,
        )
        for index, column in enumerate(sheet.columns)
    ]
    if len(columns) == 1:
        return columns
    sums = [ScoreRow(column.title, column.totals) for column in columns]
    return [*columns, ScoreColumn.adding_up("All columns", sums, seats)]


def score_breakdown(events: Sequence[Event], seats: int) -> list[ScoreRow]:
    if not (scored := next((event for event in events if isinstance(event, Scored)), None)):
        return []
    loser, winner = scored.loser_deadwood, scored.winner_deadwood
    items = [(f"Deadwood, {loser} less {winner}", loser - winner)]
    if scored.bonus:
        items.append(("Bonus", scored.bonus))
    for adjustment in scored.adjustments:
        so_far = sum(points for _, points in items)
        items.append((adjustment.variant.capitalize(), adjustment.points - so_far))
    return [
        ScoreRow(label, tuple(points * (seat == scored.seat) for seat in range(1, seats + 1)))
        for label, points in items
    ]
