"""How a hand ends: the score, the sheet, and perhaps the game."""

from collections.abc import Sequence

from rummy import Event, GameEnded, HandEnded, Rules
from rummy_plugins.gin.dealing import at_least_zero, describe_deal
from rummy_plugins.gin.events import Adjustment, Died, Knocked, Scored, Showed, Tallied
from rummy_plugins.gin.hooks import Seating, Showdown
from rummy_plugins.gin.sheet import Sheet, Win, score_column
from rummy_plugins.gin.solver import Solver
from rummy_plugins.gin.state import Board


def dead_hand(rules: Rules, reason: str) -> list[Event]:
    return [Died(reason), HandEnded("dead", (0,) * rules.seats, ())]


def score_hand(
    rules: Rules, solver: Solver, board: Board, knock: Knocked, defence: Showed
) -> list[Event]:
    winner: Knocked | Showed = knock
    loser: Knocked | Showed = defence
    if not knock.deadwood:
        outcome = "big-gin" if knock.card is None else "gin"
    elif knock.deadwood < defence.deadwood:
        outcome = "knock"
    elif knock.deadwood == defence.deadwood and rules["ties"] == "push":
        return dead_hand(rules, "tie")
    else:
        outcome, winner, loser = "undercut", defence, knock
    bonus = 0 if outcome == "knock" else rules[f"{outcome}-bonus"]
    points = loser.deadwood - winner.deadwood + bonus

    seating = Seating(board.dealer, board.first, board.second)
    deal = describe_deal(solver, board.hand_number, seating, board.upcard)
    showdown = Showdown(outcome, winner.seat, knock, defence, board.turns // 2 + 1, deal)
    arguments = {"points": points, "showdown": showdown}
    changes = rules.hooks.changes("hand_score", arguments, at_least_zero)
    adjustments = tuple(Adjustment(*change) for change in changes)
    points = adjustments[-1].points if adjustments else points

    sheet = settle(rules, (*board.wins, Win(winner.seat, points, outcome)))
    by_seat = tuple(points if seat == winner.seat else 0 for seat in range(1, rules.seats + 1))
    events: list[Event] = [
        Scored(winner.seat, outcome, winner.deadwood, loser.deadwood, bonus, adjustments, points),
        Tallied(sheet),
        HandEnded(outcome, by_seat, (winner.seat,)),
    ]
    if sheet.winner:
        events.append(GameEnded(sheet.totals, (sheet.winner,)))
    return events


def settle(rules: Rules, wins: Sequence[Win]) -> Sheet:
    def fault(sheet: Sheet) -> str | None:
        rows = [
            row
            for each in sheet.columns
            for row in (each.points, each.hands_won, *(b.points for b in each.bonuses))
        ]
        whole = [type(row) is tuple and list(map(type, row)) == [int] * rules.seats for row in rows]
        if not rows or not all(whole):
            return (
                f"every points and hands_won in it must be a tuple of {rules.seats} whole numbers"
            )
        return (
            None if sheet.winner in (None, *range(1, rules.seats + 1)) else "its winner is no seat"
        )

    column = score_column(wins, rules)
    arguments = {"sheet": Sheet((column,), column.winner), "wins": wins}
    sheet: Sheet = rules.hooks.apply("settlement", arguments, fault)
    return sheet
