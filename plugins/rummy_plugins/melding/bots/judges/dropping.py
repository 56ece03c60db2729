"""Whether to give up a hand, for a fixed price.

The figures were fitted to 17,000 turns of Indian Rummy between bots, at tables of two and four.
"""

from math import exp, log
from statistics import fmean

from rummy_plugins.melding.bots.distance.outlook import Prospect
from rummy_plugins.melding.bots.distance.prices import Prices
from rummy_plugins.melding.bots.judges.danger import usual_turns
from rummy_plugins.melding.bots.knowledge import Knowledge

# An opponent's distance for each turn that a hand takes, and what is left of it by then.
_DISTANCE_A_TURN = 0.23
_LEFT_AT_THE_END = 0.14
# What the odds of winning, as a logarithm, gain from a step's lead, from outs and from company.
_FOR_A_STEP = 0.9
_FOR_PROGRESS = 3.6
_FOR_OPPONENTS = -1.17
# What a lost hand counts: shares of its loose points, and of the melds that are not yet safe.
_OF_LOOSE_POINTS = 0.55
_OF_UNSAFE_MELDS = 0.82
_OF_A_FULL_HAND = 0.46
# Before a first turn, the field may yet thin out, and a pure sequence is always played.
_FOR_EACH_WHO_MAY_DROP = 0.1
_SPREAD = (0.3, 1, 1.7)
# Where nobody is put out, every point counts alike, as it would with this much room.
_ENDLESS_ROOM = 2000


def chance_of_going_out_first(know: Knowledge, prices: Prices, prospect: Prospect) -> float:
    """The hand's chance against opponents who have come as far as is usual by now."""
    turns = usual_turns(know, prices, len(know.view.hand))
    still_to_go = max(_LEFT_AT_THE_END, 1 - (1 - _LEFT_AT_THE_END) * know.turns_played / turns)
    lead = _DISTANCE_A_TURN * turns * still_to_go - prospect.distance
    odds = _FOR_A_STEP * lead + _FOR_PROGRESS * prospect.progress
    return 1 / (1 + exp(-odds - _FOR_OPPONENTS * log(len(know.opponents) or 1)))


def price_of_a_drop(know: Knowledge) -> int:
    """What the seat would pay now."""
    return know.book.middle_drop if know.seat in know.board.started else know.book.first_drop


def gain_by_dropping(know: Knowledge, prices: Prices, prospect: Prospect) -> float:
    """The points that a drop saves, allowing for how near each player is to being out."""
    book, opponents = know.book, len(know.opponents) or 1
    full_hand = book.capped(round(len(know.view.hand) * know.pack.average_value))
    usual = _OF_A_FULL_HAND * full_hand
    held = book.capped(know.points(know.view.hand))
    loose = max(0.0, prospect.loose_points)
    unsafe = (1 - 0.5**prospect.to_go_down) * max(0, held - loose)
    loss = _OF_LOOSE_POINTS * loose + _OF_UNSAFE_MELDS * unsafe

    def standing(own: float, others: float) -> float:
        return _chance_of_the_game(know, book.capped(round(own)), book.capped(round(others)), usual)

    won = fmean(standing(0, share * usual) for share in _SPREAD)
    to_the_others = usual * (opponents - 1) / opponents
    lost = fmean(standing(share * loss, to_the_others) for share in _SPREAD)
    chance = chance_of_going_out_first(know, prices, prospect)
    playing_on = chance * won + (1 - chance) * lost
    a_point = max(standing(0, 0) - standing(1, 0), 1e-6)
    gain = (standing(price_of_a_drop(know), to_the_others) - playing_on) / a_point
    if know.seat not in know.board.started:
        gain -= _FOR_EACH_WHO_MAY_DROP * usual * (opponents - 1)
        if _has_a_pure_sequence(prospect):
            gain -= usual
    return max(-full_hand, min(full_hand, gain))


def _has_a_pure_sequence(prospect: Prospect) -> bool:
    pieces = prospect.plan.pieces
    return any(
        piece.need and piece.need.is_pure and not piece.start.gaps and piece.start.cards
        for piece in pieces
    )


def _chance_of_the_game(know: Knowledge, own: int, others: int, usual: float) -> float:
    """After a hand that adds some points to the seat's score, and to each opponent's."""
    book, scores = know.book, know.board.scores

    def strength(seat: int, points: int) -> float:
        room = (book.target or _ENDLESS_ROOM) - scores[seat - 1] - points
        return (room + usual / 2) ** 2 if room > 0 else 0

    mine = strength(know.seat, own)
    if not mine:
        return 0
    return mine / (mine + sum(strength(seat, others) for seat in know.opponents))
