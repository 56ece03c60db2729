"""The rules and the opponents that the expert trains against. It sits in seat 0."""

from typing import Any

import numpy as np

from rummy_plugins.gin_expert.sight import NO_CARD
from rummy_plugins.gin_expert.survey import WHOLE_PACK, numbers_in
from rummy_plugins.gin_expert.training.compiled import EVERY_SUIT, jit
from rummy_plugins.gin_expert.training.table import Table, knock, leave, solver_of, throw, top_card

ANY_MELD, BETTER_MELD, LOW_CARDS_TOO = range(3)
_STYLE = ["learns", "lookahead", "caution", "noise", "taking", "early", "late_limit"]
# `caution` and `noise` are in tenths.
STYLES = {
    "simple": (0, 0, 0, 0, ANY_MELD, 99, 0),
    "patient": (0, 18, 10, 0, BETTER_MELD, 3, 0),
    "itself": (1, 0, 0, 0, 0, 0, 0),
}
_SHARES = {"simple": 0.27, "patient": 0.33, "itself": 0.2, "stranger": 0.2}

STANDARD = {
    "target": 100,
    "limit": 10,
    "gin_bonus": 25,
    "undercut_bonus": 25,
    "big_gin_bonus": 31,
    "ties_push": 0,
    "aces": 0,
    "ace_value": 1,
    "hand_size": 10,
    "oklahoma": 0,
}
_TABLES: list[tuple[float, dict[str, int]]] = [
    (0.35, {"big_gin_bonus": 0}),
    (0.25, {}),
    (0.1, {"oklahoma": 1}),
    (0.04, {"limit": 0}),
    (0.07, {"gin_bonus": 20, "undercut_bonus": 10, "big_gin_bonus": 0}),
    (0.07, {"aces": 2, "ace_value": 15}),
]
_HOUSE_RULES = {
    "target": (30, 50, 150, 200, 250),
    "limit": tuple(range(10)),
    "gin_bonus": (0, 10, 20, 40, 60),
    "undercut_bonus": (0, 10, 15, 40, 60),
    "ties_push": (1,),
    "aces": (1, 2),
    "ace_value": (15,),
    "hand_size": (7, 8, 9),
    "oklahoma": (1,),
}


def draw_setting(random: np.random.Generator) -> dict[str, int]:
    """The rules and the opponent for one game."""
    lot, changes = random.random(), None
    for share, named in _TABLES:
        if 0 <= lot < share:
            changes = named
        lot -= share
    if changes is None:
        chosen = [name for name in _HOUSE_RULES if random.random() < 0.3]
        changes = {name: int(random.choice(_HOUSE_RULES[name])) for name in chosen}
    opponent = str(random.choice(list(_SHARES), p=list(_SHARES.values())))
    return STANDARD | changes | style_of(opponent, random)


def style_of(opponent: str, random: np.random.Generator) -> dict[str, int]:
    choices = [(0,), (0, 2, 5, 18), (0, 3, 10), (0, 10, 40), range(3), (2, 4, 6, 99), (0, 2, 5)]
    style = STYLES.get(opponent) or [int(random.choice(list(each))) for each in choices]
    return dict(zip(_STYLE, style, strict=True))


@jit
def takes(table: Table) -> bool:
    solver, hand, top = solver_of(table), table.hands[table.turn], top_card(table)
    if table.taking == ANY_MELD:
        return bool(solver.outs(hand) >> top & 1)
    before, after = solver.deadwood(hand), solver.best_discards(hand | 1 << top, hand)[0]
    if table.taking == LOW_CARDS_TOO and solver.values[top] <= 3 and after <= before - 5:
        return True
    return bool(solver.deadwood(hand | 1 << top) < before + solver.values[top] and after < before)


@jit
def discard_costs(table: Table, hand: int, allowed: int) -> Any:
    """For each card, what throwing it costs in the eyes of this table's opponent."""
    solver, costs = solver_of(table), np.full(52, np.inf)
    least, best = solver.best_discards(hand, allowed)
    if not least or not (table.lookahead or table.caution or table.noise):
        for card in numbers_in(best):
            costs[card] = 0
        return costs
    whole, loose, highest = solver.deadwood(hand), 0, 0
    for card in numbers_in(allowed):
        if solver.deadwood(hand ^ 1 << card) + solver.values[card] == whole:
            loose, highest = loose | 1 << card, max(highest, solver.values[card])
    known = table.known & ~hand
    unseen = WHOLE_PACK & ~(hand | known | table.pile)
    weight = table.lookahead * 0.9 ** table.own_turns[table.turn]
    for card in numbers_in(loose if loose else allowed):
        if solver.values[card] >= highest - 5:
            kept = hand ^ 1 << card
            costs[card] = solver.deadwood(kept) + table.caution * _danger(card, known, unseen) / 10
            if weight:
                costs[card] += weight * _best_draws(solver, kept, unseen)
    return costs


@jit
def _best_draws(solver: Any, kept: int, unseen: int) -> float:
    outs, now = solver.outs(kept), solver.deadwood(kept)
    lighter, results = solver.best_discards(kept, kept)[0], np.empty(unseen.bit_count())
    for at, card in enumerate(numbers_in(unseen)):
        if outs >> card & 1:
            results[at] = solver.best_discards(kept | 1 << card, WHOLE_PACK)[0]
        else:
            results[at] = min(now, lighter + solver.values[card])
    return float(np.sort(results)[:7].mean())


@jit
def _danger(card: int, known: int, unseen: int) -> int:
    rank, suit = card % 13, card // 13 * 13
    # Five bits, with the card in the middle.
    held = (known >> suit & 8191) << 2 >> rank & 0b11011
    gone = ~(((known | unseen) >> suit & 8191) << 2 >> rank) & 0b11011
    completes = held & 3 == 3 or held & 10 == 10 or held & 24 == 24
    blocked = gone & 3 and gone & 10 and gone & 24
    danger = 20 if completes else 5 * (held & 10).bit_count() + 3 * (held & 17).bit_count()
    danger -= 10 if blocked else 5 * (gone & 10).bit_count() + 3 * (gone & 17).bit_count()
    others = EVERY_SUIT << rank ^ 1 << card
    danger += (0, 4, 20, 20)[(others & known).bit_count()]
    return danger - (0, 4, 10, 10)[(others & ~(known | unseen)).bit_count()]


@jit
def play_opponent(table: Table, random: np.random.Generator) -> None:
    hand = allowed = table.hands[table.turn]
    top = top_card(table)
    if top != NO_CARD:
        if not takes(table):
            leave(table)
            return
        hand |= 1 << top
    costs = discard_costs(table, hand, allowed)
    for each in numbers_in(allowed):
        costs[each] += random.random() * (table.noise / 10 + 1e-6)
    card, solver = int(costs.argmin()), solver_of(table)
    kept = hand ^ 1 << card
    limit = table.limit if table.own_turns[table.turn] < table.early else table.late_limit
    if solver.deadwood(kept) <= min(limit, table.limit):
        runs, sets = solver.melded(kept)
        knock(table, kept, card, runs, sets)
    else:
        throw(table, card)
