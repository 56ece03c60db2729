import random

import numpy as np
import pytest

pytest.importorskip("pettingzoo", reason="environments need the envs extra")

from pettingzoo.test import api_test, seed_test

import rummy
from rummy import PACK, IllegalMoveError, SetupError, audit, installed
from rummy.play.match import Match
from rummy_plugins import envs
from rummy_plugins.envs.choosing import Choosing
from rummy_plugins.envs.gin_coding import CARDS, DISCARD, DRAW, KNOCK, PASS, ROWS, TAKE, Facts
from rummy_plugins.envs.policy import coding_for
from rummy_plugins.envs.word_coding import WORDS
from rummy_plugins.gin import Discard, Draw, Pass, Take
from tests.support import short_rules

# PettingZoo warns of a dict for an observation, though its own card games have them.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

GAMES = list(installed().of_kind("game"))
VARIANTS = list(installed().of_kind("variant", "gin"))


def compiled(test):
    return pytest.mark.slow(pytest.mark.xdist_group("numba")(test))


def greedy(observation, mask):
    """Takes what melds, and knocks as soon as it can."""
    rows = dict(zip(Facts._fields, observation[: ROWS * CARDS].reshape(ROWS, -1), strict=False))
    if mask[TAKE]:
        return TAKE if rows["top"] @ rows["outs"] else DRAW if mask[DRAW] else PASS
    card = int(rows["spare"].argmax())
    return next(action for action in (KNOCK + card, DISCARD + card, PASS) if mask[action])


class Greedy(envs.Policy):
    name = "greedy"
    game = "gin"

    def act(self, observation, action_mask):
        return greedy(observation, action_mask)


def run(env, choose, seed=1):
    env.reset(seed=seed)
    returns = {}
    for agent in env.agent_iter():
        seen, returns[agent], is_over, is_cut_short, _ = env.last()
        env.step(None if is_over or is_cut_short else choose(*seen.values()))
    return list(map(returns.get, env.possible_agents))


@pytest.mark.parametrize(
    ("game", "variants"),
    [
        ("gin", []),
        ("basic", []),
        *(pytest.param(each, [], marks=pytest.mark.slow) for each in GAMES if each != "gin"),
        *(pytest.param("gin", [each], marks=pytest.mark.slow) for each in VARIANTS),
    ],
)
def test_pettingzoos_own_tests(game, variants):
    api_test(envs.env(game, variants=variants), num_cycles=40)
    seed_test(lambda: envs.env(game, variants=variants), num_cycles=40)


@pytest.mark.parametrize("rules", [{}, {"fiftieth-card": True, "opening": "extra-card"}])
def test_an_episode_pays_what_its_log_scores(rules):
    hand, game = envs.env(rules=rules), envs.env(rules=rules, episode="game")
    returns, verdict = run(hand, greedy), audit(hand.record)
    ((one, two),) = (result.points for result in verdict.hands)
    assert verdict.ok
    assert returns == [one - two, two - one] != [0, 0]
    returns, verdict = run(game, greedy), audit(game.record)
    assert verdict.checks["deals"].status == "passed"
    assert returns == ([1, -1] if verdict.winners == (1,) else [-1, 1])


def test_a_seed_settles_the_episodes_after_it_too():
    def deals(env):
        env.reset(seed=3)
        first = env.last()[0]["observation"]
        env.reset()
        return first.tolist(), env.last()[0]["observation"].tolist()

    one, other = deals(envs.env()), deals(envs.env())
    assert one == other
    assert one[0] != one[1]


def observed(match, seat):
    turn, coding = match.as_seen_by(seat), coding_for(match.game)
    actions = Choosing(coding.spellings(turn.moves()) if match.turn == seat else {})
    return coding.observe(seat, turn.view, turn.events, actions), coding.mask(actions)


def dealt(game, deck):
    match = Match(game, b"secret")
    match.deal(match.next_deal(deck, 1))
    return match


