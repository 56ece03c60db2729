"""Holds the compiled table, its solver and its players equal to the engine's."""

import random

import numpy as np
import pytest

pytest.importorskip("numba", reason="the compiled table needs the fast extra")

from rummy import PACK, SetupError, installed
from rummy.model import chance
from rummy.play.match import Match
from rummy_plugins.gin import BigGin, Discard, Draw, Pass, Take, mask_of
from rummy_plugins.gin.expert import belief, features
from rummy_plugins.gin.expert.fast import observations as observations
from rummy_plugins.gin.expert.fast import player
from rummy_plugins.gin.expert.fast.rollouts import exact_brain
from rummy_plugins.gin.expert.judgement import Judgement, counter_for
from rummy_plugins.gin.expert.rollouts import imagined, on_the_engine, rollouts
from rummy_plugins.gin.fast import bots, solver, table
from rummy_plugins.gin.fast.settings import ACE_RULES, Settings, settings_of
from rummy_plugins.gin.fast.tables import deal_all, follow, new_tables, play_out

# They share one process, since compiling takes most of their time.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("numba")]

HOUSE_RULES = {
    "target": (40, 120),
    "gin-bonus": (0, 40),
    "undercut-bonus": (0, 10),
    "big-gin": (False,),
    "big-gin-bonus": (5, 50),
    "aces": ACE_RULES,
    "ace-value": (15,),
    "next-dealer": ("winner", "loser"),
    "ties": ("push",),
    "hand-size": (7, 8, 9),
}
LIMITS = {"knock-limit": (0, 5)}
OKLAHOMA = {"ace-upcard": ("one",), "spades-double": (True,)}


def any_game(lot):
    variants = ["oklahoma"] * (lot.random() < 0.4)
    options = HOUSE_RULES | (OKLAHOMA if variants else LIMITS)
    rules = {name: lot.choice(values) for name, values in options.items() if lot.random() < 0.5}
    return installed().new_game("gin", variants, rules)


def side_by_side(game, names, seed, hands=12):
    """Plays a game on both. Before each choice it gives the match, the table and the bot's move."""
    match, tables = Match(game, chance.new_secret(seed)), new_tables(settings_of(game), 1, seed)
    players, fast = [installed().new_bot(name, "gin") for name in names], tables[0]
    while not match.ending and match.hand < hands:
        seen, dealer = len(match.events), fast["dealer"]
        match.deal()
        assert match.hand == 1 or match.view(None).board.dealer == dealer + 1
        while True:
            follow(fast, match.events[seen:])
            seen = len(match.events)
            if not match.turn:
                break
            view, move = match.view(match.turn), match.ask(players[match.turn - 1])
            assert (fast["over"], fast["turn"] + 1) == (0, match.turn)
            if view.board.phase != "stock":
                assert (fast["hands"][fast["turn"]], fast["limit"]) == (
                    view.hand,
                    view.board.knock_limit,
                )
                yield match, fast, move
            match.play(move)
        assert fast["over"]
        assert tuple(fast["points"]) == match.results[-1].points
        assert table.is_won(fast) == bool(match.ending)


@pytest.mark.parametrize("seed", range(60))
def test_the_table_follows_the_engine_move_for_move(seed):
    lot = random.Random(seed)
    names = lot.choices(["hard", "normal", "simple", "random"], k=2)
    for match, fast, _ in side_by_side(any_game(lot), names, seed):
        assert observations.observation_of(fast) == Judgement(match.question()).observation


def test_big_gin_scores_as_in_the_engine():
    game = installed().new_game("gin", rules={"knock-limit": 0, "target": 9999})
    moves = [move for *_, move in side_by_side(game, ["normal", "normal"], 1, 100)]
    assert BigGin() in moves


