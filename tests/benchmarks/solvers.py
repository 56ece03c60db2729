"""The melding games' solver: python -m tests.benchmarks.solvers"""

import random
import statistics
import time
from functools import lru_cache, partial
from itertools import chain, product
from unittest.mock import patch

from msgspec.structs import replace
from rummikub_solver import RuleSet, SolverMode

from rummy import JOKER, PACK, Analyst, Voice, installed, start
from rummy.model.chance import new_secret
from rummy.play.lineup import Lineup
from rummy.play.match import Match
from rummy_plugins.gin import cards_of
from rummy_plugins.gin.solving.wild_solver import WildSolver
from rummy_plugins.melding import MeldRules
from rummy_plugins.melding.melds.solver import lay_out
from tests.benchmarks.ladder import SEED
from tests.benchmarks.measure import medians


def milliseconds(function, *arguments):
    started = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - started)


def summary(name, times):
    p99 = statistics.quantiles(times, n=100, method="inclusive")[98]
    print(f"| {name} | {statistics.median(times):.2f} | {p99:.2f} | {max(times):.1f} |")


def indian():
    chance = random.Random(SEED)
    games = [installed().new_game("indian", rules={"wild": rank}) for rank in "A23456789TJQK"]
    for size in (13, 14):
        times = [
            milliseconds(Analyst.of(game).solve, chance.sample(game.pack, size))
            for game in games * 200
        ]
        summary(f"Indian, {size} cards", times)


def with_wilds(chance, pack, wild, size, count):
    naturals = [card for card in pack if card not in wild]
    wilds = [card for card in pack if card in wild]
    return tuple(sorted(chance.sample(naturals, size - count) + chance.sample(wilds, count)))


def four_wild_cards():
    chance = random.Random(SEED)
    for name, rules in (("basic", {"packs": 2}), ("indian", {}), ("canasta", {})):
        game = installed().new_game(name, rules={"wild": "2", "hand-sizes": "14", **rules})
        hands = [with_wilds(chance, game.pack, game.meld_rules.wild, 14, 4) for _ in range(5000)]
        summary(
            f"{name}, 14 cards, four wild",
            [milliseconds(Analyst.of(game).solve, hand) for hand in hands],
        )


def wild_gin():
    """The same games, with the deadwood of wild hands from gin's own solver and from the kit's."""
    rules = MeldRules(wild={card for card in PACK if card.rank == 2})

    @lru_cache(maxsize=1 << 16)
    def by_the_kit(solver, hand):
        if not hand & solver.wild:
            return solver._natural_deadwood(hand)
        return lay_out(rules, cards_of(hand), solver.values.__getitem__).points

    def games():
        game = installed().new_game("gin", ["deuces-wild"])
        bots = Lineup.named(installed(), game, ["hard", "normal"]).bots
        for seed in range(SEED, SEED + 10):
            Match(game, new_secret(seed)).play_out(bots)

    def games_by_the_kit():
        with patch.object(WildSolver, "_deadwood", by_the_kit):
            games()

    own, kits = medians([partial(milliseconds, games), partial(milliseconds, games_by_the_kit)], 3)
    print(f"Games with deuces wild take {kits / own:.1f} times as long with the kit's solver")


def scenes():
    """The table of a player who holds 40 cards, and has yet to go down."""
    chance, voice = random.Random(SEED), Voice("ABCD")
    contracts = [
        "S3 S3 S3 S3",
        "R4 R4 R4",
        "S3 S3 S3 R5",
        "R5 R5 R5",
        "S3 R10",
        "F7",
        "S2 S2 S2 S2",
    ]
    times = []
    for contract, last, runs in product(
        contracts, ("plain", "whole-hand"), ("one-suit", "any-suits")
    ):
        rules = {"contracts": contract, "last-deal": last, "runs": runs, "wild": "2"}
        game = installed().new_game("contract", rules=rules)
        for _ in range(20):
            deck = chance.sample(game.pack, len(game.pack))
            view = game.view(game.evolve(game.start(), game.deal(game.start(), deck, 4)[0]), 1)
            board, hand = replace(view.board, phase="play"), tuple(sorted(deck[:40]))
            times.append(milliseconds(game.describe, replace(view, board=board, hand=hand), voice))
    summary("A scene with 40 cards, under a contract", times)


def positions():
    """Hands and tables from games of `easy`, which leaves the most to rearrange."""
    for seed in range(SEED, SEED + 10):
        players = ["easy"] * 4
        session = start("manipulation", players, rules={"hands": 1}, seed=seed, paced=True)
        while not session.finished:
            if session.turn and (view := session.view(session.turn)).board.melds:
                yield view.hand, [meld.cards for meld in view.board.melds]
            session.advance()


def manipulation():
    game, rules, ours, theirs = installed().new_game("manipulation"), RuleSet(), [], []

    def tiles(cards):
        return [rules.tiles[-1 if card == JOKER else card] for card in cards]

    for hand, table in random.Random(SEED).sample(list(positions()), 200):
        state = rules.new_game()
        state.initial = False
        state.add_rack(*tiles(hand))
        state.add_table(*tiles(chain(*table)))
        ours.append(milliseconds(Analyst.of(game).solve, hand, table))
        theirs.append(milliseconds(rules.solve, state, SolverMode.TOTAL_VALUE))
    summary("Manipulation", ours)
    summary("The same by rummikub-solver", theirs)


if __name__ == "__main__":
    four_wild_cards()
    indian()
    scenes()
    wild_gin()
    manipulation()
