"""Whether rollouts bear out gin's large mistakes: python -m tests.benchmarks.verdicts [COUNT]"""

import statistics
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice

from threadpoolctl import threadpool_limits

from rummy import installed
from rummy.coaching.choices import choices
from rummy_plugins.gin import Knock
from tests.benchmarks.ladder import SEED
from tests.support import played

EXPERT = installed().new_bot("expert", "gin")
LARGE, DEALS = 4, 1000


def large_mistakes(seed):
    record = played(("easy", "normal"), seed=seed)
    for choice in choices(record):
        turn, move = choice.match.question(), choice.played
        is_judged = not (choice.match.automatic_move or turn.view.board.knock)
        if is_judged and EXPERT.cost(turn, move) > LARGE:
            yield turn, move


def places():
    """The seed and the number of every fourth large mistake, so that many games are used."""
    for seed in count(SEED):
        for number, _ in islice(enumerate(large_mistakes(seed)), 0, None, 4):
            yield seed, number


def loss_in_rollouts(place):
    seed, number = place
    turn, move = next(islice(large_mistakes(seed), number, None))
    best = EXPERT.choose(turn)
    with threadpool_limits(1):
        rows = EXPERT.rollouts(turn, [best, move], DEALS, seed)
    better, worse = (statistics.fmean(worth for worth, _ in row) for row in rows)
    kind = "with a knock" if Knock in (type(best), type(move)) else "without a knock"
    return kind, better - worse


if __name__ == "__main__":
    wanted, losses = int(sys.argv[1]) if sys.argv[1:] else 300, defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for kind, loss in pool.map(loss_in_rollouts, islice(places(), wanted)):
            losses[kind].append(loss)
    for kind, each in losses.items():
        upheld = sum(loss > EXPERT.noise for loss in each)
        overturned = sum(loss < 0 for loss in each)
        print(f"{kind}: {upheld} of {len(each)} still lose over 2 points, and {overturned} gain")
