"""`rummy simulate`, which plays many games between bots."""

from typing import Annotated

import typer

import rummy
from rummy import counted
from rummy_cli.chosen_rules import as_arguments, chosen_game
from rummy_cli.options import (
    Db,
    GameName,
    HouseRules,
    Json,
    RulesFile,
    Variants,
    Workers,
    split_players,
)
from rummy_cli.output import progress, say, say_json, say_table, warn
from rummy_cli.run_options import Bots, Forfeit, Save, Scheduler, Seed, Timeout

_GAMES = 1000
_GAMES_TO_DECIDE = 100_000


def command(
    game: GameName,
    players: Bots,
    games: Annotated[
        int | None, typer.Option(min=1, metavar="N", help=f"How many games; {_GAMES:,} by default.")
    ] = None,
    until_decided: Annotated[
        bool,
        typer.Option(
            "--until-decided",
            help=f"Stop once one of two bots proves stronger, or at {_GAMES_TO_DECIDE:,} games.",
        ),
    ] = False,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    save: Save = False,
    forfeit: Forfeit = False,
    variant: Variants = None,
    rule: HouseRules = None,
    rules: RulesFile = None,
    bot_timeout: Timeout = 10,
    json: Json = False,
    db: Db = None,
) -> None:
    """Play bots against each other, and report who wins."""

    bots = split_players(players)
    table = chosen_game(game, variant, rule, rules, len(bots))
    if not games:
        games = _GAMES_TO_DECIDE if until_decided else _GAMES
    fault = None
    try:
        with progress(games, "Playing") as advance:
            report = rummy.simulate(
                table.reference,
                bots,
                games=games,
                seed=seed,
                **as_arguments(table),
                workers=workers,
                scheduler=scheduler,
                save=rummy.Library(db).path if save else None,
                bot_timeout=bot_timeout,
                progress=advance,
                forfeit=forfeit,
                until_decided=until_decided,
            )
    except rummy.PluginError as error:
        if not (error.result and error.result.games):
            raise
        report, fault = error.result, error
    if report.interrupted or fault:
        warn(f"Stopped early, after {report.games:,} of {counted(games, 'game')}.")
    if report.unfinished:
        warn(f"{counted(report.unfinished, 'game')} reached the limit of hands with no winner.")
    if json:
        say_json(report)
    else:
        _report(report)
        if until_decided:
            say(
                f"{report.stronger} is stronger."
                if report.stronger
                else "Neither is shown to be stronger."
            )
    if fault:
        raise fault


def _report(report: "rummy.Report") -> None:
    played = f"{counted(report.games, 'game')}, {counted(report.hands, 'hand')}"
    say(f"{played} in {report.seconds:.1f} s; seed {report.seed}.")
    outcomes = sorted({outcome for player in report.players for outcome in player.outcomes})
    rows = [
        (
            player.name,
            player.wins,
            f"{player.win_rate:.1%}",
            "{:.1%} to {:.1%}".format(*player.interval),
            f"{player.points_per_hand:.2f}",
            *(f"{player.outcomes.get(outcome, 0):.1%}" for outcome in outcomes),
        )
        for player in report.players
    ]
    say_table(("Player", "Wins", "Rate", "95% interval", "Points/hand", *outcomes), rows, 1)
    for player in report.players:
        if player.forfeits:
            say(f"{player.name} forfeited {counted(player.forfeits, 'game')}.")
    if report.outcomes:
        say(
            "All hands: "
            + ", ".join(f"{way} {share:.1%}" for way, share in report.outcomes.items())
        )
