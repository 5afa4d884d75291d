"""A learned app as a Gymnasium environment: one learner acts for all its agents."""

from typing import Any

import gymnasium

from ranloom.ric.learned import Rows
from ranloom.training.episode import Episode, running
from ranloom.training.spaces import joined
from ranloom.training.task import Task

Info = dict[str, Any]
Step = tuple[Rows, float, bool, bool, Info]


class AppEnv(gymnasium.Env[Rows, Any]):
    """Takes the arguments of `Task`. Observations and actions are the agents' rows, flattened."""

    def __init__(self, *task: Any, render_mode: None = None, **options: Any) -> None:
        if render_mode is not None:
            # Stable-Baselines3 asks for a mode, and tries again without one on a TypeError.
            raise TypeError("a ranloom environment has no render_mode")
        self.task = Task(*task, **options)
        self.observation_space = joined(self.task.observation_space, len(self.task.agents))
        self.action_space = joined(self.task.action_space, len(self.task.agents))
        self.episode: Episode | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Rows, Info]:
        """Begin an episode on a new twin."""
        super().reset(seed=seed)
        self.close()
        episode = self.episode = self.task.begin(seed, self.np_random)
        start = {"seed": episode.twin.scenario.seed, "randomised": dict(episode.drawn)}
        return episode.observation.ravel(), _info(episode) | start

    def step(self, action: Any) -> Step:
        """Act for one period. A network has no final state, so an episode is only truncated."""
        episode = running(self.episode)
        episode.step(action)
        terms = {name: float(values.sum()) for name, values in episode.terms.items()}
        info = _info(episode) | {"reward_terms": terms, "refused": episode.refused}
        return episode.observation.ravel(), sum(terms.values(), 0.0), False, episode.over, info

    def close(self) -> None:
        """End the episode, and write what there is of its trajectory."""
        if self.episode:
            self.episode.close()


def _info(episode: Episode) -> Info:
    return {"time_s": episode.twin.time_s, "mask": episode.app.present.copy()}
