"""What both recipes share: their options, varied episodes on the twin, and the fit."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from typing import Annotated, Any, TypeVar

import numpy as np
import torch
from pydantic import Field
from safetensors.torch import load

from ranloom.apps.multiservice.forecast import GRAPH
from ranloom.apps.multiservice.network import MOST_UES
from ranloom.experiments.twins import make_twin
from ranloom.models.card import Card, Draft
from ranloom.network.errors import InputError
from ranloom.network.metrics import Column
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.training.export import to_onnx
from ranloom.training.job import Job, weights_of
from ranloom.training.request import Options, Request
from ranloom.training.supervised import Loss, Schedule, fit
from ranloom.twin import Twin

WEIGHTS = "weights.safetensors"
ARCHITECTURE = ("network", "width", "layers")
HELD_OUT = 0.1  # of the examples: the last episodes
EPOCHS, BATCH = 20, 256
CHECKED_ROWS = 256

# Factors on the scenario's UEs, and on the traffic of all of them together.
UES, LOAD = (0.5, 2.0), (0.4, 1.7)
WALKING_KMH = 10.8
WARM_UP_S = 0.2
FIRST_SEED = 2**31  # no seed that a person picks is trained on
MOST_EMPTY_EPISODES = 20


class Settings(Options):
    """A step is one batch. `also` names a second scenario, for every fourth episode."""

    steps: Annotated[int, Field(ge=1, le=10**8)]
    examples: Annotated[int, Field(ge=100, le=5_000_000)] = 100_000
    width: Annotated[int, Field(ge=4, le=1024, multiple_of=4)]
    layers: Annotated[int, Field(ge=1, le=8)] = 2
    learning_rate: Annotated[float, Field(gt=0, le=1)] = 3e-3
    also: str | None = None


Chosen = TypeVar("Chosen", bound=Settings)


def settings_of(request: Request, kind: type[Chosen]) -> Chosen:
    """Return a recipe's options. A model that is trained further keeps its architecture."""
    kept = request.start.card.settings if request.start else {}
    return request.settings(kind).model_copy(update=kept)


def episodes(scenario: Scenario, seed: int, also: str | None = None) -> Iterator[Twin]:
    """Yield running twins with other loads and numbers of UEs. In half of them all UEs move."""
    random, second = np.random.default_rng(seed), load_scenario(also) if also else scenario
    for n in count():
        base, crowd = second if n % 4 == 3 else scenario, random.uniform(*UES)
        crowd = min(crowd, MOST_UES / max(sum(group.count for group in base.ues.values()), 1))
        changes = {"traffic.load": base.traffic.load * random.uniform(*LOAD) / crowd}
        least_kmh = WALKING_KMH * random.integers(2)
        for name, group in base.ues.items():
            changes[f"ues.{name}.count"] = max(int(group.count * crowd), min(group.count, 1))
            changes[f"ues.{name}.speed_kmh"] = float(max(group.speed_kmh, least_kmh))
        twin = make_twin(base, changes, seed=FIRST_SEED + int(random.integers(FIRST_SEED)))
        twin.advance(WARM_UP_S)
        yield twin


def gather(
    twins: Iterator[Twin], play: Callable[[Twin], Sequence[Sequence[Column]]], rows: int, job: Job
) -> list[Column]:
    """Play episodes until there are enough examples. `play` returns the arrays of each step."""
    steps: list[Sequence[Column]] = []
    have = 0
    for played, twin in enumerate(twins, 1):
        new = play(twin)
        steps += new
        have += sum(len(step[0]) for step in new)
        job.note("examples", min(have, rows), rows)
        if have >= rows:
            break
        if played >= MOST_EMPTY_EPISODES and have < played:
            raise InputError(f"scenario '{twin.scenario.name}' has too little traffic to train on")
    return [np.concatenate(arrays)[:rows] for arrays in zip(*steps, strict=True)]


def hold_out(examples: Sequence[Column]) -> tuple[list[Column], list[Column]]:
    """Return the earlier examples, and the last ones."""
    cut = round(len(examples[0]) * (1 - HELD_OUT))
    return [array[:cut] for array in examples], [array[cut:] for array in examples]


def start_from(request: Request, network: torch.nn.Module) -> None:
    """Load the weights of the model that the request starts from, if it has one."""
    if request.start:
        network.load_state_dict(load(request.start.read(WEIGHTS)))


def teach(
    network: torch.nn.Module,
    loss: Loss,
    examples: tuple[Sequence[Column], Sequence[Column]],
    settings: Settings,
    seed: int,
    job: Job | None = None,
) -> None:
    """Fit for about `settings.steps` batches."""
    schedule = Schedule(EPOCHS, BATCH, settings.learning_rate, seed=seed)
    fit(network, loss, *examples, schedule.lasting(settings.steps, len(examples[0][0])), job)


def draft_of(
    request: Request,
    settings: Settings,
    network: torch.nn.Module,
    inputs: Column,
    outputs: Sequence[str],
    scores: Mapping[str, Any],
) -> Draft:
    """Return a trained network as a model. `inputs` are real ones, to check the export on."""
    names = " and ".join(filter(None, (request.scenario.name, settings.also)))
    card = Card(
        kind=request.app.model_kind,
        inputs=dict(request.app.inputs()),
        settings={key: getattr(settings, key) for key in ARCHITECTURE},
        data=f"{settings.examples} examples from the twin of {names}, "
        "with varied loads and UEs, static and moving",
        scores={name: round(float(value), 4) for name, value in scores.items()},
    )
    graph = to_onnx(network, {"inputs": inputs[:CHECKED_ROWS]}, outputs)
    return Draft(card, {GRAPH: graph, WEIGHTS: weights_of(network)})
