"""Small predictors, and series for them."""

import os
import signal
import time

import numpy as np

from ranloom import Card, Draft


def levels(*pairs, seed=0):
    """Noise of deviation 1 around each (level, samples) in turn."""
    random = np.random.default_rng(seed)
    return np.concatenate([random.normal(level, 1, count) for level, count in pairs])


class Level:
    """Predicts the mean of the new examples that it last trained on, whatever its window holds."""

    window = 4

    def train(self, lesson):
        level = self.learn(lesson) if lesson.start else lesson.targets.mean()
        return Draft(Card(kind="level"), {"level.txt": str(level).encode()})

    def learn(self, lesson):
        return lesson.targets[: lesson.new].mean()

    def load(self, model):
        model.require("level", {}, "Level")
        level = float(model.read("level.txt"))
        return lambda windows: np.full(len(windows), level)


class Worse(Level):
    def learn(self, lesson):
        return -1000.0


class NotANumber(Level):
    def learn(self, lesson):
        return np.nan


class Raises(Level):
    def learn(self, lesson):
        raise ZeroDivisionError("no gradient")


class Crashes(Level):
    def learn(self, lesson):
        os.kill(os.getpid(), signal.SIGKILL)


class Waits(Level):
    """Its retraining ends when a file appears."""

    def __init__(self, gate):
        self.gate = gate

    def learn(self, lesson):
        while not self.gate.exists():
            time.sleep(0.01)
        return super().learn(lesson)


def until(condition, most_s=120):
    """Return a condition's value as soon as it holds."""
    end_s = time.monotonic() + most_s
    while not (found := condition()):
        assert time.monotonic() < end_s, "it never happened"
        time.sleep(0.02)
    return found


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat") as status:  # noqa: PTH123
            return status.read().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False
