"""Canasta, as it was released, with its hook `terms` and its first version."""

import dataclasses
from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from rummy import Dealt, Event, Move, hookspec
from rummy_plugins.melding import Board, MeldingHooks, State, View
from rummy_plugins.melding.declaring.overrides import own_members
from rummy_plugins.melding.events import Cut
from rummy_plugins.melding.parts.assembly import Parts
from rummy_plugins.melding.parts.tables.sides import side
from rummy_plugins.melding.parts.tables.sides.table import SideTables
from rummy_plugins.melding.rulebook.book import RULES, Rulebook, wild_cards
from rummy_plugins.melding.rulebook.notation import Minimums
from rummy_plugins.released.amendments import OPEN_TABLE_METHODS, Amended

WILD = wild_cards(2)


class Terms(Struct, frozen=True):
    """Canasta's bonuses, minimums and other numbers, as the hook `terms` gets them.

    - `size` is the number of cards in a canasta.
    - `natural` is the bonus for a canasta with no wild card, and `mixed` for one with some.
    - `minimums` has pairs of `(score, points)`. Once a side has that score, its first melds must
      be worth that many points.
    - `least` is what first melds must be worth when a side is below every score in `minimums`.
    """

    cards_drawn: int
    canastas_to_go_out: int
    red_threes_need: str
    size: int = 7
    natural: int = 500
    mixed: int = 300
    going_out: int = 100
    concealed: int = 200
    red_three: int = 100
    always_frozen: bool = False
    least: int = 15
    minimums: tuple[tuple[int, int], ...] = ((0, 50), (1500, 90), (3000, 120))


# The rulebook's field for each term, but for the two that make its `opening_by_score`.
_FIELDS = {
    "cards_drawn": "cards_drawn",
    "canastas_to_go_out": "canastas_to_go_out",
    "red_threes_need": "red_threes_need",
    "size": "canasta_size",
    "natural": "natural_canasta",
    "mixed": "mixed_canasta",
    "going_out": "going_out_points",
    "concealed": "concealed_points",
    "red_three": "red_three",
    "always_frozen": "always_frozen",
}


def _terms_of(book: Rulebook) -> Terms:
    least, minimums = book.opening_by_score or (book.opening[0], ())
    terms = {term: getattr(book, field) for term, field in _FIELDS.items()}
    return Terms(**terms, least=least, minimums=minimums)


def _with_terms(book: Rulebook, terms: Terms) -> Rulebook:
    before = _terms_of(book)
    fields = {_FIELDS[term]: value for term, value in asdict(terms).items() if term in _FIELDS}
    if (terms.least, terms.minimums) != (before.least, before.minimums):
        fields["opening_by_score"] = Minimums(terms.least, tuple(terms.minimums))
    return dataclasses.replace(book, **fields)


def _fault_of(terms: Terms) -> str | None:
    if not all(isinstance(step, tuple) and len(step) == 2 for step in terms.minimums):
        return "minimums is like ((0, 50), (1500, 90))"
    if terms.size < 3 or terms.cards_drawn < 1 or terms.canastas_to_go_out < 0:
        return "size must be 3 or more, cards_drawn 1 or more, and canastas_to_go_out 0 or more"
    if terms.red_threes_need not in RULES["red-threes-need"].says:
        return f"red_threes_need is one of {RULES['red-threes-need'].allowed}"
    return None


class CanastaHooks(MeldingHooks):
    """The kit's hooks, and one more."""

    @hookspec
    def terms(self, terms: Terms) -> Terms | None:
        """Canasta's bonuses, minimums and other numbers. Asked once."""


class HouseWithTerms(side.House, frozen=True):
    """The rules of one hand, which lie on the board as `own` for a `Side` to find."""

    @property
    def terms(self) -> Terms:
        """The table's numbers, under the names that they were released with."""
        return _terms_of(self.book)


class Side(side.Side):
    """The side of one seat. `melds` maps each rank to its meld, and `numbers` to its place.

    `terms`, `meld_rules` and `wild` are the table's.
    """

    def __init__(self, board: Board, seat: int) -> None:
        super().__init__(board.own, board, seat)
        self.terms: Terms = board.own.terms


class Canasta(Amended):
    """Canasta as it was released, with the hook `terms` and the hand's rules on the board."""

    hooks = CanastaHooks
    _members_once_ignored = OPEN_TABLE_METHODS

    @cached_property
    def _rulebook(self) -> Rulebook:
        book = self._settled.book
        if "terms" not in self.rules.hooks:
            return book
        terms = self.rules.hooks.apply("terms", {"terms": _terms_of(book)}, _fault_of)
        return _with_terms(book, terms)

    def _assembled(self, parts: Parts) -> Parts:
        if self.rules.version == "1" and isinstance(parts.table, SideTables):
            # It differs on going out concealed, and on a red three at the end of the stock.
            parts.table.concealed_needs_the_minimum = parts.table.concealed_may_lay_off = True
            parts.ending.drew_no_card = lambda state: state.drawn is None
        if isinstance(parts.table, SideTables) and not self.rules.is_amended:
            parts.table.asks_only_the_first_hand = self._may_change_by_hand
        return parts

    @cached_property
    def _may_change_by_hand(self) -> bool:
        """Whether code may give later hands other meld rules. Those were once never asked for."""
        methods = {"usual_meld_rules", "meld_rules_at"} & own_members(type(self))
        return "meld_rules" in self.rules.hooks or bool(methods)

    @property
    def is_amended(self) -> bool:
        """Whether this table follows something once ignored, such as later hands' meld rules."""
        return super().is_amended or (self.rules.is_amended and self._may_change_by_hand)

    def _house(self, board: Board) -> HouseWithTerms | None:
        table = self._parts.table
        if not isinstance(table, SideTables):
            return None
        return HouseWithTerms(*astuple(table.house(board)))

    def start(self) -> State:
        """The state before the first deal, with the table's rules as `board.own`."""
        state = super().start()
        return replace(state, board=replace(state.board, own=self._house(state.board)))

    def track(self, own: object, event: Event, board: Board) -> object:
        """Keeps `board.own` as the rules of this hand, which a deal or a cut may change."""
        is_new_hand = isinstance(event, Dealt | Cut) and type(own) is HouseWithTerms
        return self._house(board) if is_new_hand else own

    def full_moves_for(self, view: View, move: Move, as_picked: bool = False) -> Iterable[Move]:
        """Each way to part a move's cards into melds.

        Cards `as_picked` were pointed at and not typed, so their grouping says nothing.
        """
        return self._parts.table.full_moves_for(view, move, as_picked)

    def _full_moves_as_picked(self, view: View, move: Move) -> Iterable[Move]:
        return self.full_moves_for(view, move, as_picked=True)
