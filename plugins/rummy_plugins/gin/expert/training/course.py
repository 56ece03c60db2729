"""A whole run of training, which can stop and go on from its checkpoint."""

from collections.abc import Mapping
from concurrent.futures import Executor
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rummy import SetupError
from rummy_plugins.gin.expert import belief
from rummy_plugins.gin.expert.belief import Array
from rummy_plugins.gin.expert.fast.nets import Brain, Layers, brain_of, layers_of
from rummy_plugins.gin.expert.fast.player import JUDGED
from rummy_plugins.gin.expert.hand_features import GUESSES
from rummy_plugins.gin.expert.training import league
from rummy_plugins.gin.expert.training.lesson import Lesson, Nets
from rummy_plugins.gin.expert.training.network import Network, new_layers
from rummy_plugins.gin.expert.training.secrets import SECRETS
from rummy_plugins.gin.fast.tables import Tables, new_tables, set_rules

# The rooms are played side by side. A desk is few enough tables for the processor's cache.
ROOMS, DESKS, DESK = 2, 4, 24
TABLES = ROOMS * DESKS * DESK
RIVALS = 8
# In lessons: the least time that the critic learns alone, and when new nets measure their inputs.
_WARM_UP, _REFITS = 500, (60, 120)
_RATE, _LONGEST_AT_FULL_RATE = 0.001, 25_000


