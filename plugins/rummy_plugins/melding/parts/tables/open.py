"""A table of sets and runs that anyone may add to."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from msgspec.structs import replace

from rummy import Card, Group, Move, Voice, Zone, by_rank
from rummy_plugins.melding.hands import Cards, without
from rummy_plugins.melding.melds import offers
from rummy_plugins.melding.melds.meld import Meld, Play, wanted
from rummy_plugins.melding.moves import Lay
from rummy_plugins.melding.parts.tables.table import MeldTable, with_cards
from rummy_plugins.melding.showing.groups import KIND_NAMES, as_group
from rummy_plugins.melding.state import Board, View


class OpenTable(MeldTable):
    """Sets and runs that anyone may add to. Any opening or contract has to come first."""

    def lays(self, view: View) -> Iterator[Lay]:
        """The melds and layoffs worth offering, or only first melds while those are due."""
        board = view.board
        if board.owed and not self.going_down.may_use_the_table(board, board.turn):
            return chain(self._direct(view), self._after_going_down(view, board.owed))
        return self._direct(view)

    def _after_going_down(self, view: View, owed: Card) -> Iterator[Lay]:
        """First melds from the other cards, with the owed one laid off in the same move."""
        board = view.board
        rules = self.game.meld_rules_at(view.board)
        if not offers.layoffs(rules, board.melds, view.hand, owed):
            return
        others = replace(view, hand=without(view.hand, [owed]), board=replace(board, owed=None))
        for first in self._direct(others):
            for layoff in offers.layoffs(rules, board.melds, without(view.hand, first.cards), owed):
                yield Lay((*first.plays, layoff))

    def _direct(self, view: View) -> Iterator[Lay]:
        board = view.board
        rules = self.game.meld_rules_at(view.board)
        if self.going_down.is_due(board, board.turn):
            return self.going_down.first_lays(view)
        plays = offers.layoffs(rules, board.melds, view.hand, board.owed)
        if self.book.more_melds or not self.going_down.is_down(board, board.turn):
            plays = offers.new_melds(rules, view.hand, board.owed) + plays
        if not rules.wild.isdisjoint(view.hand):
            plays.sort(key=partial(offers.wilds_used, rules))
        return (Lay((play,)) for play in plays)

    def full_moves_for(self, view: View, move: Move, as_picked: bool) -> Iterable[Move]:
        """Each move that this one could mean. First melds that come without commas are parted."""
        board = view.board
        if isinstance(move, Lay) and len(move.plays) == 1:
            is_due = self.going_down.is_due(board, board.turn)
            if is_due and self._is_a_heap(board, *move.plays):
                return self.going_down.partings(board, move.cards) or [move]
        return super().full_moves_for(view, move, as_picked)

    def _is_a_heap(self, board: Board, play: Play) -> bool:
        if play.on or play.declared:
            return False
        rules = self.game.meld_rules_at(board)
        return bool(self.book.contracts) or not rules.ways(Meld(0), 0, wanted(play))

    def zones(self, board: Board, voice: Voice) -> list[Zone]:
        """One zone, with each meld under its number and its owner's name."""
        groups = []
        for number, meld in enumerate(board.melds, 1):
            group = replace(as_group(meld, voice.name(meld.owner)), owner=meld.owner)
            by = meld.by if self.book.scoring == "melds" else ()
            groups.append(replace(group, name=str(number), form=f"layoff {{}} on {number}", by=by))
        return [Zone("melds", "Melds", tuple(groups))]

    def arrange(self, view: View) -> tuple[Group, ...]:
        """As much of a contract as is held, and the rest by suit or by rank, as it suggests."""
        if not self.book.contracts:
            return super().arrange(view)
        board = replace(view.board, turn=view.seat or view.board.turn)
        groups = []
        if view.seat and self.going_down.is_due(board, view.seat):
            groups = self._toward_the_contract(board, view.hand)
        elif self.book.more_melds:
            return super().arrange(view)
        contract = self.going_down.contract(board)
        rest = without(view.hand, [card for group in groups for card in group.cards])
        has_suits = contract.suits or (contract.runs and self.book.runs == "one-suit")
        loose = tuple(sorted(rest)) if has_suits else by_rank(rest)
        return with_cards(*groups, Group(loose, "Loose"))

    def _toward_the_contract(self, board: Board, hand: Cards) -> list[Group]:
        if whole := next(self.going_down.contract_ways(board, hand), None):
            return [Group(play.cards, "Contract") for play in whole.plays]
        rules = self.game.meld_rules_at(board)
        groups = []
        for kind, size in self.going_down.contract(board).needs:
            if plays := offers.melds_of(rules, kind, size, hand):
                groups.append(Group(plays[0].cards, KIND_NAMES[kind]))
                hand = without(hand, plays[0].cards)
        return groups
