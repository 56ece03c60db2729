"""Figures drawn in text."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from rummy import PACK

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MARGIN = 6


def columns(
    values: Sequence[float], top: float, figure: str, width: int = 80, height: int = 6
) -> list[str]:
    """Bars from 0 to `top`, averaged if they are too many. `figure` formats the axis."""
    bars = [fmean(values[start:end]) for start, end in _spans(len(values), width)]
    lines = []
    for row in reversed(range(height)):
        eighths = (round(8 * (height * bar / top - row)) for bar in bars)
        labels = {height - 1: top, height // 2 - 1: top / 2}
        label = format(labels[row], figure) if row in labels else ""
        least = 1 if row == 0 else 0  # Even a bar of nothing leaves a mark on the axis.
        drawn = "".join(_EIGHTHS[min(max(each, least), 8)] for each in eighths)
        lines.append(f"{label:>{_MARGIN - 1}}│{drawn}".rstrip())
    return lines


def axis(labels: Sequence[str], width: int = 80) -> str:
    """A line to go under `columns`, with each label where it first applies, if there is room."""
    line = ""
    last_written = None
    for place, (start, _) in enumerate(_spans(len(labels), width)):
        label = labels[start]
        has_room = len(line) <= place <= width - _MARGIN - len(label)
        if has_room and label != last_written:
            line = f"{line:{place}}{label} "
            last_written = label
    return (" " * _MARGIN + line).rstrip()


def _spans(count: int, width: int) -> list[tuple[int, int]]:
    """The values that each character of a row stands for."""
    room = max(1, width - _MARGIN - 1)
    if count <= room:
        return [(at, at + 1) for at in range(count) for _ in range(min(4, room // count))]
    return [(at * count // room, (at + 1) * count // room) for at in range(room)]


def card_map(chances: Mapping[str, float]) -> list[str]:
    """Each card's chance in per cent, a suit to a row. A dot is one known to be elsewhere."""
    lines = ["  " + "".join(f"{str(card)[0]:>4}" for card in PACK[:13])]
    for start in reversed(range(0, 52, 13)):
        suit = PACK[start : start + 13]
        cells = (f"{100 * chances[str(c)]:4.0f}" if str(c) in chances else "   ." for c in suit)
        lines.append(f" {suit[0].suit}{''.join(cells)}")
    return lines
