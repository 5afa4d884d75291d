"""What upkeep needs of a model that predicts a stream, and how it teaches one."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from ranloom.models.card import Draft, Model
from ranloom.models.memory import MEMORY_FILE, Memory
from ranloom.upkeep.detectors.alarm import Floats

MOST_WINDOW = 1024
REMEMBERED, NORMALS = 250, 8  # so many examples, of each of so many earlier normals
NEW_SHARE = 0.6  # of the examples' weight

# Maps windows, [rows, window], to the sample after each, [rows].
Predict = Callable[[Floats], ArrayLike]


@dataclass(frozen=True)
class Lesson:
    """Examples to learn: the `new` ones in order, and then some of earlier normals.

    `windows` is [rows, window], and `targets` the sample after each. `weights` add up to 1.
    `start` is the active model, and None for the first.
    """

    windows: Floats
    targets: Floats
    weights: Floats
    new: int
    start: Model | None
    seed: int


@runtime_checkable
class Predictor(Protocol):
    """A way to train and to run models that predict a sample from the `window` before it."""

    window: int

    def train(self, lesson: Lesson) -> Draft:
        """Return a new model. This runs in another process, on a copy of the predictor."""

    def load(self, model: Model) -> Predict:
        """Return a model as a function, or raise if it is not one of this predictor's."""


def teach(predictor: Predictor, series: Floats, start: Model | None, seed: int) -> Draft:
    """Train on a series and on the replay memory, which is one of each version's files."""
    memory = Memory(REMEMBERED, NORMALS)
    if start and MEMORY_FILE in start.card.sha256:
        memory = Memory.from_bytes(start.read(MEMORY_FILE))
    new = sliding_window_view(series, predictor.window + 1)
    # What once followed a level that the new examples cover would contradict them.
    low, high = np.quantile(new[:, -1], [0.05, 0.95])
    old = []
    for task in memory.tasks.values():
        level = task.arrays["examples"].mean(axis=1)
        if (apart := (level < low) | (level > high)).mean() > 0.5:
            old.append(task.arrays["examples"][apart])
    shares = [NEW_SHARE, *[(1 - NEW_SHARE) / max(len(old), 1)] * len(old)]
    parts = [new, *old]
    weights = np.concatenate(
        [np.full(len(p), s / len(p)) for p, s in zip(parts, shares, strict=True)]
    )
    rows = np.concatenate(parts)
    lesson = Lesson(rows[:, :-1], rows[:, -1], weights / weights.sum(), len(new), start, seed)
    card, files = predictor.train(lesson)
    memory.remember(f"{zlib.crc32(series.tobytes()):08x}", {"examples": new})
    data = f"{len(new)} new examples, and {len(rows) - len(new)} of earlier normals"
    return Draft(
        card.model_copy(update={"data": card.data or data}),
        {**files, MEMORY_FILE: memory.to_bytes()},
    )
