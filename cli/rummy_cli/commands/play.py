"""`rummy play`, which starts a game and opens a table for it."""

from typing import Annotated

import typer

import rummy
from rummy import SetupError
from rummy_cli.chosen_rules import as_arguments, chosen_game
from rummy_cli.front_ends import play_at_table
from rummy_cli.options import (
    BotTimeout,
    Db,
    GameName,
    HouseRules,
    Plain,
    RulesFile,
    Variants,
    Words,
    completer,
    split_players,
)

DEFAULT_OPPONENTS = ("normal", "random")


def command(
    game: GameName,
    vs: Annotated[
        str | None,
        typer.Option(
            metavar="BOT", help="Your opponent; normal by default.", autocompletion=completer("bot")
        ),
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(metavar="SEATS", help="Every seat, as in human:Ann,hard or exec:COMMAND."),
    ] = None,
    variant: Variants = None,
    rule: HouseRules = None,
    rules: RulesFile = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat the same deals.")] = None,
    phrase: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Words of your own to mix into every deal."),
    ] = None,
    ask_phrase: Annotated[
        bool, typer.Option("--ask-phrase", help="Ask for a phrase once the commitment is shown.")
    ] = False,
    plain: Plain = False,
    words: Words = False,
    bot_timeout: BotTimeout = None,
    db: Db = None,
) -> None:
    """Play a game. Every move is saved as it is made."""

    seats = _named_seats(vs, players)
    table = chosen_game(game, variant, rule, rules, None if seats is None else len(seats))
    if seats is None:
        known = rummy.installed().bot_names(table)
        opponent = vs or next(name for name in DEFAULT_OPPONENTS if name in known)
        seats = ["human", *[opponent] * (table.rules.seats - 1)]
    with rummy.Library(db) as library:
        session = rummy.start(
            table.reference,
            seats,
            **as_arguments(table),
            seed=seed,
            phrases=phrase or (),
            db=library,
            paced=True,
            bot_timeout=bot_timeout,
        )
        play_at_table(session, db, plain, words, ask_phrase)


def _named_seats(vs: str | None, players: str | None) -> list[str] | None:
    """Who sits in each seat, or None if the rules are left to say how many play."""
    if vs is not None and players is not None:
        raise SetupError("give --vs or --players, not both")
    if players is not None:
        return split_players(players)
    if vs is None:
        return None
    opponents = split_players(vs)
    return None if len(opponents) == 1 else ["human", *opponents]
