"""`rummy progress`, which charts a player's skill and lists their kinds of mistake."""

from functools import partial
from textwrap import fill

import rummy
from rummy import counted
from rummy_cli import charts
from rummy_cli.options import CoachedGame, Db, Json, Pupil
from rummy_cli.output import say, say_json, say_table, text_width, tracked
from rummy_cli.saved_games import open_library


def command(
    player: Pupil = None, game: CoachedGame = None, json: Json = False, db: Db = None
) -> None:
    """Show a player's skill over time, and their costliest kinds of mistake."""
    with open_library(db) as library:
        track = partial(tracked, label="Reviewing")
        found = rummy.progress(player, db=library, game=game, track=track)
    if json:
        say_json(found)
        return
    sample = f"{counted(found.decisions, 'decision')} in {counted(len(found.games), 'game')}"
    say(f"{found.player}, at {found.game}: {sample}.")
    for what, count in found.left_out.items():
        say(f"Left out: {what} ({count:,}).")
    if found.games:
        _say_skill(found)
        _say_mistakes(found)
    if others := [game for game in found.played if game != found.game]:
        say(f"\nAlso played: {', '.join(others)}. Choose one with --game.")


def _say_skill(found: "rummy.Progress") -> None:
    if found.interval:
        say("Rating: {} (95% interval {} to {}).".format(found.rating, *found.interval))
        say(f"For scale: {', '.join(f'{level} {at}' for level, at in found.levels.items())}.")
    else:
        say("There are too few hands for a rating.")
    say(f"\nLoss per decision, game by game; {found.loss:.2f} in all, and lower is better:")
    losses = [each.loss for each in found.games]
    width = text_width()
    for line in charts.columns(losses, max(*losses, 1), ".1f", width):
        say(line)
    say(charts.axis([(each.started or "")[:10] for each in found.games], width))


def _say_mistakes(found: "rummy.Progress") -> None:
    if not found.kinds:
        return
    say()
    rows = [(each.kind, each.mistakes, f"{each.cost:.0f}") for each in found.kinds]
    say_table(("Kind of mistake", "Times", "Points lost"), rows, 1)
    for each in found.kinds:
        example = each.example
        text = f"{each.kind.capitalize()}: {example.played}. {example.verdict(rummy.Voice([]))}"
        say(f"\n{fill(text, text_width(), subsequent_indent='  ')}")
        say(f"  rummy analyse {each.game} --hand {example.hand} --move {example.move}")
