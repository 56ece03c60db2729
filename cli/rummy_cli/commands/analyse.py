"""`rummy analyse`, which ranks the moves in one position."""

import re
from functools import partial
from typing import Annotated, Any

import typer

import rummy
from rummy import SetupError
from rummy_cli.chosen_rules import as_arguments, chosen_game
from rummy_cli.findings import analysis_lines
from rummy_cli.line import drawing
from rummy_cli.options import (
    LOG_HELP,
    AtHand,
    AtMove,
    Db,
    HouseRules,
    Json,
    Reveal,
    RulesFile,
    Variants,
    completer,
)
from rummy_cli.output import say, say_json, text_width, tracked
from rummy_cli.saved_games import SavedGames, is_in_progress, require_open

_TWO_SCORES = re.compile(r"\s*(-?[0-9]{1,5})(?:\s*[-,:/]\s*|\s+)(-?[0-9]{1,5})\s*")


def command(
    log: Annotated[
        str | None, typer.Argument(metavar="[LOG]", help=LOG_HELP, show_default=False)
    ] = None,
    hand: AtHand = None,
    move: AtMove = None,
    rollout: Annotated[
        int, typer.Option(metavar="N", help="Play each move out N times.", show_default=False)
    ] = 0,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the coach's N best moves.")
    ] = None,
    cards: Annotated[
        str | None, typer.Option(metavar="HAND", help="A hand; a card just drawn comes last.")
    ] = None,
    game: Annotated[
        str | None,
        typer.Option(
            "--game",
            metavar="GAME",
            help="Of the typed hand; gin unless you say.",
            autocompletion=completer("game"),
        ),
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many sit at its table.")
    ] = None,
    pile: Annotated[str, typer.Option(metavar="CARDS", help="The discards, top last.")] = "",
    taken: Annotated[
        str, typer.Option(metavar="CARDS", help="Those that the opponent took, and holds.")
    ] = "",
    score: Annotated[str, typer.Option(metavar="OWN,THEIRS", help="The score so far.")] = "",
    melds: Annotated[
        str, typer.Option("--melds", metavar="MELDS", help="Yours on the table, parted by commas.")
    ] = "",
    their_melds: Annotated[str, typer.Option(metavar="MELDS", help="The next player's.")] = "",
    cut: Annotated[
        str, typer.Option(metavar="CARD", help="The card that sets the wild rank.")
    ] = "",
    drawn: Annotated[
        bool | None,
        typer.Option(
            "--drawn/--not-drawn", help="Whether you have drawn, if the count cannot tell."
        ),
    ] = None,
    variant: Variants = None,
    rule: HouseRules = None,
    rules: RulesFile = None,
    reveal: Reveal = False,
    json: Json = False,
    db: Db = None,
) -> None:
    """Rank every move at one point of a game, or of a hand typed in."""
    depth: dict[str, Any] = {"rollouts": rollout, "top": top}
    depth["track"] = partial(tracked, label="Playing out")
    typed: dict[str, Any] = {"pile": pile, "taken": taken, "cut": cut, "drawn": drawn}
    typed |= {"melds": melds, "their_melds": their_melds}
    is_typed = any((cards, game, players, score, variant, rule, rules, *typed.values()))
    if cards is not None and not (log or move):
        table = chosen_game(game or "gin", variant, rule, rules, players)
        typed |= {"score": _score(score), "hand": hand or 1, "seats": table.rules.seats}
        found = rummy.analyse_cards(
            cards, game=table.reference, **as_arguments(table), **typed, **depth
        )
        _report(found, _voice_for_typed_hand(table.rules.seats), [], json)
    elif log and not is_typed and drawn is None:
        with SavedGames(db) as saved:
            record = saved.read(log).without_secret()
            if not reveal:
                require_open(record, hand, move)
            found = rummy.analyse(record, hand=hand, move=move, **depth)
            if is_in_progress(record, hand):
                saved.mark_as_seen(record, "analysis")
            voice = rummy.Voice(record.header.names)
            place = f"Hand {found.hand}, move {found.move}, for {voice.name(found.seat)}."
            _report(found, voice, [*record.heading, place], json)
    else:
        raise SetupError(
            "give a game with --hand and --move, or else --cards with its pile and rules"
        )


def _voice_for_typed_hand(seats: int) -> "rummy.Voice":
    if seats <= 2:
        return rummy.Voice(["You", "Opponent"])
    return rummy.Voice(["You", *(f"p{seat}" for seat in range(2, seats + 1))])


def _score(text: str) -> list[int]:
    found = _TWO_SCORES.fullmatch(text or "0,0")
    if not found:
        raise SetupError(
            f"write --score as two numbers, yours first, such as 45,80, not {text!r:.40}"
        )
    return list(map(int, found.groups()))


def _report(found: "rummy.Analysis", voice: "rummy.Voice", heading: list[str], json: bool) -> None:
    if json:
        say_json(found)
        return
    table, seat = found.table, found.seat
    position = [
        *drawing.surroundings(table, voice, seat),
        *drawing.holdings(table, voice, seat, "The"),
    ]
    for line in (*heading, *position, *analysis_lines(found, voice, text_width())):
        say(line)
