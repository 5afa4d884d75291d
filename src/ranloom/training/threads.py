"""Steps several twins at once. The kernel releases the GIL, so they run side by side."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from ranloom.experiments.pool import cores
from ranloom.training.episode import Episode

# Under this many UE-ticks a step is mostly Python, and threads only fight over the GIL.
LEAST_WORK_FOR_THREADS = 10_000


class Threads:
    """At most as many threads as `asked`, by default one a core. A small twin gets only one."""

    def __init__(self, sample: Episode, twins: int, asked: int | None = None) -> None:
        work = sample.app.period_s / sample.twin.tick_s * len(sample.twin.layout.ues)
        self.count = min(asked or cores(), twins) if work >= LEAST_WORK_FOR_THREADS else 1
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
