"""The score sheet: hand points, and the bonuses that the end of a game adds."""

from collections.abc import Sequence

from msgspec import Struct

from rummy import Rules

_OUT_OF_REACH = 10**9


class Win(Struct, frozen=True):
    """A scored hand."""

    seat: int
    points: int
    outcome: str


class Bonus(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of a score sheet. `points` has an entry for each seat."""

    label: str
    points: tuple[int, ...]


class Column(Struct, frozen=True, forbid_unknown_fields=True):
    """The score of one game to the target. Its `winner` is None until that game is won.

    `points` and `hands_won` have an entry for each seat, and `bonuses` one for each kind of bonus.
    """

    points: tuple[int, ...]
    hands_won: tuple[int, ...]
    bonuses: tuple[Bonus, ...] = ()
    winner: int | None = None

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's hand points and bonuses together."""
        rows = [self.points, *(bonus.points for bonus in self.bonuses)]
        return tuple(map(sum, zip(*rows, strict=True)))


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    """The score of a game, in one or more columns. The game is over once it has a `winner`."""

    columns: tuple[Column, ...]
    winner: int | None = None

    @property
    def open_column(self) -> Column:
        """The first column that nobody has won yet, or else the first of all."""
        for column in self.columns:
            if column.winner is None:
                return column
        return self.columns[0]

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's total over all the columns, bonuses included."""
        return tuple(map(sum, zip(*(column.totals for column in self.columns), strict=True)))


def target_of(rules: Rules) -> int:
    """The points that win a column. With no target, that is more than anyone can score."""
    return int(rules["target"]) or _OUT_OF_REACH


def score_column(wins: Sequence[Win], rules: Rules) -> Column:
    """Enter `wins` in a column until one reaches the target, and then add the bonuses."""
    points, hands_won = [0] * rules.seats, [0] * rules.seats
    target = target_of(rules)
    for win in wins:
        points[win.seat - 1] += win.points
        hands_won[win.seat - 1] += 1
        if points[win.seat - 1] >= target:
            bonuses = _bonuses(win.seat, points, hands_won, rules)
            return Column(tuple(points), tuple(hands_won), bonuses, win.seat)
    return Column(tuple(points), tuple(hands_won))


def _bonuses(
    winner: int, points: Sequence[int], hands_won: Sequence[int], rules: Rules
) -> tuple[Bonus, ...]:
    def to_winner(amount: int) -> tuple[int, ...]:
        return tuple(amount if seat == winner else 0 for seat in range(1, rules.seats + 1))

    boxes = tuple(rules["box-bonus"] * count for count in hands_won)
    bonuses = [Bonus("boxes", boxes), Bonus("game bonus", to_winner(rules["game-bonus"]))]
    if hands_won[winner - 1] == sum(hands_won):
        doubled = {
            "none": 0,
            "game-bonus": rules["game-bonus"],
            "hand-points": points[winner - 1],
            "total": points[winner - 1] + boxes[winner - 1] + rules["game-bonus"],
        }
        bonuses.append(Bonus("shutout", to_winner(doubled[rules["shutout"]])))
    return tuple(bonus for bonus in bonuses if any(bonus.points))
