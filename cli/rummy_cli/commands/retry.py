"""`rummy retry`, which forks a practice game from a saved position."""

from typing import Annotated

import typer

import rummy
from rummy_cli.front_ends import play_at_table
from rummy_cli.options import AtHand, AtMove, BotTimeout, Db, Log, Plain, Reveal, Words, completer
from rummy_cli.saved_games import SavedGames, is_in_progress, require_hand


def command(
    log: Log,
    hand: AtHand = None,
    move: AtMove = None,
    vs: Annotated[
        str | None,
        typer.Option(
            metavar="BOT",
            help="Your opponent; by default the same bot, or else the strongest.",
            autocompletion=completer("bot"),
        ),
    ] = None,
    reveal: Reveal = False,
    plain: Plain = False,
    words: Words = False,
    bot_timeout: BotTimeout = None,
    db: Db = None,
) -> None:
    """Play on from before a move, as a practice game."""
    with SavedGames(db) as saved:
        record = saved.read(log).without_secret()
    require_hand(record, hand)
    if is_in_progress(record, hand) and not reveal:
        raise rummy.SetupError(
            "a retry would show the cards of a hand in progress; --reveal allows it"
        )
    with rummy.Library(db) as library:
        session = rummy.retry(
            record, hand=hand, move=move, vs=vs, db=library, paced=True, bot_timeout=bot_timeout
        )
        play_at_table(session, db, plain, words)
