"""Many closed loops, on threads."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from typing import NamedTuple

from ranloom.experiments.kpis import Score
from ranloom.experiments.playing import Play
from ranloom.experiments.twins import make_twin
from ranloom.network.scenario import Scenario
from ranloom.ric.app import App
from ranloom.twin import Twin

# Makes fresh apps for a twin. Only an oracle looks at the twin.
AppsFor = Callable[[Twin], Sequence[App]]
Progress = Callable[[float, float], None]


class Round(NamedTuple):
    """One run of a scenario, for its whole duration."""

    scenario: Scenario
    seed: int
    apps: AppsFor

    def begin(self) -> Play:
        """Return its loop, not yet stepped."""
        twin = make_twin(self.scenario, seed=self.seed)
        return Play(twin, self.apps(twin))


def copies_of(apps: Sequence[App]) -> AppsFor:
    """Return what gives each run its own copy of these apps."""
    return lambda _: deepcopy(apps)


def play_all(
    rounds: Sequence[Round], workers: int | None = None, progress: Progress | None = None
) -> tuple[list[Score], dict[str, str]]:
    """Return each round's score, and why any app was set aside. `progress` counts rounds."""
    set_aside: dict[str, str] = {}
    stop = threading.Event()

    def play(entry: Round) -> Score:
        loop = entry.begin()
        result = loop.finish(entry.scenario.duration_s, stop)
        for app, why in loop.ric.set_aside.items():
            set_aside[app] = f"{why}, on seed {entry.seed}"
        return result

    # This refuses a bad app at once, and compiles the kernel before the threads need it.
    for entry in {entry.apps: entry for entry in reversed(rounds)}.values():
        entry.begin()
    scores = []
    with ThreadPoolExecutor(workers or os.cpu_count()) as pool:
        try:
            for result in pool.map(play, rounds):
                scores.append(result)
                if progress:
                    progress(len(scores), len(rounds))
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    return scores, set_aside
