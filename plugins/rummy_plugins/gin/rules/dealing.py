"""Who plays a hand, with which cards, and to what knock limit."""

from collections.abc import Sequence
from typing import Any

from rummy import JOKER, Card, Dealt, Event, Rules
from rummy_plugins.gin.rules.events import Opened
from rummy_plugins.gin.rules.hooks import Deal, Opening, Seating
from rummy_plugins.gin.rules.partnership import has_partners
from rummy_plugins.gin.rules.sheet import Win
from rummy_plugins.gin.rules.state import STOCK_FLOOR, Board
from rummy_plugins.gin.solving.masks import MOST_JOKERS
from rummy_plugins.gin.solving.solver import Solver

_HAND_SIZES = range(3, 14)
_LEAST_STOCK = STOCK_FLOOR + 2


def deal_hand(
    rules: Rules, solver: Solver, board: Board, deck: Sequence[Card], lot: int
) -> list[Event]:
    """The events that open the next hand. `lot` is the seat that deals the first one."""
    seating = _seating(rules, board, lot)
    number = board.hand_number + 1
    opening = opening_of(rules, seating, number, len(deck), board.wins)
    sizes = list(opening.sizes)
    if opening.start == "discard":
        sizes[opening.first - 1] += 1
    dealt = Dealt.from_deck(deck, seating.dealer, sizes, opening.upcards)
    second = seating.first + seating.second - opening.first
    upcard = dealt.upcards[-1] if dealt.upcards else None
    deal = describe_deal(solver, number, Seating(seating.dealer, opening.first, second), upcard)
    limit = 0 if opening.throw_is_upcard else knock_limit(rules, deal)
    usual_start = "offer" if upcard else "discard"
    start: Any = "" if opening.start == usual_start else opening.start
    return [dealt, Opened(opening.first, second, limit, start, opening.throw_is_upcard)]


def standard_opening(rules: Rules, seating: Seating) -> Opening:
    """How a hand begins by gin's options alone, before any variant's say."""
    playing = (seating.first, seating.second)
    size = rules["hand-size"]
    sizes = tuple(size if seat in playing else 0 for seat in range(1, rules.seats + 1))
    if rules["opening"] == "extra-card":
        return Opening(sizes, upcards=0, first=seating.first, start="discard")
    return Opening(sizes, upcards=1, first=seating.first, start="offer")


def opening_of(
    rules: Rules, seating: Seating, number: int, cards: int, wins: Sequence[Win]
) -> Opening:
    """How the hand of this `number` begins, from a pack of so many `cards`.

    The variants have their say, and an opening that cannot be played is refused.
    """
    standard = standard_opening(rules, seating)

    def fault(opening: Opening) -> str | None:
        sizes, start = opening.sizes, opening.start
        if [bool(size) for size in sizes] != [bool(size) for size in standard.sizes]:
            return "sizes needs an entry for each seat, with 0 only for one that sits out"
        if not all(type(size) is int and size in _HAND_SIZES for size in sizes if size):
            return f"a hand has {_HAND_SIZES[0]} to {_HAND_SIZES[-1]} cards"
        if opening.first not in (seating.first, seating.second):
            return f"first must be one of the seats that play, {seating.first} or {seating.second}"
        if start not in ("offer", "draw", "stock", "discard"):
            return "start must be offer, draw, stock or discard"
        least_upcards = 1 if start in ("offer", "draw") else 0
        if opening.upcards < least_upcards:
            return f"the start {start!r} needs an upcard; with none, start with stock or discard"
        if opening.throw_is_upcard and (opening.upcards or start != "discard"):
            return "throw_is_upcard needs the start discard, and no upcard"
        if cards - sum(sizes) - opening.upcards < _LEAST_STOCK:
            return f"that leaves fewer than {_LEAST_STOCK} of the {cards} cards in the stock"
        return None

    arguments = {"opening": standard, "seating": seating, "number": number, "wins": wins}
    opening: Opening = rules.hooks.apply("opening", arguments, fault)
    return opening


def knock_limit(rules: Rules, deal: Deal) -> int:
    """The most deadwood that may knock in this hand, once the variants have had their say."""
    arguments = {"limit": rules["knock-limit"], "deal": deal}
    limit: int = rules.hooks.apply("knock_limit", arguments, at_least_zero)
    return limit


def describe_deal(solver: Solver, number: int, seating: Seating, upcard: Card | None) -> Deal:
    """What the hooks are told about a hand as it opens."""
    if upcard is None:
        return Deal(number, seating, None, 0)
    return Deal(number, seating, upcard, solver.values[upcard], bool(solver.wild >> upcard & 1))


def facts_of_the_deal(
    rules: Rules, solver: Solver, board: Board, facts: tuple[str, ...]
) -> tuple[str, ...]:
    """The sentences above the table, with any that the variants add."""
    seating = Seating(board.dealer, board.first, board.second)
    deal = describe_deal(solver, board.hand_number, seating, board.upcard)
    told: tuple[str, ...] = rules.hooks.apply("deal_facts", {"facts": facts, "deal": deal})
    return told


def pack_fault(pack: Sequence[Card], hand_size: int) -> str | None:
    """Why gin cannot be played with this pack, or None if it can."""
    naturals = [card for card in pack if card != JOKER]
    if not all(type(card) is Card and card <= JOKER for card in pack):
        return "a pack holds only cards of rummy.PACK, and rummy.JOKER"
    if len(set(naturals)) < len(naturals) or len(pack) - len(naturals) > MOST_JOKERS:
        return f"gin's pack has each card once at most, and up to {MOST_JOKERS} jokers"
    least = 2 * hand_size + 1 + _LEAST_STOCK
    if len(pack) < least:
        return f"hands of {hand_size} need a pack of {least} cards or more"
    return None


def at_least_zero(number: int) -> str | None:
    """The complaint about a hook's negative answer, or None for any other."""
    return "it must be 0 or more" if number < 0 else None


def _next_dealer(rules: Rules, board: Board, winner: int | None) -> int:
    if winner is None or rules["next-dealer"] == "alternate":
        return board.dealer % rules.seats + 1
    return winner if rules["next-dealer"] == "winner" else board.first + board.second - winner


def _seating(rules: Rules, board: Board, lot: int) -> Seating:
    previous = winner = None
    dealer = lot
    if board.hand_number:
        previous = Seating(board.dealer, board.first, board.second)
        if board.dead and not has_partners(rules):
            return previous
        winner = None if board.dead else board.wins[-1].seat
        dealer = _next_dealer(rules, board, winner)

    def fault(seating: Seating) -> str | None:
        seats = {seating.dealer, seating.first, seating.second}
        if seating.first == seating.second or not seats <= set(range(1, rules.seats + 1)):
            return f"two different seats from 1 to {rules.seats} must play"
        return None

    standard = Seating(dealer, dealer % rules.seats + 1, dealer)
    arguments = {"seating": standard, "previous": previous, "winner": winner}
    seating: Seating = rules.hooks.apply("seating", arguments, fault)
    return seating
