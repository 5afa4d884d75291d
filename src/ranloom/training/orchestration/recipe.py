"""The recipe of `ranloom train orchestrator`."""

from functools import partial
from typing import Annotated

import numpy as np
import torch
from pydantic import Field
from safetensors.torch import load

from ranloom.apps.orchestrator.app import GRAPH, Orchestrator
from ranloom.apps.orchestrator.sets import SETS
from ranloom.experiments.pool import each_done
from ranloom.models.card import Card, Draft, Model
from ranloom.network.errors import InputError
from ranloom.network.metrics import Column
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.training.export import to_onnx
from ranloom.training.job import Job, weights_of
from ranloom.training.orchestration import hdqn
from ranloom.training.orchestration.episodes import Episodes
from ranloom.training.orchestration.hdtga import HEADS, Examples, Hdtga, teach
from ranloom.training.orchestration.plays import Plays, play_network
from ranloom.training.request import Options, Request
from ranloom.training.supervised import Schedule

WEIGHTS = "weights.safetensors"
ARCHITECTURE = {"width", "layers"}
OTHER_EVERY, HELD_OUT_EVERY = 4, 5  # of the networks
EPISODES_EACH, EPOCHS, BATCH = 100, 10, 128
PROPOSALS, CHECKED_ROWS = 4, 32


class Settings(Options):
    """A step is one batch. `also` names the scenarios of every fourth network, or is `none`."""

    steps: Annotated[int, Field(ge=1, le=10**7)] = 1500
    networks: Annotated[int, Field(ge=HELD_OUT_EVERY, le=2000)] = 180
    sets: Annotated[int, Field(ge=2, le=len(SETS))] = 16
    also: str = "hotspot,colosseum,testbed"
    width: Annotated[int, Field(ge=HEADS, le=512, multiple_of=HEADS)] = 32
    layers: Annotated[int, Field(ge=1, le=8)] = 2
    learning_rate: Annotated[float, Field(gt=0, le=1)] = 3e-3

    @property
    def others(self) -> list[str]:
        """The names in `also`."""
        names = (name.strip() for name in self.also.split(","))
        return [name for name in names if name.lower() not in ("", "none")]

    def schedule(self, examples: int, seed: int) -> Schedule:
        """Return a fit of about `steps` batches."""
        return Schedule(EPOCHS, BATCH, self.learning_rate, seed=seed).lasting(self.steps, examples)


def played(scenario: Scenario, settings: Settings, seed: int, job: Job) -> list[Plays]:
    """Return the plays of every network. Those in the job's folder are not played again."""
    others = [load_scenario(name) for name in settings.others] or [scenario]
    numbers = range(settings.networks)
    paths = {n: job.folder / f"network-{n}.npz" for n in numbers} if job.folder else {}
    networks = {n: Plays.load(path) for n, path in paths.items() if path.exists()}
    missing = [n for n in numbers if n not in networks]
    for row, plays in each_done(partial(_play, scenario, others, seed, settings.sets), missing):
        networks[missing[row]] = plays
        if paths:
            plays.save(paths[missing[row]])
        job.note("plays", len(networks), settings.networks)
    return [networks[n] for n in numbers]


def _play(own: Scenario, others: list[Scenario], seed: int, sets: int, number: int) -> Plays:
    turn, place = divmod(number, OTHER_EVERY)
    scenario = others[turn % len(others)] if place == OTHER_EVERY - 1 else own
    return play_network(scenario, seed, number, sets)


def episodes_of(networks: list[Plays], seed: int) -> tuple[Episodes, Episodes]:
    """Return the episodes to learn from, and those on the networks that are held out."""
    held = networks[::HELD_OUT_EVERY]
    taught = [plays for number, plays in enumerate(networks) if number % HELD_OUT_EVERY]
    return (
        Episodes.draw(taught, EPISODES_EACH * len(taught), seed),
        Episodes.draw(held, EPISODES_EACH * len(held), 0),
    )


def learn(
    episodes: Episodes,
    actions: Column,
    settings: Settings,
    seed: int,
    job: Job,
    start: Model | None = None,
) -> Hdtga:
    """Return HDTGA, fitted to an h-DQN's actions."""
    examples = Examples.of(episodes, actions)
    torch.manual_seed(seed)
    network = Hdtga(examples.states, settings.width, settings.layers)
    if start:
        network.load_state_dict(load(start.read(WEIGHTS)))
    teach(network, examples, settings.schedule(len(examples.states), seed), job)
    return network


def first_steps(episodes: Episodes) -> dict[str, Column]:
    """Return the model's inputs at the start of each episode."""
    states, allowed = episodes.before[episodes.networks], episodes.played[episodes.networks]
    return {"states": states, "aim": episodes.aims[:, 0], "allowed": allowed}


def scores_of(network: Hdtga, episodes: Episodes) -> dict[str, float]:
    """Return the mean reward of its first proposal, of its best few, and of the best set played."""
    inputs, rewards = first_steps(episodes), episodes.rewards[:, 0]
    with torch.no_grad():
        values = network(*map(torch.as_tensor, inputs.values())).numpy()
    order = np.argsort(np.where(inputs["allowed"], -values, np.inf), axis=1)
    ranked = np.take_along_axis(rewards, order, axis=1)
    return {
        "reward": float(ranked[:, 0].mean()),
        f"best_of_{PROPOSALS}_reward": float(np.nanmax(ranked[:, :PROPOSALS], axis=1).mean()),
        "ceiling_reward": float(np.nanmax(rewards, axis=1).mean()),
    }


def train(request: Request, job: Job) -> Draft:
    """Play sets of apps on twins, let an h-DQN explore them, and fit HDTGA to its trajectories."""
    if not isinstance(request.app, Orchestrator):
        raise InputError("the recipe hdtga trains only the app orchestrator")
    settings, seed = request.settings(Settings), request.seed
    if request.start:  # a model that is trained further keeps its architecture
        settings = settings.model_copy(update=request.start.card.settings)
    taught, held = episodes_of(played(request.scenario, settings, seed, job), seed)
    network = learn(taught, hdqn.gather(taught, seed, job), settings, seed, job, request.start)
    names = ", ".join([request.scenario.name, *settings.others])
    card = Card(
        kind=request.app.model_kind,
        inputs=dict(request.app.inputs()),
        settings=settings.model_dump(include=ARCHITECTURE),
        data=f"an h-DQN's trajectories over {settings.sets} sets of apps on each of "
        f"{settings.networks} twins of {names}, with varied loads",
        scores={name: round(value, 4) for name, value in scores_of(network, held).items()},
    )
    examples = {name: rows[:CHECKED_ROWS] for name, rows in first_steps(held).items()}
    graph = to_onnx(network, examples, ["values"])
    return Draft(card, {GRAPH: graph, WEIGHTS: weights_of(network)})
