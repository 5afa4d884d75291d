"""Registers a model from elsewhere: a folder that ranloom exported, or any ONNX policy."""

import math
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from ranloom.apps.loading import AppList, trained_apps
from ranloom.models import policy
from ranloom.models.card import Card, Draft, Model, ModelError, open_model
from ranloom.models.graph import Graph
from ranloom.models.registry import Registry, model_name
from ranloom.network.errors import InputError
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.network.scenario.loading import Changes
from ranloom.ric.app import name_of
from ranloom.ric.learned import LearnedApp
from ranloom.training.task import Task

MOST_BYTES = 500_000_000
TRIED_STEPS = 3


def import_model(
    path: str | Path,
    app: AppList | None = None,
    scenario: str | Path | Scenario | None = None,
    *,
    name: str | None = None,
    changes: Changes = (),
    profile: str | None = None,
    promote: bool = False,
) -> Model:
    """Add the next version of the model of `app`, or of the model `name`.

    An ONNX file is tried in the app on the scenario's twin first, and refused if it does not fit.
    """
    path, registry = Path(path), Registry()
    target = None if app is None else trained_apps(app)[0]
    if path.is_dir():
        draft = open_model(path).draft()
    elif not path.is_file():
        raise InputError(f"there is no file {path}")
    elif isinstance(target, LearnedApp):
        world = load_scenario(scenario or target.scenario, changes, profile=profile)
        draft = _policy_draft(path, Task(target, world))
    else:
        raise InputError(f"{path}: name the learned app whose policy this is, as in --app slicing")
    model = registry.add(name or (target.model_name if target else model_name(path.name)), draft)
    return registry.promote(model.label, "imported with --promote") if promote else model


def _policy_draft(path: Path, task: Task) -> Draft:
    app, graph = task.sample.app, Graph(_whole(path), str(path))
    user = f"app '{name_of(app)}'"
    settings = _fitting_rows(graph, task.observation_space.shape, len(task.agents), user)
    card = Card(kind=app.model_kind, inputs=dict(app.inputs()), settings=settings, data=path.name)
    draft = Draft(card, {policy.FILE: graph.content})
    decide, episode = (
        policy.OnnxPolicy(draft, task.action_space),
        task.begin(0, np.random.default_rng()),
    )
    try:
        for _ in range(TRIED_STEPS):
            if not episode.over:
                episode.step(decide(episode.observation))
    except Exception as error:  # ONNX Runtime's errors share no other base
        raise ModelError(f"{path} does not work as the policy of {user}: {error}") from None
    return draft


def _fitting_rows(graph: Graph, one: tuple[int, ...], agents: int, user: str) -> dict[str, Any]:
    """Return how the agents' observations go into a graph."""
    shapes = list(graph.input_shapes.values())
    if len(shapes) == 1 and shapes[0]:
        batch, *rest = shapes[0]
        if rest == list(one):
            return {"rows": "each" if batch == 1 else "all"}
        if rest == [agents * math.prod(one)]:
            return {"rows": "flat", "agents": agents}
    raise ModelError(
        f"{graph.name} was built for other inputs: it takes {graph.input_shapes}, but {user} gives "
        f"one input of shape {['batch', *one]} for an agent, or "
        f"{['batch', agents * math.prod(one)]} for all {agents}"
    )


def _whole(path: Path) -> bytes:
    """Return a graph with its weights inside, which exporters often put in a file beside it."""
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path} is over the limit of {MOST_BYTES // 10**6} MB for a policy")
    try:
        return bytes(onnx.load(path, "protobuf").SerializeToString())
    except Exception as error:  # neither protobuf's errors nor ONNX's share another base
        raise ModelError(f"{path} is not an ONNX model that can be read: {error}") from None
