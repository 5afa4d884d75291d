"""The neural forecasters: an encoder between RevIN and a linear head, trained and exported."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import torch
from safetensors.torch import load
from torch import Tensor, nn

from ranloom.forecasting.history import History, Rows
from ranloom.forecasting.methods import Network, windows
from ranloom.models.graph import Graph
from ranloom.training.export import to_onnx
from ranloom.training.job import Job, weights_of
from ranloom.training.networks import (
    DecoderOnly,
    Informer,
    RecurrentEncoder,
    RevIN,
    TransformerEncoder,
)
from ranloom.training.supervised import Schedule, fit

SCHEDULE = Schedule(epochs=12, batch_size=64, most_batches=30, patience=4, learning_rate=2e-3)
MOST_HELD_OUT = 512
CHECKED_WINDOWS = 4
FLAT_DEVIATIONS = 0.05

_ENCODERS: dict[str, Callable[[int, int], nn.Module]] = {
    "lstm": lambda features, _: RecurrentEncoder("lstm", features),
    "gru": lambda features, _: RecurrentEncoder("gru", features),
    "transformer": lambda features, _: TransformerEncoder(features),
    "informer": Informer,
    "decoder": lambda features, _: DecoderOnly(features),
}
WIDTH = 64


class SeriesNetwork(nn.Module):
    """[batch, time, features] to the first feature's next values, [batch, horizon]."""

    def __init__(self, kind: str, features: int, horizon: int) -> None:
        super().__init__()
        self.revin = RevIN(features, FLAT_DEVIATIONS)
        self.encoder = _ENCODERS[kind](features, horizon)
        # The Informer has an encoding for each step ahead, and the others one for all.
        self.head = nn.Linear(WIDTH, 1 if kind == "informer" else horizon)
        nn.init.zeros_(self.head.weight)

    def forward(self, past: Tensor) -> Tensor:
        """Return the forecast, on the scale of the window."""
        normed, statistics = self.revin(past)
        steps = self.head(self.encoder(normed)).flatten(1)
        return self.revin.restore(steps[..., None], statistics)[..., 0]


def train_network(
    history: History,
    cycles: tuple[float, ...],
    known: Rows,
    held: Rows,
    horizon: int,
    start: Network | None,
    *,
    kind: str,
    seed: int = 0,
    epochs: int | None = None,
    job: Job | None = None,
) -> Network:
    """Learn from the origins `known`, and keep the epoch that does best on those `held` out."""

    def examples(origins: Rows) -> list[Tensor]:
        scale, whole = history.scale[origins, None], history.scale[history.last[origins], None]
        later = history.actual[origins[:, None] + np.arange(1, horizon + 1)]
        standard = (later - history.mean[origins, None]) / np.where(scale > 0, scale, np.inf)
        # So weighted, the loss is the squared error in the column's own unit.
        weights = ~np.isnan(later) * scale / np.where(whole > 0, whole, 1)
        parts = windows(history, cycles, origins, horizon), np.nan_to_num(standard), weights
        return [torch.as_tensor(part, dtype=torch.float32) for part in parts]

    def loss(past: Tensor, later: Tensor, weights: Tensor) -> Tensor:
        errors: Tensor = (network(past) - later) * weights
        return errors.square().mean()

    held_out = examples(held[:: -(-len(held) // MOST_HELD_OUT)])
    torch.manual_seed(seed)
    network = SeriesNetwork(kind, held_out[0].shape[-1], horizon)
    if start:
        network.load_state_dict(load(start.weights))
    schedule = replace(SCHEDULE, seed=seed, epochs=epochs or SCHEDULE.epochs)
    fit(network, loss, examples(known if len(known) else held), held_out, schedule, job, kind)
    content = to_onnx(network, {"windows": held_out[0][-CHECKED_WINDOWS:].numpy()}, ["forecast"])
    return Network(Graph(content, f"the {kind} forecaster"), horizon, weights_of(network))
