"""Chooses the parts for a rulebook, and puts them together."""

from rummy_plugins.melding.own_moves import OwnMove
from rummy_plugins.melding.parts.cards import CardsInPlay
from rummy_plugins.melding.parts.claims import Buy, CallRummy, Claims, NoBuys
from rummy_plugins.melding.parts.dealing import Dealing
from rummy_plugins.melding.parts.drawing import Drawing
from rummy_plugins.melding.parts.ending import Declare, Drop, HandEnd
from rummy_plugins.melding.parts.going_down import GoingDown
from rummy_plugins.melding.parts.part import Host
from rummy_plugins.melding.parts.scoring import Scoring
from rummy_plugins.melding.parts.swapping import Swap
from rummy_plugins.melding.parts.tables.concealed import ConcealedTable
from rummy_plugins.melding.parts.tables.open import OpenTable
from rummy_plugins.melding.parts.tables.rearranged.table import RearrangedTable
from rummy_plugins.melding.parts.tables.sides.table import SideTables
from rummy_plugins.melding.parts.tables.sides.whole_pile import WholePile
from rummy_plugins.melding.parts.tables.table import MeldTable
from rummy_plugins.melding.parts.turns import DrawAndDiscard, PlayOrDraw, Turns
from rummy_plugins.melding.parts.winning import Winning
from rummy_plugins.melding.rulebook.book import Rulebook

# The kit's own moves, each with the option that brings it in.
MOVE_OPTIONS: dict[type[OwnMove], str] = {
    Buy: "buys",
    NoBuys: "buys",
    CallRummy: "call-rummy",
    Swap: "swap-wilds",
    Declare: "table",
    Drop: "drops",
}
_TABLES: dict[str, type[MeldTable]] = {
    "open": OpenTable,
    "sides": SideTables,
    "concealed": ConcealedTable,
    "rearranged": RearrangedTable,
}


class Parts:
    """The parts of one table. Each is given only the earlier ones that it needs."""

    def __init__(self, game: Host, book: Rulebook, knows_a_rummy: bool) -> None:
        self.cards = cards = CardsInPlay(game, book)
        self.winning = Winning(game, book)
        self.going_down = going_down = GoingDown(game, book, cards)
        self.dealing = Dealing(game, book, cards, going_down, self.winning)
        self.table = table = _TABLES[book.table](game, book, cards, going_down)
        self.drawing = Drawing(game, book, table.is_down)
        if isinstance(table, SideTables) and book.pile == "whole-pile":
            self.drawing = WholePile(game, book, table)
        self.claims = Claims(game, book, going_down, self.drawing)
        self.turns: Turns = DrawAndDiscard(game, book, self.dealing, self.drawing, table)
        if isinstance(table, RearrangedTable):
            self.turns = PlayOrDraw(game, book, self.drawing, table)
        self.scoring = Scoring(game, book, cards, table)
        self.ending = HandEnd(game, book, self.drawing, table, self.scoring, knows_a_rummy)


def moves_under(book: Rulebook) -> tuple[type[OwnMove], ...]:
    """The moves beyond the usual ones that a rulebook has."""
    has: dict[type[OwnMove], bool] = {
        Buy: book.has_buying,
        NoBuys: book.has_buying,
        CallRummy: book.call_rummy,
        Swap: book.swap_wilds != "never",
        Declare: book.table == "concealed",
        Drop: book.drops,
    }
    return tuple(kind for kind, is_played in has.items() if is_played)


def endings_under(book: Rulebook) -> dict[str, str]:
    """A sentence for each way to win a hand that only some rulebooks have."""
    endings = {}
    if book.table == "concealed":
        endings["declared"] = "{player} won the hand."
    if book.drops or book.wrong_show:
        endings["last-in"] = "Only {player} stayed in."
    if book.table == "rearranged" and book.scoring == "transfer":
        endings["blocked"] = "Everyone has passed, and {player} has the lowest hand."
    return endings


def outcomes_under(book: Rulebook) -> tuple[str, ...]:
    """The ways to win a hand, if there is any but going out."""
    others = list(endings_under(book))
    if book.table == "concealed":
        return tuple(others)
    if book.rewards_a_rummy:
        others.insert(0, "rummy")
    if book.table == "sides" and book.going_out_concealed:
        others.insert(0, "concealed")
    return ("out", *others) if others or book.table == "sides" else ()
