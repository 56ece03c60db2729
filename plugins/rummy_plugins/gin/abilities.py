"""What gin can do beyond its rules. Each method hands on to the module that has the work."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from msgspec.structs import replace

from rummy import (
    JOKER,
    Action,
    Analyst,
    Card,
    Checker,
    Event,
    Importer,
    Move,
    MoveReader,
    NotationError,
    Presenter,
    ScoreColumn,
    ScoreRow,
    SetupError,
    Solution,
    Stated,
    Voice,
    Zone,
)
from rummy_plugins.gin.happenings import happenings
from rummy_plugins.gin.rules.layouts import meld_mask
from rummy_plugins.gin.rules.moves import Discard, Draw, Knock, Take
from rummy_plugins.gin.rules.sheet import Win, target_of
from rummy_plugins.gin.rules.showdown import settle
from rummy_plugins.gin.rules.state import State, View
from rummy_plugins.gin.rules.stated_results import UnseenShowdown
from rummy_plugins.gin.rules.typed_positions import way_to
from rummy_plugins.gin.showing import actions, description, score_sheet
from rummy_plugins.gin.showing.groups import judged
from rummy_plugins.gin.showing.lessons import lessons
from rummy_plugins.gin.solving.masks import by_rank, mask_of


class GinMoveReader(MoveReader[Any]):
    """Reads short forms such as `k`, and knocks with the player's own melds."""

    def read_typed(self, view: View, text: str) -> Move:
        """A card alone takes it or throws it, and a bare `knock` throws the best card."""
        return description.read_typed(self.game._referee, view, text)

    def read_groups(
        self, view: View, groups: Sequence[Sequence[Card]], voice: Voice
    ) -> Iterable[Action]:
        """The knocks that show those groups."""
        return actions.knocks_with_groups(self.game._referee, view, groups, voice)


class GinPresenter(Presenter[Any]):
    """Labels gin's moves, counts deadwood, and draws up the sheet with its bonuses."""

    def action_for(self, view: View, move: Move, voice: Voice) -> Action | None:
        """The label and the cost of a knock, a discard, a take or a draw."""
        if not isinstance(move, Knock | Discard | Take | Draw):
            return None
        return actions.action_for(self.game._referee, view, move, voice)

    def judge_groups(self, view: View, hand: Zone, voice: Voice) -> Zone:
        """Names each meld, and counts the deadwood that is left."""
        return judged(self.game.solver, hand)

    def lessons(self, view: View, move: Move) -> Sequence[str]:
        """The rules that bear on a move. Knocking is taught once it is possible."""
        game = self.game
        can_knock = any(isinstance(each, Knock) for each in game.moves(view))
        return lessons(game.rules, view, move, can_knock, bool(game.solver.wild))

    def score_sheet(self, events: Sequence[Event]) -> Sequence[ScoreColumn]:
        """The game's hands and bonuses, in a column for each race to the target."""
        rules = self.game.rules
        return score_sheet.score_sheet(settle(rules, ()), events, rules.seats)

    def score_breakdown(self, events: Sequence[Event]) -> Sequence[ScoreRow]:
        """The difference in deadwood, any bonus, and what each variant adds."""
        return score_sheet.score_breakdown(events, self.game.rules.seats)


class GinAnalyst(Analyst[Any]):
    """Solves hands of gin, and plays its way to a typed position."""

    def solve(self, cards: Sequence[Card], against: Sequence[Sequence[Card]] = ()) -> Solution:
        """The best layout. A hand with one card too many is also given its best discard."""
        solver, size = self.game.solver, self.game.rules["hand-size"]
        most = size if against else size + 1
        if not 0 < len(cards) <= most:
            whose = "a defender's hand" if against else "a hand"
            raise NotationError(f"{whose} has 1 to {most} cards, not {len(cards)}")
        _refuse_strays([*cards, *chain(*against)], self.game.pack)
        hand, discard = mask_of(cards), None
        if len(cards) > size:
            _, discard = solver.best_discard(hand)
            hand ^= 1 << discard
        layout = solver.defence(hand, tuple(meld_mask(solver, meld) for meld in against))
        melds, loose = solver.cards_in(layout.melds), by_rank(layout.loose)
        return Solution(layout.deadwood, melds, loose, discard, by_rank(layout.layoffs))

    def route_to_position(
        self,
        cards: Sequence[Card],
        pile: Sequence[Card],
        taken: Sequence[Card],
        score: Sequence[int],
    ) -> Analyst.Route:
        """A deal and moves that lead there. The score is one earlier win for each."""
        rules, start, pack = self.game.rules, self.game.start(), self.game.pack
        if rules.seats != 2 or rules["opening"] != "upcard":
            raise SetupError("a typed position is for two players, who start with an upcard")
        if len(score) != 2 or not all(0 <= points < target_of(rules) for points in score):
            raise SetupError(
                f"the score is two numbers from 0 to {target_of(rules) - 1}, yours first"
            )
        _refuse_strays([*cards, *pile, *taken], pack)
        wins = tuple(Win(seat, points, "knock") for seat, points in enumerate(score, 1) if points)
        board = replace(start.board, sheet=settle(rules, wins), wins=wins)
        way = way_to(pack, rules["hand-size"], cards, pile, taken)
        return self.Route(replace(start, board=board), way.deck, way.dealer, way.moves)

    def size_and_deadwood(self, state: State, seat: int) -> tuple[int, int | None]:
        """A hand that was laid down counts as it was shown."""
        hand, board = state.hands[seat - 1], state.board
        for shown in (board.knock, board.defence):
            if shown and shown.seat == seat:
                return hand.bit_count(), shown.deadwood
        return hand.bit_count(), self.game.solver.deadwood(hand)


def _refuse_strays(cards: Sequence[Card], pack: Sequence[Card]) -> None:
    strays = list(Counter(cards) - Counter(pack))
    if not strays:
        return
    card = strays[0]
    if card not in pack:
        raise NotationError("gin has no jokers" if card == JOKER else f"{card} is not in play")
    raise NotationError(f"{card} is given {'too often' if card == JOKER else 'twice'}")


class GinImporter(Importer[Any]):
    """Takes any result that the cards which were seen allow."""

    def apply_stated_result(
        self,
        state: State,
        moves: Sequence[tuple[int, Move]],
        unseen: Mapping[int, Sequence[Card]],
        result: Stated | None,
    ) -> Sequence[Event]:
        """Check a result and enter it. The `moves` may be a knock and its answer."""
        showdown = UnseenShowdown(self.game._referee, state, moves, unseen)
        return showdown.events_of(result) if result else ()


class GinChecker(Checker[Any]):
    """Knows what a hand of gin may have in it."""

    def happenings(self, state: State, events: Sequence[Event]) -> Mapping[str, bool]:
        """Draws, takes, layoffs, shutouts, and scores that a variant changed."""
        return happenings(self.game.rules, events)
