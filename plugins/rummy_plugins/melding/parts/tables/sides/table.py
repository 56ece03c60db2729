"""The rules for a side's melds and for going out, and how they are typed and shown."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from rummy import (
    Action,
    Event,
    Group,
    IllegalMoveError,
    Move,
    NotationError,
    PluginError,
    Solution,
    Voice,
    Zone,
    by_rank,
)
from rummy_plugins.melding import solving
from rummy_plugins.melding.events import Laid
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.meld import Meld, Play
from rummy_plugins.melding.moves import Lay, Take
from rummy_plugins.melding.parts.cards import CardsInPlay
from rummy_plugins.melding.parts.dealing import bonus_cards
from rummy_plugins.melding.parts.going_down import IN_ONE_MOVE, GoingDown, require_the_opening
from rummy_plugins.melding.parts.part import Host
from rummy_plugins.melding.parts.tables.judging import Judged, no_meld, toward_the_opening
from rummy_plugins.melding.parts.tables.sides import joining, offers, showing
from rummy_plugins.melding.parts.tables.sides.readings import partings, with_ranks_spelt_out
from rummy_plugins.melding.parts.tables.sides.side import House, Side
from rummy_plugins.melding.parts.tables.table import MeldTable
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.state import Board, View


class SideTables(MeldTable):
    """Melds that belong to sides. A set is named by its rank, and a run as in `R1`."""

    def __init__(
        self, game: Host, book: Rulebook, cards: CardsInPlay, going_down: GoingDown
    ) -> None:
        super().__init__(game, book, cards, going_down)
        self._houses: dict[object, House] = {}
        # These are true only for a log that was played before the rule was corrected.
        self.concealed_needs_the_minimum = self.concealed_may_lay_off = False
        self.asks_only_the_first_hand = False

    def house(self, board: Board) -> House:
        """The rules of this hand."""
        key = board.hand_number, board.cut
        if key not in self._houses:
            if self.asks_only_the_first_hand:
                board = Board(())
            rules = self.game.meld_rules_at(board)
            if rules.aces is not None and self.book.runs == "none":
                raise PluginError("runs=none at this table, so the meld rules need aces=None")
            self._houses[key] = House(self.book, rules, self.cards.values_at(board))
        return self._houses[key]

    def side(self, board: Board, seat: int = 0) -> Side:
        """The side of a seat, or of the seat on turn."""
        return Side(self.house(board), board, seat or board.turn)

    def sides(self, board: Board) -> list[Side]:
        """Every side at the table."""
        return [self.side(board, seats[0]) for seats in board.sides]

    # The rules.

    def laid(self, view: View, move: Lay) -> tuple[list[Event], View]:
        """The events of legal melds, and the view after them. First melds need the minimum."""
        side = self.side(view.board)
        events = self.joined(view, side, move.plays)
        then = self.game.foresee(view, events)
        is_first = not side.all_melds
        if is_first and (self.concealed_needs_the_minimum or not self._is_out_at_once(then)):
            require_the_minimum(side, events)
        self.require_a_way_to_finish(then)
        return events, then

    def joined(self, view: View, side: Side, plays: Sequence[Play]) -> list[Event]:
        """Each play joins one of the side's melds, or begins one."""
        events: list[Event] = []
        latest: list[Laid] = []
        for play in plays:
            for laid in latest:
                side = side.with_meld(laid.number, laid.meld)
            self.game.check_play(view, play)
            latest = joining.lay(side, view.board.turn, play)
            events += latest
        return events

    def is_down(self, board: Board) -> bool:
        """Whether the side on turn has melded."""
        return bool(self.side(board).all_melds)

    def require_a_way_to_finish(self, then: View) -> None:
        """Refuse melds that would leave the seat, whose view is `then`, unable to end its turn."""
        side = self.side(then.board)
        is_last = _has_a_card_at_most(then)
        bar = side.bar_to_going_out if is_last else ""
        has_threes = any(
            side.is_stop(meld.rank) and then.board.turn in meld.by
            for meld in side.all_melds.values()
        )
        if has_threes and (bar or not is_last):
            raise IllegalMoveError("black threes are melded only when going out")
        if bar and not self._makes_the_last_canasta(side, then):
            raise IllegalMoveError(f"{bar}, so keep two cards: one to discard and one to hold")

    def _makes_the_last_canasta(self, side: Side, then: View) -> bool:
        if not then.hand or side.canastas_needed > 1 or self.book.final_discard:
            return False
        for number, meld in side.all_melds.items():
            for way in side.meld_rules.ways(meld, then.board.turn, [(then.hand[0], 0)]):
                is_legal = not side.is_full(meld) and not any(map(side.is_stop, way.ranks))
                if is_legal and not side.with_meld(number, way).bar_to_going_out:
                    return True
        return False

    def check_last_discard(self, view: View) -> None:
        """Refuse a last discard while the side lacks canastas, or a partner has a foot."""
        if bar := self.side(view.board).bar_to_going_out:
            raise IllegalMoveError(bar)

    def is_concealed(self, board: Board, seat: int) -> bool:
        """Whether all that a seat has played went down on this turn, with a canasta of its own."""
        played = [meld for meld in board.melds if seat in meld.by]
        return (
            self.book.going_out_concealed
            and seat not in board.laid_before
            and any(meld.by.count(seat) >= self.book.canasta_size for meld in played)
            and (self.concealed_may_lay_off or all(meld.owner == seat for meld in played))
        )

    def _is_out_at_once(self, then: View) -> bool:
        """`then` is the view after some melds, which may leave one card to discard."""
        is_out = _has_a_card_at_most(then) and not self.side(then.board).bar_to_going_out
        return is_out and self.is_concealed(then.board, then.board.turn)

    def way_out(self, board: Board, seat: int) -> str:
        """The outcome `concealed` if the seat has earned it, and otherwise nothing."""
        return "concealed" if self.is_concealed(board, seat) else ""

    def lays(self, view: View) -> Iterator[Lay]:
        """Any way to go out, and then a few melds for each rank."""
        return offers.lays(self.side(view.board), view.hand)

    # Reading a typed move.

    def expand_short_form(self, view: View, verb: str, rest: str) -> Move:
        """A typed move, in which a rank stands for all the cards of it that are held."""
        if verb in ("meld", "layoff") or "with" in rest:
            rest = with_ranks_spelt_out(rest, view.hand)
        return self.game.parse_move(f"{verb} {rest}")

    def full_moves_for(self, view: View, move: Move, as_picked: bool) -> Iterable[Move]:
        """Each way to part the cards of a meld or a take into sets and runs."""
        side = self.side(view.board)
        if isinstance(move, Lay):
            return map(Lay, partings(side, move.plays, None, as_picked))
        if isinstance(move, Take) and view.board.pile and self.book.pile == "whole-pile":
            ways = partings(side, move.plays, view.board.pile[-1], as_picked)
            return (replace(move, plays=plays) for plays in ways)
        return [move]

    # Showing it.

    def zones(self, board: Board, voice: Voice) -> list[Zone]:
        """One zone for each side, with its red threes and its melds."""
        return [showing.zone_of(side, board, voice) for side in self.sides(board)]

    def arrange(self, view: View) -> tuple[Group, ...]:
        """The hand as wild cards, sets, pairs and single cards."""
        return showing.arranged(self.side(view.board, 1), view.hand)

    def forms(self, view: View) -> tuple[Action, ...]:
        """Before the draw, cards may be picked to take the pile with."""
        if view.board.phase != "play" and self.book.pile == "whole-pile":
            return (Action("take with {}", "Take the pile with", "t", "pile"),)
        return super().forms(view)

    def still_needed(self, board: Board, seat: int) -> str:
        """The side's minimum, or else the kinds of canasta that it lacks, in words."""
        side = self.side(board, seat)
        if side.minimum:
            return f"First melds must total {side.minimum}"
        # A bare number of canastas is plain to see from the table.
        has_kinds = any(self.book.canastas_due)
        return f"To go out: {side.lack_in_words}" if has_kinds and side.canastas_lacking else ""

    def retold(self, event: Event, lines: Sequence[str], voice: Voice) -> Sequence[str]:
        """The lines that tell an event, which also say if it finished a canasta."""
        lines = super().retold(event, lines, voice)
        if isinstance(event, Laid):
            size = len(event.meld.cards)
            if size - len(event.cards) < self.book.canasta_size <= size:
                name = self.book.canasta_called("run" if event.meld.start else "")
                return [f"{lines[0]} That is a {name}.", *lines[1:]]
        return lines

    # Judging a hand as its player has grouped it.

    def judge(self, view: View, cards: Cards) -> Judged:
        """Cards of a rank that the side has down are judged as they would join that meld."""
        seat = view.seat or view.board.turn
        side = self.side(view.board, seat)
        alone = super().judge(view, cards)
        if side.wild.issuperset(cards) and not alone.meld:
            return alone
        try:
            meld = joining.lay(side, seat, Play(cards))[0].meld
        except IllegalMoveError as error:
            return no_meld(side.meld_rules, cards, str(error)) if alone.meld else alone
        if side.is_stop(meld.rank):
            return no_meld(side.meld_rules, cards, "black threes are melded only when going out")
        if len(meld.cards) > len(cards):
            return Judged(
                Group(cards, "Lays off", standing="meld"), Meld(seat, cards, rank=meld.rank)
            )
        return alone if meld.start else alone._replace(group=replace(alone.group, stands_for=()))

    def is_due(self, board: Board, seat: int) -> bool:
        """Whether the seat's side has a minimum still to meet."""
        return self.side(board, seat).minimum > 0

    def nearness(self, view: View, melds: Sequence[Meld]) -> str:
        """How near some melds are to the side's minimum."""
        side = self.side(view.board, view.seat or view.board.turn)
        return toward_the_opening(sum(side.points(meld.cards) for meld in melds), side.minimum)

    # Solving a typed hand.

    def solve(self, board: Board, cards: Cards, against: Sequence[Cards]) -> Solution:
        """The best layout. Red threes are laid out, and black ones stay loose."""
        side = self.side(board)
        bonuses = bonus_cards(self.book)
        if any(card in bonuses or side.is_stop(card.rank) for card in chain(*against)):
            raise NotationError("under these rules there is no meld of threes to lay off on")
        aside = [card for card in cards if card in bonuses]
        stops = [card for card in without(cards, aside) if side.is_stop(card.rank)]
        others = without(cards, aside + stops)
        value = self.cards.value_at(board)
        found = solving.best_solution(side.meld_rules, value, others, against)
        loose, laid = by_rank([*found.loose, *stops]), by_rank([*found.layoffs, *aside])
        return replace(found, deadwood=side.points(loose), loose=loose, layoffs=laid)

    def solve_opening(self, board: Board, cards: Cards, against: Sequence[Cards]) -> Solution:
        """The best layout if it reaches the side's minimum, and otherwise no melds."""
        if against:
            return super().solve_opening(board, cards, against)
        side = self.side(board)
        best = self.solve(board, cards, ())
        if side.points(chain(*best.melds)) >= side.minimum:
            return best
        held = without(cards, best.layoffs)
        return Solution(side.points(held), (), by_rank(held), None, best.layoffs)


def _has_a_card_at_most(then: View) -> bool:
    """Whether the turn can only end with going out."""
    return len(then.hand) <= 1 and not then.board.has_foot(then.board.turn)


def require_the_minimum(side: Side, events: Sequence[Event]) -> None:
    """Refuse a side's first melds if they are worth too little."""
    total = sum(side.points(each.cards) for each in events if isinstance(each, Laid))
    require_the_opening(
        total, side.minimum, f"these melds total {{total}}; your side needs {{due}} {IN_ONE_MOVE}"
    )
