"""`rummy drill`, which sets a player's own mistakes as problems."""

from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

import rummy
from rummy import counted
from rummy_cli.line import drawing
from rummy_cli.line.console import Console, card_in_words
from rummy_cli.options import CoachedGame, Db, Pupil, Words
from rummy_cli.output import tracked
from rummy_cli.saved_games import open_library


def command(
    player: Pupil = None,
    game: CoachedGame = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most problems to set.")] = 10,
    words: Words = False,
    db: Db = None,
) -> None:
    """Solve your own clear mistakes as problems. Those that you miss come back."""
    console = Console()
    solved = []
    with open_library(db) as library:
        due = rummy.drill(player, db=library, game=game, track=partial(tracked, label="Reviewing"))
        if not due:
            console.say("No problem is due. They come from the clear mistakes in your games.")
            return
        console.say(f"{counted(len(due), 'problem')} due. Type a move, skip or quit.")
        with suppress(EOFError, KeyboardInterrupt):
            for number, exercise in enumerate(due[:limit], 1):
                if words:
                    exercise.voice = rummy.Voice(exercise.names, card_in_words, ", ")
                again = "" if exercise.streak is None else ", which you have missed before"
                console.say(f"\nProblem {number} of {len(due[:limit])}{again}")
                if answer := _ask(console, exercise):
                    solved.append(not answer.mistake)
                    _explain(console, exercise, answer)
    later = "" if all(solved) else " Those that you missed will come back."
    console.say(f"\nSolved {sum(solved)} of {len(solved)}.{later}")


def _ask(console: Console, exercise: "rummy.Exercise") -> "rummy.Decision | None":
    """Show a problem, and give the grade of the answer, or None if it is skipped."""
    table, voice, seat = exercise.table, exercise.voice, exercise.mistake.seat
    position = [
        *drawing.surroundings(table, voice, seat),
        *drawing.holdings(table, voice, seat, "Your"),
    ]
    for line in (*exercise.story, "", *position):
        console.say(line)
    while (typed := console.ask_move(table)).lower() != "skip":
        with console.explaining("Type a move, skip or quit."):
            return exercise.answer(typed)
    return None


def _explain(console: Console, exercise: "rummy.Exercise", answer: "rummy.Decision") -> None:
    voice, mistake = exercise.voice, exercise.mistake
    console.say(f"{'Missed' if answer.mistake else 'Right'}. {answer.verdict(voice)}")
    if not answer.mistake:
        played = voice.move(mistake.played)
        console.say(f"In the game you chose {played}. {voice.move(mistake.verdict(voice))}")
    console.say(
        f"To look closer: rummy analyse {exercise.game} --hand {mistake.hand} --move {mistake.move}"
    )
