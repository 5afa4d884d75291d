"""A learned app's policy as one ONNX graph: observations in, actions out, a row for each agent."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete, MultiDiscrete
from numpy.typing import NDArray

from ranloom.models.card import Draft
from ranloom.models.graph import Graph

KIND = "policy"
FILE = "policy.onnx"

ActionSpace = Box | Discrete[Any] | MultiDiscrete


def describe_spaces(
    observations: Box, actions: ActionSpace, features: Sequence[str]
) -> dict[str, Any]:
    """Return what a policy is built for, as a card states it."""
    if isinstance(actions, Box):
        action = f"numbers of shape {list(actions.shape)}"
    else:
        action = (
            f"choices of {(actions.n if isinstance(actions, Discrete) else actions.nvec).tolist()}"
        )
    return {"observation": list(observations.shape), "action": action, "features": list(features)}


class OnnxPolicy:
    """Maps [agent, *observation] to [agent, *action], through the graph's first output.

    For choices that output is either the choice itself or a score for each, as a DQN gives.
    The card's setting `rows` says how agents meet the graph: `all` at once, `each` in turn (a graph
    with a fixed batch of one), or `flat` as one long row (a policy trained on a Gymnasium env).
    """

    def __init__(self, model: Draft, space: ActionSpace) -> None:
        self._graph, self._space = Graph(model.files[FILE], "the policy"), space
        self._rows = model.card.settings.get("rows", "all")

    def __call__(self, rows: NDArray[Any]) -> NDArray[Any]:
        if self._rows == "each":
            output = np.concatenate([self._graph(row[None])[0].reshape(1, -1) for row in rows])
        else:
            output = self._graph(rows.reshape(1, -1) if self._rows == "flat" else rows)[0]
        return actions_of(output.reshape(len(rows), -1), self._space)


def choice_sizes(space: Discrete[Any] | MultiDiscrete) -> NDArray[Any]:
    """Return the number of options in each of an agent's choices."""
    return np.ravel(space.n if isinstance(space, Discrete) else space.nvec)


def actions_of(outputs: NDArray[Any], space: ActionSpace) -> NDArray[Any]:
    """Return [agent, action] for a network's outputs: themselves, or the best-scored choices."""
    if isinstance(space, Box) or outputs.shape[1] != (sizes := choice_sizes(space)).sum():
        return outputs
    if isinstance(space, Discrete):
        return np.asarray(outputs.argmax(axis=1, keepdims=True) + space.start)
    scores = np.split(outputs, np.cumsum(sizes)[:-1], axis=1)
    return np.asarray(np.stack([part.argmax(axis=1) for part in scores], 1) + np.ravel(space.start))
