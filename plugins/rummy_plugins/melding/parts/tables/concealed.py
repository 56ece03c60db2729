"""Melds that stay in the hand until it is declared."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from rummy import (
    Action,
    Card,
    Group,
    IllegalMoveError,
    NotationError,
    Solution,
    Table,
    Voice,
    by_rank,
)
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds.meld import Kind, Meld, Play
from rummy_plugins.melding.melds.rules import MeldRules
from rummy_plugins.melding.melds.solver import Goal, Solver, lay_out
from rummy_plugins.melding.parts.cards import CardsInPlay, Valuer
from rummy_plugins.melding.parts.going_down import GoingDown
from rummy_plugins.melding.parts.part import Host
from rummy_plugins.melding.parts.tables.judging import Judged
from rummy_plugins.melding.parts.tables.table import MeldTable, with_cards
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.phrases import number_word
from rummy_plugins.melding.state import Board, View


class Shown(NamedTuple):
    """The `melds` that count, the pure runs first. With the runs it needs, it `is_whole`."""

    points: int
    melds: tuple[Cards, ...]
    loose: Cards
    is_whole: bool


class Hand:
    """What one hand counts. Its other melds count only once it has the runs of its goal."""

    def __init__(self, rules: MeldRules, cards: Cards, value: Valuer, goal: Goal) -> None:
        self._cards, self._value, self._goal = cards, value, goal
        self._solver = Solver(rules, cards, value, goal)

    @property
    def pure(self) -> bool:
        """Whether it has a pure run, or needs none."""
        return not self._goal.pure or bool(self._solver.pure_runs)

    def winning_throws(self) -> list[Card]:
        """The cards without which it has its runs, and nothing that counts is loose."""
        if not self.pure:
            return []
        if (whole := self._solver.best()) is None:
            return []
        # A layout that melds all but one card leaves no more than that card's points.
        dear = [card for card in dict.fromkeys(self._cards) if self._value(card) >= whole.points]
        layouts = {card: self._solver.best(card) for card in dear}
        return [card for card, layout in layouts.items() if layout and not layout.points]

    def best(self, without_card: Card | None = None) -> Shown:
        """The least points of all the cards, or of all but one."""
        whole = layout = self._solver.best(without_card) if self.pure else None
        can_do_better = self._goal.pure and self.pure and (whole is None or whole.points)
        if can_do_better:
            pure_alone = self._solver.pure_runs_alone(without_card)
            if pure_alone and (whole is None or pure_alone.points < whole.points):
                layout = pure_alone
        if layout is None:
            loose = without(self._cards, () if without_card is None else [without_card])
            return Shown(sum(map(self._value, loose)), (), loose, False)
        melds = tuple(meld.cards for meld in layout.melds)
        return Shown(layout.points, melds, layout.loose, layout is whole)


_remembered = lru_cache(maxsize=64)(Hand)


class ConcealedTable(MeldTable):
    """Nothing is laid, and a hand counts only the cards that its best layout leaves loose."""

    def __init__(
        self, game: Host, book: Rulebook, cards: CardsInPlay, going_down: GoingDown
    ) -> None:
        super().__init__(game, book, cards, going_down)
        self.hand: Callable[[View], Hand] = self.hand_by_the_book

    def hand_by_the_book(self, view: View) -> Hand:
        """The seat's hand, under the rules of this deal."""
        book = self.book
        rules = self.game.meld_rules_at(view.board)
        value = self.cards.value_at(view.board)
        runs = max(book.sequences, book.pure_sequences)
        if "meld_objection" not in self.game.rules.hooks:
            return _remembered(rules, view.hand, value, Goal(runs, book.pure_sequences))
        goal = Goal(runs, book.pure_sequences, allows=partial(self.is_allowed, view))
        return Hand(rules, view.hand, value, goal)

    def lack_of(self, shown: Shown) -> str:
        """The run that a hand lacks, as in `pure sequence`. It is empty if it lacks none."""
        if shown.is_whole:
            return ""
        if self.book.pure_sequences and not shown.melds:
            return "pure sequence" if self.book.pure_sequences == 1 else "further pure sequence"
        if not shown.melds and self.book.sequences == 1:
            return "sequence"
        if not shown.melds:
            return f"{number_word(self.book.sequences)} sequences"
        return "second sequence" if self.book.sequences == 2 else "further sequence"

    def check_play(self, view: View, play: Play) -> None:
        """Refuse every meld and layoff."""
        raise IllegalMoveError("melds stay in the hand until it is declared")

    def held(self, view: View) -> tuple[str, int]:
        """What the hand counts in its best layout, labelled with any run that it lacks."""
        return self._counted(self.hand(view).best())

    def _counted(self, shown: Shown) -> tuple[str, int]:
        label = "unmelded" if shown.is_whole else f"no {self.lack_of(shown)}"
        return label, self._points(shown)

    def _points(self, shown: Shown) -> int:
        has_no_pure_run = self.book.pure_sequences and not shown.melds
        if has_no_pure_run and self.book.no_pure_sequence:
            return self.book.no_pure_sequence
        return shown.points

    def arrange(self, view: View) -> tuple[Group, ...]:
        """The hand in its best layout. Melds are shown even if they would not count yet."""
        shown = self.hand(view).best()
        rules = self.game.meld_rules_at(view.board)
        value = self.cards.value_at(view.board)
        more = lay_out(rules, shown.loose, value)
        pure = self.book.pure_sequences
        groups = [Group(meld, "Pure") for meld in shown.melds[:pure]]
        for meld in (*shown.melds[pure:], *(each.cards for each in more.melds)):
            ranks = [card.rank for card in meld if card not in rules.wild]
            groups.append(Group(meld, "Set" if len(ranks) > len(set(ranks)) else "Sequence"))
        wilds = tuple(card for card in more.loose if card in rules.wild)
        naturals = tuple(sorted(without(more.loose, wilds)))
        return with_cards(*groups, Group(wilds, "Wild"), Group(naturals, "Loose"))

    def hand_note(self, view: View) -> str:
        """What the hand would cost, and any run that it lacks."""
        return self._note(*self.held(view))

    def _note(self, label: str, points: int) -> str:
        note = f"{self.book.capped(points)} points"
        return note if label == "unmelded" else f"{note}, {label}"

    def _kinds_wanted(self, view: View) -> list[Kind]:
        return ["run"]

    def judge(self, view: View, cards: Cards) -> Judged:
        """What one group is. A run is labelled `Pure` or `Sequence`."""
        found = super().judge(view, cards)
        rules = self.game.meld_rules_at(view.board)
        if not (found.meld and found.meld.start):
            return found
        is_pure = self.book.pure_sequences and rules.naturals_in(found.meld) == len(cards)
        return found._replace(group=replace(found.group, label="Pure" if is_pure else "Sequence"))

    def judged(self, view: View, groups: Sequence[Cards]) -> tuple[list[Group], str]:
        """Each group, and what the hand would cost if it were shown in just these groups."""
        found = [self.judge(view, cards) for cards in groups]
        shown = self._as_shown(view, [each.meld for each in found if each.meld])
        return [each.group for each in found], self._note(*self._counted(shown))

    def _as_shown(self, view: View, melds: Sequence[Meld]) -> Shown:
        """What the hand counts with just these melds. Without its runs, only pure ones count."""
        book = self.book
        rules = self.game.meld_rules_at(view.board)
        runs = [meld for meld in melds if meld.start]
        pure = [run for run in runs if rules.naturals_in(run) == len(run.cards)]
        has_its_pure_runs = len(pure) >= book.pure_sequences
        is_whole = has_its_pure_runs and len(runs) >= book.sequences
        if not is_whole:
            melds = pure if book.pure_sequences and has_its_pure_runs else []
        loose = without(view.hand, [card for meld in melds for card in meld.cards])
        points = sum(map(self.cards.value_at(view.board), loose))
        return Shown(points, tuple(meld.cards for meld in melds), loose, is_whole)

    def forms(self, view: View) -> tuple[Action, ...]:
        """None, since no cards are picked to be melded."""
        return ()

    def reworded(self, table: Table, view: View, voice: Voice) -> Table:
        """A declaration is a button, like a knock. Cards are picked only where it can be wrong."""
        if self.book.wrong_show:
            return table
        forms = tuple(form for form in table.forms if not form.move.startswith("declare"))
        return replace(table, forms=forms)

    def solve(self, board: Board, cards: Cards, against: Sequence[Cards]) -> Solution:
        """The layout that counts least, with the best discard if there is a card too many."""
        most = max(self.game.hand_size, *self.book.hand_sizes) + 1
        if against or not 0 < len(cards) <= most:
            raise NotationError(f"give 1 to {most} cards; nothing is laid off in this game")
        hand = self.hand(View(1, board, cards))
        thrown, *others = self._throws(cards)
        shown = hand.best(thrown)
        value = self.cards.value_at(board)
        # A discard saves no more than its own points, unless a hand can have a fixed price.
        whole = hand.best().points if others and not self.book.no_pure_sequence else 0
        for card in filter(None, others):
            if whole - value(card) < self._points(shown):
                other = hand.best(card)
                if self._points(other) < self._points(shown):
                    shown, thrown = other, card
        points = self.book.capped(self._points(shown))
        return Solution(points, shown.melds, by_rank(shown.loose), thrown)
