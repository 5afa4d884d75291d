"""A forecaster as a model's files: one JSON file, LightGBM text, ONNX and safetensors."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from pydantic_core import from_json, to_json

from ranloom.forecasting.blending import Band, Stage
from ranloom.forecasting.forecaster import Forecaster
from ranloom.forecasting.inputs import Inputs
from ranloom.forecasting.methods import (
    Linear,
    Method,
    Network,
    Persistence,
    SeasonalNaive,
    Squared,
    Trees,
)
from ranloom.models.card import Card, Draft, Model, ModelError, open_model
from ranloom.models.graph import Graph
from ranloom.models.registry import Registry

KIND = "forecaster"
# Weights belong to features, so a change in `cases` or `seasons` is a new version too.
FORMAT_VERSION = 1
MAIN, GRAPH, WEIGHTS = "forecaster.json", "network.onnx", "network.safetensors"


def draft_of(forecaster: Forecaster, **card: Any) -> Draft:
    """Return a forecaster for the registry or a folder. `card` has more fields of its card."""
    files: dict[str, bytes] = {}
    inputs = forecaster.inputs
    stages = [
        {
            "lead": stage.lead,
            "methods": {
                name: _stored(method, f"{name}-{stage.lead}.txt", files)
                for name, method in stage.methods.items()
            },
            "errors": stage.errors.tolist(),
            "band": stage.band._asdict(),
        }
        for stage in forecaster.stages
    ]
    files[MAIN] = to_json(
        {"format": FORMAT_VERSION, "model": forecaster.model, "inputs": inputs}
        | {"cycles": forecaster.cycles, "stages": stages}
    )
    built_for = {"columns": inputs.names, "reads": inputs.reads, "period_s": inputs.period_s}
    settings = {"model": forecaster.model, "horizon": forecaster.horizon}
    return Draft(Card(kind=KIND, inputs=built_for, settings=settings, **card), files)


def find_model(name: str | Path) -> Model:
    """Return the model in a folder, or else the registry's `NAME` or `NAME@3`."""
    return open_model(name) if Path(name).is_dir() else Registry().get(str(name))


def open_forecaster(model: Model | str | Path) -> Forecaster:
    """Open a saved forecaster: a stored model, its folder, or its name in the registry."""
    model = model if isinstance(model, Model) else find_model(model)
    model.require(KIND, {}, "a forecast")
    content, label = model.read(MAIN), model.label

    @cache
    def network(horizon: int) -> Network:
        return Network(Graph(model.read(GRAPH), f"model {label}"), horizon, model.read(WEIGHTS))

    try:
        fields = from_json(content)
        if fields["format"] > FORMAT_VERSION:
            raise ModelError(f"model {label} was written by a later release of ranloom")
        stages = [
            Stage(
                stage["lead"],
                {name: _opened(own, model, network) for name, own in stage["methods"].items()},
                np.array(stage["errors"]),
                Band(**stage["band"]),
            )
            for stage in fields["stages"]
        ]
        inputs = Inputs.model_validate(fields["inputs"])
        return Forecaster(
            fields["model"], inputs, tuple(fields["cycles"]), stages, f"model {label}"
        )
    except ModelError:
        raise
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"model {label} is damaged: cannot read {MAIN} ({error})") from None


def _stored(method: Method, file: str, files: dict[str, bytes]) -> dict[str, Any]:
    fields = dict(vars(method))
    if isinstance(method, Trees):
        files[file] = method.text.encode()
        fields = {"groups": method.groups, "file": file, "factor": method.factor}
    elif isinstance(method, Network):
        files |= {GRAPH: method.graph.content, WEIGHTS: method.weights}
        fields = {"horizon": method.horizon}
    elif isinstance(method, Squared):
        fields["inner"] = _stored(method.inner, file, files)
    return {"kind": type(method).__name__, **fields}


def _opened(fields: dict[str, Any], model: Model, network: Callable[[int], Network]) -> Method:
    match fields["kind"]:
        case "Persistence":
            return Persistence()
        case "SeasonalNaive":
            return SeasonalNaive(fields["cycle"])
        case "Linear":
            return Linear(tuple(fields["groups"]), tuple(fields["weights"]))
        case "Trees":
            return Trees(
                tuple(fields["groups"]), model.read(fields["file"]).decode(), fields["factor"]
            )
        case "Squared":
            return Squared(_opened(fields["inner"], model, network), tuple(fields["weights"]))
        case "Network":
            return network(fields["horizon"])
    raise ValueError(f"no method is called {fields['kind']}")
