"""An environment's options, checked, and the episodes that follow from them."""

import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ranloom.apps.loading import load_apps
from ranloom.experiments.twins import make_twin
from ranloom.network.errors import InputError
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.network.scenario.loading import Changes
from ranloom.ric.app import copy_of, name_of
from ranloom.ric.learned import LearnedApp, Rows
from ranloom.training.episode import Episode, Reward
from ranloom.training.registration import APPS_BY_ID
from ranloom.training.spaces import check_spaces

# Drawn seeds start here, so that training never meets a seed that someone picked for testing.
FIRST_DRAWN_SEED = 2**32
END_SEED = 2**63

Randomise = Mapping[str, Any] | Callable[[np.random.Generator], Mapping[str, Any]]


class Task:
    """A learned app on a scenario. `docs/environments.md` describes the options."""

    def __init__(
        self,
        app: str | LearnedApp | type[LearnedApp],
        scenario: str | Path | Scenario | None = None,
        *,
        changes: Changes = (),
        profile: str | None = None,
        episode_s: float | None = None,
        reward: Reward | None = None,
        randomise: Randomise | None = None,
        trajectories: str | Path | None = None,
    ) -> None:
        self._app = _load(app)
        if not (episode_s is None or (_is_range((0, episode_s)) and episode_s > 0)):
            raise InputError(f"episode_s must be a positive number, not {episode_s!r}")
        self.scenario = load_scenario(
            scenario or self._app.scenario, changes, profile=profile, duration_s=episode_s
        )
        if not (reward is None or callable(reward)):
            raise InputError(f"reward must be a function of (app, truth), not {reward!r:.60}")
        self._reward, self._randomise = reward, randomise or {}
        self._check_ranges()
        self._folder = None if trajectories is None else _folder(trajectories)
        # Spaces can depend on the layout, and only a twin has one.
        self.sample = self._episode({}, None)
        self.agents = tuple(self.sample.app.agents)
        self.observation_space, self.action_space = check_spaces(self.sample.app)

    def begin(self, seed: int | None, random: np.random.Generator) -> Episode:
        """Return a new episode. With a seed, its twin is the one that `run` makes for that seed."""
        seed = drawn_seed(random) if seed is None else seed
        # The seed alone fixes the draws, so any episode can be played again.
        episode = self._episode(self._draw(np.random.default_rng([seed, 1])), seed)
        spaces = self.observation_space, self.action_space
        if tuple(episode.app.agents) != self.agents or check_spaces(episode.app) != spaces:
            raise InputError(
                f"randomise: {episode.drawn} changes the agents or the spaces of app "
                f"'{name_of(self._app)}', which must be the same in every episode"
            )
        episode.begin(self._folder)
        return episode

    def mean_reward(self, policy: Callable[[Rows], ArrayLike], seeds: Iterable[int]) -> float:
        """Return a policy's mean reward for a decision, over the episodes of these seeds."""
        rewards = []
        for seed in seeds:
            episode = self.begin(seed, np.random.default_rng())
            while not episode.over:
                episode.step(policy(episode.observation))
                rewards.append(sum(values.sum() for values in episode.terms.values()))
        return float(np.mean(rewards))

    def _episode(self, drawn: Mapping[str, Any], seed: int | None) -> Episode:
        # A copy, so that nothing an app remembers leaks into the next episode.
        app = copy_of(self._app)
        return Episode(make_twin(self.scenario, drawn, seed=seed), app, self._reward, drawn)

    def _draw(self, random: np.random.Generator) -> Mapping[str, Any]:
        if callable(self._randomise):
            drawn = self._randomise(random)
            if not isinstance(drawn, Mapping):
                raise InputError(f"randomise must return a dict of changes, not {drawn!r:.60}")
            return drawn
        return {
            key: random.uniform(*rule)
            if isinstance(rule, tuple)
            else rule[random.integers(len(rule))]
            for key, rule in self._randomise.items()
        }

    def _check_ranges(self) -> None:
        """Try every choice and both ends of every range now, not hours into training."""
        if callable(self._randomise):
            return
        if not isinstance(self._randomise, Mapping):
            raise InputError("randomise must be a dict of ranges, or a function of a generator")
        for key, rule in self._randomise.items():
            if not (_is_range(rule) or (isinstance(rule, list | np.ndarray) and len(rule))):
                raise InputError(
                    f"randomise: '{key}' needs a tuple (low, high) or a list of choices, "
                    f"not {rule!r:.60}"
                )
            for value in rule:
                load_scenario(self.scenario, {key: value})
            if isinstance(rule, tuple):
                # A key that takes whole numbers needs a list.
                load_scenario(self.scenario, {key: rule[0] + (rule[1] - rule[0]) / math.pi})


def drawn_seed(random: np.random.Generator) -> int:
    """Return the seed of an episode for training."""
    return int(random.integers(FIRST_DRAWN_SEED, END_SEED))


def _is_range(rule: Any) -> bool:
    numbers = isinstance(rule, tuple) and all(isinstance(end, Real) for end in rule)
    return numbers and len(rule) == 2 and -math.inf < rule[0] <= rule[1] < math.inf


def _load(app: str | LearnedApp | type[LearnedApp]) -> LearnedApp:
    apps = load_apps([APPS_BY_ID.get(app, app) if isinstance(app, str) else app])
    if len(apps) != 1 or not isinstance(apps[0], LearnedApp):
        raise InputError(
            f"an environment needs one subclass of ranloom.LearnedApp, or one of "
            f"{', '.join(APPS_BY_ID)}, not {app!r}"
        )
    return apps[0]


def _folder(path: str | Path) -> Path:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"trajectories: {path} cannot be a folder: {error.strerror}") from None
    return Path(path).resolve()
