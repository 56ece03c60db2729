"""The compiled table: python -m tests.benchmarks.compiled hands|rollouts|search|duel WEIGHTS"""

import os
import statistics
import sys
import time

import numpy as np
from threadpoolctl import threadpool_limits

from rummy_plugins.gin import Knock
from rummy_plugins.gin.expert import rollouts as expert
from rummy_plugins.gin.expert.fast.arena import win_rate
from rummy_plugins.gin.expert.fast.nets import brain_of
from rummy_plugins.gin.expert.fast.player import shipped
from rummy_plugins.gin.expert.judgement import Judgement
from rummy_plugins.gin.expert.training.league import EAAI, OPPONENTS
from rummy_plugins.gin.fast.bots import STYLES
from rummy_plugins.gin.fast.tables import deal_all, new_tables, play_out
from tests.benchmarks import peers
from tests.benchmarks.ladder import SEED
from tests.benchmarks.measure import medians
from tests.support import new_match

_CLOSE, _LATE, _DEALS = 3, 10, 100


def per_second(count, work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return count / (time.perf_counter() - started)


def hands():
    tables = new_tables(EAAI, 1000, SEED)

    def rounds(count):
        for _ in range(count):
            deal_all(tables)
            play_out(tables, STYLES["simple"], STYLES["simple"])

    rounds(1)
    ours, spiel = medians(
        [lambda: per_second(500_000, rounds, 500), lambda: 500 / peers.open_spiel(500)], 5
    )
    print(f"hands a second: {ours:,.0f}; OpenSpiel {spiel:,.0f} ({ours / spiel:,.0f}x)")


def discards(seeds):
    """Each of the expert's choices of a discard, in the first hand of games against itself."""
    for seed in seeds:
        match, bots = new_match(("expert", "expert"), seed=seed)
        match.deal()
        while match.turn:
            if match.view(None).board.phase == "discard":
                yield match, match.question()
            match.play_bot(bots[match.turn])


def rollouts():
    def rate(count, play):
        seconds = done = 0
        for number, (_, turn) in enumerate(discards(range(SEED, SEED + 5))):
            if number % 4 == 0:
                seconds += 1 / per_second(1, play, turn, [Judgement(turn).best()], count)
                done += count
        return done / seconds

    def plain(turn, moves, count):
        expert.on_the_engine(turn, moves, *expert.imagined(turn, count, 0))

    ours, engine = medians([lambda: rate(200, expert.rollouts), lambda: rate(10, plain)], 3)
    print(f"rollouts a second: {ours:,.0f}; the engine {engine:,.0f} ({ours / engine:.1f}x)")


def search():
    """What it gains, on the real deal, to settle a close choice by rollouts."""
    gains = {"knocks": [], "late discards": []}
    for match, turn in discards(range(SEED, SEED + 1500)):
        judgement = Judgement(turn)
        best = judgement.best()
        if not (judgement.plan.option.can_knock or turn.view.board.stock_size <= _LATE):
            continue
        others = [
            m
            for m in turn.moves()
            if getattr(m, "card", None) != getattr(best, "card", None) or type(m) is not type(best)
        ]
        rival = min(others, key=judgement.cost)
        if judgement.plan.is_gin or not 0 < judgement.cost(rival) <= _CLOSE:
            continue
        played_out = expert.valued(turn, expert.rollouts(turn, [best, rival], _DEALS))
        own, other = (sum(worth for worth, _ in row) for row in played_out)
        state, board = match.state, turn.view.board
        real = [state.hands[board.waiting - 1]], np.array([state.stock[-board.stock_size :]])
        results = expert.with_the_compiled_table(turn, [best, rival], *real)
        kept, changed = (turn.game.lead(result, turn.seat) for (result,) in results)
        kind = "knocks" if Knock in (type(best), type(rival)) else "late discards"
        gains[kind].append(int(changed - kept) * int(other > own))
    for kind, each in gains.items():
        margin = 1.96 * statistics.stdev(each) / len(each) ** 0.5
        print(
            f"{kind}: {statistics.mean(each):+.2f} ± {margin:.2f} points, in {len(each):,} choices"
        )


def duel(weights):
    brain = brain_of(np.load(weights))
    rate = win_rate(brain, OPPONENTS["rival"], shipped(), EAAI, 5000, SEED)
    print(f"those weights won {rate:.1%} of 10,000 games against the expert's")


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    threadpool_limits(1)
    {part.__name__: part for part in (hands, rollouts, search, duel)}[sys.argv[1]](*sys.argv[2:])
