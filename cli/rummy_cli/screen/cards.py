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
    """`TINY` and `SMALL` take one line. `TINY` also cuts the labels of melds short."""

    TINY = 0
    SMALL = 1
    MEDIUM = 2
    LARGE = 3


class Marks(NamedTuple):
    cursor: bool = False
    picked: bool = False
    fresh: bool = False


class Wildness(NamedTuple):
    """A wild card, and any rank that it `stands_for`."""

    stands_for: str = ""

    def mark(self, room: int) -> str:
        """As much as fits."""
        if self.stands_for:
            return f"as {self.stands_for}" if room > 3 else f"={self.stands_for}"
        return "wild" if room > 3 else "*"


def draw_card(
    card: Card | None, size: Size, four_colours: bool, marks: Marks | None, wild: Wildness | None
) -> Block:
    """None is an empty place. Only a card with `marks` is given room to show them."""
    shown = marks or Marks()
    paper = "#ffe680" if shown.picked else "#bfe9ff" if shown.cursor else "#fafaf5"
    if card is None or card == HIDDEN:
        face, ink, edge = "", *(["dim" if card is None else _BACK] * 2)
    else:
        face = "Jk★" if card == JOKER else card.with_symbol()
        ink = f"bold {(_FOUR_INKS if four_colours else _INKS)[card.suit]} on {paper}"
        edge = f"{'#111111' if any(shown) else '#a0a0a0'} on {paper}"
    filling = "▒" if card == HIDDEN else " "
    if size <= Size.SMALL:
        return [_chip((face or filling * 2) + (wild.mark(1) if wild else ""), ink, marks)]

    inner = 5 if size == Size.LARGE else 3
    rows = [face.center(inner, filling) if len(face) != 2 else f"{face} "]
    if size == Size.LARGE:
        rows = [
            face.ljust(inner, filling),
            face[-1:].center(inner, filling),
            face.rjust(inner, filling),
        ]
    top_left, top_right, low_left, low_right, across, down = "┏┓┗┛━┃" if shown.cursor else "╭╮╰╯─│"
    head = "new" if shown.fresh else ""
    foot = "✓" if shown.picked else wild.mark(inner) if wild else ""
    return [
        Text.assemble((top_left + head.center(inner, across) + top_right, edge)),
        *(Text.assemble((down, edge), (row, ink), (down, edge)) for row in rows),
        Text.assemble((low_left + foot.center(inner, across) + low_right, edge)),
    ]


def _chip(face: str, ink: str, marks: Marks | None) -> Text:
    if marks is None:
        return Text.assemble((face, ink))
    before = "✓" if marks.picked else "+" if marks.fresh else " "
    left, right = "[]" if marks.cursor else "  "
    return Text.assemble(left, (before + face, ink), right)
