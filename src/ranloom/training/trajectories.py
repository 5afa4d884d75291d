"""Episodes as Parquet files: one for each episode, with a row for each step of each agent."""

import uuid
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ranloom.network.errors import InputError
from ranloom.network.files import replacing
from ranloom.network.scenario import Scenario
from ranloom.ric.app import name_of
from ranloom.ric.learned import LearnedApp, Rows

if TYPE_CHECKING:
    import polars as pl

FORMAT_KEY, FORMAT_VERSION = "ranloom.trajectory_version", "1"


class Trajectory:
    """Gathers an episode's steps."""

    def __init__(self, folder: Path, scenario: Scenario, app: LearnedApp, first: Rows) -> None:
        self._folder, self._scenario, self._app = folder, scenario, app
        # Copies, because the learner is free to change what it was given.
        self._observations, self._masks = [first.copy()], [app.present.copy()]
        self._actions: list[Rows] = []
        self._terms: list[dict[str, Rows]] = []
        self._ends: list[tuple[float, bool]] = []

    def add(
        self,
        time_s: float,
        actions: Rows,
        terms: dict[str, Rows],
        seen: Rows,
        mask: Rows,
        last: bool,
    ) -> None:
        """Add a step: its actions, and what had come of them by `time_s`."""
        self._actions.append(actions.copy())
        self._terms.append(terms)
        self._observations.append(seen.copy())
        self._masks.append(mask.copy())
        self._ends.append((time_s, last))

    def write(self) -> None:
        """Write the steps so far, if there are any."""
        import polars as pl  # takes longer to import than an episode takes

        if not self._actions:
            return
        agents, steps = list(self._app.agents), len(self._actions)
        seen, masks = np.concatenate(self._observations), np.concatenate(self._masks)
        times_s, truncated = zip(*self._ends, strict=True)
        nothing = np.zeros(len(agents))
        terms = {
            f"reward_{name}": np.concatenate([step.get(name, nothing) for step in self._terms])
            for name in dict.fromkeys(name for step in self._terms for name in step)
        }
        # Twins on several threads or machines may share a folder, and a seed.
        episode = f"{self._scenario.seed}-{uuid.uuid4().hex[:12]}"
        frame = pl.DataFrame(
            {
                "episode": episode,
                "seed": np.full(steps * len(agents), self._scenario.seed),
                "step": np.repeat(np.arange(steps), len(agents)),
                "agent": agents * steps,
                "observation": seen[: -len(agents)],
                "mask": masks[: -len(agents)],
                "action": np.concatenate(self._actions),
                "reward": sum(terms.values(), np.tile(nothing, steps)),
                **terms,
                "next_time_s": np.repeat(times_s, len(agents)),
                "next_observation": seen[len(agents) :],
                "next_mask": masks[len(agents) :],
                "truncated": np.repeat(truncated, len(agents)),
            }
        )
        metadata = {
            FORMAT_KEY: FORMAT_VERSION,
            "ranloom.app": name_of(self._app),
            "ranloom.scenario": self._scenario.to_yaml(),
        }
        with replacing(self._folder / f"{episode}.parquet") as draft:
            frame.write_parquet(draft, metadata=metadata)


def read_trajectories(path: str | Path) -> "pl.DataFrame":
    """Return the steps in one episode's file, or in a folder of them."""
    import polars as pl

    files = sorted(Path(path).glob("*.parquet")) if Path(path).is_dir() else [Path(path)]
    if not files:
        raise InputError(f"{path} holds no trajectories")
    frames = []
    for file in files:
        try:
            version = pl.read_parquet_metadata(file).get(FORMAT_KEY)
            frames.append(pl.read_parquet(file, glob=False))
        except (OSError, pl.exceptions.PolarsError) as error:
            raise InputError(f"{file} cannot be read as Parquet: {error}") from None
        if version != FORMAT_VERSION:
            found = f"it has version {version}" if version else "it has no version"
            raise InputError(f"{file} is not a trajectory of format {FORMAT_VERSION}: {found}")
    try:
        return pl.concat(frames, how="diagonal")
    except pl.exceptions.PolarsError as error:
        raise InputError(f"{path} mixes trajectories of different spaces: {error}") from None
