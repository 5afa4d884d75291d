"""A learned app as a PettingZoo environment: each of its agents acts for itself."""

import copy
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.spaces import Space
from gymnasium.utils.seeding import np_random
from pettingzoo import ParallelEnv

from ranloom.network.errors import InputError, unknown
from ranloom.ric.learned import Rows
from ranloom.training.episode import Episode, running
from ranloom.training.spaces import joined
from ranloom.training.task import Task

ByAgent = dict[str, Any]


class AppParallelEnv(ParallelEnv):  # type: ignore[misc]
    """Takes the arguments of `Task`. An absent agent stays in `agents`, with its `mask` false."""

    render_mode = None

    def __init__(self, *task: Any, **options: Any) -> None:
        self.task = Task(*task, **options)
        self.metadata = {"name": "ranloom_v0", "render_modes": []}
        self.possible_agents = list(self.task.agents)
        self.agents: list[str] = []
        # Each agent has its own spaces, so that each can be seeded.
        self.observation_spaces = self._each(self.task.observation_space)
        self.action_spaces = self._each(self.task.action_space)
        self.state_space = joined(self.task.observation_space, len(self.possible_agents))
        self.episode: Episode | None = None
        self._random = np.random.default_rng()

    def _each(self, space: Space[Any]) -> dict[str, Space[Any]]:
        return {agent: copy.deepcopy(space) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Space[Any]:
        """Return what one agent sees."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        """Return what one agent may do."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[ByAgent, ByAgent]:
        """Begin an episode on a new twin."""
        if seed is not None:
            self._random, _ = np_random(seed)
        self.close()
        episode = self.episode = self.task.begin(seed, self._random)
        self.agents = list(self.possible_agents)
        infos = self._infos(episode)
        for info in infos.values():
            info.update(seed=episode.twin.scenario.seed, randomised=dict(episode.drawn))
        return self._by_agent(episode.observation.copy()), infos

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ...]:
        """Act for one period, with an action for every agent."""
        episode = running(self.episode)
        episode.step(self._rows(actions))
        terms = {name: values.tolist() for name, values in episode.terms.items()}
        infos, rewards = self._infos(episode), {}
        for row, (agent, info) in enumerate(infos.items()):
            info["reward_terms"] = {name: values[row] for name, values in terms.items()}
            rewards[agent] = sum(info["reward_terms"].values(), 0.0)
        if episode.over:
            self.agents = []
        ended, truncated = dict.fromkeys(infos, False), dict.fromkeys(infos, episode.over)
        return self._by_agent(episode.observation.copy()), rewards, ended, truncated, infos

    def state(self) -> Rows:
        """Return all observations, flat, for a central critic."""
        if self.episode is None:
            raise InputError("no episode is running: call reset() before state()")
        return self.episode.observation.flatten()

    def close(self) -> None:
        """End the episode, and write what there is of its trajectory."""
        if self.episode:
            self.episode.close()

    def _rows(self, actions: Mapping[str, Any]) -> list[Any]:
        if not isinstance(actions, Mapping):
            raise InputError(f"actions must be a dict by agent, not {actions!r:.60}")
        for agent in actions.keys() - self.action_spaces.keys():
            raise unknown("agent", agent, self.agents)
        try:
            return [actions[agent] for agent in self.agents]
        except KeyError as error:
            raise InputError(f"agent {error} has no action") from None

    def _by_agent(self, rows: Any) -> ByAgent:
        return dict(zip(self.possible_agents, rows, strict=True))

    def _infos(self, episode: Episode) -> ByAgent:
        time_s, masks = episode.twin.time_s, episode.app.present.tolist()
        return self._by_agent({"time_s": time_s, "mask": mask} for mask in masks)
