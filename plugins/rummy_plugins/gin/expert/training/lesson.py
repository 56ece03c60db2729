"""One hand at each of some tables, and the gradients that come of it."""

from typing import NamedTuple

import numpy as np

from rummy_plugins.gin.expert import belief
from rummy_plugins.gin.expert.belief import Array
from rummy_plugins.gin.expert.fast.nets import Brain, forward
from rummy_plugins.gin.expert.fast.player import ITSELF, SCRIPT
from rummy_plugins.gin.expert.features import MOST_OPTIONS
from rummy_plugins.gin.expert.hand_features import GUESSES
from rummy_plugins.gin.expert.nets import POINTS
from rummy_plugins.gin.expert.observation import Observation
from rummy_plugins.gin.expert.training import turns
from rummy_plugins.gin.expert.training.network import Network
from rummy_plugins.gin.expert.worth import chance, worth
from rummy_plugins.gin.fast.compiling import jit
from rummy_plugins.gin.fast.settings import STOCK_FLOOR
from rummy_plugins.gin.fast.tables import Tables, deal_all

# How far a return trusts what really followed, over the critic's word for it.
TRACE = 0.6
# How far the judge learns from the critic's errors on the moves that were played.
CORRECTION = 0.5
_READ_SHARE = 0.08
_STOCK, _OWN_NEED, _THEIR_NEED = map(Observation._fields.index, ("stock", "own_need", "their_need"))


class Nets(NamedTuple):
    """The four nets that learn.

    The critic values an option with every card in view. Only the others are shipped.
    """

    reader: Network
    judge: Network
    forecaster: Network
    critic: Network

    @property
    def brain(self) -> Brain:
        """The two that play. They are not copied, so they change as the nets learn."""
        return Brain(self.reader.layers, self.judge.layers)


class Lesson:
    """Making one deals and plays the hands. `made` has the choices, and `rows` their inputs."""

    def __init__(
        self, nets: Nets, tables: Tables, opponents: Array, rival: Brain, temperature: float
    ) -> None:
        deal_all(tables)
        self.nets = nets
        self.made, self.rows = turns.play(tables, opponents, nets.brain, rival, temperature)
        number, seat = self.made["number"], self.made["seat"]
        observations = self.made["observation"]
        self._kinds = opponents[number, 0]
        is_weak = (self._kinds == SCRIPT).astype(np.int64)
        self._stakes = is_weak, observations[:, _OWN_NEED], observations[:, _THEIR_NEED]
        self._points = tables["points"][number, seat] - tables["points"][number, 1 - seat]
        self._present = np.arange(MOST_OPTIONS) < self.made["count"][:, None]
        self._played = self.made["count"].cumsum() - self.made["count"] + self.made["move"] // 2
        self._is_last_turn = observations[:, _STOCK] <= STOCK_FLOOR

    def gradients(self, random: np.random.Generator) -> list[list[Array]]:
        """What these hands teach each of `Nets`, in that order."""
        made, critic = self.made, self.nets.critic
        seen = forward(critic.layers, self.rows)
        valued = np.zeros((*self._present.shape, 2), np.float32)
        valued[self._present, 0] = POINTS * seen[-1][:, 0]
        valued[self._is_last_turn, :, 0] = 0
        valued[..., 1] = worth(*self._stakes, made["knocks"].T).T
        valued = valued.reshape(len(made), -1)

        each, players = np.arange(len(made)), 2 * made["number"] + made["seat"]
        expected, best = valued[each, made["move"]], valued[each, made["judged"].argmax(1)]
        surprises = _surprises(players, worth(*self._stakes, self._points), expected, best)
        open_ended = (made["move"] % 2 == 0) & ~self._is_last_turn
        of_played = [layer[self._played[open_ended]] for layer in seen]
        return [
            self._for_reader(random),
            self._for_judge(valued, surprises),
            self._for_forecaster(),
            critic.gradients(of_played, -surprises[open_ended, None]),
        ]

    def _for_reader(self, random: np.random.Generator) -> list[Array]:
        size = 1 + int(_READ_SHARE * len(self.made))
        sample = self.made[random.permutation(len(self.made))[:size]]
        observations = sample["observation"]
        values = forward(self.nets.reader.layers, belief.card_inputs(observations))
        truth = (sample["answers"][:, :, None] >> np.arange(52) & 1).transpose(0, 2, 1)
        errors = _logistic(values[-1]) - truth.reshape(-1, GUESSES)
        errors *= belief.open_questions(observations).transpose(0, 2, 1).reshape(-1, GUESSES)
        return self.nets.reader.gradients(values, errors)

    def _for_judge(self, valued: Array, surprises: Array) -> list[Array]:
        """It learns the differences between the critic's values, most of all near the top."""
        judged, odds = self.made["judged"], self.made["odds"]
        legal = judged > -np.inf
        broad = np.exp((judged - judged.max(1, keepdims=True)) / 4)
        weights = odds + 0.5 * broad / broad.sum(1, keepdims=True) + 0.02 * legal
        errors = np.where(legal, judged - valued, 0)
        errors -= (weights * errors).sum(1, keepdims=True) / weights.sum(1, keepdims=True)
        played = np.arange(turns.MOVES) == self.made["move"][:, None]
        slope = weights * errors - CORRECTION * surprises[:, None] * (played - odds)
        # Only differences are taught, so this keeps the outputs from drifting.
        slope += 1e-3 * np.where(legal, judged, 0) * odds
        by_option = slope.reshape(*self._present.shape, 2)[self._present]
        return self.nets.judge.gradients(forward(self.nets.judge.layers, self.rows), by_option)

    def _for_forecaster(self) -> list[Array]:
        """It learns the chance of winning the game after a move, against an equal."""
        even = self._kinds == ITSELF
        values = forward(self.nets.forecaster.layers, self.rows[self._played[even]])
        errors = _logistic(values[-1]) - chance(*self._stakes, self._points)[even, None]
        errors *= np.arange(2) == self.made["move"][even, None] % 2
        return self.nets.forecaster.gradients(values, errors)


def _logistic(log_odds: Array) -> Array:
    chances: Array = (1 + np.tanh(log_odds / 2)) / 2
    return chances


@jit
def _surprises(players: Array, results: Array, expected: Array, best: Array) -> Array:
    """How much better each move turned out than the critic expected."""
    ahead, surprises = np.full(players.max() + 1, np.nan), np.empty(len(players), np.float32)
    for at in range(len(players) - 1, -1, -1):
        later = ahead[players[at]]
        surprises[at] = (results[at] if np.isnan(later) else later) - expected[at]
        ahead[players[at]] = best[at] + TRACE * surprises[at]
    return surprises
