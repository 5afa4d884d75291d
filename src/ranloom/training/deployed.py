"""A Stable-Baselines3 policy as the live loop calls it."""

from typing import Any

import torch
from gymnasium.spaces import Box

from ranloom.models.policy import ActionSpace
from ranloom.ric.learned import Rows
from ranloom.training.agents import plain_actions

MOST_DEVIATIONS = 10.0
LEAST_VARIANCE = 1e-8  # as Stable-Baselines3 has it


class Deployed(torch.nn.Module):
    """Raw observations to actions, or to a score for each choice. The scaling is in its weights."""

    mean: torch.Tensor
    variance: torch.Tensor
    scale: torch.Tensor
    offset: torch.Tensor

    def __init__(self, network: Any, space: ActionSpace) -> None:
        super().__init__()
        self.network = network
        self.register_buffer("mean", torch.zeros(network.observation_space.shape))
        self.register_buffer("variance", torch.ones_like(self.mean))
        scaling = plain_actions(space)[1:] if isinstance(space, Box) else (1, 0)
        for name, values in zip(("scale", "offset"), scaling, strict=True):
            self.register_buffer(name, torch.tensor(values).float(), persistent=False)
        self.to(network.device)

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        rows = (observations.flatten(1) - self.mean) / (self.variance + LEAST_VARIANCE).sqrt()
        rows = rows.clamp(-MOST_DEVIATIONS, MOST_DEVIATIONS)
        if hasattr(self.network, "q_net"):
            return torch.as_tensor(self.network.q_net.q_net(rows))
        outputs = self.network.action_net(self.network.mlp_extractor.forward_actor(rows))
        return torch.as_tensor(outputs * self.scale + self.offset)

    def scale_by(self, observations: Rows) -> None:
        """Standardise observations as these would be."""
        rows = observations.reshape(len(observations), -1)
        self.set_moments(rows.mean(axis=0), rows.var(axis=0))

    def set_moments(self, mean: Rows, variance: Rows) -> None:
        """Standardise observations by these."""
        self.mean, self.variance = self.mean.new_tensor(mean), self.mean.new_tensor(variance)
