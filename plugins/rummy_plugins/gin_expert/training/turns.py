"""Brings many tables to the learner's next choice, and describes them with their hidden cards."""

import numpy as np

from rummy_plugins.gin_expert import features
from rummy_plugins.gin_expert.belief import Array
from rummy_plugins.gin_expert.features import FEATURES_FROM, MOST_OPTIONS, Option
from rummy_plugins.gin_expert.sight import MOST_NEEDED, NO_CARD, Sight
from rummy_plugins.gin_expert.survey import GUESSES, WHOLE_PACK, numbers_in
from rummy_plugins.gin_expert.training import table as rules
from rummy_plugins.gin_expert.training.compiled import FastSolver, jit
from rummy_plugins.gin_expert.training.pool import play_opponent
from rummy_plugins.gin_expert.training.table import Table, sight_of, solver_of
from rummy_plugins.gin_expert.training.worth import worth

FEATURES = len(Option._fields) - FEATURES_FROM
SECRETS = 30
_SIGHT = len(Sight._fields)


@jit
def deal_all(tables: Array, random: np.random.Generator) -> None:
    for table in tables:
        for at in range(52):
            other = int(random.random() * (at + 1))
            table.deck[at] = table.deck[other]
            table.deck[other] = at
        rules.deal(table)


@jit
def advance(tables: Array, curiosity: float, random: np.random.Generator) -> tuple[Array, ...]:
    """The numbers of the tables still in play, their sights, and which to look at thoroughly."""
    numbers, thorough = np.empty(len(tables), np.int64), np.empty(len(tables), np.int64)
    sights, count = np.empty((len(tables), _SIGHT), np.int64), 0
    for number, table in enumerate(tables):
        while not table.over:
            if table.turn and not table.learns:
                play_opponent(table, random)
                continue
            sight, curious = sight_of(table), random.random() < curiosity
            if curious or sight.top == NO_CARD or features.worth_a_look(sight, solver_of(table)):
                numbers[count], thorough[count] = number, curious
                for at in range(_SIGHT):
                    sights[count, at] = sight[at]
                count += 1
                break
            rules.leave(table)
    return numbers[:count], sights[:count], thorough[:count]


@jit
def _answers(table: Table) -> tuple[int, int, int, int, int, int]:
    """The true answer to each of a belief's guesses, as masks."""
    solver, theirs = solver_of(table), table.hands[1 - table.turn]
    loose, now = features.loose_cards(solver, theirs), solver.deadwood(theirs)
    outs, lighter = solver.outs(theirs), solver.best_discards(theirs, theirs)[0]
    melds = knocks = gins = 0
    for card in numbers_in(WHOLE_PACK & ~theirs):
        after = lighter + solver.values[card]
        if outs >> card & 1:
            after = solver.best_discards(theirs | 1 << card, theirs)[0]
            melds |= (after < now) << card
        knocks |= (after <= table.limit and after < now) << card
        gins |= (after == 0) << card
    stock = WHOLE_PACK & ~(table.hands[0] | table.hands[1] | table.pile)
    return stock, loose, melds, solver.outs(theirs ^ loose) & ~theirs, knocks, gins


@jit
def describe(tables: Array, numbers: Array, beliefs: Array, thorough: Array) -> tuple[Array, ...]:
    """For each table, its options' cards (or `NO_CARD`), and the answers to the guesses.

    Then for each option: its features and secrets, and the worth of knocking, or NaN.
    """
    cards = np.full((len(numbers), MOST_OPTIONS), NO_CARD)
    answers = np.empty((len(numbers), GUESSES), np.int64)
    rows = np.empty((cards.size, FEATURES + SECRETS), np.float32)
    knocks, count = np.full(cards.shape, np.nan, np.float32), 0
    for at, number in enumerate(numbers):
        table = tables[number]
        sight, solver, counter = sight_of(table), solver_of(table), FastSolver(table.aces, 0)
        truth = _answers(table)
        for guess in range(GUESSES):
            answers[at, guess] = truth[guess]
        found = features.options(sight, solver, counter, beliefs[at], thorough[at] > 0)
        their_runs, their_sets = solver.melded(table.hands[1 - table.turn])
        for place, option in enumerate(found):
            runs, sets = solver.melded(option.kept)
            points = rules.knock_points(table, option.kept, option.card, runs, sets)
            if option.can_knock and not option.leaves:
                knocks[at, place] = worth(sight.own_need, sight.their_need, points)
            defence = solver.defence(option.kept, their_runs, their_sets)
            cards[at, place] = option.card
            for column in range(FEATURES):
                rows[count, column] = option[FEATURES_FROM + column]
            for column, secret in enumerate(_secrets(table, option, truth, points, defence)):
                rows[count, FEATURES + column] = secret
            count += 1
    return cards, answers, rows[:count], knocks


@jit
def _secrets(
    table: Table, option: Option, truth: tuple[int, ...], points: int, defence: int
) -> tuple[int, ...]:
    """What only the critic is told."""
    stock, loose, melds, _, knocks, gins = truth
    solver, theirs, card = solver_of(table), table.hands[1 - table.turn], option.card
    now, highest = solver.deadwood(theirs), 0
    for each in numbers_in(loose):
        highest = max(highest, solver.values[each])
    offered = not option.leaves or table.offer == 1
    fed = solver.best_discards(theirs | 1 << card, theirs)[0] if offered else now
    scripted = 1 - table.learns
    return (
        now,
        min(max(now - table.limit, 0), 12),
        loose.bit_count(),
        highest,
        min(fed - now, 0),
        offered * (melds >> card & 1),
        offered * (knocks >> card & 1),
        offered * (gins >> card & 1),
        100 * (melds & stock).bit_count() // table.stock,
        100 * (knocks & stock).bit_count() // table.stock,
        100 * (gins & stock).bit_count() // table.stock,
        (melds & option.loose).bit_count(),
        (gins & option.loose).bit_count(),
        100 * (option.outs & stock).bit_count() // table.stock,
        100 * (option.knock_outs & stock).bit_count() // table.stock,
        100 * (option.gin_outs & stock).bit_count() // table.stock,
        (option.outs & loose).bit_count(),
        (option.gin_outs & loose).bit_count(),
        (option.outs & theirs & ~loose).bit_count(),
        points,
        int(points > 0),
        defence,
        int(defence <= now),
        table.learns,
        scripted * table.lookahead,
        scripted * table.caution,
        scripted * table.noise,
        scripted * table.taking,
        int(table.own_turns[1] < table.early),
        scripted * min(table.early, 9) + table.late_limit,
    )


@jit
def play(tables: Array, numbers: Array, cards: Array, knocking: Array) -> None:
    for at, number in enumerate(numbers):
        table, card = tables[number], cards[at]
        top = rules.top_card(table)
        if card == top:
            rules.leave(table)
        elif knocking[at]:
            kept = (table.hands[table.turn] | (0 if top == NO_CARD else 1 << top)) ^ 1 << card
            runs, sets = solver_of(table).melded(kept)
            rules.knock(table, kept, card, runs, sets)
        else:
            rules.throw(table, card)


@jit
def results(tables: Array) -> Array:
    """The worth of the hand just ended to each seat of each table."""
    worths = np.empty((len(tables), 2), np.float32)
    for number, table in enumerate(tables):
        needs = np.minimum(table.target - table.scores + table.points, MOST_NEEDED)
        gain = table.points[0] - table.points[1]
        worths[number, 0] = worth(needs[0], needs[1], gain)
        worths[number, 1] = worth(needs[1], needs[0], -gain)
        table.dealer ^= table.points[0] != table.points[1]
    return worths
