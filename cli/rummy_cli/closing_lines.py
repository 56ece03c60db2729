"""What is printed when a player leaves a table."""

import shlex
import subprocess
import sys
from pathlib import Path

from rummy import Session


def closing_lines(session: Session, db: Path | None) -> list[str]:
    """The receipt, or how to resume."""
    library = library_option(db)
    record = session.record
    if not session.finished:
        bots = [player.bot.name for player in record.header.players if player.bot]
        programs = " --exec COMMAND" * bots.count("exec")
        return [f"The game is saved. To carry on: rummy resume {session.id}{programs}{library}"]
    lines = [
        f"Receipt: {record.receipt}",
        f"To check it: rummy audit {session.id} --bots --expect {record.receipt}{library}",
    ]
    if not record.finished:
        lines.insert(0, f"Nobody has won in {session.hand:,} hands, so the game stops.")
    return lines


def library_option(db: Path | None) -> str:
    """The ` --db FILE` to end a suggested command with, or nothing for the usual library."""
    return f" --db {_quoted(str(db))}" if db else ""


def _quoted(word: str) -> str:
    return subprocess.list2cmdline([word]) if sys.platform == "win32" else shlex.quote(word)
