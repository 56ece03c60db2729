"""A player's first melds: the opening or the contract, and what must wait for them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from msgspec import UNSET
from msgspec.structs import replace

from rummy import Event, IllegalMoveError, Stated
from rummy_plugins.melding.events import Advanced
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds import contracts, offers
from rummy_plugins.melding.melds.contracts import Contract
from rummy_plugins.melding.melds.layouts import Layout
from rummy_plugins.melding.melds.meld import Meld, Play
from rummy_plugins.melding.melds.solver import QUICK, Goal, Solver
from rummy_plugins.melding.moves import Lay
from rummy_plugins.melding.parts.cards import CardsInPlay
from rummy_plugins.melding.parts.part import Host, Part
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.notation import for_hand
from rummy_plugins.melding.state import Board, View

_WAYS_OFFERED = 6
_MOST_READINGS = 100
IN_ONE_MOVE = "(put all your first melds in one move)"


def require_the_opening(total: int, due: int, refusal: str) -> None:
    """Refuse first melds that are worth too little, in words that have `{total}` and `{due}`."""
    if total < due:
        raise IllegalMoveError(refusal.format(total=total, due=due))


class GoingDown(Part):
    """The rules for a player's first melds, and the search for them.

    `contracts` has one for each deal, the last repeating. It is empty in most games.
    """

    def __init__(self, game: Host, book: Rulebook, cards: CardsInPlay) -> None:
        super().__init__(game, book)
        self._cards = cards
        self.contracts = book.all_contracts()
        self.has_terms = book.has_opening or bool(self.contracts)
        self.contract: Callable[[Board], Contract] = self.listed_contract
        self.require_being_down: Callable[[Board], None] = self.require_an_earlier_turn

    def listed_contract(self, board: Board) -> Contract:
        """What this deal asks of the seat on turn."""
        if board.contracts_made:
            return for_hand(self.contracts, board.contracts_made[board.turn - 1] + 1)
        return for_hand(self.contracts, board.hand_number)

    def contract_of(self, board: Board, seat: int | None) -> Contract:
        """What this deal asks of any seat. An onlooker is told that of the seat on turn."""
        return self.contract(replace(board, turn=seat) if seat and board.contracts_made else board)

    def advances(self, board: Board, more: Iterable[int] = ()) -> list[Event]:
        """At the end of a hand, who moves on: those who are down, and any `more`."""
        if not self.book.has_own_contracts:
            return []
        seats = sorted({*(meld.owner for meld in board.melds), *more})
        return [Advanced(tuple(seats))] if seats else []

    def stated_advances(self, board: Board, result: Stated) -> list[Event]:
        """The same for a hand whose moves are not all known, so that it has to say."""
        seats = range(1, self.book.seats + 1)
        if result.down is UNSET:
            if board.melds:
                return self.advances(board)
            raise IllegalMoveError(
                "say who made their contract: on a pad as in '0 25 down Ann, Bob', "
                "and in a history as in down = [1, 2]"
            )
        if not set(result.down) <= set(seats):
            raise IllegalMoveError(f"down lists seats from 1 to {len(seats)}")
        if result.outcome in ("", "out", "scored") and not (result.down or board.melds):
            raise IllegalMoveError("whoever went out made their contract, so name them after down")
        return self.advances(board, result.down)

    def is_down(self, board: Board, seat: int) -> bool:
        """Whether a seat has made its first melds."""
        if not self.book.has_pile:
            return seat in board.laid_before
        return any(meld.owner == seat for meld in board.melds)

    def is_due(self, board: Board, seat: int) -> bool:
        """Whether a seat has yet to make an opening or a contract."""
        return self.has_terms and not self.is_down(board, seat)

    def points_due(self, board: Board, seat: int) -> int:
        """What a seat's first melds need in this hand."""
        return self.book.opening_due(board.hand_number, board.scores[seat - 1])

    def worth(self, board: Board, meld: Meld) -> int:
        """What a meld counts toward the opening."""
        if self.book.opening_counts == "rank":
            return sum(meld.ranks)
        if self.book.opening_counts == "held":
            return sum(map(self._cards.value_at(board), meld.cards))
        return self._cards.stood_for(board, meld)

    # The checks.

    def may_use_the_table(self, board: Board, seat: int) -> bool:
        """Whether a seat may lay off, swap and rearrange."""
        if self.book.after_opening == "next-turn":
            return seat in board.laid_before
        return not self.book.must_go_down or self.is_down(board, seat)

    def require_an_earlier_turn(self, board: Board) -> None:
        """Refuse a seat on turn that may not use the table yet."""
        if self.may_use_the_table(board, board.turn):
            return
        if self.book.after_opening == "next-turn":
            raise IllegalMoveError("that must wait until the turn after you have gone down")
        raise IllegalMoveError("that must wait until you have gone down")

    def check_play(self, board: Board, play: Play) -> None:
        """The rules that one meld or layoff can break by itself."""
        if not play.on and board.melds_this_turn and self.book.one_meld:
            raise IllegalMoveError("these rules allow one new meld a turn")
        if play.on and self.book.meld_first and not self.is_down(board, board.turn):
            raise IllegalMoveError("these rules need a meld of your own before any layoff")
        if not play.on or self.book.lay_off_on == "anyone":
            return
        if not self.may_add_to(board.melds[int(play.on) - 1], board.turn):
            raise IllegalMoveError("that meld is not your side's, so you may not add to it")

    def may_add_to(self, meld: Meld, seat: int) -> bool:
        """Whether a seat may lay off on a meld, given whose it is."""
        if self.book.lay_off_on == "anyone":
            return True
        return meld.owner == seat or meld.owner in self.game.partners_of(seat)

    def check(self, view: View, move: Lay, new_melds: Sequence[Meld]) -> None:
        """The rules for a whole move, which begins these melds."""
        board = view.board
        has_layoffs = len(new_melds) < len(move.plays)
        if has_layoffs and (self.book.after_opening == "next-turn" or not new_melds):
            self.require_being_down(board)
        if self.is_down(board, board.turn):
            if new_melds and not self.book.more_melds:
                first = "the contract" if self.contracts else "your first melds"
                raise IllegalMoveError(f"after {first} there are no more melds, only layoffs")
            return
        is_to_open = self.book.take_before_opening == "to-open" and board.owed is not None
        if is_to_open and not any(board.owed in meld.cards for meld in new_melds):
            raise IllegalMoveError(f"{board.owed} was taken to go down with, so meld it")
        if self.contracts:
            self._require_the_contract(view, move, new_melds)
        total = sum(self.worth(board, meld) for meld in new_melds) if self.has_terms else 0
        refusal = "these melds total {total}; you need {due}"
        if not self.book.one_meld:
            refusal += f" {IN_ONE_MOVE}"
        require_the_opening(total, self.points_due(board, board.turn), refusal)

    def _require_the_contract(self, view: View, move: Lay, melds: Sequence[Meld]) -> None:
        contract = self.contract(view.board)
        kept = len(view.hand) - len(move.cards)
        if not contract.is_met_by(melds) or (contract.is_whole and kept > self._kept_at_last):
            raise IllegalMoveError(f"going down takes the contract in one move: {contract}")
        if self.book.runs_apart and contracts.follow_on(self.game.meld_rules_at(view.board), melds):
            raise IllegalMoveError(
                "two runs in one suit may not follow on: they need a gap or an overlap"
            )

    @property
    def _kept_at_last(self) -> int:
        return 1 if self.book.final_discard else 0

    def as_begun(self, board: Board, plays: Sequence[Play]) -> list[Meld]:
        """An empty meld for each new one, of the kind that the contract needs it to be."""
        new = [play for play in plays if not play.on]
        if self.contracts and not self.is_down(board, board.turn):
            kinds = self.contract(board).kinds_of(self.game.meld_rules_at(board), new)
            if kinds is not None:
                return [Meld(board.turn, kind=kind) for kind in kinds]
        return [Meld(board.turn)] * len(new)

    # The search.

    def first_lays(self, view: View) -> Iterator[Lay]:
        """A few legal ways to go down, those that spend few wild cards first."""
        ways = self.contract_ways(view.board, view.hand) if self.contracts else self._openings(view)
        owed = view.board.owed
        fitting = (lay for lay in ways if owed is None or owed in lay.cards)
        return islice((lay for lay in fitting if self.game.is_legal(view, lay)), _WAYS_OFFERED)

    def contract_ways(self, board: Board, hand: Cards) -> Iterator[Lay]:
        """Melds of the contract's shape."""
        contract = self.contract(board)
        rules = self.game.meld_rules_at(board)
        leaving = self._kept_at_last if contract.is_whole else None
        return map(Lay, contracts.ways_down(rules, contract, hand, leaving))

    def _openings(self, view: View) -> Iterator[Lay]:
        board = view.board
        rules = self.game.meld_rules_at(view.board)
        if not (single := offers.new_melds(rules, view.hand, board.owed)):
            return
        wilds = offers.wilds_in(rules, view.hand, board.owed)
        owed = () if board.owed is None else (board.owed,)
        fewest = 1 if board.owed in wilds else 0
        for spent in range(fewest, len(wilds) + 1):
            solver = self.solver(board, without(view.hand, wilds[spent:]), owed)
            layout = solver.best()
            if layout and not layout.loose and spent == len(wilds):
                yield from self._as_lays(board, [layout, *map(solver.best, set(view.hand))])
            else:
                yield from self._as_lays(board, [layout])
        yield from (Lay((play,)) for play in single)

    def solver(self, board: Board, cards: Cards, required: Cards = ()) -> Solver:
        """A solver whose best layout is the one that is worth most toward the opening."""
        goal = Goal(required=required, worth=partial(self.worth, board))
        rules = self.game.meld_rules_at(board)
        value = self._cards.value_at(board)
        return Solver(rules, cards, value, goal, QUICK)

    def _as_lays(self, board: Board, layouts: Sequence[Layout | None]) -> Iterator[Lay]:
        rules = self.game.meld_rules_at(board)
        for layout in layouts:
            if layout and layout.melds:
                yield Lay(tuple(offers.as_play(rules, meld) for meld in layout.melds))

    def partings(self, board: Board, cards: Cards) -> list[Lay]:
        """The ways to part cards that come without commas into first melds."""
        if not self.contracts:
            return list(self._as_lays(board, [self.solver(board, cards, cards).best()]))
        contract = self.contract(board)
        rules = self.game.meld_rules_at(board)
        ways = contracts.ways_down(rules, contract, cards, leaving=0)
        if not (found := [Lay(plays) for plays in islice(ways, _MOST_READINGS)]):
            raise IllegalMoveError(f"those cards are not the contract: {contract}")
        return found
