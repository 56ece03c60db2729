"""What the coach found, as lines for any front end in a terminal."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from rummy import Analysis, Review, ScoreColumn, Voice
from rummy_cli import charts
from rummy_cli.output import table_lines

_MOST_REASONS = 4


def analysis_lines(found: Analysis, voice: Voice, width: int) -> Iterator[str]:
    """The ranking of the moves, the reasons for it, and any rollouts and guessed cards."""
    if found.chance_of_winning is not None:
        yield f"Chance of winning the game: {found.chance_of_winning:.0%}."
    if found.rollouts:
        yield f"Each move was played out {found.rollouts:,} times, on the same deals."
    yield ""
    yield from _ranking(found, voice, width)
    yield ""
    for text in _conclusions(found, voice):
        yield fill(text, width, subsequent_indent="  ")
    if found.rollouts:
        yield ""
        yield from _outcomes(found, width)
    if found.opponents_cards:
        yield ""
        yield "The chance that the opponent holds each card, in per cent:"
        yield from charts.card_map(found.opponents_cards)


def _conclusions(found: Analysis, voice: Voice) -> Iterator[str]:
    best, *others = found.moves
    yield f"Best is {voice.move(best.move)}: {best.reason}."
    if equals := [voice.move(each.move) for each in others if each.about_equal]:
        yield f"About equal to it: {'; '.join(equals)}."
    for place, each in enumerate(each for each in others if not each.about_equal):
        if place < _MOST_REASONS or each.played:
            yield f"It beats {voice.move(each.move)}: {each.reason}."
    if found.verdict:
        yield found.verdict


def _ranking(found: Analysis, voice: Voice, width: int) -> list[str]:
    rows = []
    for place, each in enumerate(found.moves, 1):
        move = voice.move(each.move)
        if each.played:
            move += " (played)"
        row = [str(place), move, f"{each.cost:.1f}"]
        if each.interval:
            row += ["{:.1f} to {:.1f}".format(*each.interval), f"{each.points:+.1f}"]
        rows.append(row)
    heading = ["", "Move", "Cost", "95% interval", "Points"]
    return table_lines(heading[: len(rows[0])], rows, 2, width)


def _outcomes(found: Analysis, width: int) -> list[str]:
    """A column for each of the first moves, by its place in the ranking."""
    shown = found.moves[: max(1, (width - 28) // 6)]
    rows = [
        [words, *(f"{each.rates.get(way, 0):.0%}" for each in shown)]
        for way, words in found.endings.items()
    ]
    return table_lines(["The hand was", *map(str, range(1, len(shown) + 1))], rows, 1, width)


def winning_chart(found: Review, seat: int, voice: Voice, width: int) -> list[str]:
    """A chart of the seat's chance of winning the game, at each of its decisions."""
    points = [
        (d.chance, str(d.hand)) for d in found.decisions if d.seat == seat and d.chance is not None
    ]
    if not points:
        return []
    chances, hands = zip(*points, strict=True)
    return [
        f"The chance that {voice.name(seat)} would win the game, hand by hand:",
        *charts.columns(chances, 1, ".0%", width),
        charts.axis(hands, width),
    ]


def sheet_lines(sheet: Sequence[ScoreColumn], names: Sequence[str], width: int) -> list[list[str]]:
    """A score sheet as text: a table with its totals for each of the sheet's columns."""
    return [
        table_lines(
            [column.title or "Hand", *names],
            [*((row.label, *row.points) for row in column.rows), ("Total", *column.totals)],
            1,
            width,
        )
        for column in sheet
    ]