@pytest.mark.parametrize("seed", range(12))
def test_the_expert_is_told_the_same_and_agrees(seed):
    agreed = []
    for match, fast, move in side_by_side(any_game(random.Random(seed)), ["expert"] * 2, seed, 4):
        judgement = Judgement(match.question())
        observation, compiled = judgement.observation, table.solver_of(fast)
        assert (
            observations.card_inputs(observation, compiled)
            == belief.card_inputs(np.array([observation]))
        ).all()
        guesses = observations.read(exact_brain().reader, observation, compiled).tolist()
        assert guesses == judgement.belief
        counter = counter_for(match.game.rules["aces"])
        found, inputs, values = player.weigh(fast, exact_brain(), True)
        assert found == features.options(observation, judgement.solver, counter, guesses, True)
        context = belief.context(np.array([observation]), np.array([guesses]))[0].tolist()
        assert inputs[0].tolist() == [*context, *found[0][features.FEATURES_FROM :]]
        assert values[:, 0].tolist() == judgement.played_on(found)
        if isinstance(move, Discard) and observation.stock > 4:
            option, knocks = player.best_option(fast, exact_brain(), np.int64(0))
            agreed.append((option.card, knocks) == (move.card, False))
    assert agreed
    assert all(agreed)


@pytest.mark.parametrize("name", bots.STYLES)
def test_the_scripts_choose_as_the_baselines_do(name):
    game, style = installed().new_game("gin", rules={"target": 600}), bots.STYLES[name]
    for match, fast, move in side_by_side(game, [name] * 2, 5, 30):
        if match.view(None).board.phase != "discard":
            assert bots.takes(fast, style) == isinstance(move, Take)
            continue
        assert bots.best_throws(fast, style) >> move.card & 1
        copy = np.array([fast])[0]
        bots.play_turn(copy, style)
        if bots.best_throws(fast, style).bit_count() == 1 and fast["stock"] > 2:
            assert copy["over"] == (not isinstance(move, Discard))


def test_many_tables_play_from_their_seeds():
    def scores(seed):
        tables = new_tables(Settings(), 300, seed)
        deal_all(tables)
        play_out(tables, bots.STYLES["patient"], bots.STYLES["simple"])
        assert tables["over"].all()
        return tables["scores"].tolist()

    assert scores(1) == scores(1) != scores(2)


@pytest.mark.parametrize("aces", ACE_RULES)
def test_the_solver_is_the_engines(aces):
    lot, compiled = random.Random(1), solver.FastSolver(ACE_RULES.index(aces), 1)
    plain = installed().new_game("gin", rules={"aces": aces}).solver
    crowded = [card for card in PACK if card.rank in (1, 2, 3, 4, 12, 13)]
    for _ in range(1000):
        cards = lot.sample(crowded, 21)
        hand, other = mask_of(cards[:11]), mask_of(cards[11:])
        assert solver.deadwood(compiled, hand) == plain.deadwood(hand)
        assert solver.outs(compiled, hand) == plain.outs(hand)
        assert solver.best_discards(compiled, hand, hand) == plain.best_discards(hand)
        runs, sets = solver.melded(compiled, hand)
        assert plain.points(hand ^ runs ^ sets) == plain.deadwood(hand)
        assert plain.deadwood(runs | sets) == 0
        melds = [each for rank in range(13) if (each := sets & mask_of(PACK[rank::13]))]
        for suit in range(4):
            melds += plain.layout(runs & mask_of(PACK[13 * suit : 13 * suit + 13])).melds
        left = plain.defence(other, tuple(melds)).deadwood
        assert solver.defence(compiled, other, runs, sets) == left


@pytest.mark.parametrize("seed", range(15))
def test_rollouts_are_exactly_the_engines(seed):
    match = Match(any_game(random.Random(seed)), chance.new_secret(seed))
    match.deal()
    for _ in range(seed):
        moves = match.question().moves()
        match.play(next(move for move in moves if isinstance(move, Pass | Draw | Discard)))
    turn = match.question()
    moves = turn.moves()[:2]
    assert rollouts(turn, moves, 20) == on_the_engine(turn, moves, *imagined(turn, 20, 0))


def test_rules_that_it_lacks_are_refused_by_name():
    with pytest.raises(SetupError, match="does not have the variant hollywood"):
        settings_of(installed().new_game("gin", ["hollywood"]))
