"""Trains an app from start to registered version, and picks up where an interruption left it."""

import hashlib
import inspect
import shlex
import shutil
import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ranloom.apps.loading import AppList, app_specs, trained_apps
from ranloom.models.listing import Version, describe
from ranloom.models.registry import Registry
from ranloom.network.errors import InputError
from ranloom.network.extras import require_extra
from ranloom.network.files import locked, workspace
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.network.scenario.loading import Changes
from ranloom.training.request import Listener, Request, command_words

# Models that belong to no app.
OTHER_MODELS = {
    "language": "ranloom.intents.teaching.recipe:Language",
    "reader": "ranloom.intents.teaching.small:Reader",
}


@dataclass(frozen=True)
class Trained:
    """One model's training. `tracking` is where MLflow keeps it, as the run `run_id`."""

    model: Version
    device: str
    resumed: bool
    seconds: float
    tracking: str
    run_id: str


@dataclass(frozen=True)
class TrainResult:
    """A training for each model: most apps have one."""

    trainings: list[Trained]

    def as_dict(self) -> dict[str, Any]:
        """Return the result as plain values."""
        return asdict(self)


def train(
    app: AppList,
    scenario: str | Path | Scenario | None = None,
    *,
    steps: int | None = None,
    seed: int | None = None,
    recipe: str | None = None,
    options: Mapping[str, Any] | None = None,
    changes: Changes = (),
    profile: str | None = None,
    warm: bool = False,
    device: str = "auto",
    tracking_uri: str | None = None,
    restart: bool = False,
    promote: bool = False,
    progress: Listener | None = None,
) -> TrainResult:
    """Train an app, export it to ONNX, and register it as its model's next version.

    `warm` starts from the app's current model. The same call after an interruption resumes, unless
    `restart`. The new version becomes active with `promote`, or if it is the model's first.
    """
    other = OTHER_MODELS.get(app.lower()) if isinstance(app, str) else None
    apps = trained_apps(other or app)
    require_extra("train", "Training")
    if seed is not None and not 0 <= seed < 2**63:
        raise InputError(f"--seed must be a whole number from 0, not {seed}")
    flags = {"scenario": scenario, "steps": steps, "seed": seed, "recipe": recipe}
    words = command_words(flags | {"profile": profile}, options or {}, changes) + ["--warm"] * warm
    trainings = []
    for entry in apps:
        entry.recipe = recipe or entry.recipe
        start = (entry.find_model() or Registry().get(entry.model_name)) if warm else None
        world = load_scenario(
            scenario or entry.scenario, changes, profile=profile or entry.training_profile
        )
        request = Request(entry, world, seed or 0, steps, options or {}, start)
        spec = entry.model_name if other else app_specs([entry], pinned=False)[0]
        command = shlex.join(["ranloom", "train", spec, *words])
        folder = workspace() / "training" / f"{entry.model_name}-{_key(request, command)}"
        busy = f"this training is already running in {workspace()}. Wait for it, or stop it."
        with locked(folder.with_name(f"{folder.name}.lock"), busy):
            if restart:
                shutil.rmtree(folder, ignore_errors=True)
            trainings.append(
                _train(request, command, folder, device, tracking_uri, promote, progress)
            )
    return TrainResult(trainings)


def _key(request: Request, command: str) -> str:
    """Return a name for all that decides a training, so that only the same one resumes it."""
    try:
        source = inspect.getsource(inspect.getmodule(type(request.app)) or type(request.app))
    except (OSError, TypeError):  # a class typed at a prompt
        source = ""
    start = request.start and request.start.card.sha256
    text = repr((command, request.scenario.to_yaml(), source, start))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _train(
    request: Request,
    command: str,
    folder: Path,
    device: str,
    tracking_uri: str | None,
    promote: bool,
    progress: Listener | None,
) -> Trained:
    from ranloom.training.job import Job, choose_device
    from ranloom.training.recipes import run_recipe
    from ranloom.training.tracking import Tracker

    began, name, key = time.monotonic(), request.app.model_name, _key(request, command)
    job = Job(choose_device(device), folder)
    resumed = any(folder.glob("*.safetensors"))
    settings = {"command": command, "recipe": request.app.recipe, "seed": request.seed}
    tracker = Tracker(tracking_uri, name, key, settings | {"scenario": request.scenario.name})

    def listen(stage: str, done: int, total: int, metrics: Mapping[str, float]) -> None:
        tracker.note(stage, done, metrics)
        if progress:
            progress(f"{name} ({stage})", done, total, metrics)

    job.listener, registry = listen, Registry()
    try:
        draft = run_recipe(request, job)
        card = draft.card.model_copy(update={"command": command})
        model = registry.add(name, draft._replace(card=card))
    except BaseException as error:
        tracker.end("KILLED" if isinstance(error, KeyboardInterrupt) else "FAILED")
        raise
    shutil.rmtree(folder, ignore_errors=True)
    if promote:
        registry.promote(model.label, "trained with --promote")
    tracker.finish(model)
    seconds = round(time.monotonic() - began, 1)
    version = describe(registry, model)
    return Trained(version, str(job.device), resumed, seconds, tracker.store, tracker.run_id)
