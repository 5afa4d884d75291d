"""Many twins as one Gymnasium vector environment."""

from typing import Any

import gymnasium
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from ranloom.network.errors import InputError
from ranloom.ric.learned import Rows
from ranloom.training.environment import AppEnv, Info, Step
from ranloom.training.threads import Threads


class _Ahead(gymnasium.Wrapper[Rows, Any, Rows, Any]):
    """Hands over the step that a thread has already taken."""

    env: AppEnv
    taken: Step | None = None

    def step_ahead(self, action: Any) -> None:
        self.taken = self.env.step(action)

    def step(self, action: Any) -> Step:
        taken, self.taken = self.taken, None
        return taken or self.env.step(action)

    def reset(self, **options: Any) -> tuple[Rows, Info]:
        self.taken = None  # left over if another twin's step raised
        return self.env.reset(**options)


class AppVectorEnv(SyncVectorEnv):
    """`num_envs` of `AppEnv`. Seeding, resets and batching are Gymnasium's own.

    Results do not depend on `threads`: the most to use, by default one a core. See `Threads`.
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
        self._threads = Threads(self._members[0].env.task.sample, num_envs, threads)
        self.threads = self._threads.count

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
            self._threads.each(_Ahead.step_ahead, due)
        return super().step(actions)

    def close_extras(self, **kwargs: Any) -> None:
        """Close the environments, and end the threads."""
        super().close_extras(**kwargs)
        if hasattr(self, "_threads"):
            self._threads.close()