@pytest.mark.one_quick_case
@pytest.mark.parametrize("name", GAMES)
def test_no_observation_changes_when_hidden_cards_do(name):
    game, luck = installed().new_game(name, rules=short_rules(name)), random.Random(1)
    deck = luck.sample(list(game.pack), len(game.pack))
    real, moves = dealt(game, deck), []
    for _ in range(8):
        moves.append(luck.choice(real.question().moves()))
        real.play(moves[-1])
    compared, size = 0, len(real.events[0].hands[0])
    for _ in range(60):
        # One card of seat 2's deal changes places with one deep in the stock.
        other, here, there = deck[:], size + luck.randrange(size), -luck.randint(2, 15)
        other[here], other[there] = other[there], other[here]
        twin = dealt(game, other)
        try:
            for move in moves:
                twin.play(move)
        except IllegalMoveError:
            continue
        if twin.as_seen_by(1).events == real.as_seen_by(1).events and other != deck:
            compared += 1
            assert all(map(np.array_equal, observed(twin, 1), observed(real, 1)))
    assert compared > 10


def test_a_masked_action_is_refused_and_changes_nothing():
    env = envs.env()
    env.reset(seed=1)
    before = env.record.lines
    for action in (DISCARD, -1, 500, "pass", 0.0, None):
        with pytest.raises(IllegalMoveError, match="the action mask allows 0, 2, not"):
            env.step(action)
    assert env.record.lines == before


def test_rendering_shows_only_the_selected_agents_cards():
    env = envs.env(render_mode="ansi")
    env.reset(seed=1)
    seat = env.possible_agents.index(env.agent_selection)
    hands, words = env.record.outline[1].hands, env.render().replace(",", " ").split()
    assert all(str(card) in words for card in hands[seat])
    assert not any(str(card) in words for card in hands[1 - seat])


def test_a_policy_plays_as_a_bot():
    report = rummy.simulate("gin", [Greedy, "random"], games=4, seed=1, workers=1)
    assert report.players[0].wins == 4


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: envs.env(episode="hands"), "episode"),
        (lambda: envs.env(render_mode="rgb_array"), "render mode"),
        (lambda: envs.env(variants="oklahoma"), "variants is a list"),
        (lambda: envs.vector_env().reset(options={"mask": []}), "reset_mask"),
        (lambda: envs.vector_env("canasta"), "only gin"),
        (lambda: envs.vector_env(variants=["joker"]), "the variant joker"),
        (lambda: envs.vector_env(opponent="hard"), "simple, patient, expert"),
        (lambda: envs.vector_env(num_envs=0), "num_envs"),
    ],
)
@compiled
def test_what_cannot_be_had_is_refused_by_name(make, message):
    with pytest.raises(SetupError, match=message):
        make()


def step_all(env, observations, info):
    return env.step([greedy(*each) for each in zip(observations, info["action_mask"], strict=True)])


def catch_up(match, table):
    """Make the opponent's moves in the engine, as the compiled table logged them."""
    while match.turn == 2 or len(match.question().moves()) == 1:
        board = match.view(None).board
        _, took, thrown = table["log"][board.turns]
        if board.phase == "stock":
            match.play(Draw())
        elif board.phase == "discard":
            match.play(Discard(PACK[thrown]))
        elif board.phase == "offer":
            match.play(Pass() if table["passed"][1] else Take())
        else:
            match.play(Take() if took else Draw())


@compiled
@pytest.mark.parametrize(
    ("opponent", "variants", "rules"),
    [
        ("simple", [], {}),
        ("patient", ["oklahoma"], {"hand-size": 7}),
        ("expert", [], {"aces": "wrap", "ace-value": 15, "knock-limit": 0}),
    ],
)
def test_the_vector_environment_shows_what_the_engine_would(opponent, variants, rules):
    env = envs.vector_env(num_envs=60, opponent=opponent, variants=variants, rules=rules)
    game, luck = installed().new_game("gin", variants, rules), np.random.default_rng(1)
    observations, info = env.reset(seed=1)
    matches = {}
    for number, table in enumerate(env._tables):
        matches[number] = Match(game, b"secret")
        deck = [PACK[card] for card in table["deck"]]
        matches[number].deal(matches[number].next_deal(deck, int(table["dealer"]) + 1))
    compared = 0
    while matches:
        actions = [
            greedy(seen, mask) if luck.random() < 0.9 else luck.choice(np.flatnonzero(mask))
            for seen, mask in zip(observations, info["action_mask"], strict=True)
        ]
        for number, match in matches.items():
            catch_up(match, env._tables[number])
            seen, mask = observed(match, 1)
            assert np.array_equal(seen, observations[number])
            assert np.array_equal(mask, info["action_mask"][number])
            match.play(coding_for(game).spellings(match.question().moves())[actions[number],])
            compared += 1
        observations, _, is_over, _, info = env.step(actions)
        matches = {number: match for number, match in matches.items() if not is_over[number]}
    assert compared > 400


