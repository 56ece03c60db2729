"""How each move is typed. The game's own moves add their lines themselves."""

from collections.abc import Iterator

from rummy_plugins.melding.melds.meld import RANKS
from rummy_plugins.melding.rulebook.book import Rulebook
from rummy_plugins.melding.rulebook.notation import CUT

_DRAW = "draw, or d        Draw from the stock."
_TAKE_THE_TOP = "take, or t        Take the top discard."
_MELD_OPENLY = """\
meld 7c 7d 7h     Put down a meld. Put commas between several.
layoff 8h on 2    Add cards to the meld of that number. If only one fits,
                  `layoff 8h` will do.
m                 Make the meld or layoff that the prompt suggests."""
_DISCARD = "7h                Discard that card; `discard 7h` does the same."

MOVE_HELP = "\n".join([_DRAW, _TAKE_THE_TOP, _MELD_OPENLY, _DISCARD])

_TAKE_DEEP = """\
take 7h           Take that card and all above it; you must then play it.
                  `take 5` takes the top five cards. Use a number when the same
                  card is in the pile twice."""
_TAKE_WHOLE = """\
take, or t        Take the pile, melding its top card as the prompt suggests.
take with Kc Kd, 9c 9d 9h
                  Take it with these cards of yours, and any further melds."""
_MELD_BY_SIDE = """\
meld Kc Kd Kh, 9c 9d 9h
                  Put down melds, or add to your side's. A side's first melds
                  go in one move. `meld K, 9` melds all your kings and nines.
m                 Make the melds that the prompt suggests."""
_REARRANGE = """\
draw, or d        Draw, which ends the turn; with no stock, `pass`.
meld 7c 7d 7h     Put down cards. They need not be a valid meld until you are
                  done.
layoff 8h on 2    Add cards to the meld of that number.
lift 2            Pick up a meld, to split it or to move its cards.
shift 7h from 2 to 3
                  Move one card to another meld, or `to new` or `to hand`.
undo, reset       Take back the last step, or all of this turn's.
done              End the turn. Until then, nobody else sees your steps.
play 4h 5h 6h, 7c 7d 7h using 2
                  A whole turn: these melds replace those that `using` names.
                  Leave `using` out unless the cards could have come from
                  different melds."""


def move_help(book: Rulebook) -> str:
    """A line or two for each usual move."""
    return "\n".join(_lines(book)) if book.has_pile else _REARRANGE


def _a_wild_card(book: Rulebook) -> str:
    """It is empty if there is none, and `WILD` if it changes from hand to hand."""
    if book.jokers_per_pack:
        return "Jk"
    if len(set(book.wild)) > 1 or CUT in book.wild:
        return "WILD"
    return f"{RANKS[book.wild[0] - 1]}s" if book.wild[0] else ""


def _lines(book: Rulebook) -> Iterator[str]:
    yield _DRAW
    yield _TAKE_WHOLE if book.pile == "whole-pile" else _TAKE_THE_TOP
    if book.pile == "whole-pile" and book.runs != "none":
        yield "take on R1        Take it by adding its top card to that run."
    if book.pile == "any-card":
        yield _TAKE_DEEP
    if book.table == "open":
        yield from _melding_openly(book)
    if book.table == "sides":
        yield from _melding_by_side(book)
    yield _DISCARD
    if book.has_buying:
        yield "pass, or p        Decline a discard. On your own turn you then draw."
    elif book.empty_stock == "ends":
        yield "pass, or p        Leave the pile when the stock is empty, which ends the hand."


def _melding_openly(book: Rulebook) -> Iterator[str]:
    yield _MELD_OPENLY
    wild = _a_wild_card(book)
    if book.runs != "none" and wild:
        example = f"meld 6h 7h {wild}=8"
        yield f"{example:18}Say what a wild card stands for, if it could be several."


def _melding_by_side(book: Rulebook) -> Iterator[str]:
    yield _MELD_BY_SIDE
    if wild := _a_wild_card(book):
        example = f"layoff {wild} on K"
        yield f"{example:18}Add a wild card to your side's meld of that rank."
    if book.wild_canasta:
        yield f"{'':18}A meld of wild cards is named W."
    if book.runs != "none":
        yield "layoff 8h on R1   Add cards to your side's run of that name."
