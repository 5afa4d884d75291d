"""Trains the xApp to imitate the optimiser, with a replay memory of earlier traffic mixes."""

import copy
import hashlib
import math
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

import numpy as np
import torch
from pydantic import Field
from torch import Tensor, nn

from ranloom.apps.multiservice import teacher
from ranloom.apps.multiservice.forecast import DemandForecast
from ranloom.apps.multiservice.network import FRAME_S
from ranloom.apps.multiservice.planner import (
    LOGIT,
    OUTPUTS,
    Planner,
    SlotPlanner,
    WholeFramePlanner,
    decode,
    encode,
)
from ranloom.apps.multiservice.problem import Plan, Problem, objective
from ranloom.apps.multiservice.split import QueueSplit
from ranloom.experiments.playing import Play
from ranloom.models.card import Draft
from ranloom.models.memory import MEMORY_FILE, Memory
from ranloom.network.errors import InputError
from ranloom.network.metrics import Column
from ranloom.network.scenario import Scenario
from ranloom.ric.app import attach
from ranloom.training.job import Job
from ranloom.training.multiservice import lessons
from ranloom.training.networks import RecurrentEncoder
from ranloom.training.request import Request
from ranloom.twin import Twin

PLANS_PER_EPISODE = 50
WEIGHT_SPREAD = 1.5  # of ln λ
# Cross entropy is far the larger loss, and much of it is only which step comes first.
SERVICE_WEIGHT = 0.3
JUDGED_EPISODES = 8
REMEMBERED_TASKS = 20


class Settings(lessons.Settings):
    """A frame is planned by `mlp`, and a mini-slot by `lstm` or `gru`."""

    steps: Annotated[int, Field(ge=1, le=10**8)] = 12_000
    network: Literal["mlp", "lstm", "gru"] = "mlp"
    width: Annotated[int, Field(ge=4, le=1024, multiple_of=4)] = 128
    layers: Annotated[int, Field(ge=1, le=8)] = 3
    replay: bool = True


class Pupil(nn.Module):
    """Maps a UE's features, or a window of them, to [UE, step, OUTPUTS]."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, settings: Settings, inputs: Column, steps: int) -> None:
        super().__init__()
        width, rows = settings.width, torch.as_tensor(inputs).flatten(end_dim=-2)
        self.register_buffer("mean", rows.mean(dim=0))
        self.register_buffer("deviation", rows.std(dim=0).clamp(min=0.1))
        self.layers = nn.Sequential()
        if settings.network == "mlp":
            for size in [rows.shape[1]] + [width] * (settings.layers - 1):
                self.layers.extend([nn.Linear(size, width), nn.ReLU()])
        else:
            kind, size = settings.network, rows.shape[1]
            self.layers.append(RecurrentEncoder(kind, size, width, settings.layers))
        self.layers.extend([nn.Linear(width, steps * OUTPUTS), nn.Unflatten(1, (steps, OUTPUTS))])

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.layers((inputs - self.mean) / self.deviation)
        return outputs


def loss(network: Pupil, inputs: Tensor, targets: Tensor) -> Tensor:
    """Return Algorithm 3's loss, over the targets that are not NaN."""
    outputs, targets = network(inputs), targets.float()
    known, targets = ~targets.isnan(), targets.nan_to_num()
    service = nn.functional.binary_cross_entropy_with_logits(
        outputs[..., LOGIT], targets[..., LOGIT], known[..., LOGIT].float()
    )
    amounts = ((outputs - targets) * known)[..., LOGIT + 1 :].square().sum(dim=-1).mean()
    total: Tensor = SERVICE_WEIGHT * service + amounts
    return total


class Tutor(Planner):
    """Runs the optimiser in a learned planner's place, and keeps what that would have seen."""

    def __init__(self, pupil: WholeFramePlanner) -> None:
        self.pupil, self.period_s = copy.deepcopy(pupil), pupil.period_s
        self.lessons: list[tuple[Problem, Column, Plan]] = []

    def start(self) -> None:
        super().start()
        attach(self.pupil, self.layout, self.profile)
        self.pupil.start()
        self.steps = self.pupil.steps

    def plan(self, problem: Problem) -> Plan:
        inputs, plan = self.pupil.observe(problem), teacher.solve(problem)
        self.pupil.note(problem, plan)
        self.lessons.append((problem, inputs, plan))
        return plan

    def worth_sending(self, plan: Plan) -> Column:
        return self.pupil.worth_sending(plan)


