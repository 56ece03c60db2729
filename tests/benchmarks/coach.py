"""The coach: python -m tests.benchmarks.coach [reasons examples ratings rollouts guesses]"""

import random
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice

from rummy import Voice, analyse, by_rank, installed, sentence
from rummy.coaching.choices import choices
from rummy.coaching.decisions import Grader
from rummy.coaching.progress import rating_of
from rummy.model.bots import LEVELS
from rummy_plugins.gin import Knock, cards_of, mask_of
from rummy_plugins.gin.expert.endgame import points_of_knock
from rummy_plugins.gin.expert.imagining import their_hands
from rummy_plugins.gin.expert.judgement import Judgement
from tests.benchmarks.ladder import SEED
from tests.benchmarks.measure import RUMMY, run
from tests.reasons import NOTHING_CLEAR, PRICE, facts_in_favour, has_false_cards, has_false_deadwood
from tests.support import played, short_rules

EXPERT = installed().new_bot("expert", "gin")
_PAIRS = [("normal", "hard"), ("hard", "patient"), ("simple", "normal"), ("easy", "hard")]
_VARIANTS = [[], ["oklahoma"], ["eaai"], [], ["straight"]]
_RATED_GAMES = 60


def mistakes(first_seed=SEED):
    for seed in count(first_seed):
        record = played(_PAIRS[seed % 4], seed=seed, variants=_VARIANTS[seed % 5])
        for choice in choices(record):
            turn, move = choice.match.question(), choice.played
            if not choice.match.automatic_move and EXPERT.cost(turn, move) > EXPERT.noise:
                yield turn, move


def reasons():
    counts = Counter()
    for turn, move in islice(mistakes(), 1000):
        best, reason = EXPERT.choose(turn), EXPERT.reason(turn, Voice([]), move)
        is_unclear = NOTHING_CLEAR in reason
        faults = {
            "with no fact in favour": not (is_unclear or facts_in_favour(reason, str(best))),
            "with false deadwood": has_false_deadwood(reason, turn, best, move),
            "with false cards": has_false_cards(reason, turn),
        }
        counts.update({"mistakes": 1, "nothing clear": is_unclear, "priced": PRICE in reason})
        counts.update(faults)
        if any(faults.values()):
            print(f"{move} -> {best}: {reason}")
    print(dict(counts))


def examples(first_seed=SEED):
    """A hundred mistakes for a reader to judge: the position, the two moves and the reason."""
    voice = Voice([])
    for number, (turn, move) in enumerate(islice(mistakes(first_seed), 0, 500, 5), 1):
        best, reason = EXPERT.choose(turn), EXPERT.reason(turn, voice, move)
        board, observation = turn.view.board, Judgement(turn).observation
        thrown, taken, declined = (
            voice.cards(cards_of(each))
            for each in (observation.thrown, observation.theirs, observation.declined)
        )
        print(f"{number}. Hand: {voice.cards(by_rank(turn.view.cards))}")
        print(f"  Pile, top last: {voice.cards(board.pile)}. Stock: {board.stock_size}.")
        print(f"  The opponent threw {thrown}; passed up {declined}; took and holds {taken}.")
        needs = f"You need {observation.own_need}, they {observation.their_need}"
        print(f"  Knock limit {observation.limit}. {needs}.")
        print(f"  Played: {'draw' if move.drawn else move}. Better: {best}.")
        print(f"  Reason: {sentence(reason)}")


def costs_in(level, seed):
    record = played((level, "patient"), seed=seed)
    return [each.cost for each in Grader(record, None).decisions(1)]


def ratings():
    """Each level's loss, and how often ten games each, drawn by lot, put the levels in order."""
    with ProcessPoolExecutor() as pool:
        seeds = range(SEED, SEED + _RATED_GAMES)
        games = {level: list(pool.map(costs_in, [level] * len(seeds), seeds)) for level in LEVELS}
    for level, each in games.items():
        costs = [cost for game in each for cost in game]
        mistaken = statistics.fmean(cost > EXPERT.noise for cost in costs)
        print(f"| `{level}` | {statistics.fmean(costs):.2f} | {mistaken:.1%} |")
    lots, in_order = random.Random(SEED), 0
    for _ in range(1000):
        drawn = [lots.choices(each, k=10) for each in games.values()]
        losses = [sum(map(sum, ten)) / sum(map(len, ten)) for ten in drawn]
        rated = [rating_of(loss, EXPERT.scale) for loss in losses]
        in_order += rated == sorted(set(rated))
    print(f"in order: {in_order} of 1,000")


def rollouts():
    position = ["--cards", "2s 3s 4s 6c 6d Th 8s 9s Kd 4h Qd", "--pile", "9c", "--top", 5]
    run(RUMMY, "analyse", *position, "--rollout", 2)
    seconds = run(RUMMY, "analyse", *position, "--rollout", 1000, one_core=True).seconds
    print(f"gin, five moves 1,000 times each from the first turn: {seconds:.1f} s")
    for game in installed().game_names()[1:]:
        players = ["hard"] * installed().new_game(game).rules.seats
        record = played(players, game=game, rules=short_rules(game))
        started = time.perf_counter()
        found = analyse(record, hand=1, move=3, rollouts=4, top=2)
        print(f"{game}: {4 * len(found.moves) / (time.perf_counter() - started):.0f} a second")


def guesses():
    """Whether imagined hands undercut a possible knock as often as the real ones."""
    found = []
    for seed in range(SEED, SEED + 60):
        for choice in choices(played(("expert", "expert"), seed=seed)):
            turn = choice.match.question()
            knocks = [move for move in turn.moves() if isinstance(move, Knock)]
            if knocks:
                judgement, solver = Judgement(turn), turn.game.solver
                layout = solver.layout(turn.view.hand ^ mask_of([knocks[0].card]))
                real = choice.match.state.hands[turn.view.board.waiting - 1]
                *imagined, truth = (
                    points_of_knock(
                        judgement.observation, solver, layout.melds, layout.deadwood, hand
                    )
                    < 0
                    for hand in (*their_hands(judgement, 100, 0), real)
                )
                found.append((statistics.fmean(imagined), truth))
    for low, high in ((0, 0.1), (0.1, 0.3), (0.3, 0.6), (0.6, 1.1)):
        said, real = zip(*(each for each in found if low <= each[0] < high), strict=True)
        print(f"| {len(said):,} | {statistics.fmean(said):.0%} | {statistics.fmean(real):.0%} |")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (reasons, examples, ratings, rollouts, guesses)}
    for name in sys.argv[1:] or parts:
        parts[name]()
