"""The state of a game with melds on the table, and the fold that builds it."""

from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rummy import Card, Dealt, Event, Rejoined, Shuffled
from rummy_plugins.melding.events import (
    Advanced,
    Cut,
    Discarded,
    Drafted,
    Drew,
    Entered,
    Laid,
    Left,
    Made,
    Offered,
    Passed,
    Rearranged,
    Retrieved,
    SetAside,
    ShowedFoot,
    ShowedWrongly,
    Stopped,
    Tallied,
    Took,
    TookFoot,
    TurnBegan,
    TurnedOver,
    WentOut,
)
from rummy_plugins.melding.hands import Cards, without_any
from rummy_plugins.melding.melds.meld import Meld

T = TypeVar("T")


class Board(Struct, frozen=True):
    """What everyone can see. A field with an entry for each seat is in seat order.

    `known` has the cards that each seat took from the pile and still holds; `aside` its bonus
    cards, and `due` the replacements it has yet to draw. On this turn, `taken` came from the pile
    and `owed` must be laid at once. `laid_before` has the seats that laid cards on earlier turns.
    `idle` counts the turns since a card was drawn or laid, and `gained` the cards that this turn's
    draw has left in the hand. `sides` has the seats that score together, and `last_winner` won the
    hand before this. While a discard is on offer, `claimants` have yet to answer, and play then
    `resumes` with that seat. `made` has this hand's moves of the game's own, and `own` is whatever
    its `track` keeps. `absent` seats were dealt no cards, or have left the hand.

    `cut` is the card that was cut for this hand. The `thrower` made the latest discard, and there
    have been `passes` since then, or since the table was rearranged. `started` has the seats that
    have discarded, and `wrong_shows` those that have declared wrongly. Only a player who is
    drafting a turn has `before_draft`, with their hand and the table as they really are.

    `feet` has the size of each foot that lies face down, and is empty in a game without them.
    During the last turns, `went_out` says who has. `contracts_made` counts each seat's over the
    game, where players go through them at their own pace. `claimed` is the latest discard that was
    taken out of turn.
    """

    scores: tuple[int, ...]
    dealer: int = 0
    turn: int = 0
    phase: Literal["draw", "play", "claim", "over"] = "over"
    pile: Cards = ()
    stock_size: int = 0
    sizes: tuple[int, ...] = ()
    melds: tuple[Meld, ...] = ()
    known: tuple[Cards, ...] = ()
    aside: tuple[Cards, ...] = ()
    due: tuple[int, ...] = ()
    taken: Card | None = None
    owed: Card | None = None
    melds_this_turn: int = 0
    laid_before: frozenset[int] = frozenset()
    turnovers: int = 0
    idle: int = 0
    gained: int = 0
    hand_number: int = 0
    sides: tuple[tuple[int, ...], ...] = ()
    last_winner: int | None = None
    claimants: tuple[int, ...] = ()
    resumes: int = 0
    made: tuple[Made, ...] = ()
    absent: frozenset[int] = frozenset()
    own: Any = None
    cut: Card | None = None
    thrower: int | None = None
    passes: int = 0
    started: frozenset[int] = frozenset()
    wrong_shows: tuple[int, ...] = ()
    before_draft: Drafted | None = None
    feet: tuple[int, ...] = ()
    went_out: WentOut | None = None
    contracts_made: tuple[int, ...] = ()
    claimed: Took | None = None

    def has_foot(self, seat: int) -> bool:
        """Whether a seat has a foot that it has yet to pick up."""
        return bool(self.feet and self.feet[seat - 1])

    def seats_after(self, seat: int) -> list[int]:
        """The others who are in this hand, in the order of play."""
        count = len(self.scores)
        onward = ((seat + step) % count + 1 for step in range(count - 1))
        return [each for each in onward if each not in self.absent]


class State(Struct, frozen=True):
    board: Board
    hands: tuple[Cards, ...]
    stock: Cards
    drawn: Card | None = None
    fresh: Cards = ()
    feet: tuple[Cards, ...] = ()


