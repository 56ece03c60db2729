"""How a hand ends: the score, the sheet, and perhaps the game."""

from collections.abc import Sequence

from rummy import Event, GameEnded, HandEnded, Rules
from rummy_plugins.gin.rules import partnership
from rummy_plugins.gin.rules.dealing import at_least_zero, describe_deal
from rummy_plugins.gin.rules.events import Adjustment, Died, Knocked, Scored, Showed, Tallied
from rummy_plugins.gin.rules.hooks import Seating, Showdown
from rummy_plugins.gin.rules.sheet import Sheet, Win, score_column
from rummy_plugins.gin.rules.state import Board
from rummy_plugins.gin.solving.solver import Solver


def dead_hand(rules: Rules, board: Board, reason: str) -> list[Event]:
    """The events that end a hand with no score. Between partners it may still close a round."""
    ended = HandEnded("dead", (0,) * rules.seats, ())
    if partnership.has_partners(rules):
        return [Died(reason), *_tally_for_partners(rules, board, None, ended)]
    return [Died(reason), ended]


def outcome_of(rules: Rules, knocker: int, defender: int, is_big: bool) -> tuple[str, int]:
    """By each side's deadwood: the outcome, and the winner's points before any variant's say."""
    if not knocker:
        outcome = "big-gin" if is_big else "gin"
    elif knocker < defender:
        return "knock", defender - knocker
    elif knocker == defender and rules["ties"] == "push":
        return "dead", 0
    else:
        outcome = "undercut"
    return outcome, abs(defender - knocker) + rules[f"{outcome}-bonus"]


def score_hand(
    rules: Rules, solver: Solver, board: Board, knock: Knocked, defence: Showed
) -> list[Event]:
    """The events that follow the defender's show, up to the end of the hand or the game."""
    outcome, points = outcome_of(rules, knock.deadwood, defence.deadwood, knock.card is None)
    if outcome == "dead":
        return dead_hand(rules, board, "tie")
    winner, loser = (defence, knock) if outcome == "undercut" else (knock, defence)
    bonus = points - (loser.deadwood - winner.deadwood)

    seating = Seating(board.dealer, board.first, board.second)
    deal = describe_deal(solver, board.hand_number, seating, board.upcard)
    showdown = Showdown(outcome, winner.seat, knock, defence, board.turns // 2 + 1, deal)
    arguments = {"points": points, "showdown": showdown}
    changes = rules.hooks.changes("hand_score", arguments, at_least_zero)
    adjustments = tuple(Adjustment(*change) for change in changes)
    points = adjustments[-1].points if adjustments else points

    scored = Scored(
        winner.seat, outcome, winner.deadwood, loser.deadwood, bonus, adjustments, points
    )
    return [scored, *tally(rules, board, Win(winner.seat, points, outcome))]


def tally(rules: Rules, board: Board, win: Win) -> list[Event]:
    """Enter a win on the sheet and end the hand, and the game too if the sheet has a winner."""
    by_seat = tuple(win.points if seat == win.seat else 0 for seat in range(1, rules.seats + 1))
    ended = HandEnded(win.outcome, by_seat, (win.seat,))
    if partnership.has_partners(rules):
        return _tally_for_partners(rules, board, win, ended)
    return _closing(settle(rules, (*board.wins, win)), ended, by_side=False)


def _closing(sheet: Sheet, ended: HandEnded, by_side: bool) -> list[Event]:
    events: list[Event] = [Tallied(sheet), ended]
    if sheet.winner:
        winners = partnership.side_of(sheet.winner) if by_side else (sheet.winner,)
        events.append(GameEnded(sheet.totals, winners))
    return events


def _tally_for_partners(
    rules: Rules, board: Board, win: Win | None, ended: HandEnded
) -> list[Event]:
    this_round = partnership.round_after(board, win)
    if not this_round.is_over:
        return [this_round, ended]
    wins = partnership.netted([*board.rounds[:-1], this_round.points])
    sheet = partnership.shared(settle(rules, wins))
    return [this_round, *_closing(sheet, ended, by_side=True)]


def settle(rules: Rules, wins: Sequence[Win]) -> Sheet:
    """The score sheet after these wins, as the variants leave it."""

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
        if sheet.winner not in (None, *range(1, rules.seats + 1)):
            return "its winner is no seat"
        return None

    column = score_column(wins, rules)
    arguments = {"sheet": Sheet((column,), column.winner), "wins": wins}
    sheet: Sheet = rules.hooks.apply("settlement", arguments, fault)
    return sheet
