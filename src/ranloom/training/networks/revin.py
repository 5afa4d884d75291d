"""Reversible instance normalisation: paper 000's equations 20 to 23, taken per window."""

import torch
from torch import Tensor, nn

Statistics = tuple[Tensor, Tensor]


class RevIN(nn.Module):
    """Standardises each window by its own mean and deviation, and undoes that on a prediction.

    The paper's statistics span the batch, which mixes later windows into earlier ones. `floor` is
    the least deviation, in the inputs' unit: a flat window's prediction moves on that scale.
    """

    def __init__(self, features: int, floor: float = 1e-3) -> None:
        super().__init__()
        self.floor = floor
        self.gain = nn.Parameter(torch.ones(features))
        self.shift = nn.Parameter(torch.zeros(features))

    def forward(self, windows: Tensor) -> tuple[Tensor, Statistics]:
        """Return [batch, time, features] normalised, and the statistics that `restore` takes."""
        mean = windows.mean(dim=1, keepdim=True)
        centred = windows - mean
        deviation = (centred.square().mean(dim=1, keepdim=True) + self.floor**2).sqrt()
        return self.gain * centred / deviation + self.shift, (mean, deviation)

    def restore(self, predicted: Tensor, statistics: Statistics) -> Tensor:
        """Return [batch, steps, k] on the scale of the windows' first k features."""
        k = predicted.shape[-1]
        mean, deviation = statistics
        return (predicted - self.shift[:k]) / self.gain[:k] * deviation[..., :k] + mean[..., :k]
