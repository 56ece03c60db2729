"""The chance that an opponent ends the hand before the seat's next turn."""

from rummy_plugins.melding.bots.distance.aims import aim_of
from rummy_plugins.melding.bots.distance.prices import Prices
from rummy_plugins.melding.bots.knowledge import Knowledge

# For a hand that shows nothing: the chance after as many turns as hands usually take, and the most.
_AT_THE_USUAL_END = 0.12
_MOST_UNANNOUNCED = 0.2
# For one that is laid bit by bit: what each card beyond the last one leaves of the chance.
_FOR_EACH_CARD = 0.62
_BY_A_NEW_MELD = 0.06


def danger(know: Knowledge, prices: Prices) -> float:
    """The chance that the seat gets no other turn. It is 1 on a last turn."""
    board, book = know.board, know.book
    is_last_round = book.empty_stock == "ends" and board.stock_size < len(board.sizes)
    if board.went_out or (is_last_round and book.has_pile):
        return 1
    safety = 1.0
    for seat in know.opponents:
        safety *= 1 - _of_going_out(know, prices, seat)
    return 1 - safety


def usual_turns(know: Knowledge, prices: Prices, cards: int) -> float:
    """About how many turns it takes to meld a whole hand of so many cards."""
    return 1 + cards * prices.usual**2 + 3 * know.book.pure_sequences


def _of_going_out(know: Knowledge, prices: Prices, seat: int) -> float:
    board, cards = know.board, know.board.sizes[seat - 1]
    aim = aim_of(know, board, seat)
    if seat not in board.laid_before:
        if know.book.after_opening == "next-turn" and not aim.is_whole and not aim.more_melds:
            return 0
        lateness = know.turns_played / usual_turns(know, prices, cards)
        chance = min(_MOST_UNANNOUNCED, _AT_THE_USUAL_END * lateness**2)
        return chance if know.book.table == "concealed" else chance / 4
    outs = know.count_live(tuple(know.layoffs(aim.table))) + know.live_wilds
    by_any_card = outs / know.unseen + (_BY_A_NEW_MELD if aim.more_melds else 0)
    return min(0.5, by_any_card) * _FOR_EACH_CARD ** (cards - 1)
