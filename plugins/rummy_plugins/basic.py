"""Basic Rummy."""

from msgspec.structs import replace

from rummy import Event, IllegalMoveError, Move, Option, Rules, hookimpl
from rummy_plugins.melding import (
    FINAL_DISCARD,
    IDLE_LIMIT,
    Board,
    Counted,
    Discard,
    Draw,
    Drew,
    MeldRules,
    Opening,
    OpenTableGame,
    Pass,
    Play,
    State,
    Take,
    TurnedOver,
    View,
)

__all__ = ["Basic"]

TURNOVERS = 2


class Basic(OpenTableGame):
    name = "basic"
    version = "1"
    summary = "Basic Rummy for two to six: be the first to get rid of your cards."
    overview = (
        "On a turn, draw from the stock or take the top discard; put down any melds, and lay off "
        "on anyone's; then discard. A meld is three or four of a rank, or three or more in a row "
        "in one suit. Whoever goes out scores all cards left in the other hands (aces 1, court "
        "cards 10)."
    )
    primer = (
        "Be the first with no cards left. You then score what the others still hold.",
        "Each turn starts with a card from the stock, or the top discard.",
        "Put down any melds: sets such as 7c 7d 7h, and runs such as 4s 5s 6s. You may also lay "
        "cards off on anyone's melds.",
        "Discard one card to end your turn.",
    )
    outcomes = ("out", "rummy")
    seats = (2, 3, 4, 5, 6)
    options = (
        Option("target", 100, "The first to reach {} points wins the game.", (1, 10_000)),
        Option(
            "one-meld",
            False,
            {
                False: "A turn may have any number of new melds.",
                True: "A turn may have one new meld at most.",
            },
        ),
        Option(
            "meld-first",
            False,
            {
                False: "Anyone may lay off.",
                True: "Only a player who has put down a meld may lay off.",
            },
        ),
        FINAL_DISCARD,
        Option(
            "aces",
            "low",
            {
                "low": "A-2-3 is a run, and Q-K-A is not.",
                "high-low": "A-2-3 and Q-K-A are runs, and K-A-2 is not.",
                "wrap": "A-2-3, Q-K-A and K-A-2 are all runs.",
            },
        ),
        Option(
            "next-dealer",
            "rotate",
            {
                "rotate": "The deal moves to the left.",
                "winner": "The winner of a hand deals the next.",
            },
        ),
        Option(
            "throw-back",
            "last-card",
            {
                "last-card": "The card just taken may be thrown only if it is the last in hand.",
                "never": "The card just taken may never be thrown on that turn.",
            },
        ),
        Option(
            "jokers",
            False,
            {False: "There are no jokers.", True: "Two jokers are wild, and count 15 in hand."},
        ),
        Option(
            "rummy-doubles",
            True,
            {
                True: "Going out in one turn, with nothing laid before, scores double.",
                False: "Going out in one turn earns nothing extra.",
            },
        ),
    )

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.meld_rules = MeldRules(rules["aces"])
        self.jokers = 2 if rules["jokers"] else 0

    @property
    def hand_size(self) -> int:
        return 10 if self.rules.seats == 2 else 7 if self.rules.seats <= 4 else 6

    def usual_opening(self, board: Board, lot: int) -> Opening:
        opening = super().usual_opening(board, lot)
        if (winner := board.last_winner) and self.rules["next-dealer"] == "winner":
            return replace(opening, dealer=winner, first=winner % self.rules.seats + 1)
        return opening

    def check_start(self, view: View, move: Draw | Take | Pass) -> list[Event]:
        if isinstance(move, Pass):
            raise IllegalMoveError("nobody passes in this game: draw, or take the top discard")
        return [] if isinstance(move, Draw) else super().check_start(view, move)

    def draw(self, state: State) -> list[Event]:
        if state.stock:
            return super().draw(state)
        return [TurnedOver(), Drew(state.board.turn, state.board.pile[0])]

    def check_play(self, view: View, play: Play) -> None:
        board = view.board
        if not play.on and board.melds_this_turn and self.rules["one-meld"]:
            raise IllegalMoveError("these rules allow one new meld a turn")
        if play.on and self.rules["meld-first"] and all(m.owner != board.turn for m in board.melds):
            raise IllegalMoveError("these rules need a meld of your own before any layoff")

    def may_throw_back(self, view: View) -> bool:
        is_last = len(view.hand) == 1 and self.rules["throw-back"] == "last-card"
        return is_last or super().may_throw_back(view)

    def after(self, state: State, seat: int, move: Move) -> list[Event]:
        board = state.board
        if not state.hands[seat - 1]:
            (count,) = self.counts(state, seat)
            if seat in board.laid_before:
                return self.end_hand(state, "out", seat, [count])
            doubled = (("doubled", count.points),) * self.rules["rummy-doubles"]
            return self.end_hand(state, "rummy", seat, [Counted((seat,), count.items + doubled)])
        exhausted = not state.stock and board.turnovers == TURNOVERS
        if isinstance(move, Discard) and (exhausted or board.idle >= IDLE_LIMIT):
            return self.end_hand(state, "dead", None, [])
        return []


@hookimpl
def register_games() -> list[type[Basic]]:
    return [Basic]
