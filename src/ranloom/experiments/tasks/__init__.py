"""Versioned benchmark tasks: what each measures, and the reference scores to beat."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

import polars as pl
import yaml
from pydantic import BaseModel

from ranloom.network.errors import unknown

FOLDER = Path(__file__).parent
TEST_SEEDS = range(500, 520)
LOADS = (0.5, 1.0, 1.5)


class Setting(BaseModel, frozen=True, extra="forbid"):
    """A scenario, as it is run."""

    scenario: str
    seconds: float
    profile: str | None = None
    changes: dict[str, Any] = {}


class BenchmarkTask(Setting, frozen=True):
    """A setting and its measures. The first is the score, and `best` says which way it should go.

    `unseen` holds settings that no shipped model was trained on.
    """

    name: str
    app: str
    measures: list[str]
    best: Literal["lowest", "highest"]
    unseen: dict[str, Setting] = {}

    def path(self, table: Literal["scores", "curves"]) -> Path:
        """Return the file of its reference scores, or of the references' learning curves."""
        return FOLDER / f"{self.name}.{table}.csv"

    def read(self, table: Literal["scores", "curves"]) -> pl.DataFrame | None:
        """Return that file's rows, if the task has it."""
        path = self.path(table)
        return pl.read_csv(path, infer_schema_length=None) if path.exists() else None


@cache
def benchmark_tasks() -> dict[str, BenchmarkTask]:
    """Return every task, by name."""
    entries = yaml.safe_load((FOLDER / "tasks.yaml").read_text(encoding="utf-8"))
    return {name: BenchmarkTask(name=name, **entry) for name, entry in entries.items()}


def find_task(name: str) -> BenchmarkTask:
    """Return `sleep-v1`, or for a bare name its latest version."""
    tasks = benchmark_tasks()
    found = [key for key in tasks if name.lower() in (key, key.rpartition("-v")[0])]
    if not found:
        raise unknown("benchmark task", name, tasks)
    return tasks[found[-1]]
