"""The model of each architecture: from the registry, or newly trained."""

import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ranloom.apps.distributed.architectures import Centralised, Federated, Hybrid
from ranloom.apps.distributed.ledger import TRAINER
from ranloom.apps.distributed.storing import KIND
from ranloom.models.card import Model, ModelError
from ranloom.models.registry import Registry, model_name
from ranloom.network.extras import require_extra
from ranloom.placement.learning import learn, settings_for
from ranloom.placement.routes import Routes
from ranloom.placement.running import connect
from ranloom.placement.subjects import Subject
from ranloom.placement.teaching import untrained
from ranloom.training.request import Listener, command_words


def _name(subject: Subject, architecture: str) -> str:
    return model_name(f"{subject.model_name[:80]}.{architecture}")


def stored_model(subject: Subject, architecture: str, latent: int | None) -> Model:
    """Return the active version if it fits the app and the network, else the newest that does."""
    registry, name = Registry(), _name(subject, architecture)
    inputs, versions = subject.inputs(architecture), registry.versions(name)
    wanted = latent if architecture == Hybrid.name else None
    for version in [registry.active(name), *reversed(versions)] if versions else []:
        model = registry.get(name, version)
        with suppress(ModelError):
            model.require(KIND, inputs, subject.name)
            if wanted in (None, model.card.settings["latent"]):
                return model
    size = "" if wanted is None else f" with a latent of {wanted}"
    raise ModelError(
        f"there is no {architecture} model{size} of '{subject.name}' for this network. "
        "Add --train to make one."
    )


def trained_models(
    subject: Subject,
    architectures: Sequence[str],
    routes: Routes,
    options: Mapping[str, Any],
    seed: int,
    command: Sequence[str],
    progress: Listener | None,
) -> dict[str, Model]:
    """Train each architecture, and store it as its model's next version."""
    require_extra("train", "Training")
    settings, models = settings_for(subject, None, options), {}
    for name in architectures:
        _check_topology(subject, name, routes, settings.latent)
    for name in architectures:

        def note(stage: str, *rest: Any, name: str = name) -> None:
            if progress:
                progress(f"{name} ({stage})", *rest)

        draft = learn(subject, name, routes, settings, seed, note)
        words = [*command, *subject.flags, "--architectures", name, "--train"]
        words += command_words({"seed": seed}, options, ())
        card = draft.card.model_copy(update={"command": shlex.join(words)})
        models[name] = Registry().add(_name(subject, name), draft._replace(card=card))
    return models


def _check_topology(subject: Subject, name: str, routes: Routes, latent: int) -> None:
    """Refuse what cannot work now, and not after the training."""
    random = np.random.default_rng(0)
    connect(untrained(name, subject, latent, random), subject.task.begin(0, random), routes)
    for node in subject.nodes if name in (Centralised.name, Federated.name) else ():
        routes.path(node, TRAINER)
