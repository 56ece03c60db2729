"""The shape of a gin turn, and the questions that it leaves to each bot."""

from abc import abstractmethod

from rummy import PACK, Bot, Card, Move, Turn
from rummy_plugins.gin import BigGin, Discard, Draw, Gin, Knock, Pass, Solver, Take, View, cards_of

_TAKE, _DRAW, _PASS = Take(), Draw(), Pass()


class GinBot(Bot):
    """A bot that is asked only whether to take the discard, and how to end its turn."""

    game = "gin"
    version = "1"

    @abstractmethod
    def takes(self, turn: Turn, solver: Solver, top: Card) -> bool:
        """Whether to take the top discard."""

    def takes_last(self, turn: Turn, solver: Solver, top: Card) -> bool:
        """Whether to take the fiftieth card, which is offered only if it gives a knock."""
        return self.takes(turn, solver, top)

    @abstractmethod
    def finish(self, turn: Turn, solver: Solver) -> Move:
        """The discard or knock that ends the turn."""

    def choose(self, turn: Turn) -> Move:
        """Put the question that this phase of the turn raises, and make a move of the answer."""
        view: View = turn.view
        solver: Solver = turn.game.solver
        board = view.board
        if board.phase == "draw":
            return _TAKE if self.takes(turn, solver, board.pile[-1]) else _DRAW
        if board.phase == "discard":
            return self.finish(turn, solver)
        if board.phase == "offer":
            return _TAKE if self.takes(turn, solver, board.pile[-1]) else _PASS
        if board.phase == "knock":
            least, card = solver.best_discard(view.hand, view.discardable)
            return Knock(card) if least <= board.knock_limit else BigGin()
        if board.phase == "last-card":
            return _TAKE if self.takes_last(turn, solver, board.pile[-1]) else _PASS
        return _DRAW


class Yardstick(GinBot):
    """A baseline, which is defined only for gin's own pack."""

    @classmethod
    def cannot_play(cls, game: Gin) -> str:
        """Why a table with wild cards or a short pack is refused; empty for any other."""
        is_plain = not game.solver.wild and len(game.pack) == len(PACK)
        return "" if is_plain else f"it is not defined for {game.departure}"


class Level(GinBot):
    """A bot to play against. It always goes gin when it can, and takes any wild card."""

    def choose(self, turn: Turn) -> Move:
        """Take a wild card that is on offer, and otherwise play as any gin bot does."""
        board, wild = turn.view.board, turn.game.solver.wild
        if wild and board.phase in ("offer", "draw", "last-card") and wild >> board.pile[-1] & 1:
            return _TAKE
        return super().choose(turn)

    @abstractmethod
    def discard(self, turn: Turn, solver: Solver) -> Card:
        """The card to throw when not knocking."""

    def knocks(self, turn: Turn, solver: Solver, kept: int) -> bool:
        """Whether to knock short of gin, with the hand `kept`."""
        return True

    def finish(self, turn: Turn, solver: Solver) -> Move:
        """Go big gin, or knock with the best discard, or else throw the level's own choice."""
        view: View = turn.view
        if not solver.deadwood(view.hand) and BigGin() in turn.moves():
            return BigGin()
        least, card = solver.best_discard(view.hand, view.discardable)
        may_knock = least <= view.board.knock_limit
        if may_knock and (least == 0 or self.knocks(turn, solver, view.hand ^ 1 << card)):
            return Knock(card)
        return Discard(self.discard(turn, solver))


def own_turn(view: View) -> int:
    """Which of its own turns the seat on turn is playing, from 1."""
    return view.board.turns // 2 + 1


def improves_a_meld(solver: Solver, hand: int, card: Card) -> bool:
    """Whether `card` is melded in every best layout, and lowers the deadwood after a discard."""
    before, full = solver.deadwood(hand), hand | 1 << card
    if solver.deadwood(full) == before + solver.values[card]:
        return False
    after, _ = solver.best_discards(full, hand)
    return after < before


def loose_discards(solver: Solver, view: View) -> list[Card]:
    """The legal discards that some best layout leaves unmelded; failing any, all legal ones.

    Wild cards are kept while there is anything else to throw.
    """
    hand, whole = view.hand, solver.deadwood(view.hand)
    legal = cards_of(view.discardable & ~solver.wild or view.discardable)
    loose = [
        card for card in legal if solver.deadwood(hand ^ 1 << card) + solver.values[card] == whole
    ]
    return loose or legal
