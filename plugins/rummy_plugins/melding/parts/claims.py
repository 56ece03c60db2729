"""A discard on offer out of turn: buying it, and calling rummy on it."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec.structs import force_setattr, replace

from rummy import Action, Event, IllegalMoveError, Table, Voice
from rummy_plugins.melding.events import Drew, Offered, Passed, Took, TurnBegan
from rummy_plugins.melding.melds.meld import Play
from rummy_plugins.melding.moves import Lay
from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.parts.drawing import Drawing
from rummy_plugins.melding.parts.going_down import GoingDown
from rummy_plugins.melding.parts.part import Host, Part
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.notation import for_hand
from rummy_plugins.melding.rulebook.phrases import counted
from rummy_plugins.melding.state import Board, State, View


class Buy(OwnMove, frozen=True):
    """Take the discard on offer, with a penalty, and leave the turn where it was."""

    verb = "buy"
    help = "Take a discard out of turn, with the penalty from the stock."
    says = "{player} bought the discard."
    phase = "claim"

    def __post_init__(self) -> None:
        """As in `draw 2c`, the card in `buy 2c` is the one that came from the stock."""
        if self.cards and not self.drew:
            force_setattr(self, "drew", self.cards)
            force_setattr(self, "cards", ())

    def check(self, game: Host, view: View) -> list[Event]:
        """The discard is taken. The player on turn may buy it only under `buy-in-turn`."""
        seat = view.board.turn
        took = Took(view.board.turn, view.board.pile[-1:])
        if seat != view.board.resumes:
            return [took]
        claims = Claims.of(game)
        if not claims.book.buy_in_turn:
            raise IllegalMoveError("on your own turn the discard is free: take it")
        if not claims.may_buy(view.board, seat):
            raise IllegalMoveError("you may buy no more in this hand")
        # As after any buy, the turn then starts from the stock.
        return [Passed(seat), took]

    def shown_as(self, game: Host, view: View, voice: Voice, action: Action) -> Action:
        """The label names the discard."""
        return replace(action, label=f"{action.label} {voice.card(view.board.pile[-1])}")

    def then(self, game: Host, state: State) -> list[Event]:
        """The buyer draws the penalty, and the turn goes back to whoever was due to play."""
        penalty = state.stock[: Claims.of(game).book.buy_penalty]
        return [*(Drew(state.board.turn, card) for card in penalty), TurnBegan(state.board.resumes)]


class NoBuys(OwnMove, frozen=True):
    """Decline this discard and all later ones."""

    verb = "no-buys"
    help = "Pass, and be offered no more discards out of turn in this hand."
    says = "{player} will buy no more in this hand."
    phase = "claim"
    key = "z"
    standing = True

    def check(self, game: Host, view: View) -> list[Event]:
        """The offer moves on to the next seat. The player on turn may not answer this way."""
        if view.board.turn == view.board.resumes:
            raise IllegalMoveError("on your own turn, take the discard or pass")
        return [Offered(others)] if (others := view.board.claimants[1:]) else []

    def shown_as(self, game: Host, view: View, voice: Voice, action: Action) -> Action:
        """A minor choice, labelled `Stop asking`."""
        cost = "You will be offered no more discards to buy in this hand."
        return replace(action, label="Stop asking", cost=cost, minor=True)


class CallRummy(OwnMove, frozen=True):
    """Lay off the discard on offer, and play on from there."""

    verb = "rummy"
    usage = "rummy 7h on 1"
    help = "Claim a discard that fits a meld. If only one does, `rummy` will do."
    says = "{player} called rummy."
    phase = "claim"

    @classmethod
    def offers(cls, game: Host, view: View) -> Iterable[Self]:
        """One for each way in which the top discard fits a meld."""
        card = view.board.pile[-1]
        rules = game.meld_rules_at(view.board)
        return [
            cls(play.cards, play.on, play.declared)
            for number, meld in enumerate(view.board.melds, 1)
            if rules.fits(meld, card)
            for play in game.ways_to_play(view, Play((card,), str(number)))
        ]

    def shown_as(self, game: Host, view: View, voice: Voice, action: Action) -> Action:
        """The label starts with `Call rummy:`."""
        return replace(action, label=f"Call {self.verb}:{action.label[len(self.verb) :]}")

    def check(self, game: Host, view: View) -> list[Event]:
        """The discard is taken, and laid off under the usual rules."""
        top = view.board.pile[-1]
        offered = list(self.offers(game, view))
        if self.cards not in ((), (top,)):
            raise IllegalMoveError(f"only the card just thrown can be claimed, and that is {top}")
        if not self.on and len(offered) > 1:
            raise IllegalMoveError(f"say where {top} goes, as in '{offered[0]}'")
        took = Took(view.board.turn, (top,))
        play = Play((top,), self.on or offered[0].on, self.declared)
        return [took, *game.check(game.foresee(view, [took]), Lay((play,)))]


class Claims(Part):
    """Offers of a discard out of turn. Who is asked is settled by public facts alone."""

    def __init__(self, game: Host, book: Rulebook, going_down: GoingDown, drawing: Drawing) -> None:
        super().__init__(game, book)
        self._going_down, self._drawing = going_down, drawing

    def offered_to(self, board: Board) -> Sequence[int]:
        """The seats that may claim the top discard, in order."""
        if not (self.book.has_buying or self.book.call_rummy) or not board.pile or board.went_out:
            return ()
        if self._drawing.is_barred(board, board.pile[-1]):
            return ()
        return self._for_buying(board) if self.book.has_buying else self._for_calling(board)

    def _for_calling(self, board: Board) -> list[int]:
        rules = self.game.meld_rules_at(board)
        if not any(rules.fits(meld, board.pile[-1]) for meld in board.melds):
            return []
        seats = [board.turn, *board.seats_after(board.turn)[:-1]]
        return [seat for seat in seats if self._going_down.may_use_the_table(board, seat)]

    def _for_buying(self, board: Board) -> list[int]:
        """The player on turn, and then whoever may buy."""
        refill = len(board.pile) - 1 if self.game.reshuffles else 0
        if (board.stock_size or refill) <= self.book.buy_penalty:
            return []
        buyers = [seat for seat in board.seats_after(board.turn) if self.may_buy(board, seat)]
        buys_in_turn = self.book.buy_in_turn and self.may_buy(board, board.turn)
        return [board.turn, *buyers] if buyers or buys_in_turn else []

    def may_buy(self, board: Board, seat: int) -> bool:
        """Whether a seat may buy the top discard, if it is asked."""
        if seat == board.thrower or self._going_down.is_down(board, seat):
            return False
        most = for_hand(self.book.buys, board.hand_number)
        if not (verbs := [each.verb for each in board.made if each.seat == seat]):
            return most > 0
        bought = sum(map(verbs.count, self.verbs_of(Buy)))
        return bought < most and self.verbs_of(NoBuys).isdisjoint(verbs)

    def is_draw_due(self, board: Board) -> bool:
        """Whether the player on turn has declined a discard that others could buy."""
        return self.book.has_buying and board.phase == "draw" and board.passes > 0

    def is_no_news(self, event: Event) -> bool:
        """Where discards can be bought, most are declined by everyone."""
        return self.book.has_buying and isinstance(event, Passed)

    def reworded(self, table: Table, board: Board, voice: Voice) -> Table:
        """The table of a seat that is asked about buying."""
        if not (self.book.has_buying and table.actions and board.claimants):
            return table
        buying = f"buy {voice.card(board.pile[-1])}"
        if self.book.buy_penalty:
            buying += f" with {counted(self.book.buy_penalty, 'more card')} from the stock"
        if board.turn != board.resumes:
            by_key = sorted(table.actions, key=lambda action: action.key)
            return replace(table, prompt=f"Pass, or {buying}.", actions=tuple(by_key))
        prompt = "Draw from the stock."
        if any(action.zone in ("pile", "spread") for action in table.actions):
            prompt = "Draw from the stock, or take from the pile."
        if any(action.move in self.verbs_of(Buy) for action in table.actions):
            prompt += f" Or first {buying}."
        by_key = sorted(map(_as_a_draw, table.actions), key=lambda action: action.key)
        return replace(table, prompt=prompt, actions=tuple(by_key))


def _as_a_draw(action: Action) -> Action:
    """To the player on turn, declining the discard is simply the draw."""
    return replace(action, label="Draw", key="d", zone="stock") if action.move == "pass" else action
