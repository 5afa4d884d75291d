"""Trains rApp 1: the next frame's demand by squared error, and its route by cross entropy."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
import torch
from pydantic import Field
from torch import Tensor, nn

from ranloom.apps.multiservice.forecast import ROUTES, Persistence
from ranloom.apps.multiservice.split import QueueSplit
from ranloom.experiments.playing import Play
from ranloom.models.card import Draft
from ranloom.network.metrics import Column
from ranloom.training.job import Job
from ranloom.training.multiservice import lessons
from ranloom.training.networks import RecurrentEncoder, RevIN, TransformerEncoder
from ranloom.training.request import Request
from ranloom.twin import Twin

EPISODE_S = 0.6
HEADS = 4
# Demand comes over its usual level, so a window of silence can still predict the base rate.
LEAST_DEVIATION = 0.3
MOST_LEVELS = 10.0  # the first packet after a silence is any multiple of the usual level
NO_ROUTE = -1


class Settings(lessons.Settings):
    """The Transformer has RevIN. The paper's baselines, `lstm` and `gru`, have not."""

    steps: Annotated[int, Field(ge=1, le=10**8)] = 1500
    network: Literal["transformer", "lstm", "gru"] = "transformer"
    width: Annotated[int, Field(ge=4, le=1024, multiple_of=4)] = 32


class Forecaster(nn.Module):
    """Maps windows [UE, time, 2 demands and more] to demands, and log chances of classes."""

    def __init__(self, settings: Settings, features: int = 2 + ROUTES, classes: int = ROUTES):
        super().__init__()
        width, layers = settings.width, settings.layers
        self.norm, self.head = None, nn.Linear(width, 2 + classes)
        self.encode: nn.Module
        if settings.network == "transformer":
            self.norm = RevIN(2, LEAST_DEVIATION)
            self.encode = TransformerEncoder(features, width, layers, HEADS, 2 * width, 0.0)
        else:
            self.encode = RecurrentEncoder(settings.network, features, width, layers)

    def forward(self, windows: Tensor) -> tuple[Tensor, Tensor]:
        if self.norm is None:
            heads = self.head(self.encode(windows))
            return heads[:, :2], heads[:, 2:].log_softmax(dim=1)
        # Only demand is normalised: routes differ by their level, which that would erase.
        demand, statistics = self.norm(windows[..., :2])
        heads = self.head(self.encode(torch.cat([demand, windows[..., 2:]], dim=2)))
        restored = self.norm.restore(heads[:, None, :2], statistics)
        return restored[:, 0], heads[:, 2:].log_softmax(dim=1)


def loss(network: Forecaster, windows: Tensor, demand: Tensor, route: Tensor) -> Tensor:
    """Return Algorithm 2's loss. A UE with no route counts only for its demand."""
    predicted, log_chances = network(windows)
    wrong = nn.functional.nll_loss(log_chances, route, ignore_index=NO_ROUTE, reduction="sum")
    return nn.functional.mse_loss(predicted, demand) + wrong / len(route)


def watch(twin: Twin, seconds: float = EPISODE_S) -> list[tuple[Column, ...]]:
    """Return, for each frame: windows, the demand and the best route that followed, and its cell.

    A route is counted from the best one at the window's end, so 0 means the same as last time.
    """
    watcher, frames = Persistence(), []
    for _ in Play(twin, [watcher, QueueSplit()]).steps(seconds):
        history = watcher.history
        frames.append((history.windows(), history.level, history.cells, history.demand[:, -1]))
    examples: list[tuple[Column, ...]] = []
    for (windows, level, cells, _), (*_, after, demand) in pairwise(frames):
        found = (cells == after[:, :1]) & (cells >= 0)
        route = np.where(found.any(axis=1), found.argmax(axis=1), NO_ROUTE)
        following = np.minimum(demand / level, MOST_LEVELS, dtype=np.float32)
        examples.append((windows, following, route, after[:, 0]))
    return examples


def errors(demand: Column, route: Column, examples: Sequence[Column]) -> dict[str, float]:
    """Return the squared errors of predictions, and the percentage of routes that are right."""
    embb, urllc = ((demand - examples[1]) ** 2).mean(axis=0).tolist()
    return {
        "embb_mse": embb,
        "urllc_mse": urllc,
        "route_percent": 100 * np.mean(route == examples[2]),
    }


def predict(network: Forecaster, windows: Column) -> tuple[Column, Column]:
    """Return demands, and the likeliest class."""
    with torch.no_grad():
        demand, log_chances = network(torch.as_tensor(windows))
    return demand.clamp(min=0).numpy(), log_chances.argmax(dim=1).numpy()


def train(request: Request, job: Job) -> Draft:
    """The recipe of `multiservice.forecast`."""
    settings = lessons.settings_of(request, Settings)
    twins = lessons.episodes(request.scenario, request.seed, settings.also)
    taught, held = lessons.hold_out(lessons.gather(twins, watch, settings.examples, job)[:3])
    torch.manual_seed(request.seed)
    network = Forecaster(settings)
    lessons.start_from(request, network)
    lessons.teach(network, partial(loss, network), (taught, held), settings, request.seed, job)
    same = errors(held[0][:, -1, :2], np.zeros(len(held[0])), held)
    scores = errors(*predict(network, held[0]), held)
    scores |= {f"persistence_{name}": value for name, value in same.items()}
    return lessons.draft_of(request, settings, network, held[0], ("demand", "routes"), scores)
