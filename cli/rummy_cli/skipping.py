"""The rest of a game of which every person is out."""

from rummy import Session


def skip_to_the_end(session: Session) -> None:
    """Let the bots play on at once."""
    watcher = session.awaited[0]
    while not session.finished:
        session.skip_hand(watcher)
