"""An architecture's networks as a model in the registry."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from ranloom.apps.distributed.architectures import ARCHITECTURES, Architecture, Brains, Federated
from ranloom.apps.distributed.net import Net
from ranloom.models.card import Model, ModelError
from ranloom.ric.learned import LearnedApp

KIND = "placed policy"
FILE = "networks.json"
FORMAT_VERSION = 1


def built_for(app: LearnedApp, architecture: str) -> dict[str, Any]:
    """Return what a card's `inputs` must say for a started app."""
    return {**app.inputs(), "architecture": architecture, "nodes": list(app.layout.cell_index)}


def files_of(architecture: str, brains: Brains) -> Mapping[str, bytes]:
    """Return the model's files. Federated nodes all have the same scorer, so it is kept once."""
    scorers = list(brains.scorers.items())[: 1 if architecture == Federated.name else None]
    plain = {
        "version": FORMAT_VERSION,
        "scorers": {party: net.plain() for party, net in scorers},
        "encoders": {node: net.plain() for node, net in brains.encoders.items()},
    }
    return {FILE: json.dumps(plain, separators=(",", ":")).encode()}


def open_architecture(model: Model) -> Architecture:
    """Return a stored architecture, ready to decide."""
    plain = json.loads(model.read(FILE))
    if plain["version"] > FORMAT_VERSION:
        raise ModelError(f"model {model.label} was written by a later release of ranloom")
    scorers, encoders = (
        {party: Net.from_plain(net) for party, net in plain[key].items()}
        for key in ("scorers", "encoders")
    )
    name = model.card.inputs["architecture"]
    if name == Federated.name:
        scorers = dict.fromkeys(model.card.inputs["nodes"], *scorers.values())
    local: Sequence[int] = model.card.settings["local_features"]
    return ARCHITECTURES[name](Brains(scorers, encoders), local)