class View(Struct, frozen=True):
    """`drawn` is the card that the seat has just gained, and `fresh` has all of this turn's.

    `shown` has every hand once play stops.
    """

    seat: int | None
    board: Board
    hand: Cards = ()
    drawn: Card | None = None
    shown: tuple[Cards, ...] = ()
    fresh: Cards = ()


def put(items: tuple[T, ...], number: int, item: T) -> tuple[T, ...]:
    """`items` with its entry of this number, from 1, replaced or added."""
    return (*items[: number - 1], item, *items[number:])


def evolve(state: State, event: Event) -> State:
    board = state.board
    match event:
        case Drew(seat, card, replacing):
            if replacing:
                board = replace(board, due=put(board.due, seat, board.due[seat - 1] - 1))
            else:
                board = replace(board, phase="play", idle=0)
            board = replace(board, stock_size=board.stock_size - 1, gained=board.gained + 1)
            return _gain(replace(state, board=board, stock=state.stock[1:]), seat, (card,))
        case Discarded(seat, card):
            state = _lose(state, seat, (card,))
            pile, started = (*board.pile, card), board.started | {seat}
            board = replace(state.board, pile=pile, thrower=seat, passes=0, started=started)
            return replace(
                state, board=_turn_of(board, _next(board, board.turn)), drawn=None, fresh=()
            )
        case Left(seat):
            return replace(state, board=replace(board, absent=board.absent | {seat}))
        case Shuffled(cards):
            pile, turnovers = board.pile[len(cards) :], board.turnovers + 1
            board = replace(board, pile=pile, stock_size=len(cards), turnovers=turnovers)
            return replace(state, board=board, stock=cards)
        case TurnBegan(seat):
            return replace(state, board=_turn_of(board, seat), drawn=None, fresh=())
        case Offered(seats):
            return replace(state, board=_asking(replace(board, resumes=board.turn), seats))
        case Passed():
            board = replace(board, passes=board.passes + 1)
            others = board.claimants[1:]
            return replace(state, board=_asking(board, others) if board.claimants else board)
        case Made():
            board = replace(board, made=(*board.made, event))
            return replace(state, board=_asking(board, ()) if board.claimants else board)
        case Laid(seat, cards, number, meld):
            board = replace(
                board,
                melds=put(board.melds, number, meld),
                melds_this_turn=board.melds_this_turn + (number > len(board.melds)),
                taken=None if board.taken in cards else board.taken,
                owed=None if board.owed in cards else board.owed,
                idle=0,
            )
            return _lose(replace(state, board=board), seat, cards)
        case Took(seat, cards, must_lay):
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
                owed=cards[0] if must_lay else None,
                idle=board.idle + 1,
                claimed=event if is_out_of_turn else board.claimed,
            )
            return _gain(replace(state, board=board), seat, cards)
        case Retrieved(seat, card, number, meld, given, must_lay):
            state = _lose(state, seat, (given,) if given else ())
            board = replace(
                state.board,
                melds=put(board.melds, number, meld),
                known=put(state.board.known, seat, (*state.board.known[seat - 1], card)),
                owed=card if must_lay else board.owed,
            )
            return _gain(replace(state, board=board), seat, (card,))
        case Rearranged():
            return _rearranged(state, event)
        case Drafted():
            real = board.before_draft or Drafted(state.hands[board.turn - 1], board.melds)
            return _holding(state, replace(board, before_draft=real), event.hand, event.melds)
        case Cut(card):
            return replace(state, board=replace(board, cut=card, pile=board.pile[1:]))
        case ShowedWrongly(seat, cards):
            known, shows = put(board.known, seat, cards), (*board.wrong_shows, seat)
            return replace(state, board=replace(board, known=known, wrong_shows=shows))
        case SetAside(seat, card, replaced):
            aside = put(board.aside, seat, (*board.aside[seat - 1], card))
            due = put(board.due, seat, board.due[seat - 1] + replaced)
            board = replace(board, aside=aside, due=due, gained=board.gained - 1)
            return _lose(replace(state, board=board), seat, (card,))
        case TookFoot(seat, cards) | ShowedFoot(seat, cards):
            board = replace(board, feet=put(board.feet, seat, 0))
            return _gain(replace(state, board=board, feet=put(state.feet, seat, ())), seat, cards)
        case WentOut(seat, cards):
            known = put(board.known, seat, cards)
            return replace(state, board=replace(board, went_out=event, known=known))
        case Advanced(seats):
            made = enumerate(board.contracts_made, 1)
            counts = tuple(count + 1 if seat in seats else count for seat, count in made)
            return replace(state, board=replace(board, contracts_made=counts))
        case TurnedOver():
            turned = replace(
                board, pile=(), stock_size=len(board.pile), turnovers=board.turnovers + 1
            )
            return replace(state, board=turned, stock=board.pile)
        case Dealt():
            return _dealt(state, event)
        case Stopped(_, winner):
            board = replace(board, phase="over", last_winner=winner, claimants=())
            return replace(state, board=board, drawn=None, fresh=())
        case Entered():
            return replace(state, hands=((),) * len(state.hands), feet=())
        case Rejoined(_, points):
            scores = tuple(map(sum, zip(board.scores, points, strict=True)))
            return replace(state, board=replace(board, scores=scores))
        case Tallied(scores):
            return replace(state, board=replace(board, scores=scores))
    return state


