"""Hollywood scoring, in which one run of hands decides three games."""

from collections import Counter
from collections.abc import Sequence

from rummy import Variant, hookimpl
from rummy_plugins.gin import Sheet, Win, score_column, target_of

COLUMNS = 3


class Hollywood(Variant):
    """A sheet of three columns. The game ends when all are won, and the highest total wins."""

    name = "hollywood"
    game = "gin"
    version = "1"
    summary = (
        "Three games are scored at once. Your first win counts in the first game, your second "
        "in the first two, and later wins in all three."
    )

    @hookimpl(tryfirst=True)
    def settlement(self, wins: Sequence[Win]) -> Sheet:
        """Enter each win in the open columns that its player has reached."""
        entered: list[list[Win]] = [[] for _ in range(COLUMNS)]
        still_open = list(range(COLUMNS))
        # How many columns each seat's latest win reached.
        reach: Counter[int] = Counter()
        points: Counter[tuple[int, int]] = Counter()
        closers = []
        for win in wins:
            reach[win.seat] = max(reach[win.seat], still_open[0]) + 1
            for index in [index for index in still_open if index < reach[win.seat]]:
                entered[index].append(win)
                points[index, win.seat] += win.points
                if points[index, win.seat] >= target_of(self.rules):
                    still_open.remove(index)
                    closers.append(win.seat)
        sheet = Sheet(tuple(score_column(column, self.rules) for column in entered))
        if still_open:
            return sheet
        # max() keeps the first of equals, so a tie goes to the latest to close a column.
        candidates = [*reversed(closers), *range(1, self.rules.seats + 1)]
        return Sheet(sheet.columns, max(candidates, key=lambda seat: sheet.totals[seat - 1]))
