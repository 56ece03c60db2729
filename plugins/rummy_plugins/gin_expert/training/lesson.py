"""One hand at each of many tables, and the gradients that come of it."""

from typing import NamedTuple

import numpy as np

from rummy_plugins.gin_expert import belief
from rummy_plugins.gin_expert.belief import CONTEXT, Array
from rummy_plugins.gin_expert.nets import POINTS
from rummy_plugins.gin_expert.sight import NO_CARD, Sight
from rummy_plugins.gin_expert.survey import GUESSES
from rummy_plugins.gin_expert.training import turns
from rummy_plugins.gin_expert.training.network import Network
from rummy_plugins.gin_expert.training.pool import draw_setting
from rummy_plugins.gin_expert.training.table import TABLE, new_game

JUDGED = CONTEXT + turns.FEATURES
# How far a return trusts what really followed, over the critic's word for it.
TRACE = 0.6
# How far the judge learns from the critic's errors on the moves that were played.
CORRECTION = 0.5
# The share of choices in which every move is weighed, and of those, in which any may be played.
CURIOSITY, WHIMS = 0.1, 0.08
_STOCK = Sight._fields.index("stock")


class Nets(NamedTuple):
    """The critic values an option with every card in view. Only the other two are kept."""

    reader: Network
    judge: Network
    critic: Network


def new_nets(random: np.random.Generator) -> Nets:
    return Nets(
        Network([belief.INPUTS, 48, GUESSES], random),
        Network([JUDGED, 160, 64, 2], random),
        Network([JUDGED + turns.SECRETS, 160, 64, 1], random),
    )


class Choices(NamedTuple):
    """A choice at each of some tables. A move is an option's place, doubled, plus 1 to knock."""

    numbers: Array
    seats: Array
    sights: Array
    answers: Array
    inputs: Array
    present: Array
    judged: Array
    valued: Array
    odds: Array
    moves: Array
    open_ended: Array


