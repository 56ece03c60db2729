"""Who plays a hand, with which cards, and to what knock limit."""

from collections.abc import Sequence

from rummy import Card, Dealt, Event, Rules
from rummy_plugins.gin.events import Opened
from rummy_plugins.gin.hooks import Deal, Seating
from rummy_plugins.gin.solver import Solver
from rummy_plugins.gin.state import Board


def deal_hand(
    rules: Rules, solver: Solver, board: Board, deck: Sequence[Card], lot: int
) -> list[Event]:
    seating = _seating(rules, board, lot)
    extra = rules["opening"] == "extra-card"
    sizes = {seating.first: rules["hand-size"] + extra, seating.second: rules["hand-size"]}
    dealt = Dealt.from_deck(
        deck,
        seating.dealer,
        [sizes.get(seat, 0) for seat in range(1, rules.seats + 1)],
        upcards=0 if extra else 1,
    )
    deal = describe_deal(
        solver, board.hand_number + 1, seating, None if extra else dealt.upcards[0]
    )
    limit = rules.hooks.apply(
        "knock_limit", {"limit": rules["knock-limit"], "deal": deal}, at_least_zero
    )
    return [dealt, Opened(seating.first, seating.second, limit)]


def describe_deal(solver: Solver, number: int, seating: Seating, upcard: Card | None) -> Deal:
    return Deal(number, seating, upcard, 0 if upcard is None else solver.values[upcard])


def at_least_zero(number: int) -> str | None:
    return "it must be 0 or more" if number < 0 else None


def _seating(rules: Rules, board: Board, lot: int) -> Seating:
    previous = winner = None
    dealer = lot
    if board.hand_number:
        previous = Seating(board.dealer, board.first, board.second)
        if board.dead:
            return previous
        winner = board.wins[-1].seat
        dealer = {
            "alternate": board.dealer % rules.seats + 1,
            "winner": winner,
            "loser": board.first + board.second - winner,
        }[rules["next-dealer"]]

    def fault(seating: Seating) -> str | None:
        seats = {seating.dealer, seating.first, seating.second}
        if seating.first == seating.second or not seats <= set(range(1, rules.seats + 1)):
            return f"two different seats from 1 to {rules.seats} must play"
        return None

    standard = Seating(dealer, dealer % rules.seats + 1, dealer)
    arguments = {"seating": standard, "previous": previous, "winner": winner}
    seating: Seating = rules.hooks.apply("seating", arguments, fault)
    return seating
