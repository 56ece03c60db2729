"""Opens the table or the viewer."""

from pathlib import Path

from textual.screen import Screen

from rummy import Library, Record, RummyError, Session, retry
from rummy_cli.closing_lines import closing_lines
from rummy_cli.output import say
from rummy_cli.screen.base import BaseApp
from rummy_cli.screen.play import PlayScreen
from rummy_cli.screen.viewer import ViewerScreen

# Seconds before each of a bot's moves, so that the eye can follow them.
PACE = 0.35


class TableApp(BaseApp[RummyError]):
    """Shows one screen until it is left. Its result is the error that stopped it, if any."""

    def __init__(self, first: Screen[None]) -> None:
        super().__init__()
        self._first = first

    def on_mount(self) -> None:
        """Open the screen, and exit when it is dismissed."""
        self.push_screen(self._first, lambda _: self.exit())


def play_game(session: Session, db: Path | None, ask_phrase: bool) -> None:
    """Play a session on the full screen, and print the closing lines once it is left."""
    screen = PlayScreen(session, ask_phrase, PACE, db)
    try:
        error = TableApp(screen).run()
    finally:
        screen.session.close()
    if error:
        raise type(error)(f"{error}\n{closing_lines(screen.session, db)[-1]}") from error
    say("\n".join(closing_lines(screen.session, db)))


def view_game(record: Record, seat: int | None, hand: int | None, db: Path | None) -> None:
    """Open the viewer, and then a table if the player chose a move to retry."""
    viewer = ViewerScreen(record, seat, hand)
    if error := TableApp(viewer).run():
        raise error
    if viewer.retried:
        hand, move = viewer.retried
        with Library(db) as library:
            play_game(retry(record, hand=hand, move=move, db=library, paced=True), db, False)
