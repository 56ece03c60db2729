"""Rectangles of styled text, and ways to lay them out. A spot names what a click on it means."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.style import Style
from rich.text import Text

from rummy import printable

Block = list[Text]


def words(text: str, style: str = "") -> Text:
    """Text from a player or a plugin, which is never read as markup."""
    return Text.assemble((printable(text), style))


def spotted(block: Block, spot: str) -> Block:
    """Mark a block, in place, so that a click anywhere on it reports `spot`."""
    for line in block:
        line.stylize(Style(meta={"spot": spot}))
    return block


def width_of(block: Block) -> int:
    """The cells that a block's longest line takes."""
    return max((line.cell_len for line in block), default=0)


def beside(blocks: Sequence[Block], gap: int = 0) -> Block:
    """Blocks side by side and level at the top, with `gap` spaces between them."""
    widths = [width_of(block) for block in blocks]
    return [
        Text(" " * gap).join(
            line + " " * (width - line.cell_len) for line, width in zip(row, widths, strict=True)
        )
        for row in zip_longest(*blocks, fillvalue=Text())
    ]


def in_rows(blocks: Iterable[Block], width: int, gap: int = 0) -> list[Block]:
    """Blocks side by side, in as many rows as `width` makes necessary."""
    rows: list[list[Block]] = []
    used = 0
    for block in blocks:
        if not rows or used + width_of(block) > width:
            rows.append([])
            used = 0
        rows[-1].append(block)
        used += width_of(block) + gap
    return [beside(row, gap) for row in rows]


def flow(blocks: Iterable[Block], width: int, gap: int = 0) -> Block:
    """Blocks side by side, wrapped to `width` as words are, as one block."""
    return [line for row in in_rows(blocks, width, gap) for line in row]


def joined(block: Block) -> Text:
    """A block's lines as one text, for a widget."""
    return Text("\n").join(block)
