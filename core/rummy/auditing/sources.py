"""Opening a saved game, whichever of the two formats it has: to audit it, or only to read it."""

from os import PathLike
from pathlib import Path

from rummy.auditing.chain_faults import chain_fault
from rummy.auditing.history_audit import audit_history
from rummy.auditing.log_audit import LogAudit
from rummy.auditing.verdict import Problem, Verdict
from rummy.errors import FileError, PluginError, RummyError
from rummy.model.text_files import read_text
from rummy.plugins.registry import Registry, installed
from rummy.records import log, note_lines
from rummy.records.history import History, parse_history
from rummy.records.record import Record

Source = Record | str | PathLike[str]

_SHORTEST_RECEIPT = 16


def parse(text: str, registry: Registry) -> Record | History:
    """A file's text as a log, with its notes, or else as a history. No move is checked."""
    if not text.lstrip().startswith("{"):
        return parse_history(text)
    lines = [line for each in text.encode().splitlines() if (line := each.strip())]
    events = [line for line in lines if not line.startswith(note_lines.OPENING)]
    record = Record(events or lines, registry)
    notes = [line for line in lines if line.startswith(note_lines.OPENING)]
    return record.with_notes(note_lines.read_line(line, record.id) for line in notes)


def _open(source: Source) -> Record | History:
    return source if isinstance(source, Record) else parse(read_text(Path(source)), installed())


def load(path: str | PathLike[str]) -> Record:
    """A whole log or history from a file, or a `FileError`. Only `audit` judges a log's moves."""
    opened = _open(path)
    if isinstance(opened, History):
        verdict = audit_history(opened, installed())
        if verdict.problem or verdict.record is None:
            raise FileError(str(verdict.problem))
        return verdict.record
    if (whole := log.whole_lines(opened.lines)) < len(opened.lines):
        raise FileError(chain_fault(opened, whole))
    return opened


def audit(source: Source, *, bots: bool = False, expect: str | None = None) -> Verdict:
    """Verify a log or a history. Input that cannot be read gets a verdict too, not an error.

    `bots` also asks each bot for its moves again. `expect` is the receipt that the log must have.
    """
    receipt = None if expect is None else _clean_receipt(expect)
    try:
        opened = _open(source)
        if isinstance(opened, History):
            verdict = audit_history(opened, installed())
        else:
            verdict = LogAudit(opened, bots).run()
    except PluginError as error:
        return Verdict(Problem("plugin", str(error)))
    except RummyError as error:
        return Verdict(Problem("input", str(error)))
    if receipt and verdict.ok:
        verdict.problem = _receipt_problem(opened, receipt)
        if verdict.ok:
            verdict.notes.append("the log is the one that the receipt was given for")
    return verdict


def _clean_receipt(text: str) -> str:
    receipt = "".join(text.lower().replace("-", " ").split())
    if not _SHORTEST_RECEIPT <= len(receipt) <= 64 or receipt.strip("0123456789abcdef"):
        raise FileError(
            f"a receipt is {log.RECEIPT_LENGTH} hexadecimal digits (the first "
            f"{_SHORTEST_RECEIPT} will do), not {text!r:.80}"
        )
    return receipt


def _receipt_problem(opened: Record | History, receipt: str) -> Problem | None:
    if isinstance(opened, History):
        return Problem("receipt", "a history has no receipt; audit the game's log instead")
    if log.hash_of(opened.lines[-1]).startswith(receipt):
        return None
    return Problem(
        "receipt",
        f"this log's receipt is {opened.receipt}, not {receipt}: "
        "it is another game, or was rewritten or cut short",
    )
