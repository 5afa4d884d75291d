"""Many twins stepped on threads. The kernel releases the GIL, so they run side by side."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import gymnasium
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from ranloom.network.errors import InputError
from ranloom.ric.learned import Rows
from ranloom.training.environment import AppEnv, Info, Step
from ranloom.training.episode import Episode

# Under this many UE-ticks a step is mostly Python, and threads only fight over the GIL.
LEAST_WORK_FOR_THREADS = 10_000


class _Ahead(gymnasium.Wrapper[Rows, Any, Rows, Any]):
    """Hands over the step that a thread has already taken."""

    env: AppEnv
    taken: Step | None = None

    def step(self, action: Any) -> Step:
        taken, self.taken = self.taken, None
        return taken or self.env.step(action)

    def reset(self, **options: Any) -> tuple[Rows, Info]:
        self.taken = None  # left over if another twin's step raised
        return self.env.reset(**options)


class AppVectorEnv(SyncVectorEnv):
    """`num_envs` of `AppEnv`. Seeding, resets and batching are Gymnasium's own.

    Results do not depend on `threads`, which by default is one a core unless the twin is small.
    """

    def __init__(
        self,
        *task: Any,
        num_envs: int = 1,
        threads: int | None = None,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        for name, count in (("num_envs", num_envs), ("threads", 1 if threads is None else threads)):
            if not isinstance(count, int) or count < 1:
                raise InputError(f"{name} must be a whole number from 1, not {count!r}")
        self._members: list[_Ahead] = []

        def make() -> _Ahead:
            self._members.append(_Ahead(AppEnv(*task, **options)))
            return self._members[-1]

        super().__init__([make] * num_envs, autoreset_mode=autoreset_mode)
        self.threads = min(threads or _useful_threads(self._members[0].env.task.sample), num_envs)
        self._pool = ThreadPoolExecutor(self.threads, "ranloom-twin")

    def step(self, actions: Any) -> Any:
        """Step every twin. If an action is faulty, none of them moves."""
        if not hasattr(actions, "__len__") or len(actions) != self.num_envs:
            raise InputError(f"a step needs an action for each of {self.num_envs} environments")
        due = []
        for number, (member, action) in enumerate(zip(self._members, actions, strict=True)):
            episode = member.env.episode
            if episode and not episode.over:
                try:
                    episode.app.checked_actions(action)
                except InputError as error:
                    raise InputError(f"environment {number}: {error}") from None
                due.append((member, action))
        if self.threads > 1:
            self._step_ahead(due)
        return super().step(actions)

    def _step_ahead(self, due: Sequence[tuple[_Ahead, Any]]) -> None:
        # Threads draw from one queue, because some twins are busier than others.
        queue = iter(due)

        def work() -> None:
            for member, action in queue:
                member.taken = member.env.step(action)

        helpers = [self._pool.submit(work) for _ in range(self.threads - 1)]
        try:
            work()
        finally:
            wait(helpers)
        for helper in helpers:
            helper.result()

    def close_extras(self, **kwargs: Any) -> None:
        """Close the environments, and end the threads."""
        super().close_extras(**kwargs)
        if hasattr(self, "_pool"):
            self._pool.shutdown()


def _useful_threads(sample: Episode) -> int:
    twin = sample.twin
    if sample.app.period_s / twin.tick_s * len(twin.layout.ues) < LEAST_WORK_FOR_THREADS:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
