"""Cards, drawn. Every mark is a shape as well as a colour."""

from enum import IntEnum
from typing import NamedTuple

from rich.text import Text

from rummy import HIDDEN, JOKER, Card
from rummy_cli.screen.text_blocks import Block

_INKS = {"c": "#111111", "d": "#c01020", "h": "#c01020", "s": "#111111", "": "#7a1fa2"}
_FOUR_INKS = _INKS | {"c": "#0a7a2a", "d": "#1450d0"}
_BACK = "#9db8e8 on #24468c"


class Size(IntEnum):
    """How large a card is drawn.

    `TINY` and `SMALL` take one line. `TINY` also cuts the labels of melds short.
    """

    TINY = 0
    SMALL = 1
    MEDIUM = 2
    LARGE = 3


class Marks(NamedTuple):
    """Whether a card is at the cursor, has been picked, or is new to its place."""

    cursor: bool = False
    picked: bool = False
    fresh: bool = False


class Wildness(NamedTuple):
    """A wild card, and any rank that it `stands_for`."""

    stands_for: str = ""

    def mark(self, room: int) -> str:
        """The words for the card's edge, or a sign if there is no `room` for them."""
        if self.stands_for:
            return f"as {self.stands_for}" if room > 3 else f"={self.stands_for}"
        return "wild" if room > 3 else "*"


def draw_card(
    card: Card | None, size: Size, four_colours: bool, marks: Marks | None, wild: Wildness | None
) -> Block:
    """A card, or for None an empty place. Only a card with `marks` is given room to show them."""
    look = _look_of(card, four_colours, marks or Marks())
    if size <= Size.SMALL:
        return [_chip(look, marks, wild)]
    return _framed(look, size, marks or Marks(), wild)


class _Look(NamedTuple):
    """What is written on a card, what fills the rest of it, and the styles of face and frame."""

    face: str
    filling: str
    ink: str
    edge: str


def _look_of(card: Card | None, four_colours: bool, marks: Marks) -> _Look:
    if card is None:
        return _Look("", " ", "dim", "dim")
    if card == HIDDEN:
        return _Look("", "▒", _BACK, _BACK)
    if marks.picked:
        paper = "#ffe680"
    elif marks.cursor:
        paper = "#bfe9ff"
    else:
        paper = "#fafaf5"
    face = "Jk★" if card == JOKER else card.with_symbol()
    inks = _FOUR_INKS if four_colours else _INKS
    edge = "#111111" if any(marks) else "#a0a0a0"
    return _Look(face, " ", f"bold {inks[card.suit]} on {paper}", f"{edge} on {paper}")


def _framed(look: _Look, size: Size, marks: Marks, wild: Wildness | None) -> Block:
    face, filling, ink, edge = look
    inner = 5 if size == Size.LARGE else 3
    if size == Size.LARGE:
        rows = [
            face.ljust(inner, filling),
            face[-1:].center(inner, filling),
            face.rjust(inner, filling),
        ]
    elif len(face) == 2:
        rows = [f"{face} "]
    else:
        rows = [face.center(inner, filling)]
    top_left, top_right, low_left, low_right, across, down = "┏┓┗┛━┃" if marks.cursor else "╭╮╰╯─│"
    head = "new" if marks.fresh else ""
    foot = ""
    if marks.picked:
        foot = "✓"
    elif wild:
        foot = wild.mark(inner)
    return [
        Text.assemble((top_left + head.center(inner, across) + top_right, edge)),
        *(Text.assemble((down, edge), (row, ink), (down, edge)) for row in rows),
        Text.assemble((low_left + foot.center(inner, across) + low_right, edge)),
    ]


def _chip(look: _Look, marks: Marks | None, wild: Wildness | None) -> Text:
    """A card on one line."""
    face = look.face or look.filling * 2
    if wild:
        face += wild.mark(1)
    if marks is None:
        return Text.assemble((face, look.ink))
    before = " "
    if marks.picked:
        before = "✓"
    elif marks.fresh:
        before = "+"
    left, right = "[]" if marks.cursor else "  "
    return Text.assemble(left, (before + face, look.ink), right)