class Classroom:
    """Tables whose games go on from one lesson to the next."""

    def __init__(self, size: int, random: np.random.Generator) -> None:
        self.random = random
        self.tables = np.zeros(size, TABLE).view(np.recarray)
        self.played: list[tuple[dict[str, int], bool]] = []
        self._settings: dict[int, dict[str, int]] = {}

    def play(self, nets: Nets, temperature: float) -> Choices:
        self._start_games()
        tables = self.tables.view(np.ndarray)
        turns.deal_all(tables, self.random)
        steps = []
        while len((waiting := turns.advance(tables, CURIOSITY, self.random))[0]):
            steps.append(self._choose(nets, temperature, *waiting))
        self._sizes = [len(step.numbers) for step in steps]
        self._worths = turns.results(tables)
        return Choices(*map(np.concatenate, zip(*steps, strict=True)))

    def _start_games(self) -> None:
        tables = self.tables
        for number in np.flatnonzero(tables.scores.max(1) >= tables.target).tolist():
            table = tables[number]
            if setting := self._settings.get(number):
                self.played.append((setting, table.scores[0] > table.scores[1]))
            self._settings[number] = setting = draw_setting(self.random)
            for name, value in setting.items():
                table[name] = value
            table["dealer"] = self.random.integers(2)
            new_game(table)

    def _choose(
        self, nets: Nets, temperature: float, numbers: Array, sights: Array, thorough: Array
    ) -> Choices:
        tables, each = self.tables.view(np.ndarray), np.arange(len(numbers))
        read = nets.reader.forward(nets.reader.standardised(belief.card_inputs(sights)))[-1]
        beliefs = belief.chances(sights, read)
        cards, answers, rows, knocks = turns.describe(tables, numbers, beliefs, thorough)
        present = cards != NO_CARD
        context = belief.context(sights, beliefs).astype(np.float32).repeat(present.sum(1), 0)
        inputs = np.concatenate([context, rows], 1)
        # The judge's inputs are the first of the critic's, and are standardised alike.
        standard = nets.critic.standardised(inputs)

        judged, valued = np.zeros((2, *cards.shape, 2), np.float32)
        judged[present] = POINTS * nets.judge.forward(standard[:, :JUDGED])[-1]
        valued[present, 0] = POINTS * nets.critic.forward(standard)[-1][:, 0]
        is_last_turn = sights[:, _STOCK] <= 2
        valued[is_last_turn, :, 0] = 0
        valued[..., 1] = np.nan_to_num(knocks)
        legal = np.stack([present, ~np.isnan(knocks)], 2).reshape(len(each), -1)
        judged = np.where(legal, judged.reshape(legal.shape), -np.inf)

        odds = _softmax(judged / temperature)
        odds += (WHIMS * thorough)[:, None] * (legal / legal.sum(1, keepdims=True) - odds)
        totals = odds.cumsum(1)
        moves = (totals > totals[:, -1:] * self.random.random((len(each), 1))).argmax(1)
        seats = tables["turn"][numbers]
        turns.play(tables, numbers, cards[each, moves // 2], moves % 2)
        valued, open_ended = valued.reshape(legal.shape), (moves % 2 == 0) & ~is_last_turn
        return Choices(
            numbers,
            seats,
            sights,
            answers,
            inputs,
            present,
            judged,
            valued,
            odds,
            moves,
            open_ended,
        )

    def gradients(self, nets: Nets, temperature: float) -> list[list[Array]]:
        made = self.play(nets, temperature)
        surprises = self._surprises(made)
        standard = nets.critic.standardised(made.inputs)
        return [
            self._for_reader(nets.reader, made),
            _for_judge(nets.judge, made, standard[:, :JUDGED], surprises),
            _for_critic(nets.critic, made, standard, surprises),
        ]

    def _surprises(self, made: Choices) -> Array:
        """How much better each move turned out than the critic expected."""
        each = np.arange(len(made.moves))
        expected, best = made.valued[each, made.moves], made.valued[each, made.judged.argmax(1)]
        ahead, surprises = self._worths.copy(), np.empty(len(each), np.float32)
        for step in reversed(np.split(each, np.cumsum(self._sizes)[:-1])):
            where = made.numbers[step], made.seats[step]
            surprises[step] = ahead[where] - expected[step]
            ahead[where] = best[step] + TRACE * surprises[step]
        return surprises

    def _for_reader(self, reader: Network, made: Choices) -> list[Array]:
        sample = self.random.random(len(made.sights)) < 0.125
        sights = made.sights[sample]
        values = reader.forward(reader.standardised(belief.card_inputs(sights)))
        truth = (made.answers[sample, :, None] >> np.arange(52) & 1).transpose(0, 2, 1)
        errors = (1 + np.tanh(values[-1] / 2)) / 2 - truth.reshape(-1, GUESSES)
        errors *= belief.open_questions(sights).transpose(0, 2, 1).reshape(-1, GUESSES)
        return reader.gradients(values, errors.astype(np.float32))


def _softmax(scores: Array) -> Array:
    weights: Array = np.exp(np.maximum(scores - scores.max(1, keepdims=True), -40))
    weights *= scores > -np.inf
    weights /= weights.sum(1, keepdims=True)
    return weights


def _for_judge(judge: Network, made: Choices, inputs: Array, surprises: Array) -> list[Array]:
    """The judge learns the differences between the critic's values, most of all near the top."""
    legal = made.judged > -np.inf
    weights = made.odds + 0.5 * _softmax(made.judged / 4) + 0.02 * legal
    errors = np.where(legal, made.judged - made.valued, 0)
    errors -= (weights * errors).sum(1, keepdims=True) / weights.sum(1, keepdims=True)
    played = np.arange(legal.shape[1]) == made.moves[:, None]
    slope = weights * errors - CORRECTION * surprises[:, None] * (played - made.odds)
    # Only differences are taught, so this keeps the outputs from drifting.
    slope += 1e-3 * np.where(legal, made.judged, 0) * made.odds
    by_option = slope.reshape(*made.present.shape, 2)[made.present]
    return judge.gradients(judge.forward(inputs), by_option.astype(np.float32))


def _for_critic(critic: Network, made: Choices, inputs: Array, surprises: Array) -> list[Array]:
    counts = made.present.sum(1)
    rows = (counts.cumsum() - counts + made.moves // 2)[made.open_ended]
    return critic.gradients(critic.forward(inputs[rows]), -surprises[made.open_ended, None])
