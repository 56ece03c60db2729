"""python -m rummy_plugins.gin_expert.training WEIGHTS"""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from rummy_plugins.gin_expert import belief
from rummy_plugins.gin_expert.training.lesson import JUDGED, Classroom, Nets, new_nets
from rummy_plugins.gin_expert.training.pool import STANDARD, STYLES, style_of

ROOMS, TABLES = 2, 192
WARM_UP = 60
RATE = 0.002
REPORTS = 20


def train(
    weights: Annotated[Path, typer.Argument(help="The .npz file to write, at every report.")],
    hands: Annotated[int, typer.Option(min=ROOMS * TABLES)] = 2_400_000,
    seed: int = 1,
) -> None:
    """Train the expert from nothing."""
    threadpool_limits(1)
    random = np.random.default_rng(seed)
    nets, rooms = new_nets(random), [Classroom(TABLES, each) for each in random.spawn(ROOMS)]
    lessons, started = hands // (ROOMS * TABLES), time.monotonic()
    with ThreadPoolExecutor(ROOMS) as threads:
        for lesson in range(lessons):
            if lesson in (0, WARM_UP // 2, WARM_UP):
                _fit_inputs(nets, Classroom(8 * TABLES, random))
            left = 1 - lesson / lessons
            temperature = 0.3 + 0.6 * left
            found = threads.map(Classroom.gradients, rooms, [nets] * ROOMS, [temperature] * ROOMS)
            for net, *by_room in zip(nets, *found, strict=True):
                summed = [np.sum(layers, 0) for layers in zip(*by_room, strict=True)]
                net.learn(summed, RATE * left)
            if (lessons - 1 - lesson) % max(1, lessons // REPORTS) == 0:
                arrays = nets.reader.stored("reader") | nets.judge.stored("judge")
                np.savez_compressed(weights, allow_pickle=False, **arrays)
                done = (lesson + 1) * ROOMS * TABLES
                print(f"{done:,} hands, {time.monotonic() - started:.0f} s: {_wins(rooms)}")


def _fit_inputs(nets: Nets, room: Classroom) -> None:
    made = room.play(nets, 1)
    nets.reader.fit_inputs(belief.card_inputs(made.sights[::8]))
    nets.critic.fit_inputs(made.inputs)
    nets.judge.fit_inputs(made.inputs[:, :JUDGED])


def _wins(rooms: list[Classroom]) -> str:
    """The games won since the last report, while exploring, under the standard rules."""
    played = [game for room in rooms for game in room.played]
    for room in rooms:
        room.played.clear()
    rates = []
    for name in STYLES:
        wanted = STANDARD | style_of(name, rooms[0].random)
        del wanted["big_gin_bonus"]
        wins = [won for setting, won in played if wanted.items() <= setting.items()]
        rates.append(f"{sum(wins) / max(1, len(wins)):.1%} of {len(wins):,} against {name}")
    return ", ".join(rates)


if __name__ == "__main__":
    typer.run(train)
