"""Chooses between the full-screen table and line mode, and imports only the one chosen."""

import os
import sys
from pathlib import Path

import rummy


def has_screen() -> bool:
    """Whether both input and output are a terminal that can show a full screen."""
    in_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    return in_terminal and os.environ.get("TERM") != "dumb"


def play_at_table(
    session: "rummy.Session", db: Path | None, plain: bool, words: bool, ask_phrase: bool = False
) -> None:
    """Play a session until it ends or is left. `plain` and `words` ask for line mode."""
    if has_screen() and not (plain or words):
        from rummy_cli.screen.app import play_game

        play_game(session, db, ask_phrase)
    else:
        from rummy_cli.line.table import LineTable

        with session:
            LineTable(session, words, db).run(ask_phrase)
