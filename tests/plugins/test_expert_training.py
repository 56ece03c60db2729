from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("numba", reason="training needs the train extra")

from rummy import SetupError
from rummy_plugins.gin.expert import nets
from rummy_plugins.gin.expert.fast.nets import forward
from rummy_plugins.gin.expert.training.__main__ import train
from rummy_plugins.gin.expert.training.course import TABLES, Course, Schedule

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("numba")]


def taught(course, lessons):
    with ThreadPoolExecutor(2) as threads:
        for _ in range(lessons):
            course.teach(threads)
    return course


def test_a_run_that_stops_and_goes_on_gives_the_same_weights():
    schedule, checkpoint = Schedule(lessons=6, seed=3), Path("run.npz")
    taught(Course(schedule), 3).save(checkpoint)
    resumed = Course(schedule)
    untaught = resumed.weights()
    resumed.restore(checkpoint)
    whole, parted = taught(Course(schedule), 6).weights(), taught(resumed, 3).weights()
    assert all((whole[name] == parted[name]).all() for name in whole)
    assert (whole["judge2"] != untaught["judge2"]).any()
    with pytest.raises(SetupError, match="other options"):
        Course(Schedule(lessons=6, seed=4)).restore(checkpoint)
    (longer := Course(Schedule(lessons=9, seed=3))).restore(checkpoint)
    assert longer.done == 3


def test_the_command_writes_weights_that_play_the_same_in_whole_numbers(capsys):
    np.savez("start.npz", **nets.weights())
    train(Path("new.npz"), hands=TABLES, seed=1, start=Path("start.npz"), exploit=True)
    assert "against patient" in capsys.readouterr().out
    stored = np.load("new.npz")
    judge = Course(Schedule(1, 1), stored).nets.judge.layers
    inputs = np.rint(judge.shift + np.random.default_rng(1).normal(size=(20, 1)) / judge.scale)
    expected = forward(judge, inputs.astype(np.float32))[-1]
    assert nets.Net(stored, "judge")(inputs) == pytest.approx(expected, abs=0.02)