@compiled
@pytest.mark.parametrize("episode", ["hand", "game"])
def test_vector_episodes_end_pay_and_start_again(episode):
    def rewards_from(seed):
        env, paid, was_over = envs.vector_env(num_envs=16, episode=episode), [], np.zeros(16, bool)
        observations, info = env.reset(seed=seed)
        for _ in range(400):
            observations, rewards, is_over, _, info = step_all(env, observations, info)
            assert observations in env.observation_space
            assert not (is_over & was_over).any()
            assert not rewards[~is_over].any()
            assert np.array_equal(observations.any(1), ~is_over)
            paid, was_over = [*paid, *rewards[is_over]], is_over
        return paid

    paid = rewards_from(1)
    assert paid == rewards_from(1) != rewards_from(2)
    assert 0.3 < np.mean(np.array(paid) > 0) < 0.7, "greedy is much like simple"
    assert (set(paid) == {1, -1}) == (episode == "game")


@compiled
def test_some_tables_can_be_reset_and_a_masked_action_moves_none():
    env = envs.vector_env(num_envs=4)
    before, info = env.reset(seed=1)
    with pytest.raises(IllegalMoveError, match="table 3"):
        env.step([*info["action_mask"].argmax(1)[:3], KNOCK + 52])
    with pytest.raises(SetupError, match="4 values"):
        env.step([0.5] * 4)
    after, _ = env.reset(options={"reset_mask": np.array([True, False, False, True])})
    assert (before == after).all(1).tolist() == [False, True, True, False]


@pytest.mark.parametrize("game", ["basic", "canasta", "indian", "manipulation", "hand-and-foot"])
def test_in_version_2_the_actions_spell_the_move_that_is_made(game):
    env, chance, said = envs.env(game, version=2), random.Random(1), set()
    env.reset(seed=1)
    for agent in env.agent_iter(150):
        seen, _, is_over, _, info = env.last()
        if is_over:
            break
        assert env.observation_space(agent).contains(seen)
        for action, move in info["moves"].items():
            assert WORDS[action] in f"{move} {str(move).lower()} (end)"
        said.add(WORDS[action := chance.choice(np.flatnonzero(seen["action_mask"]))])
        env.step(action)
    assert len(said) > 1
    assert audit(env.record).ok


def test_version_2_passes_pettingzoos_test_and_shows_the_wild_rank():
    api_test(envs.env("contract", version=2), num_cycles=20)
    env = envs.env("indian", version=2)
    env.reset(seed=1)
    rows = env.last()[0]["observation"][: 4 * 53].reshape(4, 53)
    (cut,) = np.flatnonzero(rows[3])
    assert set(np.flatnonzero(rows[2])) == {*range(cut % 13, 52, 13), 52}
    with pytest.raises(SetupError, match="gin has no version 2"):
        envs.env("gin", version=2)


def test_a_policy_of_version_2_is_asked_until_its_move_is_settled():
    class Hasty(envs.Policy):
        name, game, env_version = "hasty", "melding", 2

        def act(self, observation, action_mask):
            return np.flatnonzero(action_mask)[0]

    session = rummy.start("basic", [Hasty, "normal"], seed=1, rules={"target": 1})
    assert audit(session.record).finished


@compiled
def test_a_seed_counts_when_only_some_tables_are_reset():
    def after_resetting(first_seed):
        tables = envs.vector_env("gin", num_envs=2)
        before = tables.reset(seed=first_seed)[0]
        after = tables.reset(seed=7, options={"reset_mask": np.array([True, False])})[0]
        assert (after[1] == before[1]).all()
        return after[0]

    assert (after_resetting(1) == after_resetting(2)).all()
