"""Tunes the melding games' weights by self-play: python -m tests.benchmarks.tune GAME SEATS ROUNDS

GAME may be a file. In each round, every weight is nudged up or down by chance, and that player
meets the one with the opposite nudges, on the same deal from both sides. The weights then move
toward the winner's. This is simultaneous perturbation, as chess engines are tuned.
"""

import math
import random
import sys
from functools import cache
from multiprocessing import Pool
from statistics import fmean

from rummy import Bot, installed
from rummy.model.chance import new_secret
from rummy.play.match import Match
from rummy_plugins.melding.bots.player import chosen_by, judge_of
from rummy_plugins.melding.bots.skill import EXPERT

DEALS_A_ROUND = 100
NUDGE = 0.35
STEP = 0.5


class Nudged(Bot):
    name = "nudged"

    def __init__(self, shifts):
        self.shifts, self.tables = shifts, {}

    def choose(self, turn):
        judge = judge_of(turn, EXPERT)
        usual = self.tables[id(judge.weights)] = judge.weights
        judge.weights = {term: usual[term] * math.exp(self.shifts(term)) for term in usual}
        return chosen_by(judge)


def sign(deal, term):
    return random.Random(f"{deal} {term}").choice((-1, 1))


def nudged(shifts, deal, direction):
    known = {}

    def shift(term):
        if term not in known:
            known[term] = shifts.get(term, 0) + direction * NUDGE * sign(deal, term)
        return known[term]

    return Nudged(shift)


@cache
def game_of(name, seats):
    return installed().new_game(name, (), None, seats)


def lead_of_the_nudges(name, seats, shifts, deal):
    game = game_of(name, seats)
    bots, lead = [nudged(shifts, deal, 1), nudged(shifts, deal, -1)], 0
    for first in (0, 1):
        match = Match(game, new_secret(f"tuning {deal}"))
        match.play_out({seat: bots[(seat - 1 + first) % 2] for seat in range(1, seats + 1)}, 1)
        lead += game.lead(match.results[0], 1) * (-1 if first else 1)
    return lead, list(bots[0].tables.values())


def tune(name, seats, rounds, pool):
    shifts, history, tables = {}, [], []
    for number in range(rounds):
        deals = range(number * DEALS_A_ROUND, (number + 1) * DEALS_A_ROUND)
        results = pool.starmap(lead_of_the_nudges, [(name, seats, shifts, deal) for deal in deals])
        leads, tables = [lead for lead, _ in results], results[0][1]
        spread = fmean(lead**2 for lead in leads) ** 0.5 or 1
        for term in {term for table in tables for term in table}:
            slope = fmean(sign(deal, term) * lead for deal, lead in zip(deals, leads, strict=True))
            shifts[term] = shifts.get(term, 0) + STEP * slope / spread
        history.append(dict(shifts))
    settled = history[-(rounds // 3 + 1) :]
    for table in tables:
        for term, weight in table.items():
            shift = fmean(each.get(term, 0) for each in settled)
            print(f'    "{term}": {weight * math.exp(shift):.3g},  # was {weight:g}')
        print()


if __name__ == "__main__":
    with Pool() as workers:
        tune(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), workers)
