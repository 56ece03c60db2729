"""The coach of the games besides gin: python -m tests.benchmarks.family_coach PART [GAME...]

The parts are examples, costs and reversals.
"""

import random
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import count, islice

from rummy import Random, Voice, analyse, by_rank, format_cards, installed
from rummy.coaching.choices import choice_at, choices
from rummy.coaching.rollouts import Rollouts
from rummy.model.chance import new_secret
from rummy.play.match import Match
from rummy_plugins.melding.bots.coaching.playing_out import TrialHand
from tests.benchmarks.ladder import SEED
from tests.support import played, short_rules

GAMES = ["basic", "rummy500", "canasta", "indian", "contract", "manipulation"]
POSITIONS, DEALS = 200, 20
# One pile swings a hand of Canasta so far that it takes more mistakes to see their cost.
MISTAKES = dict.fromkeys(GAMES, 500) | {"canasta": 2500}


@cache
def table_of(name):
    game = installed().new_game(name)
    return game, {level: installed().new_bot(level, game) for level in ("easy", "normal", "expert")}


def mistakes_in_a_hand(name, seed):
    """Each with its match, of a hand that `easy` and `normal` play by turns."""
    game, bots = table_of(name)
    match, coach = Match(game, new_secret(seed)), bots["expert"]
    match.deal()
    while match.turn:
        move = match.ask(bots["easy" if (match.turn + seed) % 2 else "normal"])
        if (cost := coach.cost(match.question(), move)) > coach.noise_in(game):
            yield match, move, cost
        match.play(move)


def examples(name):
    coach, voice = table_of(name)[1]["expert"], Voice([])
    found = (each for seed in count(SEED) for each in mistakes_in_a_hand(name, seed))
    for match, move, cost in islice(found, 0, 90, 3):
        turn = match.question()
        board = turn.view.board
        melds = ", ".join(f"p{meld.owner} {format_cards(meld.cards)}" for meld in board.melds)
        hand, pile = format_cards(by_rank(turn.view.hand)), format_cards(board.pile[-3:])
        print(f"p{turn.seat} [{hand}] pile ({len(board.pile)}) {pile}; cut {board.cut}; {melds}")
        print(f"  {move} -> {coach.choose(turn)} ({cost:.0f}): {coach.reason(turn, voice, move)}")
        print(f"  hint: {coach.reason(turn, voice)}")


def real_losses(name, seed):
    """The expert plays the real deal out twice: after its own move, and after the mistake."""
    game, bots = table_of(name)
    coach, found = bots["expert"], []
    for match, move, cost in mistakes_in_a_hand(name, seed):
        leads = []
        for each in (match.ask(coach), move):
            events = match.public_events(match.hand_start)
            hand = TrialHand(game, match.state, events, Random(b"", seed, 0))
            hand.play(each)
            leads.append(game.lead(hand.play_out(coach.choose), match.turn))
        found.append((cost, leads[0] - leads[1]))
    return found


def costs(name):
    found, seeds = [], count(SEED)
    with ProcessPoolExecutor() as pool:
        while len(found) < MISTAKES[name]:
            for each in pool.map(partial(real_losses, name), islice(seeds, 10)):
                found += each
    said, lost = zip(*found, strict=True)
    margin = 1.96 * statistics.stdev(lost) / len(lost) ** 0.5
    means = f"{statistics.fmean(said):.1f} | {statistics.fmean(lost):.1f} ± {margin:.1f}"
    print(f"| `{name}` | {len(found):,} | {means} |", flush=True)


def a_game_of(name, seed):
    players = ["normal"] * table_of(name)[0].rules.seats
    return played(players, game=name, rules=short_rules(name), seed=seed)


def claims_at(name, seed):
    """For each claim that one move beats another, whether a longer run puts them the other way."""
    record, chance = a_game_of(name, seed), random.Random(seed)
    places = [each.place for each in choices(record) if len(each.match.question().moves()) > 1]
    hand, move = chance.choice(places)
    best, *others = analyse(record, hand=hand, move=move, rollouts=DEALS, top=3).moves
    if not (beaten := [each.move for each in others if not each.about_equal]):
        return []
    moves = [record.game.parse_move(each) for each in (best.move, *beaten)]
    trial = Rollouts(choice_at(record, hand, move), table_of(name)[1]["expert"], moves)
    trial.play(range(DEALS, 11 * DEALS))
    found = [trial.cost(0, at) for at in range(1, len(moves))]
    return [(each.is_a_loss(), each.cost > 0) for each in found]


def reversals(name):
    seeds = range(SEED, SEED + POSITIONS // len(GAMES) + 1)
    with ProcessPoolExecutor() as pool:
        found = [claim for each in pool.map(partial(claims_at, name), seeds) for claim in each]
    clearly, at_all = (sum(each) for each in zip(*found, strict=True))
    print(f"{name}: of {len(found)} claims, {clearly} clearly reversed, {at_all} in the mean")


if __name__ == "__main__":
    part = {each.__name__: each for each in (examples, costs, reversals)}[sys.argv[1]]
    for game_name in sys.argv[2:] or GAMES:
        part(game_name)
