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
_MORE_THAN_ANY_DEADWOOD = 1000
_OUTCOMES = ("dead", "knock", "undercut", "gin", "big-gin")


class _Knock(NamedTuple):
    """A knock, with each deadwood that it may have. `melds` is None if they were not written."""

    seat: int
    deadwoods: Sequence[int]
    melds: tuple[int, ...] | None = None
    is_big: bool = False


class UnseenShowdown:
    """The end of a hand in which some cards were never seen.

    Making one checks the hand's last `moves`. `unseen` has each seat whose hand is partly unknown,
    with those of its cards that were seen.
    """

    def __init__(
        self,
        referee: Referee,
        state: State,
        moves: Sequence[tuple[int, Move]],
        unseen: Mapping[int, Sequence[Card]],
    ) -> None:
        self._referee, self._solver, self._rules = referee, referee.solver, referee.rules
        self._unseen = unseen
        # The state moves on if the last discard is taken, and the board stays as it was.
        self._state = state
        self._board = state.board
        self._knock: _Knock | None = None
        self._defences: Sequence[int] | None = None
        if knock := state.board.knock:
            melds = tuple(map(mask_of, knock.melds))
            self._knock = _Knock(knock.seat, [knock.deadwood], melds, knock.card is None)
        for seat, move in moves:
            self._follow(seat, move)

    def _follow(self, seat: int, move: Move) -> None:
        """Check one of the last moves, and note what it shows."""
        board = self._state.board
        due = self._opponent_of(self._knock.seat) if self._knock else board.turn
        if self._defences is not None:
            raise IllegalMoveError("the hand is already over")
        if seat != due:
            raise IllegalMoveError(f"it is p{due}'s move, not p{seat}'s")
        if self._knock and isinstance(move, Show | ShowBest):
            self._defences = self._possible_defences(self._knock, move)
        elif self._knock:
            raise IllegalMoveError("after a knock the defender can only show their cards")
        elif isinstance(move, Knock | BigGin) and board.phase in ("discard", "knock"):
            self._knock = self._knocked(seat, move)
        elif board.phase == "last-card" and move in (Take(), Take(board.pile[-1])):
            self._state = FOLDS[Took](self._state, Took(seat, board.pile[-1]))
        else:
            self._refuse(move)

    def _refuse(self, move: Move) -> None:
        """Raise the referee's reason why a move is illegal."""
        board = self._state.board
        if decider := self._referee.deciders[board.phase].get(type(move)):
            decider(self._state, move)
        raise self._referee.refusal(board)

    def _opponent_of(self, seat: int) -> int:
        return self._board.first + self._board.second - seat

    def _known_cards(self, seat: int) -> int:
        hand = self._state.hands[seat - 1]
        if seat not in self._unseen:
            return hand
        return hand & (self._state.board.known | mask_of(self._unseen[seat]))

    def _possible_counts(self, seat: int, loose: int, throws_unknown: bool = False) -> range:
        """What a seat's loose cards may count, perhaps once an unknown one is thrown."""
        known = loose & self._known_cards(seat)
        unknown = (loose ^ known).bit_count()
        if throws_unknown and unknown:
            unknown -= 1
        points = self._solver.points(known)
        values = self._solver.values
        return range(points + unknown * min(values), points + unknown * max(values) + 1)

    def _possible_hands(self, seat: int, known: int) -> list[int]:
        """Every hand with those cards that the seat could end with, unless there are too many."""
        others = self._board.sizes[seat - 1] - known.bit_count()
        most_unknown = 0 if self._solver.wild else _FEW
        if not 0 <= others <= most_unknown:
            return []
        seen = known | self._known_cards(self._opponent_of(seat)) | mask_of(self._board.pile)
        rest = combinations(bits_of(self._board.pack & ~seen), others)
        return [known + sum(cards) for cards in rest]

    def _knocked(self, seat: int, move: Knock | BigGin) -> _Knock:
        """Check a knock, and work out each deadwood that it may have."""
        if isinstance(move, BigGin):
            if not self._rules["big-gin"]:
                self._refuse(move)
            return _Knock(seat, [0], (), is_big=True)
        kept = self._state.hands[seat - 1]
        is_face_down = move.card == HIDDEN
        if not is_face_down:
            kept ^= 1 << throwable(self._state, move.card)
        limit = self._limit_for(move)
        if move.melds is None:
            hands = self._possible_hands(seat, kept & self._known_cards(seat))
            least = min(map(self._solver.deadwood, hands), default=0)
            melds = None
            counts = range(least, _MORE_THAN_ANY_DEADWOOD)
        else:
            layout = declared_layout(self._solver, kept, move.melds)
            melds = layout.melds
            counts = self._possible_counts(seat, layout.loose, throws_unknown=is_face_down)
        if counts[0] > limit:
            raise IllegalMoveError(f"that leaves {counts[0]} or more, and the limit is {limit}")
        return _Knock(seat, [count for count in counts if count <= limit], melds)

    def _limit_for(self, move: Knock) -> int:
        board = self._state.board
        if type(move) is GoGin:
            return 0
        if move.card == HIDDEN:
            return board.knock_limit
        return self._referee.limit(board, move.card)

    def _possible_defences(self, knock: _Knock, move: Move) -> Sequence[int]:
        """Each deadwood that the defender may be left with."""
        solver = self._solver
        seat = self._opponent_of(knock.seat)
        hand = self._state.hands[seat - 1]
        known = self._known_cards(seat)
        # Gin allows no layoffs. Melds that were not written down are None, and may allow any.
        against = knock.melds if any(knock.deadwoods) else ()
        if isinstance(move, Show):
            checked_layoffs = () if against is None else move.layoffs
            layout = declared_layout(solver, hand, move.melds, checked_layoffs, against or ())
            return self._possible_counts(seat, layout.loose & ~mask_of(move.layoffs))
        if against is not None:
            hands = self._possible_hands(seat, known)
            if hands:
                return sorted({solver.defence(each, against).deadwood for each in hands})
        most = solver.deadwood(known) + max(self._possible_counts(seat, hand ^ known))
        return range(most + 1)

    def _possible_wins(self) -> Iterator[Win]:
        """Every way for the hand to have ended. A dead one is a win of 0 for seat 0."""
        if self._knock:
            defences = self._defences or self._possible_defences(self._knock, ShowBest())
            return self._wins_after(self._knock, defences)
        values, board = self._solver.values, self._board
        limit = max(values) if "knock_limit" in self._rules.hooks else board.knock_limit
        knocks = [
            _Knock(seat, [0] if is_big else range(limit + 1), is_big=is_big)
            for seat in (board.first, board.second)
            for is_big in {False, self._rules["big-gin"]}
        ]
        any_count = range(max(board.sizes) * max(values) + 1)
        return chain([Win(0, 0, "dead")], *(self._wins_after(knock, any_count) for knock in knocks))

    def _wins_after(self, knock: _Knock, defences: Sequence[int]) -> Iterator[Win]:
        for own, theirs in product(knock.deadwoods, defences):
            outcome, points = outcome_of(self._rules, own, theirs, knock.is_big)
            if outcome == "dead":
                yield Win(0, points, outcome)
            elif outcome == "undercut":
                yield Win(self._opponent_of(knock.seat), points, outcome)
            else:
                yield Win(knock.seat, points, outcome)

    def events_of(self, result: Stated) -> list[Event]:
        """The events that enter a result, or an `IllegalMoveError` if it cannot be so."""
        win = self._fitting_win(result)
        if not win.seat:
            return dead_hand(self._rules, self._board, "stated")
        return [Entered(win.seat, win.outcome, win.points), *tally(self._rules, self._board, win)]

    def _fitting_win(self, result: Stated) -> Win:
        """The one possible win that agrees with a stated result."""
        seat = self._scorer(result)
        points = sum(result.points)
        if result.outcome not in ("", *_OUTCOMES):
            raise IllegalMoveError.unknown("outcome", result.outcome, _OUTCOMES)
        wins = {
            win
            for win in self._possible_wins()
            if win.seat == seat and result.outcome in ("", win.outcome)
        }
        named = f"p{seat}'s {result.outcome or 'win'}" if seat else "a hand without a score"
        if not wins:
            raise IllegalMoveError(f"{named} is not possible here")
        may_score_anything = "hand_score" in self._rules.hooks
        outcomes = sorted(
            {win.outcome for win in wins if may_score_anything or win.points == points}
        )
        if not outcomes:
            raise IllegalMoveError(f"{named} scores {_span_of_points(wins)}, not {points}")
        if len(outcomes) > 1:
            raise IllegalMoveError(f"give the hand's outcome: {' or '.join(outcomes)}")
        return Win(seat, points, outcomes[0])

    def _scorer(self, result: Stated) -> int:
        """The seat that a stated result gives points to, or 0 if there is none."""
        scorers = [seat for seat, points in enumerate(result.points, 1) if points]
        if len(scorers) > 1 or min(result.points) < 0:
            raise IllegalMoveError(f"one seat at most scores in a hand, not {list(result.points)}")
        if not scorers:
            return 0
        (seat,) = scorers
        if seat not in (self._board.first, self._board.second):
            raise IllegalMoveError(f"p{seat} sits out this hand")
        return seat


def _span_of_points(wins: set[Win]) -> str:
    points = [win.points for win in wins]
    least, most = min(points), max(points)
    return str(least) if least == most else f"from {least} to {most}"
