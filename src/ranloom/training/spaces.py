"""One agent's spaces, and those of all agents together."""

import copy
import math
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete, MultiDiscrete, Space

from ranloom.models.policy import ActionSpace
from ranloom.network.errors import InputError
from ranloom.ric.app import name_of
from ranloom.ric.learned import LearnedApp


def check_spaces(app: LearnedApp) -> tuple[Box, ActionSpace]:
    """Return a started app's observation and action space, or say what is wrong with them."""
    name = name_of(app)
    if not isinstance(getattr(app, "observation_space", None), Box):
        raise InputError(f"app '{name}': observation_space must be a gymnasium.spaces.Box")
    if not isinstance(getattr(app, "action_space", None), Box | Discrete | MultiDiscrete):
        raise InputError(f"app '{name}': action_space must be a Box, Discrete or MultiDiscrete")
    return app.observation_space, app.action_space


def joined(space: ActionSpace, agents: int) -> Space[Any]:
    """Return the flat space of all agents, one after the other."""
    if isinstance(space, Discrete) and agents == 1:
        return copy.deepcopy(space)  # stays Discrete, which DQN needs

    def each(values: Any) -> Any:
        return np.tile(np.ravel(values), agents)

    if isinstance(space, Box):
        size = agents * math.prod(space.shape)
        return Box(each(space.low), each(space.high), (size,), space.low.dtype.type)
    counts = space.n if isinstance(space, Discrete) else space.nvec
    return MultiDiscrete(each(counts), start=each(space.start))