class Schedule(NamedTuple):
    """How long a run is, and what it plays against.

    With `exploits`, the only opponent is the first weights, and the only rules are `eaai`.
    """

    lessons: int
    seed: int
    exploits: bool = False

    @property
    def rate(self) -> float:
        """A longer run takes smaller steps, so that it averages over more of its hands."""
        return float(_RATE * min(1, _LONGEST_AT_FULL_RATE / self.lessons) ** 0.5)

    @property
    def warm_up(self) -> int:
        """The lessons in which the critic catches up with a judge that is already trained."""
        return max(_WARM_UP, self.lessons // 64)


class Course:
    """The nets, their rivals and the tables of one run. It begins with `start`, or afresh."""

    def __init__(self, schedule: Schedule, start: Mapping[str, Array] | None = None) -> None:
        self.schedule = schedule
        self._is_new = start is None
        random = np.random.default_rng(schedule.seed)
        self.nets = _first_nets(start, random)
        self.rivals = [_copied(self.nets.brain) for _ in range(RIVALS)]
        self._tables = new_tables(league.EAAI, TABLES, schedule.seed)
        self._opponents = np.array([league.OPPONENTS["rival"]] * TABLES)
        self._done = np.zeros(1, np.int64)
        self._fit_inputs()

    @property
    def done(self) -> int:
        """How many lessons have been taught."""
        return int(self._done[0])

    def teach(self, threads: Executor) -> None:
        """Play a hand at every table, and take one step on each net."""
        left = 1 - self.done / self.schedule.lessons
        found = threads.map(self._room, range(ROOMS), [0.25 + 0.4 * left] * ROOMS)
        for net, *by_desk in zip(self.nets, *chain(*found), strict=True):
            if net is not self.nets.judge or self._is_new or self.done >= self.schedule.warm_up:
                net.learn(
                    [sum(layers[1:], layers[0]) for layers in zip(*by_desk, strict=True)],
                    self.schedule.rate * left,
                )
        self._done += 1
        if self._is_new and self.done in _REFITS:
            self._fit_inputs()
        place, rest = divmod(self.done, self.schedule.lessons // RIVALS + 1)
        if not rest and not self.schedule.exploits:
            self._enter_league(self.rivals[place])

    def _enter_league(self, seat: Brain) -> None:
        for kept, now in zip(chain(*seat), chain(*self.nets.brain), strict=True):
            kept[:] = now

    def _room(self, room: int, temperature: float) -> list[list[list[Array]]]:
        """Play a hand at each of a room's desks, and give each desk's gradients."""
        random = np.random.default_rng([self.schedule.seed, self.done, room])
        found = []
        for desk in range(room * DESKS, (room + 1) * DESKS):
            seats = slice(desk * DESK, (desk + 1) * DESK)
            tables, opponents = self._tables[seats], self._opponents[seats]
            ended = (tables["scores"].max(1) >= tables["target"]) | (self.done == 0)
            if not self.schedule.exploits:
                _start_new_games(tables, opponents, np.flatnonzero(ended), random)
            rival = self.rivals[random.integers(RIVALS)]
            found.append(Lesson(self.nets, tables, opponents, rival, temperature).gradients(random))
        return found

    def _fit_inputs(self) -> None:
        random, nets = np.random.default_rng(self.schedule.seed), self.nets
        tables = new_tables(league.EAAI, 4 * TABLES, self.schedule.seed)
        for number in range(len(tables)):
            set_rules(tables[number : number + 1], league.draw_settings(random))
        tables["scores"] = random.random((len(tables), 2)) * tables["target"][:, None]
        opponents = np.array([league.draw_opponent(random) for _ in tables])
        lesson = Lesson(nets, tables, opponents, nets.brain, 1.0)
        nets.critic.fit_inputs(lesson.rows, 0 if self._is_new else JUDGED)
        if self._is_new:
            nets.reader.fit_inputs(belief.card_inputs(lesson.made["observation"][::8]))
            nets.judge.fit_inputs(lesson.rows)
            nets.forecaster.fit_inputs(lesson.rows)

    def weights(self) -> dict[str, Array]:
        """The arrays for `weights.npz`, which has every net but the critic."""
        shipped = zip(Nets._fields[:-1], self.nets, strict=False)
        return {key: array for name, net in shipped for key, array in net.stored(name).items()}

    def _state(self) -> list[Array]:
        nets = chain(*(net.state() for net in self.nets))
        return [self._done, self._tables, self._opponents, *nets, *chain(*chain(*self.rivals))]

    def save(self, checkpoint: Path) -> None:
        """Write all that the run needs to go on. An old checkpoint stays until this is whole."""
        partial = checkpoint.with_suffix(".partial.npz")
        np.savez(partial, *self._state(), schedule=self.schedule, allow_pickle=False)
        partial.replace(checkpoint)

    def restore(self, checkpoint: Path) -> None:
        """Go on from a checkpoint, which must be of the same run or of a shorter one like it."""
        with np.load(checkpoint, allow_pickle=False) as stored:
            lessons, *others = stored["schedule"]
            if Schedule(max(lessons, self.schedule.lessons), *others) != self.schedule:
                raise SetupError(f"{checkpoint} is from a run with other options")
            for number, array in enumerate(self._state()):
                array[:] = stored[f"arr_{number}"]


def _start_new_games(
    tables: Tables, opponents: Array, numbers: Array, random: np.random.Generator
) -> None:
    """Draw new rules and a new opponent for the tables with these numbers."""
    for number in numbers:
        set_rules(tables[number : number + 1], league.draw_settings(random))
        # As if the game were won under these rules too, so that the deal starts a new one.
        tables["scores"][number] = tables["target"][number]
        opponents[number] = league.draw_opponent(random)


def _copied(brain: Brain) -> Brain:
    return Brain(*(Layers(*map(np.copy, layers)) for layers in brain))


def _first_nets(start: Mapping[str, Array] | None, random: np.random.Generator) -> Nets:
    if start is None:
        shapes = [
            (belief.INPUTS, 64, 48, GUESSES),
            (JUDGED, 256, 96, 2),
            (JUDGED, 48, 16, 2),
            (JUDGED + SECRETS, 256, 96, 1),
        ]
        return Nets(*(Network(new_layers(sizes, random)) for sizes in shapes))
    reader, judge = brain_of(start)
    # The critic starts as the judge, deaf to the secrets.
    critic = layers_of(start, "judge")._replace(
        shift=np.pad(judge.shift, (0, SECRETS)),
        scale=np.pad(judge.scale, (0, SECRETS)),
        first=np.pad(judge.first, ((0, SECRETS), (0, 0))),
        last=judge.last[:, :1].copy(),
        last_biases=judge.last_biases[:1].copy(),
    )
    return Nets(*map(Network, (reader, judge, layers_of(start, "forecaster"), critic)))
