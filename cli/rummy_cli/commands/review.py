"""`rummy review`, which grades the decisions of one game or of all."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from textwrap import fill
from typing import Annotated

import typer

import rummy
from rummy_cli.findings import winning_chart
from rummy_cli.options import All, Db, Hand, Json, Logs, Reveal
from rummy_cli.output import fail, say, say_json, say_table, text_width, tracked, warn
from rummy_cli.saved_games import SavedGames, is_path, require_hand

_MISTAKES_SHOWN = 3
_COSTS = ["Mistakes", "Loss per decision"]


def command(
    log: Logs = None,
    every: All = False,
    hand: Hand = None,
    seat: Annotated[
        str | None,
        typer.Option("--as", metavar="SEAT", help="Only this seat: a number or a name."),
    ] = None,
    brief: Annotated[
        bool, typer.Option("--brief", help="Leave out the list of every decision.")
    ] = False,
    deep: Annotated[
        bool, typer.Option("--deep", help="Play each mistake out before calling it one.")
    ] = False,
    rollout: Annotated[
        int | None, typer.Option(min=2, metavar="N", help="As --deep, with up to N rollouts.")
    ] = None,
    reveal: Reveal = False,
    json: Json = False,
    db: Db = None,
) -> None:
    """Grade each decision against the strongest bot."""

    with SavedGames(db) as saved:
        references = saved.references(log, every)
        rows = []
        track = partial(tracked, label="Playing out", shown=not every)
        for reference in tracked(references, "Reviewing", every and not json):
            try:
                record = _reviewable(saved, reference, hand, reveal, every)
                if record is None:
                    continue
                seats = [] if seat is None else [record.seat(seat)]
                cache = None if is_path(reference) else saved.library
                found = rummy.review(
                    record, seats=seats, hand=hand, deep=rollout or deep, db=cache, track=track
                )
            except rummy.SetupError as error:
                if not every:
                    raise
                warn(f"{reference} is left out: {error}.")
                continue
            if json:
                say_json(found)
            elif every:
                rows += [(found.id, *_figures(p, p.name)) for p in found.players if p.decisions]
            else:
                _report(record, found, brief)
        if every and not (rows or json):
            warn("No saved game has a decision to review.")
        if rows:
            say_table(("Game", "Player", "Decisions", "As coach", "Hints", *_COSTS), rows, 2)


def _reviewable(
    saved: SavedGames, log: str, hand: int | None, reveal: bool, is_quiet: bool
) -> "rummy.Record | None":
    """The part of a game that passes its audit and may be shown, or None if it is unreadable."""
    verdict = saved.audit(log)
    if verdict.record is None:
        fail(f"{log}: {verdict.problem}")
        return None
    if verdict.problem:
        warn(f"{log} fails its audit: {verdict.problem}. Only what comes before that is used.")
    whole = verdict.record.without_secret()
    require_hand(whole, hand)
    record = whole if reveal or whole.header.commitment is None else whole.concealed()
    if len(record.lines) < len(whole.lines) and not is_quiet:
        warn("The hand in progress is left out, as its cards are hidden; --reveal adds it.")
    require_hand(record, hand)
    return record


def _report(record: "rummy.Record", found: "rummy.Review", brief: bool) -> None:
    voice = rummy.Voice(record.header.names)
    for line in record.heading:
        say(line)
    _summarise(found, voice, _MISTAKES_SHOWN if brief else None)
    _say_chances(found, record.header.people, voice)
    if not brief:
        _list_decisions(found, voice)
    for player in found.players:
        if player.habits:
            say(f"\nWhat cost {voice.name(player.seat)} most:")
        for habit in player.habits:
            say(fill(habit, 80, initial_indent="  ", subsequent_indent="    "))


def _say_chances(found: "rummy.Review", people: Sequence[int], voice: "rummy.Voice") -> None:
    """The chart and the luck of the first person who was reviewed, or else of the first bot."""
    reviewed = [each for each in found.players if each.decisions]
    if not reviewed:
        return
    player = next((each for each in reviewed if each.seat in people), reviewed[0])
    lines = [*winning_chart(found, player.seat, voice, text_width()), player.describe_luck(voice)]
    if any(lines):
        say("\n".join(["", *filter(None, lines)]))


def _figures(player: "rummy.PlayerReview", name: str) -> list[object]:
    figures: list[object] = [name, player.decisions, player.agreed, player.hints]
    if player.decisions and player.mistakes is not None:
        figures += [player.mistakes, f"{player.average_loss:.2f}"]
    return figures


def _summarise(found: "rummy.Review", voice: "rummy.Voice", most: int | None) -> None:
    say(fill(found.note, 80))
    say()
    heading = ["Player", "Decisions", f"As {found.coach}", "Hints"]
    if found.noise is not None:
        heading += _COSTS
    rows = [_figures(each, voice.name(each.seat)) for each in found.players]
    say_table(heading, rows, 1)
    for player in found.players:
        own = [each for each in found.mistakes if each.seat == player.seat][:most]
        if own:
            say(f"\nCostliest mistakes of {voice.name(player.seat)}:")
        _explain(own, voice)
        if hinted := [d for d in found.decisions if d.seat == player.seat and d.hinted]:
            say(f"\nHints that {voice.name(player.seat)} asked for:")
            _explain(hinted[:most], voice)


def _explain(decisions: list["rummy.Decision"], voice: "rummy.Voice") -> None:
    for each in decisions:
        text = f"Hand {each.hand}, move {each.move}: {each.played}. {each.verdict(voice)}"
        say(fill(text, 80, initial_indent="  ", subsequent_indent="    "))


def _list_decisions(found: "rummy.Review", voice: "rummy.Voice") -> None:
    for hand, decisions in groupby(found.decisions, lambda each: each.hand):
        say(f"\nHand {hand}")
        rows = [
            (d.move, voice.name(d.seat), _without_layout(d, d.played), *_comparison(d))
            for d in decisions
        ]
        cost = "" if found.noise is None else "Cost"
        say_table(("Move", "Player", "Played", found.coach.capitalize(), cost), rows)


def _comparison(decision: "rummy.Decision") -> tuple[str, str]:
    """The two cells that follow a move: what the coach would play, and the cost."""
    cost = "" if decision.cost is None else f"{decision.cost:4.1f}"
    if decision.interval:
        cost += " ({:.1f} to {:.1f})".format(*decision.interval)
    if decision.mistake:
        cost += " mistake"
    if decision.hinted:
        cost += " (hint taken)"
    best = "the same" if decision.agrees else _without_layout(decision, decision.best)
    return best, cost


def _without_layout(decision: "rummy.Decision", move: str) -> str:
    """A long move is cut to its first words, where those tell the two moves apart."""
    played, best = (each.split()[:2] for each in (decision.played, decision.best))
    is_told_apart = decision.agrees or played != best
    return " ".join(move.split()[:2]) + " ..." if len(move) > 24 and is_told_apart else move
