"""A result that is stated and not counted, checked as far as the cards that were seen allow."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, product
from typing import NamedTuple

from rummy import HIDDEN, Card, Event, IllegalMoveError, Move, Stated
from rummy_plugins.gin.rules.events import Entered, Took
from rummy_plugins.gin.rules.layouts import declared_layout
from rummy_plugins.gin.rules.moves import BigGin, GoGin, Knock, Show, ShowBest, Take
from rummy_plugins.gin.rules.referee import Referee, throwable
from rummy_plugins.gin.rules.sheet import Win
from rummy_plugins.gin.rules.showdown import dead_hand, outcome_of, tally
from rummy_plugins.gin.rules.state import FOLDS, State
from rummy_plugins.gin.solving.masks import bits_of, mask_of

# With this few of its cards unknown, every hand that a seat could hold is tried.
_FEW = 2


class _Knock(NamedTuple):
    """`melds` is None where they were not written down."""

    seat: int
    deadwoods: Sequence[int]
    melds: tuple[int, ...] | None = None
    is_big: bool = False


class UnseenShowdown:
    """Making one checks the hand's last `moves`."""

    def __init__(
        self,
        referee: Referee,
        state: State,
        moves: Sequence[tuple[int, Move]],
        unseen: Mapping[int, Sequence[Card]],
    ) -> None:
        self._referee, self._solver, self._rules = referee, referee.solver, referee.rules
        self._state, self._board, self._unseen = state, state.board, unseen
        self._knock: _Knock | None = None
        self._defences: Sequence[int] | None = None
        if knock := state.board.knock:
            melds = tuple(map(mask_of, knock.melds))
            self._knock = _Knock(knock.seat, [knock.deadwood], melds, knock.card is None)
        for seat, move in moves:
            self._follow(seat, move)

    def _follow(self, seat: int, move: Move) -> None:
        board = self._state.board
        due = self._other(self._knock.seat) if self._knock else board.turn
        if self._defences is not None:
            raise IllegalMoveError("the hand is already over")
        if seat != due:
            raise IllegalMoveError(f"it is p{due}'s move, not p{seat}'s")
        if self._knock and isinstance(move, Show | ShowBest):
            self._defences = self._defended(self._knock, move)
        elif self._knock:
            raise IllegalMoveError("after a knock the defender can only show their cards")
        elif isinstance(move, Knock | BigGin) and board.phase in ("discard", "knock"):
            self._knock = self._knocked(seat, move)
        elif board.phase == "last-card" and move in (Take(), Take(board.pile[-1])):
            self._state = FOLDS[Took](self._state, Took(seat, board.pile[-1]))
        else:
            self._refuse(move)

    def _refuse(self, move: Move) -> None:
        """The referee has the reason."""
        board = self._state.board
        if decider := self._referee.deciders[board.phase].get(type(move)):
            decider(self._state, move)
        raise self._referee.refusal(board)

    def _other(self, seat: int) -> int:
        return self._board.first + self._board.second - seat

    def _known(self, seat: int) -> int:
        hand = self._state.hands[seat - 1]
        if seat not in self._unseen:
            return hand
        return hand & (self._state.board.known | mask_of(self._unseen[seat]))

    def _counts(self, seat: int, loose: int, spare: int = 0) -> range:
        """What a seat's loose cards may count, once a `spare` unknown one is thrown."""
        known, values = loose & self._known(seat), self._solver.values
        points, others = self._solver.points(known), max(0, (loose ^ known).bit_count() - spare)
        return range(points + others * min(values), points + others * max(values) + 1)

    def _hands(self, seat: int, known: int) -> list[int]:
        """Every hand with those cards that the seat could end with, unless there are too many."""
        others = self._board.sizes[seat - 1] - known.bit_count()
        if not 0 <= others <= (0 if self._solver.wild else _FEW):
            return []
        seen = known | self._known(self._other(seat)) | mask_of(self._board.pile)
        rest = combinations(bits_of(self._board.pack & ~seen), others)
        return [known + sum(cards) for cards in rest]

    def _knocked(self, seat: int, move: Knock | BigGin) -> _Knock:
        if isinstance(move, BigGin):
            if not self._rules["big-gin"]:
                self._refuse(move)
            return _Knock(seat, [0], (), is_big=True)
        kept, is_face_down = self._state.hands[seat - 1], move.card == HIDDEN
        kept ^= 0 if is_face_down else 1 << throwable(self._state, move.card)
        board = self._state.board
        limit = board.knock_limit if is_face_down else self._referee.limit(board, move.card)
        limit *= type(move) is not GoGin
        if move.melds is None:
            hands = self._hands(seat, kept & self._known(seat))
            melds, counts = None, range(min(map(self._solver.deadwood, hands), default=0), 1000)
        else:
            layout = declared_layout(self._solver, kept, move.melds)
            melds, counts = layout.melds, self._counts(seat, layout.loose, is_face_down)
        if counts[0] > limit:
            raise IllegalMoveError(f"that leaves {counts[0]} or more, and the limit is {limit}")
        return _Knock(seat, [count for count in counts if count <= limit], melds)

    def _defended(self, knock: _Knock, move: Move) -> Sequence[int]:
        seat, solver = self._other(knock.seat), self._solver
        hand, known = self._state.hands[seat - 1], self._known(seat)
        against = knock.melds if any(knock.deadwoods) else ()
        if isinstance(move, Show):
            layoffs = () if against is None else move.layoffs
            loose = declared_layout(solver, hand, move.melds, layoffs, against or ()).loose
            return self._counts(seat, loose & ~mask_of(move.layoffs))
        if against is not None and (hands := self._hands(seat, known)):
            return sorted({solver.defence(each, against).deadwood for each in hands})
        return range(solver.deadwood(known) + self._counts(seat, hand ^ known).stop)

    def _possible(self) -> Iterator[Win]:
        """A dead hand is given as a win of 0 for seat 0."""
        if self._knock:
            defences = self._defences or self._defended(self._knock, ShowBest())
            return self._wins(self._knock, defences)
        values, board = self._solver.values, self._board
        limit = max(values) if "knock_limit" in self._rules.hooks else board.knock_limit
        knocks = [
            _Knock(seat, [0] if is_big else range(limit + 1), is_big=is_big)
            for seat in (board.first, board.second)
            for is_big in {False, self._rules["big-gin"]}
        ]
        any_count = range(max(board.sizes) * max(values) + 1)
        return chain([Win(0, 0, "dead")], *(self._wins(knock, any_count) for knock in knocks))

    def _wins(self, knock: _Knock, defences: Sequence[int]) -> Iterator[Win]:
        for own, theirs in product(knock.deadwoods, defences):
            outcome, points = outcome_of(self._rules, own, theirs, knock.is_big)
            winner = {"dead": 0, "undercut": self._other(knock.seat)}.get(outcome, knock.seat)
            yield Win(winner, points, outcome)

    def events_of(self, result: Stated) -> list[Event]:
        win = self._fitting(result)
        if not win.seat:
            return dead_hand(self._rules, self._board, "stated")
        return [Entered(win.seat, win.outcome, win.points), *tally(self._rules, self._board, win)]

    def _fitting(self, result: Stated) -> Win:
        scorers = [seat for seat, points in enumerate(result.points, 1) if points]
        if len(scorers) > 1 or min(result.points) < 0:
            raise IllegalMoveError(f"one seat at most scores in a hand, not {list(result.points)}")
        seat, points = sum(scorers), sum(result.points)
        if seat not in (0, self._board.first, self._board.second):
            raise IllegalMoveError(f"p{seat} sits out this hand")
        known = ("dead", "knock", "undercut", "gin", "big-gin")
        if result.outcome not in ("", *known):
            raise IllegalMoveError.unknown("outcome", result.outcome, known)
        wins = {
            win
            for win in self._possible()
            if win.seat == seat and result.outcome in ("", win.outcome)
        }
        named = f"p{seat}'s {result.outcome or 'win'}" if seat else "a hand without a score"
        if not wins:
            raise IllegalMoveError(f"{named} is not possible here")
        # A variant may make any score of a win.
        is_free = "hand_score" in self._rules.hooks
        outcomes = sorted({win.outcome for win in wins if is_free or win.points == points})
        if not outcomes:
            least, most = (pick(win.points for win in wins) for pick in (min, max))
            due = least if least == most else f"from {least} to {most}"
            raise IllegalMoveError(f"{named} scores {due}, not {points}")
        if len(outcomes) > 1:
            raise IllegalMoveError(f"give the hand's outcome: {' or '.join(outcomes)}")
        return Win(seat, points, outcomes[0])
