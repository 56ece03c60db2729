"""The changes to a state that several events share: a hand's cards, and whose move it is."""

from msgspec.structs import replace

from rummy_plugins.melding.hands import Cards, without_any
from rummy_plugins.melding.melds.meld import Meld
from rummy_plugins.melding.state import Board, State, put


def holding(state: State, board: Board, hand: Cards, melds: tuple[Meld, ...]) -> State:
    """The state with this hand for the seat on turn, and these melds on the board."""
    board = replace(board, melds=melds, sizes=put(board.sizes, board.turn, len(hand)))
    return replace(state, board=board, hands=put(state.hands, board.turn, hand))


def gain(state: State, seat: int, cards: Cards) -> State:
    """The state with these cards added to a hand. In its own turn, they count as just drawn."""
    hand = tuple(sorted(state.hands[seat - 1] + cards))
    board = replace(state.board, sizes=put(state.board.sizes, seat, len(hand)))
    hands = put(state.hands, seat, hand)
    if board.phase == "play" and seat == board.turn:
        return replace(state, board=board, hands=hands, drawn=cards[0], fresh=state.fresh + cards)
    return replace(state, board=board, hands=hands)


def lose(state: State, seat: int, cards: Cards) -> State:
    """The state with these cards gone from a hand, and from what is known of it."""
    board = state.board
    hand = without_any(state.hands[seat - 1], cards)
    sizes = put(board.sizes, seat, board.sizes[seat - 1] - len(cards))
    known = put(board.known, seat, without_any(board.known[seat - 1], cards))
    drawn = state.drawn if state.drawn in hand else None
    board = replace(board, sizes=sizes, known=known)
    hands = put(state.hands, seat, hand)
    fresh = without_any(state.fresh, cards)
    return replace(state, board=board, hands=hands, drawn=drawn, fresh=fresh)


def next_to_play(board: Board) -> int:
    """The seat after the one on turn, of those that are in the hand."""
    following = board.turn % len(board.sizes) + 1
    if following not in board.absent:
        return following
    others = board.seats_after(board.turn)
    return others[0] if others else board.turn


def asking(board: Board, seats: tuple[int, ...]) -> Board:
    """The board with the discard on offer to these seats. With none, play resumes."""
    if seats:
        return replace(board, phase="claim", turn=seats[0], claimants=seats)
    return replace(board, phase="draw", turn=board.resumes, claimants=())


def turn_of(board: Board, seat: int) -> Board:
    """The board at the start of a seat's turn."""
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
