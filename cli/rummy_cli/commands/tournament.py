"""`rummy tournament`, a round robin of bots with ratings."""

from math import comb
from pathlib import Path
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


def command(
    game: GameName,
    players: Bots,
    games: Annotated[int, typer.Option(metavar="N", help="For each pair; an even number.")] = 200,
    state: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the results here, and go on from them."),
    ] = None,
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
    """Play each bot against each other, and rate them."""
    bots = split_players(players)
    table = chosen_game(game, variant, rule, rules, 2)
    fault = None
    try:
        with progress(games * comb(len(bots), 2), "Playing") as advance:
            found = rummy.tournament(
                table.reference,
                bots,
                games=games,
                seed=seed,
                **as_arguments(table),
                workers=workers,
                scheduler=scheduler,
                save=rummy.Library(db).path if save else None,
                state=state,
                bot_timeout=bot_timeout,
                forfeit=forfeit,
                progress=advance,
            )
    except rummy.PluginError as error:
        if not error.result:
            raise
        found, fault = error.result, error
    if found.interrupted or fault:
        onward = "The same command goes on." if state else "With --state, a run can go on."
        warn(f"Stopped early. Only deals that every pair has played are counted. {onward}")
    if json:
        say_json(found)
    elif found.players:
        _report(found)
    if fault:
        raise fault


def _report(found: "rummy.Standings") -> None:
    shares = {}
    for pair in found.pairs:
        first, second = pair.players
        first_wins, second_wins = pair.wins
        shares[first, second] = f"{first_wins / pair.games:.1%}"
        shares[second, first] = f"{second_wins / pair.games:.1%}"
    say(f"{counted(found.pairs[0].games, 'game')} for each pair; seed {found.seed}.")
    rows = [
        (
            f"{place} {each.name}",
            each.rating,
            "{} to {}".format(*each.interval),
            *(shares.get((each.name, other.name), "") for other in found.players),
        )
        for place, each in enumerate(found.players, 1)
    ]
    against = [f"v {place}" for place in range(1, len(rows) + 1)]
    say_table(("Player", "Rating", "95% interval", *against), rows, 1)
    for each in found.players:
        if each.forfeits:
            say(f"{each.name} forfeited {counted(each.forfeits, 'game')}.")
