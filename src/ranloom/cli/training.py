"""The commands `train` and `models`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.endings import resumable
from ranloom.cli.output import answer, number, say, show_table, staged_bar

commands = typer.Typer()
models = typer.Typer(
    help="List, promote, roll back, import and export models.", no_args_is_help=True
)
commands.add_typer(models, name="models")

Label = Annotated[str, Argument(metavar="NAME[@VERSION]", help="A model, or an app that has one.")]
Scenario = Annotated[str | None, Option(help="A name or a YAML file; by default the app's own.")]
Promote = Annotated[bool, Option("--promote", help="Make the new version the active one.")]
Reason = Annotated[str, Option(help="Why, for the model's history.")]


@commands.command()
def train(
    app: Annotated[str, Argument(metavar="APP", help="An app's name, or file.py:Class.")],
    scenario: Scenario = None,
    steps: Annotated[
        int | None, Option(help="How long to train; by default the app's own.")
    ] = None,
    recipe: Annotated[str | None, Option(help="ppo or dqn, for a learned app.")] = None,
    option: o.TrainingOptions = None,
    warm: Annotated[bool, Option("--warm", help="Start from the app's current model.")] = False,
    device: Annotated[str, Option(help="auto, cpu, cuda or cuda:N.")] = "auto",
    tracking_uri: Annotated[
        str | None, Option(help="An MLflow server; by default SQLite in the workspace.")
    ] = None,
    restart: Annotated[bool, Option("--restart", help="Drop an interrupted training.")] = False,
    promote: Promote = False,
    ray: o.Ray = None,
    seed: o.Seed = None,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
) -> None:
    """Train an app on the twin, and register its model. Run it again to resume."""

    def compute() -> Any:
        with resumable("training"), ranloom.cluster(ray), staged_bar() as progress:
            return ranloom.train(
                app,
                scenario,
                steps=steps,
                seed=seed,
                recipe=recipe,
                options=o.pairs_of(option),
                changes=changes or (),
                profile=profile,
                warm=warm,
                device=device,
                tracking_uri=tracking_uri,
                restart=restart,
                promote=promote,
                progress=progress,
            )

    answer(compute, _show_trainings, as_json)


@models.command("list")
def list_models(as_json: o.Json = False) -> None:
    """List every model, with its versions."""
    answer(ranloom.list_models, _show_listing, as_json)


@models.command()
def show(label: Label, as_json: o.Json = False) -> None:
    """Show a version's card, and the model's history."""
    _answer_with(ranloom.Registry().get(_model_of(label)), _show_card, as_json)


@models.command()
def promote(label: Label, reason: Reason = "", as_json: o.Json = False) -> None:
    """Make a version the active one: by default the latest."""
    _answer_with(ranloom.Registry().promote(_model_of(label), reason), _show_state, as_json)


@models.command()
def rollback(
    name: Annotated[str, Argument(metavar="NAME")], reason: Reason = "", as_json: o.Json = False
) -> None:
    """Go back to the version that was active before."""
    _answer_with(ranloom.Registry().rollback(_model_of(name), reason), _show_state, as_json)


@models.command("import")
def import_model(
    path: Annotated[Path, Argument(help="An ONNX policy, or a folder from `models export`.")],
    app: Annotated[str | None, Option(help="The app that it is for, or file.py:Class.")] = None,
    name: Annotated[str | None, Option(help="The model's name, if not the app's.")] = None,
    scenario: Scenario = None,
    promote: Promote = False,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
) -> None:
    """Register a model that was trained elsewhere."""
    model = ranloom.import_model(
        path, app, scenario, name=name, changes=changes or (), profile=profile, promote=promote
    )
    _answer_with(model, _show_state, as_json)


@models.command()
def export(
    label: Label, folder: Annotated[Path, Argument(help="A new folder.")], as_json: o.Json = False
) -> None:
    """Copy a version, with its card, to a folder that `models import` takes."""
    model = ranloom.Registry().get(_model_of(label))
    model.draft().save(folder)
    _answer_with(model, lambda _: say(f"{model.label} is in {folder}."), as_json)


def _model_of(label: str) -> str:
    from ranloom.apps.loading import model_label

    return model_label(label)


def _answer_with(model: Any, show: Any, as_json: bool) -> None:
    from ranloom.models.listing import describe

    answer(lambda: describe(ranloom.Registry(), model), show, as_json)


def _scores(scores: Mapping[str, float | None]) -> str:
    return ", ".join(f"{name} {number(value)}" for name, value in scores.items())


def _show_state(model: Any) -> None:
    label = f"{model.name}@{model.version}"
    if model.active:
        say(f"{label} is active.")
    else:
        say(f"{label} is stored, but not active. To use it: ranloom models promote {label}")


def _show_trainings(result: Any) -> None:
    for training in result.trainings:
        verb = "Resumed and trained" if training.resumed else "Trained"
        scores = _scores(training.model.card["scores"])
        say(f"{verb} in {training.seconds:g} s on {training.device}: {scores}.")
        _show_state(training.model)
    say(f"MLflow: {result.trainings[-1].tracking}")


def _show_listing(listing: Any) -> None:
    rows = [
        (m.name, m.kind or "", str(m.active), _span(m.versions), m.fault or _scores(m.scores)[:80])
        for m in listing.models
    ]
    header = ["model", "kind", "active", "versions", "scores"]
    show_table("Version 0 ships with ranloom.", header, rows, left=len(header))


def _span(versions: list[int]) -> str:
    return ", ".join(map(str, versions)) if len(versions) < 6 else f"{versions[0]}–{versions[-1]}"


def _show_card(model: Any) -> None:
    card = model.card
    rows = {
        "kind": card["kind"],
        "active": "yes" if model.active else "no",
        "created": card["created"],
        "command": card["command"],
        "data": card["data"],
        "started from": "" if card["parent"] is None else f"version {card['parent']}",
        "scores": _scores(card["scores"]),
        "inputs": "; ".join(f"{key} {value}" for key, value in card["inputs"].items()),
        "folder": f"{model.folder} ({model.size_bytes / 1000:,.0f} kB)",
    }
    title = f"{model.name}@{model.version}"
    show_table("", [title, ""], [row for row in rows.items() if row[1]], left=2)
    if model.history:
        changes = [[str(value) for value in change.values()] for change in model.history]
        show_table("History", list(model.history[0]), changes, left=4)
