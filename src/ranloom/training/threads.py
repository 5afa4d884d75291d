"""Steps several twins at once. The kernel releases the GIL, so they run side by side."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from ranloom.training.episode import Episode

# Under this many UE-ticks a step is mostly Python, and threads only fight over the GIL.
LEAST_WORK_FOR_THREADS = 10_000


class Threads:
    """As many threads as `asked`, by default one a core unless the sample's twin is small."""

    def __init__(self, sample: Episode, twins: int, asked: int | None = None) -> None:
        self.count = min(asked or _useful_threads(sample), twins)
        self._pool = ThreadPoolExecutor(self.count, "ranloom-twin")

    def each(self, call: Callable[..., object], arguments: Iterable[tuple[Any, ...]]) -> None:
        """Make every call, and return when all are done."""
        # Threads draw from one queue, because some twins are busier than others.
        queue = iter(list(arguments))

        def work() -> None:
            for entry in queue:
                call(*entry)

        helpers = [self._pool.submit(work) for _ in range(self.count - 1)]
        try:
            work()
        finally:
            wait(helpers)
        for helper in helpers:
            helper.result()

    def close(self) -> None:
        """End the threads."""
        self._pool.shutdown()


def _useful_threads(sample: Episode) -> int:
    twin = sample.twin
    if sample.app.period_s / twin.tick_s * len(twin.layout.ues) < LEAST_WORK_FOR_THREADS:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