def _dealt(state: State, event: Dealt) -> State:
    seats, before = len(event.hands), state.board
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


def _rearranged(state: State, event: Rearranged) -> State:
    """New melds take the places of those that they replace, so that the others keep theirs."""
    board, new, melds = state.board, list(event.melds), []
    real = board.before_draft or Drafted(state.hands[event.seat - 1], board.melds)
    for number, meld in enumerate(real.melds, 1):
        if number not in event.using:
            melds.append(meld)
        elif new:
            melds.append(new.pop(0))
    hand = without_any(real.hand, event.cards)
    laid_before = board.laid_before | {event.seat} if hand else board.laid_before
    board = replace(board, passes=0, laid_before=laid_before, before_draft=None)
    return _holding(state, board, hand, (*melds, *new))


def _holding(state: State, board: Board, hand: Cards, melds: tuple[Meld, ...]) -> State:
    """The state with this hand for the seat on turn, and these melds on the board."""
    board = replace(board, melds=melds, sizes=put(board.sizes, board.turn, len(hand)))
    return replace(state, board=board, hands=put(state.hands, board.turn, hand))


def _gain(state: State, seat: int, cards: Cards) -> State:
    hand = tuple(sorted(state.hands[seat - 1] + cards))
    board = replace(state.board, sizes=put(state.board.sizes, seat, len(hand)))
    hands = put(state.hands, seat, hand)
    if board.phase == "play" and seat == board.turn:
        return replace(state, board=board, hands=hands, drawn=cards[0], fresh=state.fresh + cards)
    return replace(state, board=board, hands=hands)


def _lose(state: State, seat: int, cards: Cards) -> State:
    board, hand = state.board, without_any(state.hands[seat - 1], cards)
    sizes = put(board.sizes, seat, board.sizes[seat - 1] - len(cards))
    known = put(board.known, seat, without_any(board.known[seat - 1], cards))
    drawn = state.drawn if state.drawn in hand else None
    board = replace(board, sizes=sizes, known=known)
    hands, fresh = put(state.hands, seat, hand), without_any(state.fresh, cards)
    return replace(state, board=board, hands=hands, drawn=drawn, fresh=fresh)


def _next(board: Board, seat: int) -> int:
    following = seat % len(board.sizes) + 1
    return (*board.seats_after(seat), seat)[0] if following in board.absent else following


def _asking(board: Board, seats: tuple[int, ...]) -> Board:
    if seats:
        return replace(board, phase="claim", turn=seats[0], claimants=seats)
    return replace(board, phase="draw", turn=board.resumes, claimants=())


def _turn_of(board: Board, seat: int) -> Board:
    # A discard that goes out leaves `laid_before` alone, for the score depends on it.
    is_in = board.sizes[board.turn - 1] or board.has_foot(board.turn)
    has_laid = is_in and any(board.turn in meld.by for meld in board.melds)
    return replace(
        board,
        turn=seat,
        phase="draw",
        taken=None,
        owed=None,
        gained=0,
        melds_this_turn=0,
        laid_before=board.laid_before | {board.turn} if has_laid else board.laid_before,
    )
