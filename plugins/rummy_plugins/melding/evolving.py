"""The fold that builds the state: one small function for each kind of event."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rummy import Dealt, Event, Rejoined, Shuffled
from rummy_plugins.melding import events
from rummy_plugins.melding.hands import Cards, without_any
from rummy_plugins.melding.state import Board, State, put
from rummy_plugins.melding.transitions import asking, gain, holding, lose, next_to_play, turn_of


def evolve(state: State, event: Event) -> State:
    """The state after an event. A subclass of an event is folded as that event is."""
    for kind in type(event).__mro__:
        if kind in _FOLDS:
            return _FOLDS[kind](state, event)
    return state


# The deal and the stock.


def _dealt(state: State, event: Dealt) -> State:
    seats = len(event.hands)
    before = state.board
    board = Board(
        before.scores,
        event.dealer,
        turn=event.dealer % seats + 1,
        phase="draw",
        pile=event.upcards,
        stock_size=len(event.stock),
        sizes=tuple(map(len, event.hands)),
        known=((),) * seats,
        aside=((),) * seats,
        due=(0,) * seats,
        hand_number=before.hand_number + 1,
        sides=before.sides,
        last_winner=before.last_winner,
        absent=frozenset(seat for seat, hand in enumerate(event.hands, 1) if not hand),
        own=before.own,
        feet=tuple(map(len, event.feet)),
        contracts_made=before.contracts_made,
    )
    hands = tuple(tuple(sorted(hand)) for hand in event.hands)
    feet = tuple(tuple(sorted(foot)) for foot in event.feet)
    state = replace(state, board=board, hands=hands, feet=feet, stock=event.stock)
    return replace(state, drawn=None, fresh=())


def _cut(state: State, event: events.Cut) -> State:
    return replace(state, board=replace(state.board, cut=event.card, pile=state.board.pile[1:]))


def _shuffled(state: State, event: Shuffled) -> State:
    return _with_new_stock(state, event.cards)


def _turned_over(state: State, event: events.TurnedOver) -> State:
    return _with_new_stock(state, state.board.pile)


def _with_new_stock(state: State, stock: Cards) -> State:
    """Its cards come from the bottom of the pile."""
    board = state.board
    pile = board.pile[len(stock) :]
    board = replace(board, pile=pile, stock_size=len(stock), turnovers=board.turnovers + 1)
    return replace(state, board=board, stock=stock)


# Cards that come into a hand.


def _drew(state: State, event: events.Drew) -> State:
    board, seat = state.board, event.seat
    if event.replacing:
        board = replace(board, due=put(board.due, seat, board.due[seat - 1] - 1))
    else:
        board = replace(board, phase="play", idle=0)
    board = replace(board, stock_size=board.stock_size - 1, gained=board.gained + 1)
    return gain(replace(state, board=board, stock=state.stock[1:]), seat, (event.card,))


def _took(state: State, event: events.Took) -> State:
    board, seat, cards = state.board, event.seat, event.cards
    # A claim has just handed the turn back to the seat that was due to play.
    is_out_of_turn = seat != board.turn
    board = replace(
        board,
        phase="play",
        turn=seat,
        claimants=(),
        pile=board.pile[: len(board.pile) - len(cards)],
        known=put(board.known, seat, board.known[seat - 1] + cards),
        taken=cards[0] if len(cards) == 1 else None,
        owed=cards[0] if event.must_lay else None,
        idle=board.idle + 1,
        claimed=event if is_out_of_turn else board.claimed,
    )
    return gain(replace(state, board=board), seat, cards)


def _retrieved(state: State, event: events.Retrieved) -> State:
    seat, card = event.seat, event.card
    state = lose(state, seat, (event.given,) if event.given else ())
    board = state.board
    board = replace(
        board,
        melds=put(board.melds, event.number, event.meld),
        known=put(board.known, seat, (*board.known[seat - 1], card)),
        owed=card if event.must_lay else board.owed,
    )
    return gain(replace(state, board=board), seat, (card,))


def _foot_joined_hand(state: State, event: events.TookFoot | events.ShowedFoot) -> State:
    board = replace(state.board, feet=put(state.board.feet, event.seat, 0))
    state = replace(state, board=board, feet=put(state.feet, event.seat, ()))
    return gain(state, event.seat, event.cards)


# Cards that leave a hand.


def _laid(state: State, event: events.Laid) -> State:
    board, cards = state.board, event.cards
    is_new = event.number > len(board.melds)
    board = replace(
        board,
        melds=put(board.melds, event.number, event.meld),
        melds_this_turn=board.melds_this_turn + 1 if is_new else board.melds_this_turn,
        taken=None if board.taken in cards else board.taken,
        owed=None if board.owed in cards else board.owed,
        idle=0,
    )
    return lose(replace(state, board=board), event.seat, cards)


def _discarded(state: State, event: events.Discarded) -> State:
    state = lose(state, event.seat, (event.card,))
    board = state.board
    board = replace(
        board,
        pile=(*board.pile, event.card),
        thrower=event.seat,
        passes=0,
        started=board.started | {event.seat},
    )
    return replace(state, board=turn_of(board, next_to_play(board)), drawn=None, fresh=())


def _set_aside(state: State, event: events.SetAside) -> State:
    board, seat = state.board, event.seat
    aside = put(board.aside, seat, (*board.aside[seat - 1], event.card))
    due = put(board.due, seat, board.due[seat - 1] + 1) if event.replaced else board.due
    board = replace(board, aside=aside, due=due, gained=board.gained - 1)
    return lose(replace(state, board=board), seat, (event.card,))


def _rearranged(state: State, event: events.Rearranged) -> State:
    """New melds take the places of those that they replace, so that the others keep theirs."""
    board = state.board
    real = board.before_draft or events.Drafted(state.hands[event.seat - 1], board.melds)
    new = list(event.melds)
    melds = []
    for number, meld in enumerate(real.melds, 1):
        if number not in event.using:
            melds.append(meld)
        elif new:
            melds.append(new.pop(0))
    hand = without_any(real.hand, event.cards)
    laid_before = board.laid_before | {event.seat} if hand else board.laid_before
    board = replace(board, passes=0, laid_before=laid_before, before_draft=None)
    return holding(state, board, hand, (*melds, *new))


def _drafted(state: State, event: events.Drafted) -> State:
    board = state.board
    real = board.before_draft or events.Drafted(state.hands[board.turn - 1], board.melds)
    return holding(state, replace(board, before_draft=real), event.hand, event.melds)


# Whose move it is.


def _turn_began(state: State, event: events.TurnBegan) -> State:
    return replace(state, board=turn_of(state.board, event.seat), drawn=None, fresh=())


def _offered(state: State, event: events.Offered) -> State:
    board = replace(state.board, resumes=state.board.turn)
    return replace(state, board=asking(board, event.seats))


def _passed(state: State, event: events.Passed) -> State:
    board = replace(state.board, passes=state.board.passes + 1)
    if board.claimants:
        board = asking(board, board.claimants[1:])
    return replace(state, board=board)


def _made(state: State, event: events.Made) -> State:
    board = replace(state.board, made=(*state.board.made, event))
    if board.claimants:
        board = asking(board, ())
    return replace(state, board=board)


def _left(state: State, event: events.Left) -> State:
    return replace(state, board=replace(state.board, absent=state.board.absent | {event.seat}))


# The end of a hand.


def _showed_wrongly(state: State, event: events.ShowedWrongly) -> State:
    board = state.board
    known = put(board.known, event.seat, event.cards)
    board = replace(board, known=known, wrong_shows=(*board.wrong_shows, event.seat))
    return replace(state, board=board)


def _went_out(state: State, event: events.WentOut) -> State:
    known = put(state.board.known, event.seat, event.cards)
    return replace(state, board=replace(state.board, went_out=event, known=known))


def _advanced(state: State, event: events.Advanced) -> State:
    made = enumerate(state.board.contracts_made, 1)
    counts = tuple(count + 1 if seat in event.seats else count for seat, count in made)
    return replace(state, board=replace(state.board, contracts_made=counts))


def _stopped(state: State, event: events.Stopped) -> State:
    board = replace(state.board, phase="over", last_winner=event.seat, claimants=())
    return replace(state, board=board, drawn=None, fresh=())


def _entered(state: State, event: events.Entered) -> State:
    return replace(state, hands=((),) * len(state.hands), feet=())


def _tallied(state: State, event: events.Tallied) -> State:
    return replace(state, board=replace(state.board, scores=event.scores))


def _rejoined(state: State, event: Rejoined) -> State:
    scores = tuple(map(sum, zip(state.board.scores, event.points, strict=True)))
    return replace(state, board=replace(state.board, scores=scores))


_FOLDS: dict[type, Callable[[State, Any], State]] = {
    Dealt: _dealt,
    events.Cut: _cut,
    Shuffled: _shuffled,
    events.TurnedOver: _turned_over,
    events.Drew: _drew,
    events.Took: _took,
    events.Retrieved: _retrieved,
    events.TookFoot: _foot_joined_hand,
    events.ShowedFoot: _foot_joined_hand,
    events.Laid: _laid,
    events.Discarded: _discarded,
    events.SetAside: _set_aside,
    events.Rearranged: _rearranged,
    events.Drafted: _drafted,
    events.TurnBegan: _turn_began,
    events.Offered: _offered,
    events.Passed: _passed,
    events.Made: _made,
    events.Left: _left,
    events.ShowedWrongly: _showed_wrongly,
    events.WentOut: _went_out,
    events.Advanced: _advanced,
    events.Stopped: _stopped,
    events.Entered: _entered,
    events.Tallied: _tallied,
    Rejoined: _rejoined,
}
