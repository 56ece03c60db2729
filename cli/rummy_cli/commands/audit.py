"""`rummy audit`, which verifies games and reports each check."""

import sys
from collections import Counter
from functools import partial
from typing import Annotated

import typer

import rummy
from rummy import SetupError, counted
from rummy_cli.options import All, Db, Json, Logs, Workers
from rummy_cli.output import say, say_json, tracked
from rummy_cli.saved_games import NamedGame, SavedGames, exit_status

_NO_VERDICT = {"input": "UNREADABLE", "plugin": "NOT CHECKED, because a plugin is at fault"}


def command(
    logs: Logs = None,
    every: All = False,
    expect: Annotated[
        str | None,
        typer.Option(metavar="RECEIPT", help="The receipt that the game printed when it ended."),
    ] = None,
    bots: Annotated[
        bool, typer.Option("--bots", help="Also check that no bot saw hidden cards.")
    ] = False,
    workers: Workers = None,
    json: Json = False,
    db: Db = None,
) -> None:
    """Verify games: the chain, the rules, the deals and the bots.

    Exits with 1 if a game fails, and with 2 if one cannot be read.
    """

    with SavedGames(db) as saved:
        references = saved.references(logs, every)
        if expect is not None and len(references) != 1:
            raise SetupError("a receipt belongs to one game, so name exactly one")
        summary = _Summary()
        in_brief = every and not json
        verdicts = saved.each(
            partial(NamedGame.audit, bots=bots, expect=expect), references, workers
        )
        shown = tracked(references, "Auditing", in_brief or not sys.stdout.isatty())
        for reference, verdict in zip(shown, verdicts, strict=True):
            saved.worsen(exit_status(verdict.problem))
            summary.add(verdict)
            if json:
                say_json(_as_json(reference, verdict))
            elif not (in_brief and verdict.ok):
                _report(reference, verdict)
        if not json and (every or len(references) > 1):
            summary.report()


def _as_json(reference: str, verdict: "rummy.Verdict") -> dict[str, object]:
    return {
        "ok": verdict.ok,
        "log": reference,
        "id": verdict.record.id if verdict.record else None,
        "problem": verdict.problem.as_json() if verdict.problem else None,
        "finished": verdict.finished,
        "hands": [{"outcome": hand.outcome, "points": hand.points} for hand in verdict.hands],
        "totals": verdict.totals,
        "winner": verdict.winners[0] if verdict.winners else None,
        "winners": verdict.winners,
        "checks": verdict.checks,
        "notes": verdict.notes,
        "receipt": verdict.receipt,
    }


def _report(reference: str, verdict: "rummy.Verdict") -> None:
    if problem := verdict.problem:
        say(f"{reference}: {_NO_VERDICT.get(problem.check, 'FAILED')}: {problem}")
    else:
        say(f"{reference}: ok")
    if verdict.record is None:
        return
    for name, check in verdict.checks.items():
        detail = "see above" if problem and problem.check == name else check.detail
        say(f"  {name:6} {check.status:10} {detail}")
    voice = rummy.Voice(verdict.record.header.names)
    winners = " and ".join(map(voice.name, verdict.winners))
    if verdict.finished:
        state = f"won by {winners}"
    elif verdict.ok:
        state = "unfinished"
    else:
        state = "valid so far"
    game = f"{verdict.record.header.title}, {counted(len(verdict.hands), 'hand')}"
    say(f"  {game}, {state}: {voice.scores(verdict.totals)}")
    for note in verdict.notes:
        say(f"  Note: {note}.")
    if verdict.receipt and verdict.finished:
        say(f"  Receipt: {verdict.receipt}")


class _Summary:
    """Counts the games that failed, and each remark on those that passed."""

    def __init__(self) -> None:
        self.games = self.failed = 0
        self.remarks: Counter[str] = Counter()

    def add(self, verdict: "rummy.Verdict") -> None:
        self.games += 1
        if not verdict.ok:
            self.failed += 1
            return
        for name, check in verdict.checks.items():
            if check.status != "passed":
                self.remarks[f"{name} unchecked"] += 1
        self.remarks.update(verdict.notes)
        if not verdict.finished:
            self.remarks["unfinished"] += 1

    def report(self) -> None:
        say(f"{counted(self.games, 'game')}: {self.games - self.failed:,} ok, {self.failed:,} not.")
        for remark, count in self.remarks.items():
            say(f"  In {count:,}: {remark}.")
