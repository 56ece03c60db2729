"""Plays moves out to the end of the hand, every move on the same deals."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from statistics import fmean, variance

from rummy.coaching.choices import Choice
from rummy.coaching.estimates import Estimate
from rummy.coaching.worlds import Worlds
from rummy.errors import SetupError, blame
from rummy.model.bots import Bot, Coach
from rummy.model.events import HandEnded
from rummy.model.move import Move
from rummy.play.match import Match

MOST_ROLLOUTS = 100_000
# A bot may never end a hand, which then counts as one without a score.
_MOST_MOVES = 2000
_NOTICED_RATE = 0.05
_BATCHES = 10
NOT_SEPARATED = "the rollouts do not clearly separate the two"
# Outcomes whose names do not fit into a sentence.
_IN_WORDS = {
    "out": "going out",
    "declared": "declaring",
    "concealed": "going out concealed",
    "last-in": "drops",
    "blocked": "the lowest hand",
    "stock": "ended by the stock",
}


def usual_rollouts(bot: Bot) -> int:
    """How many times a bot plays a move out, unless it is told otherwise."""
    return bot.usual_rollouts if isinstance(bot, Coach) else 20


def batches(bot: Bot, rollouts: int) -> list[range]:
    """The numbers of so many deals, in runs between which progress can be shown."""
    if rollouts not in range(2, MOST_ROLLOUTS + 1):
        raise SetupError(f"give from 2 to {MOST_ROLLOUTS:,} rollouts, not {rollouts!r:.20}")
    size = max(2, usual_rollouts(bot) // _BATCHES)
    return [range(rollouts)[start : start + size] for start in range(0, rollouts, size)]


class Rollouts:
    """The results of playing some moves out. Each move is known by its index in `moves`."""

    def __init__(self, choice: Choice, bot: Bot, moves: Sequence[Move]) -> None:
        self._choice = choice
        self._bot = bot
        self._moves = moves
        self._worths: list[list[float]] = [[] for _ in moves]
        self._results: list[list[HandEnded]] = [[] for _ in moves]

    def play(self, deals: range) -> None:
        """Play every move out on the deals of these numbers, and add the results."""
        found = None
        if isinstance(self._bot, Coach):
            with blame(f"the bot {self._bot.title!r}"):
                turn = self._choice.match.question()
                found = self._bot.rollouts(turn, self._moves, len(deals), deals.start)
        for at, row in enumerate(found or zip(*map(self._one_deal, deals), strict=True)):
            self._worths[at] += [worth for worth, _ in row]
            self._results[at] += [result for _, result in row]

    @cached_property
    def _worlds(self) -> Worlds:
        return Worlds(self._choice)

    def _one_deal(self, number: int) -> list[tuple[float, HandEnded]]:
        results = list(
            map(self._finish, self._worlds.copies(number, len(self._moves)), self._moves)
        )
        return [(self._lead(result), result) for result in results]

    def _finish(self, match: Match, move: Move) -> HandEnded:
        match.apply(match.next_move(self._choice.seat, move), and_automatic=True)
        while match.turn and match.moves_made < self._choice.place.move + _MOST_MOVES:
            match.play_bot(self._bot)
        if match.results:
            return match.results[0]
        return HandEnded("unfinished", (0,) * match.game.rules.seats, ())

    def _lead(self, result: HandEnded) -> float:
        with blame(self._choice.match.culprit):
            return self._choice.match.game.lead(result, self._choice.seat)

    @property
    def count(self) -> int:
        """How many deals each move has been played on."""
        return len(self._worths[0])

    def worth(self, move: int) -> float:
        """A move's mean worth to the seat, which a coach may weigh by the game's score."""
        return fmean(self._worths[move])

    def points(self, move: int) -> float:
        """The mean lead, in points, with which the hand ended after a move."""
        return fmean(map(self._lead, self._results[move]))

    def cost(self, move: int, best: int) -> Estimate:
        """What a move loses against another.

        A few deals may agree by luck, so one more is supposed, as far off as hands usually are.
        """
        ours, theirs = self._worths[best], self._worths[move]
        gaps = [a - b for a, b in zip(ours, theirs, strict=True)]
        spread = variance(gaps) + (variance(ours) + variance(theirs)) / len(gaps)
        return Estimate(fmean(gaps), (spread / len(gaps)) ** 0.5)

    def rates(self, move: int) -> dict[str, float]:
        """How often the hand ended each way, as in `won by gin`, `lost by knock` or `dead`."""
        seat = self._choice.seat
        results = self._results[move]
        counts = Counter(
            f"{'won' if seat in each.winners else 'lost'} by {each.outcome}"
            if each.winners
            else each.outcome
            for each in results
        )
        return {way: round(counts[way] / len(results), 4) for way in sorted(counts, reverse=True)}

    def reason(self, best: int, other: int) -> str:
        """What the rollouts show in favour of one move over another."""
        if not self.cost(other, best).is_a_loss():
            return NOT_SEPARATED
        wins, other_wins = self._win_rate(best), self._win_rate(other)
        if wins - other_wins >= _NOTICED_RATE:
            return f"it wins the hand more often ({wins:.0%} against {other_wins:.0%})"
        points, other_points = self.points(best), self.points(other)
        if points <= other_points:
            return "at this score, its results do more to win the game"
        gain = f"it scores better on average ({points:+.1f} against {other_points:+.1f})"
        if other_wins - wins >= _NOTICED_RATE:
            return f"it wins the hand less often, but {gain}"
        return gain

    def _win_rate(self, move: int) -> float:
        return fmean(self._choice.seat in result.winners for result in self._results[move])


def ending_in_words(way: str) -> str:
    """A key of `Rollouts.rates` as a phrase, as in `won by going out`."""
    result, by, outcome = way.rpartition(" by ")
    return result + by + _IN_WORDS.get(outcome, outcome)
