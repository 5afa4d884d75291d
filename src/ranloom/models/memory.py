"""A bounded memory of earlier tasks' examples, to train on again beside a new task's."""

import io
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic_core import from_json, to_json

from ranloom.models.card import ModelError
from ranloom.network.files import ARCHIVE_DAMAGE

FORMAT_VERSION = 1
MEMORY_FILE = "memory.npz"
MOST_PER_TASK = 1000
MOST_TASKS = 100


class Examples(NamedTuple):
    """Arrays with a row for each example, and how many originals each row stands for."""

    arrays: dict[str, NDArray[Any]]
    weights: NDArray[np.float64]


class Memory:
    """At most `per_task` examples of each of the latest `most_tasks` tasks."""

    def __init__(
        self, per_task: int = MOST_PER_TASK, most_tasks: int = MOST_TASKS, seed: int = 0
    ) -> None:
        if not (1 <= per_task <= MOST_PER_TASK and 1 <= most_tasks <= MOST_TASKS):
            raise ValueError(
                f"a memory holds 1 to {MOST_PER_TASK} examples of each of 1 to {MOST_TASKS} tasks"
            )
        self.per_task, self.most_tasks, self.seed = per_task, most_tasks, seed
        self.tasks: dict[str, Examples] = {}  # oldest first

    def __len__(self) -> int:
        return sum(len(task.weights) for task in self.tasks.values())

    def remember(
        self,
        task: str,
        arrays: Mapping[str, ArrayLike],
        *,
        classes: ArrayLike | None = None,
        weights: ArrayLike | None = None,
    ) -> None:
        """Keep a random sample of a task's rows, in their order, in place of any of that name.

        With `classes`, one for each row, every class gets an equal share, or all its rows. To
        choose the rows yourself, give no more than `per_task`, with the `weights` they stand for.
        """
        given = {name: np.asarray(array) for name, array in arrays.items()}
        count = self._count(task, given)
        groups = np.zeros(count) if classes is None else np.asarray(classes)
        stands_for = np.ones(count) if weights is None else np.array(weights, np.float64)
        if not groups.shape == stands_for.shape == (count,) or not (stands_for > 0).all():
            raise ValueError("each example needs one class, and one weight above 0")
        random = np.random.default_rng([self.seed, zlib.crc32(task.encode())])
        kept, stands_for = balanced_sample(groups, stands_for, self.per_task, random)
        self.tasks.pop(task, None)
        self.tasks[task] = Examples({name: a[kept] for name, a in given.items()}, stands_for)
        self.tasks = dict(list(self.tasks.items())[-self.most_tasks :])

    def recall(self) -> Examples:
        """Return every task's examples, oldest first. An empty memory has no arrays."""
        tasks = list(self.tasks.values())
        if not tasks:
            return Examples({}, np.empty(0))
        arrays = {name: np.concatenate([t.arrays[name] for t in tasks]) for name in tasks[0].arrays}
        return Examples(arrays, np.concatenate([task.weights for task in tasks]))

    def to_bytes(self) -> bytes:
        """Return the memory as a NumPy archive, for a model's `MEMORY_FILE`."""
        head = {
            "format": FORMAT_VERSION,
            "settings": [self.per_task, self.most_tasks, self.seed],
            "tasks": [[name, list(task.arrays)] for name, task in self.tasks.items()],
        }
        stored: dict[str, NDArray[Any]] = {"head": np.frombuffer(to_json(head), np.uint8)}
        for t, task in enumerate(self.tasks.values()):
            stored[f"{t}.weights"] = task.weights
            stored |= {f"{t}.{a}": array for a, array in enumerate(task.arrays.values())}
        file = io.BytesIO()
        np.savez_compressed(file, allow_pickle=False, **stored)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        """Open what `to_bytes` returned."""
        try:
            stored = np.load(io.BytesIO(content), allow_pickle=False)
            head = from_json(stored["head"].tobytes())
            if head["format"] > FORMAT_VERSION:
                raise ValueError("it was written by a later release of ranloom")
            memory = cls(*head["settings"])
            for t, (task, names) in enumerate(head["tasks"]):
                arrays = {name: stored[f"{t}.{a}"] for a, name in enumerate(names)}
                memory.tasks[task] = Examples(arrays, stored[f"{t}.weights"])
        except (LookupError, TypeError, ValueError, *ARCHIVE_DAMAGE) as error:
            raise ModelError(f"cannot read the replay memory: {error}") from None
        return memory

    def _count(self, task: str, arrays: Mapping[str, NDArray[Any]]) -> int:
        """Return how many examples there are. Refuse those that `recall` could not join."""
        lengths = {len(array) if array.ndim else 0 for array in arrays.values()}
        if len(lengths) != 1 or 0 in lengths:
            raise ValueError("a task needs arrays of the same length, with an example or more")
        if any(array.dtype.hasobject for array in arrays.values()):
            raise ValueError("a memory holds numbers and text, not objects")
        for name, other in self.tasks.items():
            if name != task and _shapes(other.arrays) != _shapes(arrays):
                raise ValueError(
                    f"examples have the shapes {_shapes(other.arrays)}, not {_shapes(arrays)}"
                )
        return lengths.pop()


def balanced_sample(
    classes: NDArray[Any], weights: NDArray[np.float64], most: int, random: np.random.Generator
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Return rows in order, an equal share of each class, and weights that keep its total."""
    members = [np.flatnonzero(classes == name) for name in np.unique(classes)]
    scale = np.zeros(len(classes))
    for rows, share in zip(members, shares(list(map(len, members)), most), strict=True):
        if share:
            chosen = np.sort(random.choice(rows, share, replace=False))
            scale[chosen] = weights[rows].sum() / weights[chosen].sum()
    kept = np.flatnonzero(scale)
    return kept, weights[kept] * scale[kept]


def shares(sizes: list[int], total: int) -> list[int]:
    """Split a total equally among groups. What a small group cannot use goes to the others."""
    result = [0] * len(sizes)
    for served, group in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        result[group] = min(sizes[group], total // (len(sizes) - served))
        total -= result[group]
    return result


def _shapes(arrays: Mapping[str, NDArray[Any]]) -> dict[str, tuple[int, ...]]:
    return {name: array.shape[1:] for name, array in arrays.items()}