def tutor(
    twin: Twin, pupil: WholeFramePlanner, latency_weight: float, plans: int = PLANS_PER_EPISODE
) -> list[tuple[Problem, Column, Plan]]:
    """Return an episode's problems, each with the pupil's inputs and the optimiser's plan."""
    app = Tutor(pupil)
    play = Play(twin, [DemandForecast(), QueueSplit(latency_weight), app])
    play.finish(3 * FRAME_S + plans * pupil.period_s)
    for name, why in play.ric.set_aside.items():
        raise InputError(f"training failed in the app {name}: {why}")
    return app.lessons


def collect(
    pupil: WholeFramePlanner, scenario: Scenario, settings: Settings, seed: int, job: Job
) -> list[Column]:
    """Return inputs and targets, from episodes with many values of λ."""
    random = np.random.default_rng([seed, 1])

    def play(twin: Twin) -> list[tuple[Column, Column]]:
        weight = math.exp(np.clip(random.normal(0, WEIGHT_SPREAD), -5, 5))
        return [
            (inputs, encode(problem, plan, pupil.planned_steps).astype(np.float16))
            for problem, inputs, plan in tutor(twin, pupil, weight)
        ]

    return lessons.gather(
        lessons.episodes(scenario, seed, settings.also), play, settings.examples, job
    )


def plans_of(network: Pupil, given: Sequence[tuple[Problem, Column, Plan]]) -> list[Plan]:
    """Return the network's plan for each problem."""
    with torch.no_grad():
        return [decode(p, network(torch.as_tensor(inputs)).numpy()) for p, inputs, _ in given]


def gap_percent(given: Sequence[tuple[Problem, Column, Plan]], plans: Sequence[Plan]) -> float:
    """Return how far plans fall short of the optimiser's objective, over all problems together."""
    best = sum(objective(problem, plan) for problem, _, plan in given)
    found = sum(objective(lesson[0], plan) for lesson, plan in zip(given, plans, strict=True))
    return float(100 * (best - found) / max(abs(best), 1e-9))


def _task(scenario: Scenario) -> str:
    """Return a name for a scenario's mix of services."""
    mix = scenario.model_dump_json(include={"slices", "ues", "traffic", "carriers"})
    return f"{scenario.name}-{hashlib.sha256(mix.encode()).hexdigest()[:8]}"


def train(request: Request, job: Job) -> Draft:
    """The recipe of `multiservice.planner` and `multiservice.stepper`."""
    settings, pupil, start = lessons.settings_of(request, Settings), request.app, request.start
    assert isinstance(pupil, WholeFramePlanner)
    if (settings.network == "mlp") == isinstance(pupil, SlotPlanner):
        raise InputError("training option 'network': mlp plans frames, lstm or gru mini-slots")
    taught, held = lessons.hold_out(collect(pupil, request.scenario, settings, request.seed, job))
    memory = Memory(most_tasks=REMEMBERED_TASKS, seed=request.seed)
    if start and settings.replay:
        memory = Memory.from_bytes(start.read(MEMORY_FILE))
    task = _task(request.scenario)
    memory.tasks.pop(task, None)
    earlier, tasks = memory.recall().arrays, len(memory.tasks)
    # UEs with both services are few, and are the ones whose service is a choice.
    service = taught[1][..., LOGIT]
    kinds = (service == 1).any(axis=1) + 2 * (service == 0).any(axis=1)
    memory.remember(task, {"inputs": taught[0], "targets": taught[1]}, classes=kinds)
    if earlier:
        # Algorithm 4: the earlier mixes together count half as much as the new one, or more.
        copies = max(round(len(taught[0]) / len(earlier["inputs"]) * tasks / (tasks + 1)), 1)
        taught, held = (
            [
                np.concatenate([new, *[old] * n])
                for new, old in zip(part, earlier.values(), strict=True)
            ]
            for part, n in ((taught, copies), (held, 1))
        )
    torch.manual_seed(request.seed)
    network = Pupil(settings, taught[0], pupil.planned_steps)
    lessons.start_from(request, network)
    lessons.teach(network, partial(loss, network), (taught, held), settings, request.seed, job)
    twins = lessons.episodes(request.scenario, request.seed + 1)
    given = [one for _ in range(JUDGED_EPISODES) for one in tutor(next(twins), pupil, 1.0)]
    scores = {"objective_gap_percent": gap_percent(given, plans_of(network, given))}
    draft = lessons.draft_of(request, settings, network, held[0], ("plan",), scores)
    return draft._replace(files={**draft.files, MEMORY_FILE: memory.to_bytes()})
