"""What every kind of table does. Unless one says otherwise, its melds are named by number."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from msgspec.structs import replace

from rummy import (
    Action,
    Card,
    Event,
    Group,
    IllegalMoveError,
    Move,
    NotationError,
    Solution,
    Table,
    Voice,
    Zone,
    by_rank,
    format_cards,
)
from rummy_plugins.melding import solving
from rummy_plugins.melding.events import Laid
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds import offers
from rummy_plugins.melding.melds.meld import Kind, Meld, Play
from rummy_plugins.melding.melds.rules import SMALLEST_SET
from rummy_plugins.melding.melds.solver import lay_out
from rummy_plugins.melding.moves import Lay
from rummy_plugins.melding.objections import objection_of
from rummy_plugins.melding.parts.cards import CardsInPlay
from rummy_plugins.melding.parts.going_down import GoingDown
from rummy_plugins.melding.parts.part import Host, Part
from rummy_plugins.melding.parts.tables import judging
from rummy_plugins.melding.parts.tables.judging import Judged
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.showing.groups import as_group
from rummy_plugins.melding.state import Board, View

_ANY_MELD = "?"
_MOST_GROUPS_LAID = 6


class MeldTable(Part):
    """It lays melds, reads them as typed, shows them, and counts a hand."""

    def __init__(
        self, game: Host, book: Rulebook, cards: CardsInPlay, going_down: GoingDown
    ) -> None:
        super().__init__(game, book)
        self.cards, self.going_down = cards, going_down

    # The rules.

    def laid(self, view: View, move: Lay) -> tuple[list[Event], View]:
        """The events of legal melds and layoffs, and the view after them."""
        seat, rules = view.board.turn, self.game.meld_rules_at(view.board)
        begun = iter(self.going_down.as_begun(view.board, move.plays))
        then = view
        events: list[Event] = []
        new_melds = []
        for play in move.plays:
            melds = then.board.melds
            number = meld_number(melds, play.on) if play.on else len(melds) + 1
            self.game.check_play(then, play)
            meld = melds[number - 1] if play.on else next(begun)
            made = rules.lay(meld, seat, play.cards, play.declared)
            events.append(Laid(seat, play.cards, number, made))
            then = self.game.foresee(then, events[-1:])
            if not play.on:
                new_melds.append(made)
        if self.book.must_go_down or not self.book.more_melds:
            self.going_down.check(view, move, new_melds)
        return events, then

    def check_play(self, view: View, play: Play) -> None:
        """Refuse one meld or layoff, whatever its cards make."""
        self.going_down.check_play(view.board, play)

    def require_a_card_to_discard(self, then: View) -> None:
        """Refuse melds that leave no card, where going out needs one."""
        if self.book.final_discard and not then.hand and not then.board.has_foot(then.board.turn):
            raise IllegalMoveError("these rules need a final discard, so keep a card")

    def is_down(self, board: Board) -> bool:
        """Whether the seat on turn needs no first melds."""
        return self.going_down.is_down(board, board.turn)

    def is_allowed(self, view: View, meld: Meld) -> bool:
        """Whether no variant objects to a meld."""
        return not objection_of(self.game.rules, "meld_objection", view, meld=meld)

    def check_last_discard(self, view: View) -> None:
        """Refuse a discard of the last card."""

    def way_out(self, board: Board, seat: int) -> str:
        """The outcome for a seat that has no cards left, if it has a name of its own."""
        return ""

    def lays(self, view: View) -> Iterator[Lay]:
        """The melds and layoffs worth offering."""
        return iter(())

    def held(self, view: View) -> tuple[str, int]:
        """What a hand would count if play stopped, and the words for that."""
        return "in hand", sum(map(self.cards.value_at(view.board), view.hand))

    # Reading a typed move.

    def expand_short_form(self, view: View, verb: str, rest: str) -> Move:
        """A layoff may leave its meld out."""
        move = self.game.parse_move(f"{verb} {rest}")
        if not isinstance(move, Lay):
            return move
        is_contract = self.book.contracts and self.going_down.is_due(view.board, view.board.turn)
        smallest = 2 if is_contract else SMALLEST_SET
        plays = []
        for play in move.plays:
            is_a_layoff = verb == "layoff" or len(play.cards) < smallest
            plays.append(replace(play, on=_ANY_MELD) if is_a_layoff and not play.on else play)
        return Lay(tuple(plays))

    def full_moves_for(self, view: View, move: Move, as_picked: bool) -> Iterable[Move]:
        """Each move that says all that this one leaves open."""
        if not isinstance(move, Lay):
            return [move]
        return map(Lay, product(*(self.game.ways_to_play(view, play) for play in move.plays)))

    def ways_to_play(self, view: View, play: Play) -> list[Play]:
        """The play with its meld and its wild cards' ranks stated, in each way that fits."""
        rules = self.game.meld_rules_at(view.board)
        if not play.on:
            return offers.spelt_out(rules, Meld(0), play, "") or [play]
        found = []
        for number, meld in enumerate(view.board.melds, 1):
            if play.on in (str(number), _ANY_MELD):
                found += offers.spelt_out(rules, meld, play, str(number))
        if not found and play.on == _ANY_MELD:
            raise IllegalMoveError(
                f"{format_cards(play.cards)} fits no meld on the table, "
                "and a new one has three cards or more"
            )
        return found or [play]

    # Showing it.

    def zones(self, board: Board, voice: Voice) -> list[Zone]:
        """The melds on the table."""
        return []

    def arrange(self, view: View) -> tuple[Group, ...]:
        """The hand in its best layout."""
        rules = self.game.meld_rules_at(view.board)
        layout = lay_out(rules, view.hand, self.cards.value_at(view.board))
        return with_cards(*map(as_group, layout.melds), Group(by_rank(layout.loose), "Loose"))

    def hand_note(self, view: View) -> str:
        """The words beside a hand."""
        points = self._points_in_words(view)
        if not view.seat or view.board.phase == "over" or not self.is_due(view.board, view.seat):
            return points
        found = [self.judge(view, group.cards) for group in self.game.arrange(view)]
        return f"{points}; {self.nearness(view, [each.meld for each in found if each.meld])}"

    def _points_in_words(self, view: View) -> str:
        _, points = self.held(view)
        return f"{points} points"

    def forms(self, view: View) -> tuple[Action, ...]:
        """The moves that a player completes by picking cards."""
        return (Action("meld {}", "Meld", "m"),) if view.board.phase == "play" else ()

    def still_needed(self, board: Board, seat: int) -> str:
        """What a seat's next melds have to reach, in words. It is empty if there is nothing."""
        is_due = self.going_down.is_due(board, seat)
        points = self.going_down.points_due(board, seat) if is_due else 0
        return f"First melds must total {points}" if points else ""

    def reworded(self, table: Table, view: View, voice: Voice) -> Table:
        """A seat's table, with any changes that this kind needs."""
        return table

    def retold(self, event: Event, lines: Sequence[str], voice: Voice) -> Sequence[str]:
        """The lines that tell an event, with what its wild cards stand for."""
        if not (isinstance(event, Laid) and event.meld.start and lines):
            return lines
        plain, spelt_out = voice.cards(event.meld.cards), voice.group(as_group(event.meld))
        return [spelt_out.join(lines[0].rsplit(plain, 1)), *lines[1:]]

    # Judging a hand as its player has grouped it.

    def judge(self, view: View, cards: Cards) -> Judged:
        """What one group is, for the viewer."""
        rules = self.game.meld_rules_at(view.board)
        found = judging.judge(rules, cards, self._kinds_wanted(view))
        if found.meld and not self.is_allowed(view, found.meld):
            objection = objection_of(self.game.rules, "meld_objection", view, meld=found.meld)
            return judging.no_meld(rules, cards, objection or "")
        return found

    def _kinds_wanted(self, view: View) -> list[Kind]:
        """Those to take a group for, if it could be several."""
        if not (self.book.contracts and view.seat and self.is_due(view.board, view.seat)):
            return []
        needs = self.going_down.contract_of(view.board, view.seat).needs
        return list(dict.fromkeys(need.kind for need in needs))

    def judged(self, view: View, groups: Sequence[Cards]) -> tuple[list[Group], str]:
        """Each group, and the words beside them all."""
        found = [self.judge(view, cards) for cards in groups]
        melds, value = [each.meld for each in found if each.meld], self.cards.value_at(view.board)
        loose = sum(value(card) for each in found if not each.meld for card in each.group.cards)
        note = self._points_in_words(view)
        if view.seat and self.is_due(view.board, view.seat):
            note += f"; {self.nearness(view, melds)}"
        elif melds:
            note += f", {loose} outside melds"
        return [each.group for each in found], note

    def marked(self, view: View, groups: Sequence[Group]) -> tuple[Group, ...]:
        """Groups that the game has arranged, with those that are melds marked as such."""
        marked = []
        for group in groups:
            found = None if group.standing else self.judge(view, group.cards)
            if found and found.meld:
                group = replace(group, standing="meld", stands_for=found.group.stands_for)
            marked.append(group)
        return tuple(marked)

    def is_due(self, board: Board, seat: int) -> bool:
        """Whether a seat's next melds have an opening or a contract to meet."""
        return self.going_down.is_due(board, seat)

    def nearness(self, view: View, melds: Sequence[Meld]) -> str:
        """How near some melds are to the viewer's contract or opening."""
        board = view.board
        seat = view.seat or view.board.turn
        words = []
        if self.book.contracts:
            contract = self.going_down.contract_of(board, seat)
            words.append(judging.toward_the_contract(contract, melds))
        if self.book.has_opening:
            worth = sum(self.going_down.worth(board, meld) for meld in melds)
            words.append(judging.toward_the_opening(worth, self.going_down.points_due(board, seat)))
        return "; ".join(words)

    def lays_of(self, view: View, groups: Sequence[Cards]) -> Iterator[Lay]:
        """The moves that lay some of a player's groups, just as they lie. Some may be illegal."""
        rules = self.game.meld_rules_at(view.board)
        melds = [meld for cards in groups if (meld := self.judge(view, cards).meld)]
        plays = [offers.as_play(rules, meld) for meld in melds]
        sizes = range(1, len(plays) + 1) if len(plays) <= _MOST_GROUPS_LAID else {1, len(plays)}
        return (Lay(some) for size in sizes for some in combinations(plays, size))

    # Solving a typed hand.

    def solve(self, board: Board, cards: Cards, against: Sequence[Cards]) -> Solution:
        """The best layout of a player who may meld and lay off freely."""
        rules, value = self.game.meld_rules_at(board), self.cards.value_at(board)
        return solving.best_solution(rules, value, cards, against, self._throws(cards))

    def _throws(self, cards: Cards) -> Sequence[Card | None]:
        is_one_too_many = self.book.has_pile and len(cards) == self.game.hand_size + 1
        return by_rank(set(cards))[::-1] if is_one_too_many else [None]

    def solve_opening(self, board: Board, cards: Cards, against: Sequence[Cards]) -> Solution:
        """The first melds that leave least in the hand, or none if it cannot go down."""
        if against:
            raise NotationError("first melds come from the hand alone, so leave out the table's")
        view, value = View(1, board, tuple(sorted(cards))), self.cards.value_at(board)
        lays = [lay for lay in self.game.lays(view) if self.game.is_legal(view, lay)]
        best = max(lays, key=lambda lay: sum(map(value, lay.cards)), default=Lay(()))
        loose = without(cards, best.cards)
        melds = tuple(play.cards for play in best.plays)
        return Solution(sum(map(value, loose)), melds, by_rank(loose))


def meld_number(melds: Sequence[Meld], name: str) -> int:
    """The number that a player typed, if the table has such a meld."""
    if name not in map(str, range(1, len(melds) + 1)):
        raise IllegalMoveError(f"there is no meld {name:.10}: the table has {len(melds)}")
    return int(name)


def with_cards(*groups: Group) -> tuple[Group, ...]:
    """Those of some groups that are not empty."""
    return tuple(group for group in groups if group.cards)
